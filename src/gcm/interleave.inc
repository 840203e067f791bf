/* The loop over batches for cores that reorder instructions: eight vectors go through AES while
 * eight of ciphertext are hashed. It needs short.inc, and gives a batch_loop for each direction. */
#include "base/ct.h"

_Static_assert(sizeof(progress), "include short.inc first");

/* The vector units are the bottleneck, so the integer unit writes the counters, a batch ahead, into
 * blocks that `aes_begin` has already seen. */
typedef struct {
    vector blocks[LANES];
    uint32_t next, key_word;
} counters;

NCV_INLINE void start_counters(counters *c, vector x[LANES], const gcm_state *state,
                               const cipher_key *key)
{
    const vector j0 = load_everywhere(state->j0);
    vector counter = counter_at(j0, state->next);
    NCV_UNROLL
    for (size_t i = 0; i < LANES; i++) {
        x[i] = aes_begin(next_counter_blocks(&counter), key);
        c->blocks[i] = aes_begin(j0, key);
    }
    c->next = ncv_load_be32(state->j0 + GCM_COUNTER_AT) + state->next + LANES * WIDTH;
    c->key_word = ncv_load_le32(key->key[0] + GCM_COUNTER_AT);
}

NCV_INLINE void write_counters(vector blocks[LANES], uint32_t *next, uint32_t key_word)
{
    NCV_UNROLL
    for (size_t at = GCM_COUNTER_AT; at < BATCH; at += GCM_BLOCK) {
        *next = ncv_barrier32(*next); /* It may be secret, so it must not end the loop. */
        ncv_store_le32((uint8_t *)blocks + at, __builtin_bswap32((*next)++) ^ key_word);
    }
    __asm__ volatile("" : "+m"(*(vector(*)[LANES])blocks)); /* or they would merge in registers */
}

typedef enum { HASH_NOTHING, HASH_EARLIER_OUTPUT, HASH_INPUT } hashing;

/* One batch from the counter blocks x, which then become the next ones. */
NCV_INLINE vector turn(uint8_t *out, vector x[LANES], vector blocks[LANES], uint32_t *next,
                       uint32_t key_word, vector y, const key_material *key, const uint8_t *in,
                       hashing what)
{
    vector text[LANES];
    products sum = {zero(), zero(), zero()};
    write_counters(blocks, next, key_word);
    NCV_UNROLL
    for (size_t round = 0; round < COMMON_ROUNDS; round++) {
        round_of(x, LANES, &key->cipher, round);
        NCV_UNROLL
        for (size_t i = 0; i < LANES; i++)
            by_now(x[i]);
        if (what != HASH_NOTHING && round == LANES - 1) /* after a pair in each even round */
            y = by_now(reduce(sum));
        if (what == HASH_NOTHING || round % 2 || round >= LANES)
            continue;
        NCV_UNROLL
        for (size_t i = round; i < round + 2; i++)
            text[i] =
                what == HASH_INPUT ? settle(load(in + VECTOR * i)) : load(out - BATCH + VECTOR * i);
        add_pair_of_batch(&sum, y, &key->hash, text[round], text[round + 1], round / 2);
    }
    extra_rounds(x, LANES, &key->cipher);
    NCV_UNROLL
    for (size_t i = 0; i < LANES; i++)
        x[i] = aes_end(x[i], &key->cipher, what == HASH_INPUT ? text[i] : load(in + VECTOR * i));
    NCV_UNROLL
    for (size_t i = 0; i < LANES; i++) {
        store(out + VECTOR * i, x[i]);
        x[i] = blocks[i];
    }
    return y;
}

NCV_INLINE void interleave(uint8_t *out, gcm_state *state, const key_material *key,
                           const uint8_t *in, size_t batches, gcm_task direction)
{
    counters c;
    vector x[LANES], y = mirror(load_block(state->y));
    start_counters(&c, x, state, &key->cipher);
    uint32_t next = c.next, key_word = c.key_word;
    const size_t len = BATCH * batches;
    if (direction == GCM_ENCRYPT) {
        turn(out, x, c.blocks, &next, key_word, y, key, in, HASH_NOTHING);
        for (size_t at = BATCH; at < len; at += BATCH)
            y = turn(out + at, x, c.blocks, &next, key_word, y, key, in + at, HASH_EARLIER_OUTPUT);
        y = hash_batch(y, &key->hash, out + len - BATCH);
    } else {
        for (size_t at = 0; at < len; at += BATCH)
            y = turn(out + at, x, c.blocks, &next, key_word, y, key, in + at, HASH_INPUT);
    }
    store_block(state->y, mirror(y));
}

static void open_batches(uint8_t *out, gcm_state *state, const gcm_key *key, const uint8_t *in,
                         size_t batches)
{
    interleave(out, state, material(key), in, batches, GCM_DECRYPT);
}

static void seal_batches(uint8_t *out, gcm_state *state, const gcm_key *key, const uint8_t *in,
                         size_t batches)
{
    interleave(out, state, material(key), in, batches, GCM_ENCRYPT);
}
