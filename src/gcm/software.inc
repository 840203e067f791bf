/* GCM's text for back ends whose AES works on a buffer of blocks and cannot overlap GHASH.
 *
 * It needs what mode.inc does, except `encrypt_two` and `hash_bytes`, and what is declared below.
 * It gives the back end's operations.
 */
#include "gcm/counters.h"

_Static_assert(sizeof(key_stream), "define key_stream, the state of counter mode");
_Static_assert(PIECE % LONGEST_PASS == 0 && PIECE % GCM_BATCH == 0,
               "define the most bytes in a pass of AES, and those that are hashed at a time");
_Static_assert(LONG_STACK > 0, "define the depth of `crypt` once there is a batch");

/* 1 <= count <= 8. It may write 8 blocks and, unless count <= 2, read as many. */
static void encrypt_blocks(uint8_t *out, const cipher_key *key, const uint8_t *in, size_t count);
/* Prepares for about `len` bytes from the state's next counter. */
static void start_key_stream(key_stream *stream, const cipher_key *key, const gcm_state *state,
                             size_t len);
/* Adds as many whole passes as fit in `len` bytes, and returns their length. */
static size_t add_key_stream(uint8_t *out, key_stream *stream, const uint8_t *in, size_t len);
/* Hashes count >= 1 blocks, and returns the depth that it reached. */
static size_t hash(uint8_t y[16], const hash_key *key, const uint8_t *blocks, size_t count);

static void encrypt_two(uint8_t blocks[2 * GCM_BLOCK], const cipher_key *key)
{
    uint8_t out[GCM_BATCH];
    encrypt_blocks(out, key, blocks, 2);
    memcpy(blocks, out, 2 * GCM_BLOCK);
}

static size_t hash_bytes(uint8_t y[16], const hash_key *key, const uint8_t *data, size_t len)
{
    const size_t tail = len % GCM_BLOCK;
    size_t depth = SHORT_STACK;
    if (len >= GCM_BLOCK)
        depth = hash(y, key, data, len / GCM_BLOCK);
    if (tail) {
        uint8_t padded[GCM_BLOCK] = {0};
        memcpy(padded, data + len - tail, tail);
        hash(y, key, padded, 1);
    }
    return depth;
}

#include "gcm/mode.inc"

/* Takes the whole passes, and returns their length. If more than a batch is left, `pad` gets its
 * key stream. */
static NCV_NOINLINE size_t crypt_passes(uint8_t *out, uint8_t pad[LONGEST_PASS], gcm_state *state,
                                        const key_material *key, const uint8_t *in, size_t len,
                                        gcm_task task)
{
    key_stream stream;
    uint8_t copy[PIECE];
    const size_t most = task & GCM_ENCRYPT ? 8 * PIECE : PIECE; /* to stay in the cache, or fit */
    size_t at = 0;
    start_key_stream(&stream, &key->cipher, state, len);
    for (size_t done = most; done == most && at < len; at += done) {
        const size_t piece = len - at < most ? len - at : most;
        const uint8_t *text = task & GCM_ENCRYPT ? in + at : memcpy(copy, in + at, piece);
        gcm_keep_copies();
        done = add_key_stream(out + at, &stream, text, piece);
        if (done)
            hash(state->y, &key->hash, task & GCM_ENCRYPT ? out + at : copy, done / GCM_BLOCK);
    }
    if (len - at > GCM_BATCH)
        add_key_stream(pad, &stream, memset(pad, 0, LONGEST_PASS), LONGEST_PASS);
    state->next += (uint32_t)(at / GCM_BLOCK);
    return at;
}

/* Key stream for count <= 8 blocks, and the tag's mask if it is wanted or has a lane to spare. */
static void short_key_stream(uint8_t pad[GCM_BATCH], gcm_state *state, const cipher_key *key,
                             size_t count, bool with_mask)
{
    gcm_copy_j0(pad, state->j0);
    gcm_set_counters(pad, state->j0, state->next, count);
    encrypt_blocks(pad, key, pad, count + with_mask);
    if (with_mask) {
        memcpy(state->mask, pad + GCM_BLOCK * count, GCM_BLOCK);
        state->has_mask = true;
    }
}

static size_t crypt(uint8_t *out, gcm_state *state, const gcm_key *key, const uint8_t *in,
                    size_t len, gcm_task task)
{
    const key_material *m = material(key);
    const bool last = task & GCM_LAST;
    size_t depth = SHORT_STACK;
    uint8_t rest[LONGEST_PASS + GCM_BLOCK]; /* key stream; then ciphertext, zeros and lengths */
    if (len > GCM_BATCH) {
        const size_t done = crypt_passes(out, rest, state, m, in, len, task);
        out += done;
        in += done;
        len -= done;
        depth = LONG_STACK;
    }
    const size_t whole = len / GCM_BLOCK, begun = (len + GCM_BLOCK - 1) / GCM_BLOCK;
    if (len && len <= GCM_BATCH)
        short_key_stream(rest, state, &m->cipher, begun, !state->has_mask && begun < GCM_LANES);
    gcm_apply_pad(out, rest, in, len, task);

    if (!last) {
        if (begun > whole)
            memcpy(state->partial, rest + GCM_BLOCK * whole, GCM_BLOCK);
        return whole ? gcm_deeper(depth, hash(state->y, &m->hash, rest, whole)) : depth;
    }
    memset(rest + len, 0, GCM_BLOCK);
    gcm_store_lengths(rest + GCM_BLOCK * begun, state->aad_len, state->text_len);
    depth = gcm_deeper(depth, hash(state->y, &m->hash, rest, begun + 1));
    if (!state->has_mask)
        short_key_stream(rest, state, &m->cipher, 0, true);
    gcm_apply_piece(state->y, state->mask, state->y, GCM_BLOCK, GCM_ENCRYPT);
    return depth;
}

const gcm_ops NCV_PER_BACKEND(ncv_gcm) = GCM_OPS(crypt);
