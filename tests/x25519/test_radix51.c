/* Radix 2^51 in portable C. */
#include "harness/harness.h"
#include "x25519/backend.h"

#if NCV_X25519_RADIX51
#define LIMBS 5
#include "x25519/formulas.h"

#define RADIX "radix51"
#define AVAILABLE true
#include "x25519/field_cases.inc"

TEST_ONCE(the_formulas_hold_at_extreme_limbs)
{
    check_steps(ladder_steps);
    check_additions(point_add);
}
#else
TEST_ONCE(radix51)
{
    test_skip("this build has no 64-bit products in C");
}
#endif
