/* AES-GCM in plain C: bitsliced AES, and GHASH on 32-bit integer products. */
#include "arch/portable/vec.h"
#include "aes/aes.h"
#include "gcm/counters.h"
#include "gcm/field.h"
#include "gcm/pad.h"

enum { SHORT_STACK = 1536, HASH_STACK = 1536, SETUP_STACK = 2048, LONG_STACK = 2048 };
enum { LONGEST_PASS = GCM_BATCH, PIECE = GCM_BATCH };

typedef ncv_aes_key cipher_key;

static void cipher_init(cipher_key *key, const uint8_t *bytes, size_t len)
{
    ncv_aes_key_init(key, bytes, len);
}

static void encrypt_blocks(uint8_t *out, const cipher_key *key, const uint8_t *in, size_t count)
{
    ncv_aes_encrypt(out, key, in, count);
}

typedef struct {
    const cipher_key *key;
    const uint8_t *j0;
    uint32_t next;
} key_stream;

static void start_key_stream(key_stream *stream, const cipher_key *key, const gcm_state *state,
                             size_t len)
{
    (void)len;
    *stream = (key_stream){key, state->j0, state->next};
}

static size_t add_key_stream(uint8_t *out, key_stream *stream, const uint8_t *in, size_t len)
{
    uint8_t pad[GCM_BATCH];
    size_t at = 0;
    for (; len - at >= GCM_BATCH; at += GCM_BATCH, stream->next += GCM_LANES) {
        gcm_copy_j0(pad, stream->j0);
        gcm_set_counters(pad, stream->j0, stream->next, GCM_LANES);
        ncv_aes_encrypt(pad, stream->key, pad, GCM_LANES);
        gcm_apply_pad(out + at, pad, in + at, GCM_BATCH, GCM_ENCRYPT);
    }
    return at;
}

typedef struct {
    uint64_t low, high;
} wide;

typedef wide hash_key;

static wide multiply(wide a, wide b)
{
    const vec low = vec_mul_words(a.low, b.low), high = vec_mul_words(a.high, b.high);
    const vec middle = vec_mul_words(a.low ^ a.high, b.low ^ b.high) ^ low ^ high;
    uint64_t p[4] = {low[0], low[1] ^ middle[0], high[0] ^ middle[1], high[1]};
    for (size_t i = 0; i < 2; i++) { /* adds p[i] F */
        p[i + 1] ^= p[i] << 63 ^ p[i] << 62 ^ p[i] << 57;
        p[i + 2] ^= p[i] ^ p[i] >> 1 ^ p[i] >> 2 ^ p[i] >> 7;
    }
    return (wide){p[2], p[3]};
}

static wide load_wide(const uint8_t in[16])
{
    return (wide){ncv_load_be64(in + 8), ncv_load_be64(in)};
}

static void hash_init(hash_key *key, const uint8_t zh[16], size_t blocks)
{
    (void)blocks;
    *key = load_wide(zh);
}

static NCV_NOINLINE size_t hash(uint8_t y[16], const hash_key *key, const uint8_t *blocks,
                                size_t count)
{
    wide sum = load_wide(y);
    for (size_t i = 0; i < count; i++) {
        const wide x = load_wide(blocks + GCM_BLOCK * i);
        sum = multiply((wide){sum.low ^ x.low, sum.high ^ x.high}, *key);
    }
    ncv_store_be64(y, sum.high);
    ncv_store_be64(y + 8, sum.low);
    return HASH_STACK;
}

#include "gcm/software.inc"
