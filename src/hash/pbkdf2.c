/* PBKDF2 (RFC 8018, section 5.2), at two compressions an iteration. */
#include "base/bytes.h"
#include "base/wipe.h"
#include "hash/hmac.h"

/* Writes the first `len` bytes of block `index`. */
static void derive_block(uint8_t *out, size_t len, const ncv_hmac_key *key, const uint8_t *salt,
                         size_t salt_len, uint32_t index, uint32_t iterations)
{
    uint8_t u[NCV_MD_MAX_BLOCK];
    ncv_md_ctx ctx;
    ncv_hmac_begin(&ctx, key);
    ncv_md_update(&ctx, salt, salt_len);
    ncv_store_be32(u, index);
    ncv_md_update(&ctx, u, 4);
    ncv_hmac_end(u, &ctx, key);
    ncv_hmac_pad(u, key->md);
    memcpy(out, u, len);
    for (uint32_t i = 1; i < iterations; i++) {
        ncv_hmac_iterate(u, key);
        for (size_t j = 0; j < len; j++)
            out[j] ^= u[j];
    }
}

NCV_NOINLINE static void derive(uint8_t *out, size_t len, const ncv_md *md, const uint8_t *password,
                                size_t password_len, const uint8_t *salt, size_t salt_len,
                                uint32_t iterations)
{
    ncv_hmac_key key;
    ncv_hmac_set_key(&key, md, password, password_len);
    for (uint32_t index = 1; len > 0; index++) {
        const size_t take = len < md->digest_size ? len : md->digest_size;
        derive_block(out, take, &key, salt, salt_len, index, iterations);
        out += take;
        len -= take;
    }
}

void ncv_pbkdf2(uint8_t *out, size_t len, const ncv_md *md, const uint8_t *password,
                size_t password_len, const uint8_t *salt, size_t salt_len, uint32_t iterations)
{
    derive(out, len, md, password, password_len, salt, salt_len, iterations);
    ncv_wipe_traces(NCV_HASH_STACK);
}
