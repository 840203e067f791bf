/* HMAC (RFC 2104) with the key's two pad blocks hashed once, and PBKDF2 on top of it.
 * No argument checks. The caller wipes the key, and the stack as for md.h. */
#ifndef NCV_HASH_HMAC_H
#define NCV_HASH_HMAC_H

#include "hash/md.h"

typedef struct NCV_MAY_ALIAS {
    const ncv_md *md;
    ncv_md_state inner; /* after the block key ^ ipad */
    ncv_md_state outer; /* after the block key ^ opad */
} ncv_hmac_key;

void ncv_hmac_set_key(ncv_hmac_key *key, const ncv_md *md, const uint8_t *bytes, size_t len);

/* Starts a message, which then goes through ncv_md_update. */
void ncv_hmac_begin(ncv_md_ctx *ctx, const ncv_hmac_key *key);
/* Writes digest_size bytes and wipes `ctx`. */
void ncv_hmac_end(uint8_t *out, ncv_md_ctx *ctx, const ncv_hmac_key *key);

/* With SHA-1 and SHA-2, the HMAC of a digest is two compressions of blocks with the same padding.
 * ncv_hmac_pad writes that padding after the first digest_size bytes of a block; ncv_hmac_iterate
 * then replaces those bytes by their HMAC. */
void ncv_hmac_pad(uint8_t *block, const ncv_md *md);
void ncv_hmac_iterate(uint8_t *block, const ncv_hmac_key *key);

/* PBKDF2 (RFC 8018, section 5.2) for iterations >= 1 and len < 2^32. `out` overlaps no input.
 * Wipes its own stack. */
void ncv_pbkdf2(uint8_t *out, size_t len, const ncv_md *md, const uint8_t *password,
                size_t password_len, const uint8_t *salt, size_t salt_len, uint32_t iterations);

#endif
