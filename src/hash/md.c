/* Buffering and padding, common to SHA-1, SHA-2 and AES-MMO. */
#include "hash/md.h"

#include "base/bytes.h"

void ncv_md_init(ncv_md_ctx *ctx, const ncv_md *md)
{
    ctx->md = md;
    ctx->length = 0;
    ctx->state = md->initial;
}

static size_t buffered(const ncv_md_ctx *ctx)
{
    return (size_t)ctx->length & (ctx->md->block_size - 1);
}

void ncv_md_update(ncv_md_ctx *ctx, const uint8_t *data, size_t len)
{
    const size_t block_size = ctx->md->block_size;
    const size_t used = buffered(ctx);
    ctx->length += len;
    if (!ncv_md_takes(ctx->md, ctx->length))
        return;
    if (used > 0 && len >= block_size - used) {
        memcpy(ctx->block + used, data, block_size - used);
        ctx->md->compress(&ctx->state, ctx->block, 1);
        data += block_size - used;
        len -= block_size - used;
    }
    if (len >= block_size) {
        /* A shift, since ARMv7 would call a function to divide. */
        ctx->md->compress(&ctx->state, data, len >> __builtin_ctz((unsigned)block_size));
        data += len & ~(block_size - 1);
        len &= block_size - 1;
    }
    if (len > 0)
        memcpy(ctx->block + buffered(ctx) - len, data, len);
}

void ncv_md_store(uint8_t *out, const ncv_md *md, const ncv_md_state *state)
{
    const size_t size = md->digest_size;
    if (md->block_size <= 64) {
        for (size_t i = 0; i < size / 4; i++)
            ncv_store_be32(out + 4 * i, state->w32[i]);
        return;
    }
    for (size_t i = 0; i < size / 8; i++)
        ncv_store_be64(out + 8 * i, state->w64[i]);
    if (size % 8) /* SHA-512/224 */
        ncv_store_be32(out + size - 4, (uint32_t)(state->w64[size / 8] >> 32));
}

void ncv_md_final(uint8_t *out, ncv_md_ctx *ctx)
{
    const ncv_md *md = ctx->md;
    const size_t block_size = md->block_size;
    size_t used = buffered(ctx);
    ctx->block[used++] = 0x80;
    memset(ctx->block + used, 0, block_size - used);
    /* The length in bits takes the last eighth of a block. If AES-MMO's two bytes cannot hold it,
     * it takes four, and two zeros follow. */
    uint64_t field = ctx->length << 3;
    size_t field_size = block_size / 8;
    if (block_size == NCV_MMO_BLOCK && field >> 16) {
        field <<= 16;
        field_size = 6;
    }
    if (used > block_size - field_size) {
        md->compress(&ctx->state, ctx->block, 1);
        memset(ctx->block, 0, sizeof ctx->block);
    }
    if (block_size == 128)
        ctx->block[block_size - 9] = (uint8_t)(ctx->length >> 61);
    if (field_size < 8)
        field |= ncv_load_be64(ctx->block + block_size - 8);
    ncv_store_be64(ctx->block + block_size - 8, field);
    md->compress(&ctx->state, ctx->block, 1);
    ncv_md_store(out, md, &ctx->state);
    ncv_wipe(ctx, sizeof *ctx);
}

void ncv_md_digest(uint8_t *out, const ncv_md *md, const uint8_t *msg, size_t len)
{
    ncv_md_ctx ctx;
    ncv_md_init(&ctx, md);
    ncv_md_update(&ctx, msg, len);
    ncv_md_final(out, &ctx);
}
