/* Known answers in the portable representation that this machine would not choose: 26-bit limbs on
 * x86-64, and 64-bit words on AArch64. This file takes the place of src/fourq/backend.c. */
#define NCV_TEST_RADIX26
#include "base/backend_name.h"
#include "fourq/group.h"
#include "fourq/support.h"

#if NCV_FOURQ_RADIX64
#ifdef __aarch64__
#define OTHER ncv_fourq_portable64
#else
#define OTHER ncv_fourq_portable26
#include "fourq/multiples26.c"
#include "fourq/portable26.c"
#endif

const ncv_fourq_ops *ncv_fourq_group(void)
{
    return &OTHER;
}

const char *ncv_fourq_backend(void)
{
    return OTHER.name;
}

#define CASE TEST_ONCE
#include "fourq/vectors.inc"
#else
TEST_ONCE(other_radix)
{
    test_skip("a 32-bit machine has one representation");
}
#endif
