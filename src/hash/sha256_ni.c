/* SHA-256 compression with the x86 SHA extensions. Vectors are named from the top lane down. */
#include <immintrin.h>

#include "hash/sha256.h"

static inline __m128i load(const void *in)
{
    return _mm_loadu_si128((const __m128i *)in);
}

static inline __m128i reverse_lanes(__m128i x)
{
    return _mm_shuffle_epi32(x, _MM_SHUFFLE(0, 1, 2, 3));
}

/* The four schedule words that follow these sixteen. */
static inline __m128i extend(__m128i w0, __m128i w4, __m128i w8, __m128i w12)
{
    const __m128i w9 = _mm_alignr_epi8(w12, w8, 4);
    return _mm_sha256msg2_epu32(_mm_add_epi32(_mm_sha256msg1_epu32(w0, w4), w9), w12);
}

static void compress(uint32_t state[8], const uint8_t *blocks, size_t count, const uint32_t k[64])
{
    const __m128i big_endian = _mm_setr_epi8(3, 2, 1, 0, 7, 6, 5, 4, 11, 10, 9, 8, 15, 14, 13, 12);
    const __m128i abcd = reverse_lanes(load(state));
    const __m128i efgh = reverse_lanes(load(state + 4));
    __m128i abef = _mm_unpackhi_epi64(efgh, abcd);
    __m128i cdgh = _mm_unpacklo_epi64(efgh, abcd);
    for (; count > 0; count--, blocks += 64) {
        const __m128i start[2] = {abef, cdgh};
        __m128i w[4];
#pragma GCC unroll 16
        for (size_t i = 0; i < 16; i++) {
            if (i < 4)
                w[i] = _mm_shuffle_epi8(load(blocks + 16 * i), big_endian);
            else
                w[i % 4] = extend(w[i % 4], w[(i - 3) % 4], w[(i - 2) % 4], w[(i - 1) % 4]);
            const __m128i wk = _mm_add_epi32(w[i % 4], load(k + 4 * i));
            /* Two rounds turn the old abef into cdgh, so the halves trade roles and trade back. */
            cdgh = _mm_sha256rnds2_epu32(cdgh, abef, wk);
            abef = _mm_sha256rnds2_epu32(abef, cdgh, _mm_unpackhi_epi64(wk, wk));
        }
        abef = _mm_add_epi32(abef, start[0]);
        cdgh = _mm_add_epi32(cdgh, start[1]);
    }
    _mm_storeu_si128((__m128i *)state, reverse_lanes(_mm_unpackhi_epi64(cdgh, abef)));
    _mm_storeu_si128((__m128i *)(state + 4), reverse_lanes(_mm_unpacklo_epi64(cdgh, abef)));
}

const ncv_sha256_backend NCV_PER_BACKEND(ncv_sha256) = {compress};
