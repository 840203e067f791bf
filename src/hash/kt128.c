/* KangarooTwelve: a tree of TurboSHAKE128 sponges over 8192-byte chunks of message || 00. */
#include "hash/kt128.h"

#include <neoncurve/common.h>

#include "base/bytes.h"
#include "generated/keccak_constants.h"

enum { RATE = 168, CHUNK = 8192, CHAINING_SIZE = 32 };
enum { DOMAIN_SINGLE = 0x07, DOMAIN_LEAF = 0x0b, DOMAIN_ROOT = 0x06 };

static inline uint64_t rotate_left(uint64_t x, unsigned count)
{
    return x << count | x >> (-count & 63);
}

/* One round, a row of the result at a time, so that few lanes are live at once. */
static void keccak_round(uint64_t *restrict out, const uint64_t *restrict a, uint64_t iota)
{
    uint64_t parity[5];
    uint64_t theta[5];
#pragma GCC unroll 5
    for (size_t x = 0; x < 5; x++)
        parity[x] = a[x] ^ a[x + 5] ^ a[x + 10] ^ a[x + 15] ^ a[x + 20];
#pragma GCC unroll 5
    for (size_t x = 0; x < 5; x++)
        theta[x] = parity[(x + 4) % 5] ^ rotate_left(parity[(x + 1) % 5], 1);
#pragma GCC unroll 5
    for (size_t y = 0; y < 5; y++) {
        uint64_t b[5];
#pragma GCC unroll 5
        for (size_t x = 0; x < 5; x++) {
            const size_t from = (x + 3 * y) % 5 + 5 * x; /* the inverse of pi */
            b[x] = rotate_left(a[from] ^ theta[from % 5], KECCAK_RHO[from]);
        }
#pragma GCC unroll 5
        for (size_t x = 0; x < 5; x++)
            out[x + 5 * y] = b[x] ^ (~b[(x + 1) % 5] & b[(x + 2) % 5]);
    }
    out[0] ^= iota;
}

static void permute(ncv_sponge *sponge)
{
    uint64_t other[25];
    for (size_t round = 0; round < 12; round += 2) {
        keccak_round(other, sponge->lane, KECCAK_IOTA[round]);
        keccak_round(sponge->lane, other, KECCAK_IOTA[round + 1]);
    }
    sponge->used = 0;
}

static void xor_byte(ncv_sponge *sponge, size_t position, uint8_t byte)
{
    sponge->lane[position / 8] ^= (uint64_t)byte << 8 * (position % 8);
}

static void absorb(ncv_sponge *sponge, const uint8_t *data, size_t len)
{
    for (size_t done = 0; done < len;) {
        size_t used = sponge->used;
        if (used % 8 != 0 || len - done < 8)
            xor_byte(sponge, used++, data[done++]);
        else
            for (; used < RATE && len - done >= 8; used += 8, done += 8)
                sponge->lane[used / 8] ^= ncv_load_le64(data + done);
        sponge->used = used;
        if (used == RATE)
            permute(sponge);
    }
}

/* Pads, writes `len` bytes of output, and leaves an empty sponge. */
static void squeeze(uint8_t *out, size_t len, ncv_sponge *sponge, uint8_t domain)
{
    xor_byte(sponge, sponge->used, domain);
    xor_byte(sponge, RATE - 1, 0x80);
    for (size_t done = 0; done < len;) {
        permute(sponge);
        size_t i = 0;
        for (; i < RATE && len - done >= 8; i += 8, done += 8)
            ncv_store_le64(out + done, sponge->lane[i / 8]);
        for (; i < RATE && done < len; i++)
            out[done++] = (uint8_t)(sponge->lane[i / 8] >> 8 * (i % 8));
    }
    memset(sponge, 0, sizeof *sponge);
}

static void close_leaf(ncv_kt128_ctx *ctx)
{
    uint8_t chaining[CHAINING_SIZE];
    squeeze(chaining, sizeof chaining, &ctx->leaf, DOMAIN_LEAF);
    absorb(&ctx->root, chaining, sizeof chaining);
}

void ncv_kt128_init(ncv_kt128_ctx *ctx)
{
    memset(ctx, 0, sizeof *ctx);
}

void ncv_kt128_update(ncv_kt128_ctx *ctx, const uint8_t *data, size_t len)
{
    static const uint8_t TREE_MARK[8] = {3};
    while (len > 0) {
        /* A full chunk is closed only when another byte follows it. */
        const size_t room = CHUNK - (size_t)(ctx->length % CHUNK);
        if (ctx->length == CHUNK)
            absorb(&ctx->root, TREE_MARK, sizeof TREE_MARK);
        else if (ctx->length > CHUNK && room == CHUNK)
            close_leaf(ctx);
        const size_t take = len < room ? len : room;
        absorb(ctx->length < CHUNK ? &ctx->root : &ctx->leaf, data, take);
        ctx->length += take;
        data += take;
        len -= take;
    }
}

void ncv_kt128_final(uint8_t *out, size_t len, ncv_kt128_ctx *ctx)
{
    static const uint8_t NO_CUSTOMIZATION[1] = {0};
    ncv_kt128_update(ctx, NO_CUSTOMIZATION, 1);
    const uint64_t leaves = (ctx->length - 1) / CHUNK;
    if (leaves > 0) {
        /* The count of leaves in as few bytes as hold it, the count of those bytes, ff ff. */
        uint8_t trailer[11] = {[9] = 0xff, [10] = 0xff};
        ncv_store_be64(trailer, leaves);
        size_t skip = 0;
        while (trailer[skip] == 0)
            skip++;
        trailer[8] = (uint8_t)(8 - skip);
        close_leaf(ctx);
        absorb(&ctx->root, trailer + skip, sizeof trailer - skip);
    }
    squeeze(out, len, &ctx->root, leaves > 0 ? DOMAIN_ROOT : DOMAIN_SINGLE);
    ncv_wipe(ctx, sizeof *ctx);
}
