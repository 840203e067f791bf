/* Radix 2^64: the MULX and ADX kernels. */
#include "harness/harness.h"
#include "x25519/backend.h"

#if NCV_HAVE_AVX2
#include "x25519/fe64.h"

/* The squaring kernel exists only inside the ladder step, which the last case covers. */
static void fe_sqr(fe *r, const fe_loose *f)
{
    fe_mul(r, f, f);
}

#define RADIX "radix64"
#define AVAILABLE USE_ADX
#include "x25519/field_cases.inc"

static void point_add(point *p, const addend *q, const fe *z)
{
    ncv_x25519_point_add_adx(p, q, z);
}

TEST_ONCE(the_formulas_hold_at_extreme_limbs)
{
    check_steps(ncv_x25519_steps_adx);
    check_additions(point_add);
}
#else
TEST_ONCE(radix64)
{
    test_skip("this build has no x86-64 kernels");
}
#endif
