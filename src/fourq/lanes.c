/* Four multiplications by one scalar at once, a point in each 64-bit lane of AVX2.
 *
 * Limbs and weights are those of radix26.h, so its proof of the formulas' weights holds here too.
 * Vector i has limb i of each element: the real part, then the imaginary one.
 */
#include "fourq/group.h"

enum { LIMBS = 5, RADIX = 26, TOP_BITS = 23 };

typedef int32_t lanes __attribute__((vector_size(8 * NCV_BATCH_LANES)));

typedef struct {
    lanes l[LIMBS];
} fp2;

#define EACH_LIMB(i)                                                                               \
    NCV_UNROLL                                                                                     \
    for (int(i) = 0; (i) < LIMBS; (i)++)

/* Limb i of the value in two words, which is below 2^127. */
#define LIMB_OF(i, low, high)                                                                      \
    (int32_t)(__extension__((unsigned __int128)(high) << 64 | (low)) >> RADIX * (i) & 0x3ffffff)
#define PAIR(i, a, b, c, d) LIMB_OF(i, a, b), LIMB_OF(i, c, d)
#define IN_EACH_LANE(...) {__VA_ARGS__, __VA_ARGS__, __VA_ARGS__, __VA_ARGS__}
#define ROW(...) IN_EACH_LANE(PAIR(__VA_ARGS__))
#define FP2(...)                                                                                   \
    {                                                                                              \
        {                                                                                          \
            ROW(0, __VA_ARGS__), ROW(1, __VA_ARGS__), ROW(2, __VA_ARGS__), ROW(3, __VA_ARGS__),    \
                ROW(4, __VA_ARGS__)                                                                \
        }                                                                                          \
    }

/* Their contracts stand in src/generated/. */
NCV_KERNEL void ncv_fourq_fp2_mul_lanes(fp2 *r, const fp2 *a, const fp2 *b);
NCV_KERNEL void ncv_fourq_fp2_sqr_lanes(fp2 *r, const fp2 *a);
#define fp2_mul ncv_fourq_fp2_mul_lanes
#define fp2_sqr ncv_fourq_fp2_sqr_lanes

static inline void fp2_weighs(fp2 *a, int weight)
{
    (void)a, (void)weight;
}

static inline void fp2_add(fp2 *r, const fp2 *a, const fp2 *b)
{
    EACH_LIMB(i)
    r->l[i] = a->l[i] + b->l[i];
}

static inline void fp2_sub(fp2 *r, const fp2 *a, const fp2 *b)
{
    EACH_LIMB(i)
    r->l[i] = a->l[i] - b->l[i];
}

static inline void fp2_negate(fp2 *r, const fp2 *a)
{
    EACH_LIMB(i)
    r->l[i] = -a->l[i];
}

static inline void fp2_conjugate(fp2 *r, const fp2 *a)
{
    const lanes imaginary = IN_EACH_LANE(0, -1);
    EACH_LIMB(i)
    r->l[i] = (a->l[i] ^ imaginary) - imaginary;
}

static inline void fp2_select(fp2 *r, ncv_mask mask, const fp2 *a, const fp2 *b)
{
    EACH_LIMB(i)
    r->l[i] = b->l[i] ^ ((int32_t)mask & (a->l[i] ^ b->l[i]));
}

/* `a` is a coordinate of the first of four consecutive points; so is `r` below. */
static void fp2_load(fp2 *r, const ncv_fourq_element *a)
{
    for (size_t lane = 0; lane < NCV_BATCH_LANES; lane++) {
        const ncv_fourq_element *e = (const void *)((const char *)a + lane * sizeof(ncv_fourq_xyz));
        EACH_LIMB(i)
        {
            r->l[i][2 * lane] = LIMB_OF(i, e->re[0], e->re[1]);
            r->l[i][2 * lane + 1] = LIMB_OF(i, e->im[0], e->im[1]);
        }
    }
}

/* For a product, whose limbs are not negative and, but for the last, within their bits. */
static void fp2_store(ncv_fourq_element *r, const fp2 *a)
{
    for (size_t n = 0; n < (size_t)2 * NCV_BATCH_LANES; n++) {
        ncv_fourq_element *e = (void *)((char *)r + n / 2 * sizeof(ncv_fourq_xyz));
        uint64_t *w = n % 2 ? e->im : e->re, l[LIMBS];
        EACH_LIMB(i)
        l[i] = (uint32_t)a->l[i][n];
        w[0] = l[0] | l[1] << 26 | l[2] << 52;
        w[1] = l[2] >> 12 | l[3] << 14 | l[4] << 40;
        ncv_fourq_canonical(w);
    }
}

#include "generated/fourq_constants.inc"

#include "fourq/kernels.inc"
#include "fourq/point.inc"
#include "fourq/endomorphism.inc"
#include "fourq/mul.inc"

static void mul_in_place(ncv_fourq_xyz *points, const ncv_fourq_digits *k, bool cleared)
{
    if (cleared)
        clear_cofactor(points, points);
    mul(points, k, points);
}

const ncv_fourq_lanes ncv_fourq_avx2_lanes = {14336, mul_in_place};
