/* AES-GCM on AES-NI and PCLMULQDQ. */
#include <immintrin.h>

#include "base/ct.h"
#include "aes/schedule.h"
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

/* Keeps the compiler from regrouping sums or reordering steps, either of which makes it spill. */
NCV_INLINE block settle(block x)
{
#ifndef NCV_NO_BARRIER
    __asm__ volatile("" : "+x"(x));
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

/* The vector units are the bottleneck, so the integer unit writes the counters, a batch ahead, into
 * blocks that already have the first round key. */
NCV_INLINE void write_counters(block blocks[GCM_LANES], uint32_t *counter, uint32_t key_word)
{
    NCV_UNROLL
    for (size_t i = 0; i < GCM_LANES; i++) {
        *counter = ncv_barrier32(*counter);
        ncv_store_le32((uint8_t *)&blocks[i] + 12, __builtin_bswap32((*counter)++) ^ key_word);
    }
    __asm__ volatile("" : : "r"(blocks) : "memory"); /* or they would be merged in registers */
}

static NCV_NOINLINE void interleave(uint8_t *out, const uint8_t *in, const uint8_t *hashed,
                                    size_t batches, block first, uint8_t y[16],
                                    const cipher_key *cipher, const hash_key *hasher)
{
    const uint32_t key_word = ncv_load_le32(cipher->key[0] + 12);
    uint32_t counter = __builtin_bswap32((uint32_t)_mm_extract_epi32(first, 3));
    block blocks[GCM_LANES], x[GCM_LANES], hash_so_far = mirror(load(y));
    for (size_t i = 0; i < GCM_LANES; i++)
        blocks[i] = aes_begin(first, cipher);
    write_counters(blocks, &counter, key_word);

    for (size_t at = 0; at < GCM_BATCH * batches; at += GCM_BATCH) {
        NCV_UNROLL
        for (size_t i = 0; i < GCM_LANES; i++)
            x[i] = blocks[i];
        write_counters(blocks, &counter, key_word);
        products sum = {zero(), zero(), zero()};
        NCV_UNROLL
        for (size_t round = 0; round < COMMON_ROUNDS; round++) {
            round_of(x, GCM_LANES, cipher, round);
            NCV_UNROLL
            for (size_t i = 0; i < GCM_LANES; i++)
                x[i] = settle(x[i]);
            if (round % 2 == 0 && round < GCM_LANES)
                add_pair(&sum, hash_so_far, hasher, hashed + at, round / 2);
        }
        hash_so_far = settle(reduce(sum));
        extra_rounds(x, GCM_LANES, cipher);
        NCV_UNROLL
        for (size_t i = 0; i < GCM_LANES; i++)
            x[i] = aes_end(x[i], cipher, load(in + at + GCM_BLOCK * i));
        NCV_UNROLL
        for (size_t i = 0; i < GCM_LANES; i++)
            store(out + at + GCM_BLOCK * i, x[i]);
    }
    store(y, mirror(hash_so_far));
}

#include "gcm/mode.inc"
