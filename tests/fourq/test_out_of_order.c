/* The same arithmetic in five limbs, on the kernels for out-of-order AArch64 cores. */
#include "base/config.h"
#include "harness/harness.h"

#if NCV_ARCH_AARCH64 && !NCV_SMALL_TABLES
#define KERNELS_OF ncv_fourq_out_of_order
#define TIER(name) ncv_fourq_##name##_out_of_order
#include "fourq/test_radix26.c"
#else
TEST_ONCE(out_of_order)
{
    test_skip("this build has no such kernels");
}
#endif
