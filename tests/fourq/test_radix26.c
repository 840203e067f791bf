/* Arithmetic in five signed limbs, on every machine. */
#include "fourq/radix26.h"
#include "harness/harness.h"

#define HAS_KERNELS NCV_HAVE_NEON
#ifndef KERNELS_OF
#define KERNELS_OF ncv_fourq_neon
#endif

static fp extreme_fp(int weight)
{
    fp r;
    uint64_t style = test_random() % 4;
    for (int i = 0; i < LIMBS; i++) {
        int32_t most = weight * LIMB_MAX(i);
        const int32_t choices[] = {most, -most, 0, -1, (int32_t)(test_random() % (uint32_t)most)};
        r.l[i] = choices[style < 2 ? style : test_random() % NCV_COUNT(choices)];
    }
    return r;
}

#include "fourq/arithmetic.inc"

/* With the paper's carries, limb 1 of a product can reach 2^26 + 3. Its squaring multiplies the
 * limbs of X + Y by 16, which then overflows. */
TEST(squaring_survives_the_overflow_of_the_paper)
{
    fp2 x = ONE, sum, got, want;
    x.l[1][0] = (1 << 26) + 3;
    x.l[4][1] = 1 << 22;
    fp2_add(&sum, &x, &x);
    CHECK(16 * (int64_t)sum.l[1][0] > INT32_MAX);
    fp2_sqr(&got, &sum);
    want = canonical(&sum);
    TWINS.mul(&want, &want, &want);
    check_same(&got, &want, 1);
}
