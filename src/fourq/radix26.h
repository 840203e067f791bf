/* GF(p) and GF(p^2), p = 2^127 - 1, in five signed limbs of 26, 26, 26, 26 and 23 bits. The limbs
 * of the real and imaginary parts alternate, so that NEON works on both (Longa, section 4.1).
 *
 * Sums are not carried. A value has weight w if each limb is at most w times its LIMB_MAX in
 * magnitude: constants, loaded values and products have weight 1, and weights add. Factors may
 * have weight 4, but fp2_sqr takes only 2.
 */
#ifndef NCV_FOURQ_RADIX26_H
#define NCV_FOURQ_RADIX26_H

#include "base/config.h"
#include "fourq/group.h"
#include "fourq/limb.h"

#define COMB ncv_fourq_comb26
#define ODD_MULTIPLES ncv_fourq_odd_multiples26
#define KNOWN_BASE ncv_fourq_known_base26
#define FP_RADIX 26

enum { LIMBS = 5, RADIX = 26, TOP_BITS = 23 };

/* The last carry of a product stays in the top limb. */
#define LIMB_MAX(i) ((i) < LIMBS - 1 ? (1 << RADIX) - 1 : (1 << TOP_BITS) + (1 << 12))

typedef struct {
    limb l[LIMBS];
} fp;

typedef struct {
    _Alignas(8) limb l[LIMBS][2];
} fp2;

#define LIMB0(low, high) LIMB((uint64_t)(low), 26)
#define LIMB1(low, high) LIMB((uint64_t)(low) >> 26, 26)
#define LIMB2(low, high) LIMB((uint64_t)(low) >> 52 | (uint64_t)(high) << 12, 26)
#define LIMB3(low, high) LIMB((uint64_t)(high) >> 14, 26)
#define LIMB4(low, high) LIMB((uint64_t)(high) >> 40, 23)
#define FP(a, b)                                                                                   \
    {                                                                                              \
        {                                                                                          \
            LIMB0(a, b), LIMB1(a, b), LIMB2(a, b), LIMB3(a, b), LIMB4(a, b)                        \
        }                                                                                          \
    }
#define PAIR(nth, a, b, c, d) {nth(a, b), nth(c, d)}
#define FP2(...)                                                                                   \
    {                                                                                              \
        {                                                                                          \
            PAIR(LIMB0, __VA_ARGS__), PAIR(LIMB1, __VA_ARGS__), PAIR(LIMB2, __VA_ARGS__),          \
                PAIR(LIMB3, __VA_ARGS__), PAIR(LIMB4, __VA_ARGS__)                                 \
        }                                                                                          \
    }

#define EACH_LIMB(i)                                                                               \
    NCV_UNROLL                                                                                     \
    for (int(i) = 0; (i) < LIMBS; (i)++)

static inline fp fp_weighs(fp a, int weight)
{
    EACH_LIMB(i)
    a.l[i] = limb_bounded(a.l[i], weight * LIMB_MAX(i));
    return a;
}

/* For a value below 2^127. */
static inline fp fp_load(const uint64_t w[2])
{
    fp r = FP(w[0], w[1]);
    return r;
}

/* Writes the residue below p. */
static inline void fp_store(uint64_t w[2], fp a)
{
    /* Adding 8p = 2^130 - 8 makes the value positive. */
    static const fp EIGHT = FP(8, 0);
    uint64_t l[LIMBS];
    a = fp_weighs(a, 4);
    wide sum = wide_of(limb_sub(a.l[0], EIGHT.l[0]));
    for (int i = 0; i < LIMBS - 1; i++) {
        l[i] = limb_word(wide_low(sum, RADIX));
        sum = wide_add(wide_carry(sum, RADIX), wide_of(a.l[i + 1]));
    }
    l[4] = limb_word(wide_low(sum, TOP_BITS));
    uint64_t top = limb_word(limb_add(wide_narrow(wide_carry(sum, TOP_BITS)), EIGHT.l[0]));

    uint64_t low = l[0] | l[1] << 26 | l[2] << 52;
    w[0] = low + top;
    w[1] = (l[2] >> 12 | l[3] << 14 | l[4] << 40) + ncv_fourq_carry(low, top);
    ncv_fourq_canonical(w);
}

static inline fp fp_add(fp a, fp b)
{
    EACH_LIMB(i)
    a.l[i] = limb_add(a.l[i], b.l[i]);
    return a;
}

static inline fp fp_sub(fp a, fp b)
{
    EACH_LIMB(i)
    a.l[i] = limb_sub(a.l[i], b.l[i]);
    return a;
}

static inline fp fp_negate(fp a)
{
    static const fp ZERO = FP(0, 0);
    return fp_sub(ZERO, a);
}

/* mask ? a : b. */
static inline fp fp_select(ncv_mask mask, fp a, fp b)
{
    EACH_LIMB(i)
    a.l[i] = limb_select(mask, a.l[i], b.l[i]);
    return a;
}

/* A product before its carries. */
typedef struct {
    wide c[LIMBS];
} columns;

static inline columns columns_zero(void)
{
    columns r = {0};
    return r;
}

/* sum + a b. Terms of weight 2^130 and more wrap around with a factor of 8. */
static inline columns columns_mul_add(columns sum, fp a, fp b)
{
    a = fp_weighs(a, 4);
    b = fp_weighs(b, 4);
    EACH_LIMB(i)
    {
        EACH_LIMB(j)
        {
            int k = (i + j) % LIMBS;
            sum.c[k] = wide_mul_add(sum.c[k], limb_times(a.l[i], i + j < LIMBS ? 1 : 8), b.l[j]);
        }
    }
    return sum;
}

/* Carries 3 -> 4 -> 0 -> 1 -> 2 -> 3 -> 4. Ending on the short limb leaves the others below 2^26,
 * so that 8 times a factor of weight 4 fits a limb. */
static inline fp columns_carry(columns a)
{
    fp r;
    wide sum = a.c[3];
    EACH_LIMB(step)
    {
        int i = (step + 3) % LIMBS, next = (i + 1) % LIMBS, bits = i == 4 ? TOP_BITS : RADIX;
        r.l[i] = wide_low(sum, bits);
        sum = wide_add(wide_carry(sum, bits), next == 3 ? wide_of(r.l[3]) : a.c[next]);
    }
    r.l[3] = wide_low(sum, RADIX);
    r.l[4] = limb_add(r.l[4], wide_narrow(wide_carry(sum, RADIX)));
    return fp_weighs(r, 1);
}

static inline fp fp_product(fp a, fp b)
{
    return columns_carry(columns_mul_add(columns_zero(), a, b));
}

/* a b + c d. */
static inline fp fp_dot(fp a, fp b, fp c, fp d)
{
    return columns_carry(columns_mul_add(columns_mul_add(columns_zero(), a, b), c, d));
}

static inline fp fp_square(fp a)
{
    columns sum = columns_zero();
    a = fp_weighs(a, 4);
    EACH_LIMB(i)
    {
        EACH_LIMB(j)
        {
            int k = (i + j) % LIMBS;
            if (i <= j)
                sum.c[k] = wide_mul_add(sum.c[k], limb_times(a.l[j], i + j < LIMBS ? 1 : 8),
                                        limb_times(a.l[i], i == j ? 1 : 2));
        }
    }
    return columns_carry(sum);
}

/* Part 0 is the real one. */
static inline fp fp2_part(const fp2 *a, int part)
{
    fp r;
    EACH_LIMB(i)
    r.l[i] = a->l[i][part];
    return r;
}

static inline void fp2_join(fp2 *r, fp re, fp im)
{
    EACH_LIMB(i)
    {
        r->l[i][0] = re.l[i];
        r->l[i][1] = im.l[i];
    }
}

#endif
