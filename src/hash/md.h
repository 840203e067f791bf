/* The Merkle-Damgard hashes, SHA-1, SHA-2 and AES-MMO, without argument checks.
 *
 * Only ncv_md_of and ncv_md_any refer to several hashes: code that names one, as in
 * ncv_md_init(&c, &ncv_md_sha512), links that one alone. These functions wipe their contexts but
 * not the stack below them; the public call that uses them on secrets ends with ncv_wipe_traces
 * (NCV_HASH_STACK bytes suffice).
 */
#ifndef NCV_HASH_MD_H
#define NCV_HASH_MD_H

#include <neoncurve/hash.h>
#include <stdbool.h>

#include "base/compiler.h"

enum { NCV_MMO_BLOCK = 16, NCV_MD_MAX_BLOCK = 128, NCV_HASH_STACK = 2048 };

/* The chaining value: up to eight words, of 64 bits for SHA-384 and SHA-512 and else of 32. */
typedef union NCV_MAY_ALIAS {
    uint32_t w32[8];
    uint64_t w64[8];
} ncv_md_state;

typedef struct {
    void (*compress)(ncv_md_state *state, const uint8_t *blocks, size_t count);
    size_t block_size;
    size_t digest_size;
    ncv_md_state initial;
    ncv_md_state zero_key[2]; /* for nonce.h: HMAC's two states under the all-zero key */
} ncv_md;

extern const ncv_md ncv_md_sha1, ncv_md_sha224, ncv_md_sha256, ncv_md_sha384, ncv_md_sha512;

typedef struct NCV_MAY_ALIAS {
    const ncv_md *md;
    uint64_t length; /* bytes so far; the last length % block_size of them wait in `block` */
    ncv_md_state state;
    uint8_t block[NCV_MD_MAX_BLOCK];
} ncv_md_ctx;

/* NULL unless the hash is SHA-1 or SHA-2. */
const ncv_md *ncv_md_of(ncv_hash hash);
/* The same with AES-MMO, for the calls that take it: this links AES. */
const ncv_md *ncv_md_any(ncv_hash hash);

/* Whether the padding can state a length. Only AES-MMO's limit is within reach. */
NCV_INLINE bool ncv_md_takes(const ncv_md *md, uint64_t len)
{
    return md->block_size != NCV_MMO_BLOCK || len <= NCV_AES_MMO_MAX_MESSAGE;
}

void ncv_md_init(ncv_md_ctx *ctx, const ncv_md *md);
/* Past the limit it only counts, and the digest means nothing. */
void ncv_md_update(ncv_md_ctx *ctx, const uint8_t *data, size_t len);
/* Writes digest_size bytes and wipes the context. */
void ncv_md_final(uint8_t *out, ncv_md_ctx *ctx);
void ncv_md_digest(uint8_t *out, const ncv_md *md, const uint8_t *msg, size_t len);

/* Writes the digest that a final state stands for. */
void ncv_md_store(uint8_t *out, const ncv_md *md, const ncv_md_state *state);

#endif
