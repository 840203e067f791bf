/* AES on its own instructions, several vectors at a time. It needs vector.h, and gives what
 * mode.inc asks of a cipher. */
#include "gcm/vector.h"

typedef aes_schedule cipher_key;

static void cipher_init(cipher_key *key, const uint8_t *bytes, size_t len)
{
    aes_expand(key, bytes, len, sub_word);
}

/* The rounds that all key sizes have before their last. */
enum { COMMON_ROUNDS = 9 };

NCV_INLINE void round_of(vector *x, size_t count, const cipher_key *key, size_t round)
{
    const vector k = load_everywhere(key->key[round + FIRST_ROUND_KEY]);
    NCV_UNROLL
    for (size_t i = 0; i < count; i++)
        x[i] = aes_round(x[i], k);
}

/* The rounds that longer keys add before the last. */
NCV_INLINE void extra_rounds(vector *x, size_t count, const cipher_key *key)
{
    NCV_UNROLL
    for (size_t round = COMMON_ROUNDS; round + 1 < AES_MAX_ROUNDS; round += 2) {
        if (__builtin_expect(round + 1 < key->rounds, 0)) {
            round_of(x, count, key, round);
            round_of(x, count, key, round + 1);
        }
    }
}

NCV_INLINE void encrypt(vector *x, size_t count, const cipher_key *key)
{
    NCV_UNROLL
    for (size_t i = 0; i < count; i++)
        x[i] = aes_begin(x[i], key);
    NCV_UNROLL
    for (size_t round = 0; round < COMMON_ROUNDS; round++)
        round_of(x, count, key, round);
    extra_rounds(x, count, key);
    NCV_UNROLL
    for (size_t i = 0; i < count; i++)
        x[i] = aes_end(x[i], key, zero());
}

static void encrypt_two(uint8_t blocks[2 * GCM_BLOCK], const cipher_key *key)
{
    vector x[2] = {load_block(blocks), load_block(blocks + GCM_BLOCK)};
    encrypt(x, 2, key);
    store_block(blocks, x[0]);
    store_block(blocks + GCM_BLOCK, x[1]);
}
