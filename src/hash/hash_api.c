/* The public hash calls: argument checks, and one context for both families. */
#include "base/args.h"
#include "base/wipe.h"
#include "hash/kt128.h"
#include "hash/md.h"

enum { KT128_SIZE = 32 };

typedef struct NCV_MAY_ALIAS {
    ncv_hash hash; /* 0 once wiped */
    union {
        ncv_md_ctx md;
        ncv_kt128_ctx kt128;
    };
} context;

_Static_assert(sizeof(context) <= sizeof(ncv_hash_ctx), "the opaque struct is too small");

size_t ncv_hash_ctx_sizeof(void)
{
    return sizeof(ncv_hash_ctx);
}

size_t ncv_hash_size(ncv_hash hash)
{
    const ncv_md *md = ncv_md_any(hash);
    if (md)
        return md->digest_size;
    return hash == NCV_KT128 ? KT128_SIZE : 0;
}

ncv_status ncv_hash_init(ncv_hash_ctx *ctx, ncv_hash hash)
{
    context *c = (context *)ctx;
    if (ncv_hash_size(hash) == 0)
        return NCV_ERR_ARGUMENT;
    c->hash = hash;
    if (hash == NCV_KT128)
        ncv_kt128_init(&c->kt128);
    else
        ncv_md_init(&c->md, ncv_md_any(hash));
    return NCV_OK;
}

NCV_NOINLINE static void update(context *c, const uint8_t *data, size_t len)
{
    if (c->hash == NCV_KT128)
        ncv_kt128_update(&c->kt128, data, len);
    else if (ncv_md_any(c->hash))
        ncv_md_update(&c->md, data, len);
}

NCV_NOINLINE static void finish(uint8_t *out, size_t len, context *c)
{
    if (c->hash == NCV_KT128)
        ncv_kt128_final(out, len, &c->kt128);
    else
        ncv_md_final(out, &c->md);
    ncv_wipe(c, sizeof(ncv_hash_ctx));
}

void ncv_hash_update(ncv_hash_ctx *ctx, const uint8_t *data, size_t len)
{
    update((context *)ctx, data, len);
    ncv_wipe_traces(NCV_HASH_STACK);
}

ncv_status ncv_hash_final(uint8_t *out, size_t *len, ncv_hash_ctx *ctx)
{
    context *c = (context *)ctx;
    const size_t size = ncv_hash_size(c->hash);
    if (size == 0)
        return ncv_fail(out, len, NCV_ERR_STATE);
    if (c->hash != NCV_KT128 && !ncv_md_takes(c->md.md, c->md.length))
        return NCV_ERR_LENGTH;
    if (!ncv_fits(len, size))
        return NCV_ERR_BUFFER;
    finish(out, size, c);
    ncv_wipe_traces(NCV_HASH_STACK);
    return NCV_OK;
}

ncv_status ncv_hash_final_xof(uint8_t *out, size_t len, ncv_hash_ctx *ctx)
{
    context *c = (context *)ctx;
    if (ncv_hash_size(c->hash) == 0)
        return ncv_fail(out, &len, NCV_ERR_STATE);
    if (c->hash != NCV_KT128)
        return NCV_ERR_ARGUMENT;
    finish(out, len, c);
    ncv_wipe_traces(NCV_HASH_STACK);
    return NCV_OK;
}

ncv_status ncv_hash_digest(uint8_t *out, size_t *len, ncv_hash hash, const uint8_t *msg,
                           size_t msg_len)
{
    ncv_hash_ctx ctx;
    const ncv_status status = ncv_hash_init(&ctx, hash);
    if (status != NCV_OK)
        return status;
    if (hash != NCV_KT128 && !ncv_md_takes(ncv_md_any(hash), msg_len))
        return NCV_ERR_LENGTH;
    if (!ncv_fits(len, ncv_hash_size(hash)))
        return NCV_ERR_BUFFER;
    update((context *)&ctx, msg, msg_len);
    finish(out, *len, (context *)&ctx);
    ncv_wipe_traces(NCV_HASH_STACK);
    return NCV_OK;
}
