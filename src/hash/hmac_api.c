/* The public HMAC calls. */
#include "base/args.h"
#include "base/ct.h"
#include "base/wipe.h"
#include "hash/hmac.h"

enum { SHORTEST_TAG = 10 }; /* RFC 2104, section 5 */

typedef struct NCV_MAY_ALIAS {
    ncv_md_ctx inner; /* its `md` is NULL once wiped */
    ncv_md_state outer;
} context;

_Static_assert(sizeof(context) <= sizeof(ncv_hmac_ctx), "the opaque struct is too small");

size_t ncv_hmac_ctx_sizeof(void)
{
    return sizeof(ncv_hmac_ctx);
}

NCV_NOINLINE static void start(context *c, const ncv_md *md, const uint8_t *bytes, size_t len)
{
    ncv_hmac_key key;
    ncv_hmac_set_key(&key, md, bytes, len);
    ncv_hmac_begin(&c->inner, &key);
    c->outer = key.outer;
    ncv_wipe(&key, sizeof key);
}

NCV_NOINLINE static void update(context *c, const uint8_t *data, size_t len)
{
    if (c->inner.md)
        ncv_md_update(&c->inner, data, len);
}

NCV_NOINLINE static void finish(uint8_t *out, context *c)
{
    ncv_hmac_key key = {.md = c->inner.md, .outer = c->outer};
    ncv_hmac_end(out, &c->inner, &key);
    ncv_wipe(&key, sizeof key);
    ncv_wipe(c, sizeof(ncv_hmac_ctx));
}

NCV_NOINLINE static bool tag_matches(context *c, const uint8_t *tag, size_t tag_len)
{
    uint8_t expected[NCV_HASH_MAX_SIZE];
    finish(expected, c);
    return ncv_declassify_mask(ncv_mask_bytes_equal(expected, tag, tag_len)); /* the status */
}

ncv_status ncv_hmac_init(ncv_hmac_ctx *ctx, ncv_hash hash, const uint8_t *key, size_t key_len)
{
    const ncv_md *md = ncv_md_any(hash);
    if (!md)
        return NCV_ERR_ARGUMENT;
    if (!ncv_md_takes(md, key_len))
        return NCV_ERR_LENGTH;
    start((context *)ctx, md, key, key_len);
    ncv_wipe_traces(NCV_HASH_STACK);
    return NCV_OK;
}

void ncv_hmac_update(ncv_hmac_ctx *ctx, const uint8_t *data, size_t len)
{
    update((context *)ctx, data, len);
    ncv_wipe_traces(NCV_HASH_STACK);
}

ncv_status ncv_hmac_final(uint8_t *out, size_t *len, ncv_hmac_ctx *ctx)
{
    context *c = (context *)ctx;
    if (!c->inner.md)
        return ncv_fail(out, len, NCV_ERR_STATE);
    if (!ncv_md_takes(c->inner.md, c->inner.length))
        return NCV_ERR_LENGTH;
    if (!ncv_fits(len, c->inner.md->digest_size))
        return NCV_ERR_BUFFER;
    finish(out, c);
    ncv_wipe_traces(NCV_HASH_STACK);
    return NCV_OK;
}

ncv_status ncv_hmac_verify(ncv_hmac_ctx *ctx, const uint8_t *tag, size_t tag_len)
{
    context *c = (context *)ctx;
    if (!c->inner.md)
        return NCV_ERR_STATE;
    const size_t size = c->inner.md->digest_size;
    if (tag_len < size / 2 || tag_len < SHORTEST_TAG || tag_len > size ||
        !ncv_md_takes(c->inner.md, c->inner.length))
        return NCV_ERR_LENGTH;
    const bool matches = tag_matches(c, tag, tag_len);
    ncv_wipe_traces(NCV_HASH_STACK);
    return matches ? NCV_OK : NCV_ERR_VERIFY;
}

ncv_status ncv_hmac(uint8_t *out, size_t *len, ncv_hash hash, const uint8_t *key, size_t key_len,
                    const uint8_t *msg, size_t msg_len)
{
    const ncv_md *md = ncv_md_any(hash);
    if (!md)
        return NCV_ERR_ARGUMENT;
    if (!ncv_md_takes(md, key_len) || !ncv_md_takes(md, (uint64_t)msg_len + md->block_size))
        return NCV_ERR_LENGTH;
    if (!ncv_fits(len, md->digest_size))
        return NCV_ERR_BUFFER;
    ncv_hmac_ctx ctx;
    start((context *)&ctx, md, key, key_len);
    update((context *)&ctx, msg, msg_len);
    finish(out, (context *)&ctx);
    ncv_wipe_traces(NCV_HASH_STACK);
    return NCV_OK;
}
