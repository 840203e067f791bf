/* Field products and their reduction, on the back end's 64-bit carry-less multiplier.
 *
 * Reduction is modulo z^(64 FE_WORDS) + FOLD, a multiple of f, so that it moves whole words.
 *
 * Needs: the sizes and vec.h, as in fe.h, which alone includes it.
 * Gives: reduced_mul, reduced_mul_sum, reduced_sqr, reduced_mul_b and reduce.
 */
#ifndef NCV_GF2M_FE_H
#error "include fe.h instead"
#endif
#include "poly/product.inc"

enum { FOLD_SHIFT = 64 * FE_WORDS - FE_BITS, FE_PARTS = 2 * FE_WORDS };
static const int FE_TAPS[] = {FE_TAP_LIST};

/* A trinomial's FOLD is longer than a word, but takes only two shifts. */
enum { FOLD_BY_PRODUCT = VEC_FAST_PRODUCTS && NCV_COUNT(FE_TAPS) > 2 };

/* part += v FOLD, lane by lane. A macro, so that it serves vectors of any width. */
#define FOLD_BY_SHIFTS(part, v)                                                                    \
    do {                                                                                           \
        NCV_UNROLL                                                                                 \
        for (size_t tap = 0; tap < NCV_COUNT(FE_TAPS); tap++) {                                    \
            int at = (FOLD_SHIFT + FE_TAPS[tap]) / 64, bit = (FOLD_SHIFT + FE_TAPS[tap]) % 64;     \
            (part)[at] ^= (v) << bit;                                                              \
            if (bit)                                                                               \
                (part)[at + 1] ^= (v) >> (64 - bit);                                               \
        }                                                                                          \
    } while (0)

/* part += v FOLD, for the low lane of v or both. */
NCV_INLINE void fold(batch *part, batch v, int lanes)
{
    if (!FOLD_BY_PRODUCT) {
        if (lanes == 1)
            v = batch_low_only(v);
        FOLD_BY_SHIFTS(part, v);
        return;
    }
    uint64_t factor = 0;
    NCV_UNROLL
    for (size_t i = 0; i < NCV_COUNT(FE_TAPS); i++)
        factor |= (uint64_t)1 << (FOLD_SHIFT + FE_TAPS[i]) % 64;
    product_add_word(part, &v, BATCH_ZERO + factor, lanes);
}

/* Reduces a product of `words` words, from the top, as each fold can reach the next words down. */
NCV_INLINE void reduce(batch *r, batch *part, int words)
{
    NCV_UNROLL
    for (int k = FE_PARTS - 2; k >= 0; k -= 2) {
        if (k >= words)
            continue;
        batch v = product_words(part, k);
        if (FE_WORDS == 2 && k == 2) { /* Here word 3 reaches word 2. */
            fold(part + 1, batch_highs(v, v), 1);
            fold(part, product_words(part, k), 1);
        } else if (k >= FE_WORDS) {
            fold(part + k - FE_WORDS, v, k + 1 < words ? 2 : 1);
        } else if (k + 1 == FE_WORDS) {
            fold(part, batch_highs(v, v), 1);
            r[k / 2] = batch_low_only(v);
        } else {
            r[k / 2] = v;
        }
    }
}

NCV_INLINE void reduced_mul(batch *r, const batch *a, const batch *b)
{
    batch part[FE_PARTS];
    product_clear(part, FE_WORDS);
    product_add(part, a, b, FE_WORDS);
    reduce(r, part, FE_PARTS);
}

NCV_INLINE void reduced_mul_sum(batch *r, const batch *a, const batch *b, const batch *c,
                                const batch *d)
{
    batch part[FE_PARTS];
    product_clear(part, FE_WORDS);
    product_add_terms(part, (product_term[]){{a, b}, {c, d}}, 2, FE_WORDS);
    reduce(r, part, FE_PARTS);
}

NCV_INLINE void reduced_sqr(batch *r, const batch *a)
{
    batch part[FE_PARTS];
    product_clear(part, FE_WORDS);
    product_add_square(part, a, FE_WORDS);
    reduce(r, part, FE_PARTS);
}

NCV_INLINE void reduced_mul_b(batch *r, const batch *a)
{
    batch part[FE_PARTS];
    product_clear(part, FE_WORDS);
    product_add_word(part, a, BATCH_ZERO + FE_SHORT_B, FE_WORDS);
    reduce(r, part, FE_WORDS + 1);
}
