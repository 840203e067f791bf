/* Carry-less products of a few words, for a constant `words`.
 *
 * An operand is ceil(words / 2) vectors; with an odd count, its last lane is zero. A product is
 * left in 2 words overlapping parts, where part[k] starts at word k. Parts add by XOR, and
 * product_words() aligns them once, at the end.
 *
 * Needs: vec.h, with VEC_HAS_PRODUCTS.
 */
#include "arch/batch.h"

enum { PRODUCT_MAX_WORDS = 9, PRODUCT_MAX_VECS = (PRODUCT_MAX_WORDS + 1) / 2 };

NCV_INLINE void product_clear(batch *part, int words)
{
    NCV_UNROLL
    for (int k = 0; k < 2 * words; k++)
        part[k] = BATCH_ZERO;
}

/* Words k and k + 1 of the product, for even k. */
NCV_INLINE batch product_words(const batch *part, int k)
{
    return part[k] ^ batch_middle(k ? part[k - 1] : BATCH_ZERO, part[k + 1]);
}

/* Seo et al., Algorithm 4, on 128-bit blocks. */
NCV_INLINE void product_add_schoolbook(batch *part, const batch *a, const batch *b, int words)
{
    NCV_UNROLL
    for (int j = 0; j < words; j += 2) {
        batch y = b[j / 2], swapped = batch_middle(y, y);
        NCV_UNROLL
        for (int i = 0; i < words; i += 2) {
            batch x = a[i / 2];
            part[i + j] ^= batch_mul_ll(x, y);
            if (j + 1 < words)
                part[i + j + 1] ^= batch_mul_ll(x, swapped);
            if (i + 1 < words)
                part[i + j + 1] ^= batch_mul_hh(x, swapped);
            if (i + 1 < words && j + 1 < words)
                part[i + j + 2] ^= batch_mul_hh(y, x);
        }
    }
}

/* Karatsuba's three products of two 128-bit blocks; `sums` holds each block's low + high. */
typedef struct {
    batch low, middle, high;
} block_product;

NCV_INLINE block_product block_mul(batch x, batch y, batch sums, int with_middle, int with_high)
{
    return (block_product){batch_mul_ll(x, y), with_middle ? batch_mul_lh(sums, sums) : BATCH_ZERO,
                           with_high ? batch_mul_hh(x, y) : BATCH_ZERO};
}

NCV_INLINE block_product block_add(block_product p, block_product q)
{
    return (block_product){p.low ^ q.low, p.middle ^ q.middle, p.high ^ q.high};
}

/* The operands of one product, among several that are added up. */
typedef struct {
    const batch *a, *b;
} product_term;

enum { PRODUCT_MAX_TERMS = 2 };

/* Karatsuba within blocks, and a_i b_j + a_j b_i = (a_i + a_j)(b_i + b_j) + a_i b_i + a_j b_j
 * between them: 3, 6, 9, 14, 25 and 39 products a term for 2, 3, 4, 5, 7 and 9 words. The terms
 * share the additions that follow the products. */
NCV_INLINE void product_add_karatsuba(batch *part, const product_term *term, int terms, int words)
{
    const int blocks = (words + 1) / 2, whole = words / 2;
    const block_product zero = {BATCH_ZERO, BATCH_ZERO, BATCH_ZERO};
    batch sums[PRODUCT_MAX_TERMS][PRODUCT_MAX_VECS];
    block_product diagonal[PRODUCT_MAX_VECS], running = zero;

    NCV_UNROLL
    for (int k = 0; k < 2 * blocks - 1; k++) {
        if (k < blocks) {
            diagonal[k] = zero;
            NCV_UNROLL
            for (int t = 0; t < terms; t++) {
                batch a = term[t].a[k], b = term[t].b[k];
                sums[t][k] = k < whole ? batch_lows(a, b) ^ batch_highs(a, b) : batch_lows(a, b);
                diagonal[k] =
                    block_add(diagonal[k], block_mul(a, b, sums[t][k], k < whole, k < whole));
            }
            if (k >= whole) /* Without a high word, the middle product is the low one. */
                diagonal[k].middle = diagonal[k].low;
        }
        /* Column k needs a_i b_i for every i that takes part in it. */
        running = k == 2 * blocks - 2 ? diagonal[blocks - 1]
                                      : block_add(running, diagonal[k < blocks ? k : k - blocks]);

        block_product column = running;
        NCV_UNROLL
        for (int i = 0; i < blocks; i++) {
            int j = k - i;
            if (j <= i || j >= blocks)
                continue;
            NCV_UNROLL
            for (int t = 0; t < terms; t++) {
                batch x = term[t].a[i] ^ term[t].a[j], y = term[t].b[i] ^ term[t].b[j];
                column = block_add(column, block_mul(x, y, sums[t][i] ^ sums[t][j], 1, j < whole));
            }
            if (j >= whole) /* The high words of the sums are those of block i. */
                column.high ^= diagonal[i].high;
        }
        part[2 * k] ^= column.low;
        if (2 * k + 2 < 2 * words) {
            part[2 * k + 1] ^= column.middle ^ column.low ^ column.high;
            part[2 * k + 2] ^= column.high;
        }
    }
}

/* part += the sum of the terms' products */
NCV_INLINE void product_add_terms(batch *part, const product_term *term, int terms, int words)
{
    if (VEC_KARATSUBA) {
        product_add_karatsuba(part, term, terms, words);
        return;
    }
    NCV_UNROLL
    for (int t = 0; t < terms; t++)
        product_add_schoolbook(part, term[t].a, term[t].b, words);
}

/* part += a b */
NCV_INLINE void product_add(batch *part, const batch *a, const batch *b, int words)
{
    product_add_terms(part, &(product_term){a, b}, 1, words);
}

/* part += a times the word that both lanes of `factor` hold. */
NCV_INLINE void product_add_word(batch *part, const batch *a, batch factor, int words)
{
    NCV_UNROLL
    for (int i = 0; i < words; i++)
        part[i] ^= i % 2 ? batch_mul_hh(a[i / 2], factor) : batch_mul_ll(a[i / 2], factor);
}

/* part += a^2 */
NCV_INLINE void product_add_square(batch *part, const batch *a, int words)
{
    NCV_UNROLL
    for (int i = 0; i < words; i += 2) {
        batch low, high;
        batch_sqr(&low, &high, a[i / 2]);
        part[2 * i] ^= low;
        if (i + 1 < words)
            part[2 * i + 2] ^= high;
    }
}
