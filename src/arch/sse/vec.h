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

#endif
