/* Full words on x86-64 without ADX. */
#include "base/config.h"
#include "harness/harness.h"

#if NCV_HAVE_AVX2
#define TIER(name) ncv_x25519_##name##_mulx
#define AVAILABLE ncv_cpu_has(NCV_AVX2_NEEDS)
#include "x25519/test_radix64.c"
#else
TEST_ONCE(mulx)
{
    test_skip("this build has no x86-64 kernels");
}
#endif
