/* Long products by an additive FFT over GF(2^64) = GF(2)[z] / (z^64 + z^4 + z^3 + z + 1).
 *
 * An operand is cut into coefficients of 32 bits, so that those of the product fit a word
 * unreduced. It is rewritten in the basis of Lin, Chung and Han (2014) over a Cantor basis, by the
 * Taylor expansions of Gao and Mateer (2010), and evaluated at only as many points as the product
 * has coefficients (van der Hoeven 2004). Every address and factor depends on the lengths alone.
 *
 * Needs: vec_mul_ll and vec_mul_hh.
 * Gives: fft().
 */
#ifndef NCV_ARCH_VEC_H
#error "include vec.h first"
#endif

typedef vec NCV_MAY_ALIAS lanes; /* two coefficients in the scratch space */

enum { LEAF = NCV_POLY_FFT_MULTIPLE };

/* low + high z^64 in the field, in each lane of any vectors. `high` is below z^63. */
#define REDUCE(low, high)                                                                          \
    ((high) ^= (high) >> 61 ^ (high) >> 60, /* what the fold itself pushes past z^64 */            \
     (high) ^= (high) << 1,                 /* z^64 = (1 + z)(1 + z^3) */                          \
     (low) ^ (high) ^ (high) << 3)

/* Both lanes' products in the field. */
NCV_INLINE vec field_mul(vec a, vec b)
{
    const vec first = vec_mul_ll(a, b), second = vec_mul_hh(a, b);
    vec high = vec_highs(first, second);
    return REDUCE(vec_lows(first, second), high);
}

/* The same on the widest vector, whose halves are each treated as a vec. */
#ifdef __AVX2__
NCV_INLINE vec_wide wide_mul(vec_wide a, vec_wide b)
{
#if VEC_BATCH == 2
    const vec_wide first = batch_mul_ll(a, b), second = batch_mul_hh(a, b);
#else
    const vec a0 = wide_first(a), a1 = wide_second(a), b0 = wide_first(b), b1 = wide_second(b);
    const vec_wide first = wide_of(vec_mul_ll(a0, b0), vec_mul_ll(a1, b1));
    const vec_wide second = wide_of(vec_mul_hh(a0, b0), vec_mul_hh(a1, b1));
#endif
    vec_wide high = wide_highs(first, second);
    return REDUCE(wide_lows(first, second), high);
}
#else
#define wide_of(first, second) (first)
#define wide_lows vec_lows
#define wide_highs vec_highs
#define wide_mul field_mul
#endif

/* The change of basis. Entries are `width` words; only the first `len` words are not zero. */

static size_t below(size_t count, size_t limit)
{
    return count < limit ? count : limit;
}

/* Divides by y^half + y^low, leaving the quotient above the remainder; or undoes that. */
NCV_INLINE void divide(uint64_t *f, size_t len, size_t half, size_t low, bool undo)
{
    const size_t wraps = 2 * half - low;
    if (len <= half)
        return;
    if (!undo && len > wraps)
        add(f + half, f + half, f + wraps, len - wraps);
    add(f + low, f + low, f + half, below(len, wraps) - half);
    if (undo && len > wraps)
        add(f + half, f + half, f + wraps, len - wraps);
}

/* Sixteen words, in registers: the steps of change_basis() as (half, low). */
NCV_INLINE void change_sixteen(uint64_t *f, bool undo)
{
    static const uint8_t STEPS[4][2] = {{8, 2}, {4, 1}, {8, 4}, {2, 1}};
    uint64_t x[16];
    NCV_UNROLL
    for (int i = 0; i < 16; i++)
        x[i] = ncv_barrier(f[i]); /* Vectorising this would stall on its own stores. */
    NCV_UNROLL
    for (int step = 0; step < 4; step++) {
        const int half = STEPS[undo ? 3 - step : step][0], low = STEPS[undo ? 3 - step : step][1];
        NCV_UNROLL
        for (int n = 0; n < 16; n++) {
            const int i = undo ? n : 15 - n;
            if (i & half)
                x[i - half + low] ^= x[i];
        }
    }
    NCV_UNROLL
    for (int i = 1; i < 15; i++)
        f[i] = ncv_barrier(x[i]);
}

/* NOLINTBEGIN(misc-no-recursion): the depth is log2 of a public length. */

/* From monomials to the new basis, or back, for 2^bits entries. With k a power of two, the k-th
 * subspace polynomial is s = y^(2^k) + y: expand in powers of s, and then convert both the
 * polynomial in s and its coefficients. */
static void change_basis(uint64_t *f, size_t len, unsigned bits, size_t width, bool undo)
{
    if (bits < 2)
        return;
    if (bits == 4 && width == 1) {
        undo ? change_sixteen(f, true) : change_sixteen(f, false);
        return;
    }
    unsigned k = 1;
    while (2 * k < bits)
        k *= 2;
    const size_t inner = width << k;
    for (int stage = 0; stage < 2; stage++) {
        if (stage == undo) {
            for (unsigned step = 0; step < bits - k; step++) {
                const size_t half = inner << (undo ? step : bits - k - 1 - step);
                for (size_t at = 0; at < len; at += 2 * half)
                    divide(f + at, below(len - at, 2 * half), half, half >> k, undo);
            }
        } else {
            change_basis(f, len, bits - k, inner, undo);
            for (size_t at = 0; at < len; at += inner)
                change_basis(f + at, below(len - at, inner), k, width, undo);
        }
    }
}

/* The transform. Every layer's block number b has the factor w(b), the sum of b_(i + 1) over the
 * bits i of b. Its butterflies are (low, high) -> (low + w high, low + (w + 1) high). */

static vec factor_of(size_t block)
{
    uint64_t w = 0;
    for (size_t gray = block ^ block >> 1, t = 0; gray; gray >>= 1, t++)
        w ^= ncv_poly_cantor_sums[t] & ncv_mask_bit(gray & 1); /* A branch would mispredict. */
    return (vec){w, w};
}

/* w(block + 1) + w(block) */
NCV_INLINE uint64_t factor_step(size_t block)
{
    return ncv_poly_cantor_sums[__builtin_ctz((unsigned)(block % LEAF) + 1)];
}

#define BUTTERFLY(low, high, mul, w, undo)                                                         \
    ((undo) ? ((high) ^= (low), (low) ^= mul(high, w)) : ((low) ^= mul(high, w), (high) ^= (low)))

/* `blocks` blocks from number `first`, each of two halves of `half` vectors. */
NCV_INLINE void layer(lanes *x, size_t half, size_t first, size_t blocks, bool undo)
{
    vec w = factor_of(first);
    for (size_t b = 0; b < blocks; w ^= factor_step(b++), x += 2 * half) {
        if (half < VECS_IN_WIDE) {
            BUTTERFLY(x[0], x[1], field_mul, w, undo);
        } else if (first + b == 0) { /* w = 0 */
            for (size_t i = 0; i < half; i++)
                x[half + i] ^= x[i];
        } else {
            for (size_t i = 0; i < half; i += VECS_IN_WIDE) {
                vec_wide low = IN(vec_wide, x + i), high = IN(vec_wide, x + half + i);
                BUTTERFLY(low, high, wide_mul, wide_of(w, w), undo);
                OUT(vec_wide, x + i) = low;
                OUT(vec_wide, x + half + i) = high;
            }
        }
    }
}

/* Out of line, so that their spills are not in every frame of the recursion. */
static NCV_NOINLINE void do_layer(lanes *x, size_t half, size_t first, size_t blocks)
{
    layer(x, half, first, blocks, false);
}

static NCV_NOINLINE void undo_layer(lanes *x, size_t half, size_t first, size_t blocks)
{
    layer(x, half, first, blocks, true);
}

/* r += w(block) a */
static NCV_NOINLINE void add_scaled(lanes *r, const lanes *a, size_t block, size_t count)
{
    const vec w = factor_of(block);
    for (size_t i = 0; i < count; i++)
        r[i] ^= field_mul(a[i], w);
}

/* Gives the first `needed` of `size` vectors, down to the last layer but one. */
static void forward(lanes *x, size_t size, size_t block, size_t needed)
{
    if (size == LEAF / 2) {
        for (size_t blocks = 1; (size /= 2); blocks *= 2, block *= 2)
            do_layer(x, size, block, blocks);
        return;
    }
    const size_t half = size / 2;
    do_layer(x, half, block, 1);
    forward(x, half, 2 * block, below(needed, half));
    if (needed > half)
        forward(x + half, half, 2 * block + 1, needed - half);
}

/* The last layer, whose butterflies lie within a vector; the products; and that layer undone. */
static void multiply_values(lanes *a, const lanes *b, size_t count)
{
    enum { W = VECS_IN_WIDE };
    /* Factors add as block numbers do, so a turn's differ from its first by constants. */
    const uint64_t last = factor_of(2 * W - 1)[0];
    const vec_wide within =
        wide_lows(wide_of(factor_of(0), factor_of(1)), wide_of(factor_of(W), factor_of(W + 1)));
    for (size_t leaf = 0; leaf < count; leaf += LEAF / 2) {
        vec_wide w = wide_of(factor_of(leaf), factor_of(leaf)) ^ within;
        for (size_t i = leaf; i < leaf + LEAF / 2; i += (size_t)2 * W) {
            const vec_wide x = IN(vec_wide, a + i), y = IN(vec_wide, a + i + W);
            const vec_wide u = IN(vec_wide, b + i), v = IN(vec_wide, b + i + W);
            vec_wide a0 = wide_lows(x, y), a1 = wide_highs(x, y);
            vec_wide b0 = wide_lows(u, v), b1 = wide_highs(u, v);
            BUTTERFLY(a0, a1, wide_mul, w, false);
            BUTTERFLY(b0, b1, wide_mul, w, false);
            a0 = wide_mul(a0, b0);
            a1 = wide_mul(a1, b1);
            BUTTERFLY(a0, a1, wide_mul, w, true);
            OUT(vec_wide, a + i) = wide_lows(a0, a1);
            OUT(vec_wide, a + i + W) = wide_highs(a0, a1);
            w ^= last ^ factor_step(i + (2 * W - 1));
        }
    }
}

/* The first `known` vectors are values and the others coefficients; all become coefficients. */
static void inverse(lanes *x, size_t size, size_t block, size_t known)
{
    if (!known)
        return;
    if (size == LEAF / 2) {
        for (size_t half = 1, blocks = size / 2; blocks; half *= 2, blocks /= 2)
            undo_layer(x, half, block * blocks, blocks);
        return;
    }
    const size_t half = size / 2;
    if (known >= half) {
        inverse(x, half, 2 * block, half);
        for (size_t i = known - half; i < half; i++)
            x[half + i] ^= x[i];
        inverse(x + half, half, 2 * block + 1, known - half);
        undo_layer(x, half, block, 1);
        return;
    }
    add_scaled(x + known, x + half + known, block, half - known);
    inverse(x, half, 2 * block, known);
    add_scaled(x, x + half, block, half);
}
/* NOLINTEND(misc-no-recursion) */

/* Of the least power of two, from LEAF up, that holds `count`. */
static unsigned bits_for(size_t count)
{
    unsigned bits = (unsigned)__builtin_ctz(LEAF);
    while ((size_t)1 << bits < count)
        bits++;
    return bits;
}

static void transform(uint64_t *x, unsigned bits, const uint64_t *a, size_t words, size_t needed)
{
    const unsigned own_bits = bits_for(2 * words);
    const size_t own = (size_t)1 << own_bits;
    for (size_t i = 0; i < words; i++) {
        x[2 * i] = (uint32_t)a[i];
        x[2 * i + 1] = a[i] >> 32;
    }
    memset(x + 2 * words, 0, (own - 2 * words) * sizeof *x);
    change_basis(x, 2 * words, own_bits, 1, false);
    /* Above its own size, a polynomial's high halves are zero, and the butterflies only copy. */
    for (size_t block = (size_t)1 << (bits - own_bits); block-- > 0;) {
        uint64_t *at = x + block * own;
        if (block * own >= needed)
            continue;
        if (block)
            memcpy(at, x, own * sizeof *x);
        forward((lanes *)at, own / 2, block, below(needed - block * own, own) / 2);
    }
}

static void fft(uint64_t *r, const uint64_t *a, size_t a_words, const uint64_t *b, size_t b_words,
                uint64_t *scratch)
{
    const size_t words = a_words + b_words, points = ncv_poly_fft_points(words);
    const size_t needed = (2 * words + LEAF - 1) / LEAF * LEAF;
    const unsigned bits = bits_for(points);
    uint64_t *x = scratch, *y = scratch + points;
    transform(x, bits, a, a_words, needed);
    transform(y, bits, b, b_words, needed);
    multiply_values((lanes *)x, (const lanes *)y, needed / 2);
    memset(x + needed, 0, (points - needed) * sizeof *x);
    inverse((lanes *)x, points / 2, 0, needed / 2);
    change_basis(x, 2 * words, bits, 1, true);
    for (size_t i = 0; i < words; i++)
        r[i] = (i ? x[2 * i - 1] >> 32 : 0) ^ x[2 * i] ^ x[2 * i + 1] << 32;
}
