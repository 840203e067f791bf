/* HMAC from cached pad states. */
#include "hash/hmac.h"

#include "base/bytes.h"

#define IPAD UINT64_C(0x3636363636363636)
#define OPAD UINT64_C(0x5c5c5c5c5c5c5c5c)

void ncv_hmac_set_key(ncv_hmac_key *key, const ncv_md *md, const uint8_t *bytes, size_t len)
{
    enum { WORDS = NCV_MD_MAX_BLOCK / 8 };
    uint64_t inner[WORDS] = {0};
    uint64_t outer[WORDS];
    if (len > md->block_size)
        ncv_md_digest((uint8_t *)inner, md, bytes, len);
    else if (len > 0)
        memcpy(inner, bytes, len);
    for (size_t i = 0; i < WORDS; i++) {
        outer[i] = inner[i] ^ OPAD;
        inner[i] ^= IPAD;
    }
    key->md = md;
    key->inner = key->outer = md->initial;
    md->compress(&key->inner, (const uint8_t *)inner, 1);
    md->compress(&key->outer, (const uint8_t *)outer, 1);
}

static void resume(ncv_md_ctx *ctx, const ncv_md *md, const ncv_md_state *after_pad)
{
    ctx->md = md;
    ctx->length = md->block_size;
    ctx->state = *after_pad;
}

void ncv_hmac_begin(ncv_md_ctx *ctx, const ncv_hmac_key *key)
{
    resume(ctx, key->md, &key->inner);
}

void ncv_hmac_pad(uint8_t *block, const ncv_md *md)
{
    memset(block + md->digest_size, 0, md->block_size - md->digest_size);
    block[md->digest_size] = 0x80;
    ncv_store_be32(block + md->block_size - 4, (uint32_t)(8 * (md->block_size + md->digest_size)));
}

/* Finishes the hash that stands at `start` with a padded block. */
static void last_block(uint8_t *out, const ncv_md *md, const ncv_md_state *start,
                       const uint8_t *block)
{
    ncv_md_state state = *start;
    md->compress(&state, block, 1);
    ncv_md_store(out, md, &state);
}

void ncv_hmac_end(uint8_t *out, ncv_md_ctx *ctx, const ncv_hmac_key *key)
{
    const ncv_md *md = key->md;
    uint8_t inner[NCV_HASH_MAX_SIZE];
    ncv_md_final(inner, ctx);
    resume(ctx, md, &key->outer);
    ncv_md_update(ctx, inner, md->digest_size);
    ncv_md_final(out, ctx);
}

void ncv_hmac_iterate(uint8_t *block, const ncv_hmac_key *key)
{
    last_block(block, key->md, &key->inner, block);
    last_block(block, key->md, &key->outer, block);
}
