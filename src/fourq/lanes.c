/* Decoding and multiplication of four points at once, one in each 64-bit lane of AVX2.
 *
 * Limbs and weights are those of radix26.h, so its proof of the formulas' weights holds here too.
 * Vector i has limb i of each element: the real part, then the imaginary one.
 */
#include "fourq/group.h"

enum { LIMBS = 5, RADIX = 26, TOP_BITS = 23, WIDTH = NCV_BATCH_LANES };

typedef int32_t lanes __attribute__((vector_size(8 * NCV_BATCH_LANES)));
typedef uint64_t words __attribute__((vector_size(8 * WIDTH)));

typedef struct {
    lanes l[LIMBS];
} fp2;

/* An element of GF(p) is the real part, and the other is ignored. */
typedef fp2 fp;
typedef lanes fp_mask;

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
#define FP(low, high) FP2(low, high, 0, 0)

/* Their contracts stand in src/generated/. */
NCV_KERNEL void ncv_fourq_fp2_mul_lanes(fp2 *r, const fp2 *a, const fp2 *b);
NCV_KERNEL void ncv_fourq_fp2_sqr_lanes(fp2 *r, const fp2 *a);
NCV_KERNEL void ncv_fourq_fp_mul_lanes(fp *r, const fp *a, const fp *b);
NCV_KERNEL void ncv_fourq_fp_sqr_lanes(fp *r, const fp *a);
#define fp_mul_to ncv_fourq_fp_mul_lanes
#define fp_sqr_to ncv_fourq_fp_sqr_lanes
#define fp2_mul ncv_fourq_fp2_mul_lanes
#define fp2_sqr ncv_fourq_fp2_sqr_lanes

static inline fp fp_weighs(fp a, int weight)
{
    (void)weight;
    return a;
}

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

static inline fp re(const fp2 *a)
{
    return *a;
}

static inline fp im(const fp2 *a)
{
    fp r;
    EACH_LIMB(i)
    r.l[i] = (lanes)((words)a->l[i] >> 32);
    return r;
}

static inline void fp2_join(fp2 *r, fp re, fp im)
{
    EACH_LIMB(i)
    r->l[i] = (lanes)(((words)re.l[i] & UINT32_MAX) | (words)im.l[i] << 32);
}

static inline fp fp_add(fp a, fp b)
{
    fp2_add(&a, &a, &b);
    return a;
}

static inline fp fp_sub(fp a, fp b)
{
    fp2_sub(&a, &a, &b);
    return a;
}

static inline fp fp_select(fp_mask mask, fp a, fp b)
{
    EACH_LIMB(i)
    a.l[i] = b.l[i] ^ (mask & (a.l[i] ^ b.l[i]));
    return a;
}

/* A product, so that it can be stored. */
static inline fp fp_negate(fp a)
{
    static const fp MINUS_ONE = {{IN_EACH_LANE(-1, 0)}};
    fp_mul_to(&a, &a, &MINUS_ONE);
    return a;
}

/* A product lies in [0, 2p), and has one form for each integer. */
static fp_mask fp_is_zero(fp a)
{
    static const fp P = FP(UINT64_MAX, NCV_FOURQ_TOP_WORD);
    lanes not_zero = {0}, not_p = {0};
    a = fp_negate(a);
    EACH_LIMB(i)
    {
        not_zero |= a.l[i];
        not_p |= a.l[i] ^ P.l[i];
    }
    return (not_zero == 0) | (not_p == 0);
}

static inline void mask_store(ncv_mask r[WIDTH], fp_mask mask)
{
    for (size_t lane = 0; lane < WIDTH; lane++)
        r[lane] = (ncv_mask)mask[2 * lane];
}

static inline fp fp_load(words low, words high)
{
    const words l[LIMBS] = {low, low >> 26, low >> 52 | high << 12, high >> 14, high >> 40};
    fp r;
    EACH_LIMB(i)
    r.l[i] = (lanes)(l[i] & 0x3ffffff);
    return r;
}

/* `a` is a coordinate of the first of four consecutive points; so is `r` below. */
static void fp2_load(fp2 *r, const ncv_fourq_element *a)
{
    words w[2][2] = {0};
    NCV_UNROLL
    for (size_t lane = 0; lane < WIDTH; lane++) {
        const ncv_fourq_element *e = (const void *)((const char *)a + lane * sizeof(ncv_fourq_xyz));
        for (size_t i = 0; i < 2; i++) {
            w[0][i][lane] = e->re[i];
            w[1][i][lane] = e->im[i];
        }
    }
    fp2_join(r, fp_load(w[0][0], w[0][1]), fp_load(w[1][0], w[1][1]));
}

/* For a product, whose limbs are not negative and, but for the last, within their bits. */
static void fp2_store(ncv_fourq_element *r, const fp2 *a)
{
    for (int part = 0; part < 2; part++) {
        words l[LIMBS];
        EACH_LIMB(i)
        l[i] = (words)a->l[i] >> 32 * part & UINT32_MAX;
        const words low = l[0] | l[1] << 26 | l[2] << 52,
                    high = l[2] >> 12 | l[3] << 14 | l[4] << 40;
        for (size_t lane = 0; lane < WIDTH; lane++) {
            NCV_ASSERT((l[0] | l[1] | l[2] | l[3] | l[4] << 2)[lane] >> RADIX == 0);
            ncv_fourq_element *e = (void *)((char *)r + lane * sizeof(ncv_fourq_xyz));
            uint64_t *w = part ? e->im : e->re;
            w[0] = low[lane];
            w[1] = high[lane];
            ncv_fourq_canonical(w);
        }
    }
}

#include "generated/fourq_constants.inc"

#include "fourq/kernels.inc"
#include "fourq/field.inc"
#include "fourq/point.inc"
#include "fourq/endomorphism.inc"
#include "fourq/mul.inc"
#include "fourq/validate.inc"
#include "fourq/map.inc"

static void mul_in_place(ncv_fourq_xyz *points, const ncv_fourq_digits *k, bool cleared)
{
    if (cleared)
        clear_cofactor(points, points);
    mul(points, k, points);
}

const ncv_fourq_lanes ncv_fourq_avx2_lanes = {14336, mul_in_place, READER};
