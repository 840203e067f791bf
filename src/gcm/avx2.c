/* AES-GCM on AES-NI and PCLMULQDQ. */
#include <immintrin.h>

#include "base/ct.h"
#include "gcm/aes_schedule.h"
#include "gcm/backend.h"

#define NAME "avx2"
enum { SHORT_STACK = 512, LONG_STACK = 1024 };

typedef __m128i block;

NCV_INLINE block load(const uint8_t *in)
{
    return _mm_loadu_si128((const __m128i *)in);
}

NCV_INLINE void store(uint8_t *out, block x)
{
    _mm_storeu_si128((__m128i *)out, x);
}

NCV_INLINE block zero(void)
{
    return _mm_setzero_si128();
}

NCV_INLINE block twice(uint64_t word)
{
    return _mm_set1_epi64x((long long)word);
}

/* Keeps the compiler from regrouping sums, which would make it spill their terms. */
NCV_INLINE block settle(block x)
{
#ifndef NCV_NO_BARRIER
    __asm__("" : "+x"(x));
#endif
    return x;
}

/* A block as a field element, or the reverse. The first word is the low one, as in a product. */
NCV_INLINE block mirror(block x)
{
    return _mm_shuffle_epi8(x, _mm_set_epi8(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15));
}

#define from_product(x) (x)
#define swap(x) _mm_shuffle_epi32(x, 0x4e)
#define firsts _mm_unpacklo_epi64
#define seconds _mm_unpackhi_epi64
#define multiply_first(a, b) _mm_clmulepi64_si128(a, b, 0x00)
#define multiply_second(a, b) _mm_clmulepi64_si128(a, b, 0x11)
#define multiply_low multiply_first
#define multiply_high multiply_second

/* A counter is a mirrored block, so that its lowest lane counts. */
NCV_INLINE block counter_at(block j0, uint32_t distance)
{
    return _mm_add_epi32(mirror(j0), _mm_cvtsi32_si128((int)distance));
}

NCV_INLINE block next_counter_block(block *counter)
{
    const block x = mirror(*counter);
    *counter = _mm_add_epi32(*counter, _mm_cvtsi32_si128(1));
    return x;
}

/* A round ends with its key. */
enum { FIRST_ROUND_KEY = 1 };
#define aes_round _mm_aesenc_si128

NCV_INLINE block aes_begin(block x, const aes_schedule *key)
{
    return x ^ load(key->key[0]);
}

/* The last round, plus `text`. */
NCV_INLINE block aes_end(block x, const aes_schedule *key, block text)
{
    return _mm_aesenclast_si128(x, load(key->key[key->rounds]) ^ text);
}

/* A last round, on four equal columns. */
static uint32_t sub_word(uint32_t word)
{
    return (uint32_t)_mm_cvtsi128_si32(_mm_aesenclast_si128(_mm_set1_epi32((int)word), zero()));
}

#include "gcm/hardware.inc"

#include "gcm/mode.inc"
