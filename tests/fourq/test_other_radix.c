/* Known answers in 26-bit limbs, where the machine would never choose them. This file takes the
 * place of src/fourq/backend.c. */
#define NCV_TEST_RADIX26
#include "fourq/group.h"
#include "fourq/support.h"

#if NCV_FOURQ_RADIX64 && !defined(__aarch64__)
#include "fourq/multiples26.c"
#include "fourq/portable26.c"

static const ncv_entry ONLY[] = {{"portable", 0, &ncv_fourq_portable26}};
NCV_LIST(ncv_fourq_group, ncv_fourq_ops, ONLY)

#define CASE TEST_ONCE
#include "fourq/vectors.inc"
#else
TEST_ONCE(other_radix)
{
    test_skip("every representation for this machine is in the library's list");
}
#endif
