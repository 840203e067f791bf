/* AES-GCM on AES-NI and PCLMULQDQ: with or without AVX2, and with two blocks in a register where
 * the back end has VAES and VPCLMULQDQ. */
#include <immintrin.h>

#include "base/ct.h"

#if defined(__VAES__) && defined(__VPCLMULQDQ__)
typedef long long vector __attribute__((vector_size(32)));
#define V(operation) _mm256_##operation
#define WIDEN _mm256_zextsi128_si256
#define EVERYWHERE _mm256_broadcastsi128_si256
#define FIRST _mm256_castsi256_si128
#define LAST(x) _mm256_extracti128_si256(x, 1)
#define CRYPTO(operation) _mm256_##operation##_epi128
#else
typedef long long vector __attribute__((vector_size(16)));
#define V(operation) _mm_##operation
#define CRYPTO(operation) _mm_##operation##_si128
#define WIDEN(x) (x)
#define EVERYWHERE(x) (x)
#define FIRST(x) (x)
#define LAST(x) (x)
#endif

enum { WIDTH = sizeof(vector) / 16, FIRST_ROUND_KEY = 1 /* A round ends with its key. */ };
enum { SHORT_STACK = 256 * WIDTH, HASH_STACK = 256 * WIDTH, SETUP_STACK = 512 };
enum { LONG_STACK = WIDTH == 1 ? 576 : 1280 };

#include "gcm/vector.h"

NCV_INLINE vector load(const uint8_t in[VECTOR])
{
    vector x;
    __builtin_memcpy(&x, in, sizeof x);
    return x;
}

NCV_INLINE void store(uint8_t out[VECTOR], vector x)
{
    __builtin_memcpy(out, &x, sizeof x);
}

NCV_INLINE vector load_everywhere(const uint8_t in[16])
{
    return EVERYWHERE(_mm_loadu_si128((const __m128i *)in));
}

NCV_INLINE vector load_block(const uint8_t in[16])
{
    return WIDEN(_mm_loadu_si128((const __m128i *)in));
}

NCV_INLINE void store_block(uint8_t out[16], vector x)
{
    _mm_storeu_si128((__m128i *)out, FIRST(x));
}

NCV_INLINE vector from_words(uint64_t first, uint64_t second)
{
    return WIDEN(_mm_set_epi64x((long long)second, (long long)first));
}

NCV_INLINE uint64_t first_word(vector x)
{
    return (uint64_t)x[0];
}

NCV_INLINE vector last_block(vector x)
{
    return WIDEN(LAST(x));
}

NCV_INLINE vector sum_of_blocks(vector x)
{
    if (WIDTH == 1)
        return x;
    return WIDEN(FIRST(x) ^ LAST(x));
}

NCV_INLINE vector repeat(uint64_t word)
{
    return V(set1_epi64x)((long long)word);
}

NCV_INLINE vector swap(vector x)
{
    return V(shuffle_epi32)(x, 0x4e);
}

NCV_INLINE vector firsts(vector a, vector b)
{
    return V(unpacklo_epi64)(a, b);
}

NCV_INLINE vector seconds(vector a, vector b)
{
    return V(unpackhi_epi64)(a, b);
}

NCV_INLINE vector settle(vector x)
{
#ifndef NCV_NO_BARRIER
    __asm__ volatile("" : "+x"(x));
#endif
    return x;
}

NCV_INLINE vector by_now(vector x)
{
#ifndef NCV_NO_BARRIER
    __asm__ volatile("" : : "x"(x));
#endif
    return x;
}

/* The first word of an element is the low one, as in a product. */
NCV_INLINE vector mirror(vector x)
{
    const __m128i reversed = _mm_set_epi8(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15);
    return V(shuffle_epi8)(x, EVERYWHERE(reversed));
}

NCV_INLINE vector from_product(vector x)
{
    return x;
}

NCV_INLINE vector multiply_first(vector a, vector b)
{
    return CRYPTO(clmulepi64)(a, b, 0x00);
}

NCV_INLINE vector multiply_second(vector a, vector b)
{
    return CRYPTO(clmulepi64)(a, b, 0x11);
}

NCV_INLINE vector multiply_low(vector a, vector b)
{
    return multiply_first(a, b);
}

NCV_INLINE vector multiply_high(vector a, vector b)
{
    return multiply_second(a, b);
}

/* A counter is mirrored, so that the lowest lane of each block counts. */
NCV_INLINE vector counter_at(vector j0, uint32_t distance)
{
    const vector places = EVERYWHERE(_mm_cvtsi32_si128(1)) ^ from_words(1, 0); /* 0, 1 */
    const vector distances = V(add_epi32)(EVERYWHERE(_mm_cvtsi32_si128((int)distance)), places);
    return V(add_epi32)(mirror(j0), distances);
}

NCV_INLINE vector next_counter_blocks(vector *counter)
{
    const vector x = mirror(*counter);
    *counter = V(add_epi32)(*counter, EVERYWHERE(_mm_cvtsi32_si128(WIDTH)));
    return x;
}

NCV_INLINE vector aes_begin(vector x, const aes_schedule *key)
{
    return x ^ load_everywhere(key->key[0]);
}

NCV_INLINE vector aes_round(vector x, vector key)
{
    return CRYPTO(aesenc)(x, key);
}

NCV_INLINE vector aes_end(vector x, const aes_schedule *key, vector text)
{
    return CRYPTO(aesenclast)(x, load_everywhere(key->key[key->rounds]) ^ text);
}

/* A last round, on four equal columns. */
static uint32_t sub_word(uint32_t word)
{
    const __m128i x = _mm_aesenclast_si128(_mm_set1_epi32((int)word), _mm_setzero_si128());
    return (uint32_t)_mm_cvtsi128_si32(x);
}

#include "gcm/hardware.inc"

#include "gcm/short.inc"

#include "gcm/interleave.inc"

static size_t crypt(uint8_t *out, gcm_state *state, const gcm_key *key, const uint8_t *in,
                    size_t len, gcm_task task)
{
    static const batch_loops LOOPS = {open_batches, seal_batches, LONG_STACK};
    return crypt_with(out, state, key, in, len, task, &LOOPS, crypt_short);
}

const gcm_ops NCV_PER_BACKEND(ncv_gcm) = GCM_OPS(crypt);
