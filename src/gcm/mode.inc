/* GCM (NIST SP 800-38D) on one back end's AES and GHASH. The including file defines:
 *
 *   cipher_key, cipher_init(key, bytes, len)
 *   encrypt_block(out, key, in)
 *   key_stream(pad, mask, key, j0, first, count)
 *       pad[i] = AES(j0 + first + i) for i < count <= 8, perhaps with more after it up to 8 blocks;
 *       and mask = AES(j0) unless it is NULL.
 *   hash_key, hash_init(key, zh, blocks), which may prepare less for a small number of blocks
 *   hash(y, key, blocks, count), for count >= 1
 *   bulk(out, state, cipher, hasher, in, batches, direction)
 *       encrypts or decrypts, and hashes, batches >= 1 of 8 blocks. It leaves text_len alone.
 *   NAME, SHORT_STACK, LONG_STACK
 *   HASH_KEY_FROM and hash_without_key(y, zh, blocks, count), if fewer blocks do not repay a key
 */
#include "base/wipe.h"
#include "gcm/pad.h"

#ifndef HASH_KEY_FROM
#define HASH_KEY_FROM 1
#define hash_without_key hash_with_new_key
#endif

typedef struct NCV_MAY_ALIAS {
    cipher_key cipher;
    hash_key hash;
} key_material;

_Static_assert(sizeof(key_material) <= sizeof((gcm_key *)0)->material, "ncv_gcm_key is too small");

/* What is left after the whole batches: the text, its padding and the block of lengths. */
enum { REST_BYTES = GCM_BATCH + GCM_BLOCK };

NCV_INLINE const key_material *material(const gcm_key *key)
{
    return (const key_material *)key->material;
}

NCV_INLINE size_t blocks_in(size_t len)
{
    return (len + GCM_BLOCK - 1) / GCM_BLOCK;
}

static void key_init(gcm_key *key, const uint8_t *bytes, size_t len)
{
    key_material *m = (key_material *)key->material;
    uint8_t h[GCM_BLOCK] = {0};
    uint8_t check[GCM_BLOCK] = {1}; /* Its counter is 0, which no 12-byte IV reaches. */
    cipher_init(&m->cipher, bytes, len);
    encrypt_block(check, &m->cipher, check);
    key->identity = ncv_load_le64(check);
    encrypt_block(h, &m->cipher, h);
    ghash_times_z(h, h);
    hash_init(&m->hash, h, SIZE_MAX);
}

static NCV_NOINLINE void hash_with_new_key(uint8_t y[16], const uint8_t zh[16],
                                           const uint8_t *blocks, size_t count)
{
    hash_key key;
    hash_init(&key, zh, count);
    hash(y, &key, blocks, count);
}

static void ghash(uint8_t out[16], const uint8_t h[16], const uint8_t *blocks, size_t count)
{
    uint8_t y[GCM_BLOCK] = {0}, zh[GCM_BLOCK];
    ghash_times_z(zh, h);
    if (count >= HASH_KEY_FROM) {
        hash_with_new_key(y, zh, blocks, count);
        ncv_wipe_stack(GCM_STACK(LONG_STACK + sizeof(hash_key)));
    } else if (count) {
        hash_without_key(y, zh, blocks, count);
    }
    memcpy(out, y, sizeof y);
}

static NCV_NOINLINE void absorb(uint8_t y[16], const gcm_key *key, const uint8_t *data, size_t len)
{
    const size_t tail = len % GCM_BLOCK;
    if (len >= GCM_BLOCK)
        hash(y, &material(key)->hash, data, len / GCM_BLOCK);
    if (tail) {
        uint8_t padded[GCM_BLOCK] = {0};
        memcpy(padded, data + len - tail, tail);
        hash(y, &material(key)->hash, padded, 1);
    }
}

/* Writes two big-endian words in one store: a load of the block would stall on two. */
NCV_INLINE void store_halves(uint8_t out[16], uint64_t first, uint64_t second)
{
    uint64_t low, high;
    ncv_store_be64((uint8_t *)&low, first);
    ncv_store_be64((uint8_t *)&high, second);
    const uint64_t both __attribute__((vector_size(16))) = {low, high};
    memcpy(out, &both, sizeof both);
}

/* Pads the `used` bytes in `rest` to whole blocks, and hashes them and the block of lengths. */
NCV_INLINE void hash_last(uint8_t y[16], const gcm_key *key, uint8_t *rest, size_t used,
                          uint64_t aad_len, uint64_t text_len)
{
    const size_t count = blocks_in(used);
    memset(rest + used, 0, GCM_BLOCK);
    store_halves(rest + GCM_BLOCK * count, 8 * aad_len, 8 * text_len);
    hash(y, &material(key)->hash, rest, count + 1);
}

static NCV_NOINLINE void hash_iv(uint8_t j0[16], const gcm_key *key, const uint8_t *iv, size_t len)
{
    uint8_t y[GCM_BLOCK] = {0}, lengths[GCM_BLOCK];
    absorb(y, key, iv, len);
    hash_last(y, key, lengths, 0, 0, len);
    memcpy(j0, y, sizeof y);
}

static inline void start(gcm_state *state, const gcm_key *key, const uint8_t *iv, size_t iv_len)
{
    state->counts_from_one = iv_len == NCV_GCM_IV_SIZE;
    if (state->counts_from_one)
        store_halves(state->j0, ncv_load_be64(iv), (uint64_t)ncv_load_be32(iv + 8) << 32 | 1);
    else
        hash_iv(state->j0, key, iv, iv_len);
    memset(state->y, 0, sizeof state->y);
    memset(state->partial, 0, sizeof state->partial);
    memset(state->mask, 0, sizeof state->mask);
    state->has_mask = false;
    state->aad_len = 0;
    state->text_len = 0;
}

/* Encrypts or decrypts all of the text, but hashes only its whole batches. The remaining
 * ciphertext, whose length is returned, is left in `rest`, followed by unused key stream. */
NCV_INLINE size_t run_text(uint8_t *out, uint8_t rest[REST_BYTES], bool with_mask, gcm_state *state,
                           const gcm_key *key, const uint8_t *in, size_t len,
                           gcm_direction direction)
{
    const key_material *m = material(key);
    const size_t used = len % GCM_BATCH, whole = len - used;
    if (whole) {
        bulk(out, state, &m->cipher, &m->hash, in, whole / GCM_BATCH, direction);
        state->text_len += whole;
        out += whole;
        in += whole;
    }
    state->has_mask |= with_mask;
    uint8_t *mask = with_mask ? state->mask : NULL;
    if (used || mask)
        key_stream(rest, mask, &m->cipher, state->j0, gcm_next_block(state), blocks_in(used));
    gcm_apply_pad(out, rest, in, used, direction);
    state->text_len += used;
    return used;
}

static void crypt(uint8_t *out, gcm_state *state, const gcm_key *key, const uint8_t *in, size_t len,
                  gcm_direction direction)
{
    uint8_t rest[REST_BYTES];
    const bool with_mask = !state->has_mask && len % GCM_BATCH; /* A spare lane is likely. */
    const size_t used = run_text(out, rest, with_mask, state, key, in, len, direction);
    if (used >= GCM_BLOCK)
        hash(state->y, &material(key)->hash, rest, used / GCM_BLOCK);
    if (used % GCM_BLOCK)
        memcpy(state->partial, rest + used - used % GCM_BLOCK, GCM_BLOCK);
}

NCV_INLINE void make_tag(uint8_t tag[16], gcm_state *state, const gcm_key *key, uint8_t *rest,
                         size_t used)
{
    hash_last(state->y, key, rest, used, state->aad_len, state->text_len);
    gcm_apply_piece(tag, state->mask, state->y, GCM_BLOCK, GCM_ENCRYPT);
}

static void finish(uint8_t tag[16], gcm_state *state, const gcm_key *key, size_t used)
{
    uint8_t rest[2 * GCM_BLOCK];
    if (!state->has_mask)
        encrypt_block(state->mask, &material(key)->cipher, state->j0);
    memcpy(rest, state->partial, GCM_BLOCK);
    make_tag(tag, state, key, rest, used);
}

/* Unlike a stream, this hashes the end of the text together with the lengths. */
static void message(uint8_t tag[16], const gcm_key *key, const gcm_message *m)
{
    gcm_state state;
    uint8_t rest[REST_BYTES];
    start(&state, key, m->iv, m->iv_len);
    state.aad_len = m->aad_len;
    if (m->aad_len)
        absorb(state.y, key, m->aad, m->aad_len);
    const size_t used = run_text(m->out, rest, true, &state, key, m->in, m->len, m->direction);
    make_tag(tag, &state, key, rest, used);
}

const gcm_backend NCV_PER_BACKEND(ncv_gcm) = {
    .name = NAME,
    .short_stack = GCM_STACK(SHORT_STACK),
    .long_stack = GCM_STACK(LONG_STACK),
    .key_init = key_init,
    .ghash = ghash,
    .message = message,
    .start = start,
    .absorb = absorb,
    .crypt = crypt,
    .finish = finish,
};
