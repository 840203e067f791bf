/* What the code for AES and carry-less instructions needs of an architecture.
 *
 * The includer first defines `vector`, which holds WIDTH (1 or 2) blocks and has ^ and &, and
 * FIRST_ROUND_KEY, the key that the first `aes_round` takes. Then it defines these functions.
 * Unless it says otherwise, each works on every block by itself.
 */
#ifndef NCV_GCM_VECTOR_H
#define NCV_GCM_VECTOR_H

#include "aes/schedule.h"
#include "gcm/backend.h"

_Static_assert(sizeof(vector) == WIDTH * GCM_BLOCK && WIDTH <= 2, "define vector and WIDTH first");
_Static_assert(FIRST_ROUND_KEY <= 1, "define FIRST_ROUND_KEY first");

enum { VECTOR = sizeof(vector), LANES = 8, BATCH = LANES * VECTOR };

NCV_INLINE vector load(const uint8_t in[VECTOR]);
NCV_INLINE vector load_everywhere(const uint8_t in[16]);

/* These fill or read the first block. Those that fill it leave zeros in the other. */
NCV_INLINE vector load_block(const uint8_t in[16]);
NCV_INLINE void store_block(uint8_t out[16], vector x);
NCV_INLINE vector from_words(uint64_t first, uint64_t second);
NCV_INLINE vector sum_of_blocks(vector x);

NCV_INLINE vector repeat(uint64_t word);
NCV_INLINE vector swap(vector x);
NCV_INLINE vector firsts(vector a, vector b);
NCV_INLINE vector seconds(vector a, vector b);

/* x, from a register: the compiler can no longer load it again. */
NCV_INLINE vector settle(vector x);
/* x, which the compiler may neither put off nor regroup with other terms. Either makes it spill. */
NCV_INLINE vector by_now(vector x);

/* A block as a field element, or the reverse; and an element from a product's order of words. */
NCV_INLINE vector mirror(vector x);
NCV_INLINE vector from_product(vector x);

/* Carry-less products of the words in one place; and of two elements' low or high words. */
NCV_INLINE vector multiply_first(vector a, vector b);
NCV_INLINE vector multiply_second(vector a, vector b);
NCV_INLINE vector multiply_low(vector a, vector b);
NCV_INLINE vector multiply_high(vector a, vector b);

/* What precedes the rounds; one of them; and the last, plus `text`. */
NCV_INLINE vector aes_begin(vector x, const aes_schedule *key);
NCV_INLINE vector aes_round(vector x, vector key);
NCV_INLINE vector aes_end(vector x, const aes_schedule *key, vector text);

/* The S-box on each byte. */
static uint32_t sub_word(uint32_t word);

NCV_INLINE vector zero(void)
{
    return repeat(0);
}

/* 1 to 15 bytes, each read once, and then zeros. */
NCV_INLINE vector load_bytes(const uint8_t *in, size_t len)
{
    uint64_t word = len & 1 ? in[len - 1] : 0;
    if (len & 2)
        word = word << 16 | in[len & 12] | (uint32_t)in[(len & 12) + 1] << 8;
    if (len & 4)
        word = word << 32 | ncv_load_le32(in + (len & 8));
    return len & 8 ? from_words(ncv_load_le64(in), word) : from_words(word, 0);
}

#endif
