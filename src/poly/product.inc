/* Carry-less products of a few words, for a constant `words`. Include vec.h first.
 *
 * An operand is ceil(words / 2) vectors; with an odd count, its last lane is zero. A product is
 * left in 2 words overlapping parts, where part[k] starts at word k. Parts add by XOR, and
 * product_words() aligns them once, at the end.
 */

enum { PRODUCT_MAX_WORDS = 9, PRODUCT_MAX_VECS = (PRODUCT_MAX_WORDS + 1) / 2 };

NCV_INLINE void product_clear(vec *part, int words)
{
    NCV_UNROLL
    for (int k = 0; k < 2 * words; k++)
        part[k] = VEC_ZERO;
}

/* Words k and k + 1 of the product, for even k. */
NCV_INLINE vec product_words(const vec *part, int k)
{
    return part[k] ^ vec_middle(k ? part[k - 1] : VEC_ZERO, part[k + 1]);
}

/* Seo et al., Algorithm 4, on 128-bit blocks. */
NCV_INLINE void product_add_schoolbook(vec *part, const vec *a, const vec *b, int words)
{
    NCV_UNROLL
    for (int j = 0; j < words; j += 2) {
        vec y = b[j / 2], swapped = vec_middle(y, y);
        NCV_UNROLL
        for (int i = 0; i < words; i += 2) {
            vec x = a[i / 2];
            part[i + j] ^= vec_mul_ll(x, y);
            if (j + 1 < words)
                part[i + j + 1] ^= vec_mul_ll(x, swapped);
            if (i + 1 < words)
                part[i + j + 1] ^= vec_mul_hh(x, swapped);
            if (i + 1 < words && j + 1 < words)
                part[i + j + 2] ^= vec_mul_hh(y, x);
        }
    }
}

/* Karatsuba's three products of two 128-bit blocks; `sums` holds each block's low + high. */
typedef struct {
    vec low, middle, high;
} block_product;

NCV_INLINE block_product block_mul(vec x, vec y, vec sums)
{
    return (block_product){vec_mul_ll(x, y), vec_mul_lh(sums, sums), vec_mul_hh(x, y)};
}

NCV_INLINE block_product block_add(block_product p, block_product q)
{
    return (block_product){p.low ^ q.low, p.middle ^ q.middle, p.high ^ q.high};
}

/* Karatsuba within blocks, and a_i b_j + a_j b_i = (a_i + a_j)(b_i + b_j) + a_i b_i + a_j b_j
 * between them: 3, 6, 9, 14, 25 and 39 products for 2, 3, 4, 5, 7 and 9 words. */
NCV_INLINE void product_add_karatsuba(vec *part, const vec *a, const vec *b, int words)
{
    const int blocks = (words + 1) / 2, whole = words / 2;
    vec sums[PRODUCT_MAX_VECS];
    block_product diagonal[PRODUCT_MAX_VECS], running = {VEC_ZERO, VEC_ZERO, VEC_ZERO};

    NCV_UNROLL
    for (int k = 0; k < 2 * blocks - 1; k++) {
        /* Column k needs a_i b_i for every i that takes part in it. */
        if (k < blocks) {
            sums[k] = vec_lows(a[k], b[k]);
            if (k < whole) {
                sums[k] ^= vec_highs(a[k], b[k]);
                diagonal[k] = block_mul(a[k], b[k], sums[k]);
            } else {
                vec low = vec_mul_ll(a[k], b[k]);
                diagonal[k] = (block_product){low, low, VEC_ZERO};
            }
        }
        running = k == 2 * blocks - 2 ? diagonal[blocks - 1]
                                      : block_add(running, diagonal[k < blocks ? k : k - blocks]);

        block_product column = running;
        NCV_UNROLL
        for (int i = 0; i < blocks; i++) {
            int j = k - i;
            if (j <= i || j >= blocks)
                continue;
            vec x = a[i] ^ a[j], y = b[i] ^ b[j], both = sums[i] ^ sums[j];
            vec high = j < whole ? vec_mul_hh(x, y) : diagonal[i].high;
            column =
                block_add(column, (block_product){vec_mul_ll(x, y), vec_mul_lh(both, both), high});
        }
        part[2 * k] ^= column.low;
        if (2 * k + 2 < 2 * words) {
            part[2 * k + 1] ^= column.middle ^ column.low ^ column.high;
            part[2 * k + 2] ^= column.high;
        }
    }
}

/* part += a b */
NCV_INLINE void product_add(vec *part, const vec *a, const vec *b, int words)
{
    if (VEC_KARATSUBA)
        product_add_karatsuba(part, a, b, words);
    else
        product_add_schoolbook(part, a, b, words);
}

/* part += a times the word that both lanes of `factor` hold. */
NCV_INLINE void product_add_word(vec *part, const vec *a, vec factor, int words)
{
    NCV_UNROLL
    for (int i = 0; i < words; i++)
        part[i] ^= i % 2 ? vec_mul_hh(a[i / 2], factor) : vec_mul_ll(a[i / 2], factor);
}

/* part += a^2 */
NCV_INLINE void product_add_square(vec *part, const vec *a, int words)
{
    NCV_UNROLL
    for (int i = 0; i < words; i += 2) {
        vec low, high;
        vec_sqr(&low, &high, a[i / 2]);
        part[2 * i] ^= low;
        if (i + 1 < words)
            part[2 * i + 2] ^= high;
    }
}
