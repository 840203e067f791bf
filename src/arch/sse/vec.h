/* Carry-less products by PCLMULQDQ. A suffix names the lane taken from each operand. */
#ifndef NCV_ARCH_VEC_H
#define NCV_ARCH_VEC_H

#include <immintrin.h>

#include "arch/lanes.h"

#define VEC_HAS_PRODUCTS 1
enum {
    VEC_FAST_PRODUCTS = 1,
    VEC_KARATSUBA = 1, /* A product costs as much as eight XORs on Zen and Haswell. */
};

NCV_INLINE vec vec_mul_ll(vec a, vec b)
{
    return (vec)_mm_clmulepi64_si128((__m128i)a, (__m128i)b, 0x00);
}

NCV_INLINE vec vec_mul_hh(vec a, vec b)
{
    return (vec)_mm_clmulepi64_si128((__m128i)a, (__m128i)b, 0x11);
}

NCV_INLINE vec vec_mul_lh(vec a, vec b)
{
    return (vec)_mm_clmulepi64_si128((__m128i)a, (__m128i)b, 0x10);
}

/* Byte i of these two words is the square of the nibble i. */
#define VEC_SPREAD_NIBBLES 0x1514111005040100, 0x5554515045444140

/* Squares both lanes. Spreading nibbles by a shuffle leaves the multiplier free for reductions. */
NCV_INLINE void vec_sqr(vec *low, vec *high, vec a)
{
    const __m128i spread = (__m128i)(vec){VEC_SPREAD_NIBBLES};
    const vec nibble = {0x0f0f0f0f0f0f0f0f, 0x0f0f0f0f0f0f0f0f};
    __m128i even = _mm_shuffle_epi8(spread, (__m128i)(a & nibble));
    __m128i odd = _mm_shuffle_epi8(spread, (__m128i)(a >> 4 & nibble));
    *low = (vec)_mm_unpacklo_epi8(even, odd);
    *high = (vec)_mm_unpackhi_epi8(even, odd);
}

#ifdef __AVX2__
/* A vec_wide as two vecs. */
#define wide_of(first, second) ((vec_wide)_mm256_set_m128i((__m128i)(second), (__m128i)(first)))
#define wide_first(a) ((vec)_mm256_castsi256_si128((__m256i)(a)))
#define wide_second(a) ((vec)_mm256_extracti128_si256((__m256i)(a), 1))
#define wide_lows(a, b) ((vec_wide)_mm256_unpacklo_epi64((__m256i)(a), (__m256i)(b)))
#define wide_highs(a, b) ((vec_wide)_mm256_unpackhi_epi64((__m256i)(a), (__m256i)(b)))
#endif

#endif
