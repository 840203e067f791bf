/* Products of operands of one length, compiled for each back end: a tuned kernel for each size up
 * to eight words, and Karatsuba's recursion above that. */
#include "poly/backend.h"
#include "vec.h"

extern const ncv_poly_backend NCV_PER_BACKEND(ncv_poly);

#define KERNEL(words) NCV_PER_BACKEND(ncv_poly_mul##words)

/* For reaching arrays of words, which may be less aligned than a vector. */
typedef uint64_t vec_in_words __attribute__((vector_size(16), aligned(8), may_alias));

#if VEC_HAS_PRODUCTS
#include "poly/product.inc"

NCV_INLINE vec load_pair(const uint64_t *a, int at, int words)
{
    return at + 1 < words ? (vec) * (const vec_in_words *)(a + at) : (vec){a[at], 0};
}

NCV_INLINE void mul_small(uint64_t *r, const uint64_t *a, const uint64_t *b, int words)
{
    vec x[PRODUCT_MAX_VECS], y[PRODUCT_MAX_VECS], part[2 * PRODUCT_MAX_WORDS];
    NCV_UNROLL
    for (int i = 0; i < words; i += 2) {
        x[i / 2] = load_pair(a, i, words);
        y[i / 2] = load_pair(b, i, words);
    }
    product_clear(part, words);
    product_add(part, x, y, words);
    NCV_UNROLL
    for (int k = 0; k < 2 * words; k += 2)
        *(vec_in_words *)(r + k) = product_words(part, k);
}

#define DECLARE_KERNEL(words)                                                                      \
    static void KERNEL(words)(uint64_t *r, const uint64_t *a, const uint64_t *b)                   \
    {                                                                                              \
        mul_small(r, a, b, words);                                                                 \
    }
#else
#define DECLARE_KERNEL(words) ncv_poly_kernel KERNEL(words); /* In generated/poly_*.S. */
#endif

DECLARE_KERNEL(1)
DECLARE_KERNEL(2)
DECLARE_KERNEL(3)
DECLARE_KERNEL(4)
DECLARE_KERNEL(5)
DECLARE_KERNEL(6)
DECLARE_KERNEL(7)
DECLARE_KERNEL(8)

/* The most words that the vector loops leave. Saying so keeps compilers from vectorising them. */
enum { TAIL = 3 };

/* sum = a0 + a1, where a0 has `half` words and a1 has the other n - half. */
NCV_INLINE void add_halves(uint64_t *sum, const uint64_t *a, size_t half, size_t n)
{
    size_t i = 0;
    for (; i + 2 <= n - half; i += 2)
        *(vec_in_words *)(sum + i) =
            *(const vec_in_words *)(a + i) ^ *(const vec_in_words *)(a + half + i);
    for (int k = 0; k < TAIL && i < half; k++, i++)
        sum[i] = a[i] ^ (half + i < n ? a[half + i] : 0);
}

/* With r = L + H Y^2 on entry, adds (L + H + middle) Y, where Y shifts by `half` words. The upper
 * half of L and the lower half of H meet twice, so their sum is formed once. */
NCV_INLINE void add_middle(uint64_t *r, const uint64_t *middle, size_t half, size_t n)
{
    uint64_t *r1 = r + half, *r2 = r1 + half, *r3 = r2 + half;
    size_t top = 2 * n - 3 * half, i = 0; /* The words in r3. */
    for (; i + 2 <= top; i += 2) {
        vec shared = *(vec_in_words *)(r1 + i) ^ *(vec_in_words *)(r2 + i);
        *(vec_in_words *)(r1 + i) =
            shared ^ *(vec_in_words *)(r + i) ^ *(const vec_in_words *)(middle + i);
        *(vec_in_words *)(r2 + i) =
            shared ^ *(vec_in_words *)(r3 + i) ^ *(const vec_in_words *)(middle + half + i);
    }
    for (int k = 0; k < TAIL && i < half; k++, i++) {
        uint64_t shared = r1[i] ^ r2[i];
        r1[i] = shared ^ r[i] ^ middle[i];
        r2[i] = shared ^ (i < top ? r3[i] : 0) ^ middle[half + i];
    }
}

static void karatsuba(uint64_t *r, const uint64_t *a, const uint64_t *b, size_t n,
                      uint64_t *scratch);

/* NOLINTBEGIN(misc-no-recursion): the depth is log2 of a public length. */
static void mul(uint64_t *r, const uint64_t *a, const uint64_t *b, size_t n, uint64_t *scratch)
{
    if (n <= NCV_POLY_SMALL_WORDS)
        NCV_PER_BACKEND(ncv_poly).kernel[n - 1](r, a, b);
    else
        karatsuba(r, a, b, n, scratch);
}

static NCV_NOINLINE void karatsuba(uint64_t *r, const uint64_t *a, const uint64_t *b, size_t n,
                                   uint64_t *scratch)
{
    size_t half = (n + 1) / 2;
    uint64_t *a_sum = scratch, *b_sum = a_sum + half, *middle = b_sum + half;
    scratch = middle + 2 * half;
    add_halves(a_sum, a, half, n);
    add_halves(b_sum, b, half, n);
    mul(r, a, b, half, scratch);
    mul(r + 2 * half, a + half, b + half, n - half, scratch);
    mul(middle, a_sum, b_sum, half, scratch);
    add_middle(r, middle, half, n);
}
/* NOLINTEND(misc-no-recursion) */

/* Spills grow with the words that registers cannot hold; tests/ct checks these. */
#define STACK(n)                                                                                   \
    (!VEC_HAS_PRODUCTS    ? ((n) > 2) * 64 * (n)                                                   \
     : !VEC_FAST_PRODUCTS ? 256 + 80 * (n) + ((n) > 2) * 768                                       \
     : NCV_ARCH_AARCH64   ? ((n) > 6) * 384                                                        \
                          : ((n) > 4) * (768 + 64 * (n)))

const ncv_poly_backend NCV_PER_BACKEND(ncv_poly) = {
    .kernel = {KERNEL(1), KERNEL(2), KERNEL(3), KERNEL(4), KERNEL(5), KERNEL(6), KERNEL(7),
               KERNEL(8)},
    .stack = {STACK(1), STACK(2), STACK(3), STACK(4), STACK(5), STACK(6), STACK(7), STACK(8)},
    .mul = mul,
};
