/* Arithmetic in two 64-bit words, on the machines that have it. */
#include "fourq/group.h"
#include "harness/harness.h"

#if NCV_FOURQ_RADIX64
#include "fourq/radix64.h"

#if NCV_ARCH_AARCH64
#define HAS_KERNELS NCV_HAVE_NEON
#define KERNELS_OF ncv_fourq_wide
#define TIER(name) ncv_fourq_##name##_wide
#else
#define HAS_KERNELS NCV_HAVE_AVX2
#define KERNELS_OF ncv_fourq_avx2
#endif

static uint64_t extreme_word(void)
{
    const uint64_t choices[] = {0, 1, UINT64_C(1) << 63, UINT64_MAX - 1, UINT64_MAX, test_random()};
    return choices[test_random() % NCV_COUNT(choices)];
}

static fp extreme_fp(int weight)
{
    (void)weight;
    uint64_t high = extreme_word();
    return (fp){extreme_word(), high >> (high >> 63)};
}

#include "fourq/arithmetic.inc"
#else
TEST_ONCE(radix64)
{
    test_skip("this machine has no 128-bit products");
}
#endif
