/* The Matyas-Meyer-Oseas hash on AES-128 (Zigbee specification, annex B.6). */
#include "aes/aes.h"
#include "base/bytes.h"
#include "base/wipe.h"
#include "hash/md.h"

enum { AES_STACK = 2304 };

/* The chaining value is the key: H' = AES(H, block) + block. */
NCV_NOINLINE static void absorb(ncv_md_state *state, const uint8_t *blocks, size_t count)
{
    for (; count > 0; count--, blocks += NCV_MMO_BLOCK) {
        uint8_t bytes[NCV_MMO_BLOCK];
        ncv_aes_key key;
        for (size_t i = 0; i < 4; i++)
            ncv_store_be32(bytes + 4 * i, state->w32[i]);
        ncv_aes_key_init(&key, bytes, sizeof bytes);
        ncv_aes_encrypt(bytes, &key, blocks, 1);
        for (size_t i = 0; i < 4; i++)
            state->w32[i] = ncv_load_be32(bytes + 4 * i) ^ ncv_load_be32(blocks + 4 * i);
    }
}

/* The round keys reach deeper than NCV_HASH_STACK, and the other hashes should not pay for that. */
static void compress(ncv_md_state *state, const uint8_t *blocks, size_t count)
{
    absorb(state, blocks, count);
    ncv_wipe_traces(AES_STACK);
}

const ncv_md *ncv_md_any(ncv_hash hash)
{
    static const ncv_md MMO = {
        .compress = compress, .block_size = NCV_MMO_BLOCK, .digest_size = NCV_MMO_BLOCK};
    return hash == NCV_AES_MMO ? &MMO : ncv_md_of(hash);
}
