/* The products of SSE, and for a unit that defines WANT_BATCH, two at once by VPCLMULQDQ. */
#ifndef NCV_ARCH_VAES_VEC_H
#define NCV_ARCH_VAES_VEC_H

#include "arch/sse/vec.h"

#ifdef WANT_BATCH
#define VEC_BATCH 2
typedef uint64_t batch __attribute__((vector_size(32)));

#ifdef __clang__
#define BATCH_SHUFFLE(a, b, i, j) __builtin_shufflevector(a, b, i, j, (i) + 2, (j) + 2)
#else
#define BATCH_SHUFFLE(a, b, i, j) __builtin_shuffle(a, b, (batch){i, j, (i) + 2, (j) + 2})
#endif
#define batch_lows(a, b) BATCH_SHUFFLE(a, b, 0, 4)
#define batch_highs(a, b) BATCH_SHUFFLE(a, b, 1, 5)
#define batch_middle(a, b) BATCH_SHUFFLE(a, b, 1, 4)
#define batch_low_only(a) ((a) & (batch){UINT64_MAX, 0, UINT64_MAX, 0})

#define BATCH_MUL(a, b, lanes) ((batch)_mm256_clmulepi64_epi128((__m256i)(a), (__m256i)(b), lanes))
#define batch_mul_ll(a, b) BATCH_MUL(a, b, 0x00)
#define batch_mul_hh(a, b) BATCH_MUL(a, b, 0x11)
#define batch_mul_lh(a, b) BATCH_MUL(a, b, 0x10)

NCV_INLINE void batch_sqr(batch *low, batch *high, batch a)
{
    const __m256i spread = (__m256i)(batch){VEC_SPREAD_NIBBLES, VEC_SPREAD_NIBBLES};
    const uint64_t nibbles = 0x0f0f0f0f0f0f0f0f;
    __m256i even = _mm256_shuffle_epi8(spread, (__m256i)(a & nibbles));
    __m256i odd = _mm256_shuffle_epi8(spread, (__m256i)(a >> 4 & nibbles));
    *low = (batch)_mm256_unpacklo_epi8(even, odd);
    *high = (batch)_mm256_unpackhi_epi8(even, odd);
}

#define batch_of(first, second) ((batch)wide_of(first, second))
#define batch_first wide_first
#define batch_second wide_second
#endif

#endif
