/* HKDF (RFC 5869) and the X9.63 KDF (SEC 1, section 3.6.1). */
#include <neoncurve/kdf.h>
#include <stdbool.h>

#include "base/args.h"
#include "base/bytes.h"
#include "base/wipe.h"
#include "hash/hmac.h"

enum { HKDF_MAX_BLOCKS = 255 };

/* Every block reads `info` again, so output that replaces it needs a copy, and there is no heap. */
enum { MAX_REPLACED_INFO = 512, KDF_STACK = NCV_HASH_STACK + MAX_REPLACED_INFO };

static bool cannot_keep(const uint8_t *out, const uint8_t *info, size_t info_len)
{
    return out == info && info_len > MAX_REPLACED_INFO;
}

static const uint8_t *keep(uint8_t *copy, const uint8_t *out, const uint8_t *info, size_t info_len)
{
    if (out != info)
        return info;
    ncv_copy(copy, info, info_len);
    return copy;
}

NCV_NOINLINE static void expand(uint8_t *out, size_t len, const ncv_md *md, const uint8_t *prk,
                                size_t prk_len, const uint8_t *info, size_t info_len)
{
    const size_t size = md->digest_size;
    uint8_t block[NCV_HASH_MAX_SIZE];
    uint8_t info_copy[MAX_REPLACED_INFO];
    info = keep(info_copy, out, info, info_len);
    ncv_hmac_key key;
    ncv_hmac_set_key(&key, md, prk, prk_len);
    uint8_t counter = 1;
    for (size_t done = 0; done < len; done += size, counter++) {
        ncv_md_ctx ctx;
        ncv_hmac_begin(&ctx, &key);
        if (done > 0)
            ncv_md_update(&ctx, block, size);
        ncv_md_update(&ctx, info, info_len);
        ncv_md_update(&ctx, &counter, 1);
        ncv_hmac_end(block, &ctx, &key);
        memcpy(out + done, block, len - done < size ? len - done : size);
    }
}

/* An empty salt pads to the same HMAC key as the digest of zeros that the RFC asks for. */
NCV_NOINLINE static void extract(uint8_t *prk, const ncv_md *md, const uint8_t *secret,
                                 size_t secret_len, const uint8_t *salt, size_t salt_len)
{
    ncv_hmac_key key;
    ncv_md_ctx ctx;
    ncv_hmac_set_key(&key, md, salt, salt_len);
    ncv_hmac_begin(&ctx, &key);
    ncv_md_update(&ctx, secret, secret_len);
    ncv_hmac_end(prk, &ctx, &key);
}

ncv_status ncv_hkdf_extract(uint8_t *prk, size_t *len, ncv_hash hash, const uint8_t *secret,
                            size_t secret_len, const uint8_t *salt, size_t salt_len)
{
    const ncv_md *md = ncv_md_of(hash);
    if (!md)
        return NCV_ERR_ARGUMENT;
    if (!ncv_fits(len, md->digest_size))
        return NCV_ERR_BUFFER;
    extract(prk, md, secret, secret_len, salt, salt_len);
    ncv_wipe_traces(KDF_STACK);
    return NCV_OK;
}

ncv_status ncv_hkdf_expand(uint8_t *out, size_t len, ncv_hash hash, const uint8_t *prk,
                           size_t prk_len, const uint8_t *info, size_t info_len)
{
    const ncv_md *md = ncv_md_of(hash);
    if (!md || cannot_keep(out, info, info_len))
        return NCV_ERR_ARGUMENT;
    if (len > HKDF_MAX_BLOCKS * md->digest_size || prk_len < md->digest_size)
        return NCV_ERR_LENGTH;
    expand(out, len, md, prk, prk_len, info, info_len);
    ncv_wipe_traces(KDF_STACK);
    return NCV_OK;
}

ncv_status ncv_hkdf(uint8_t *out, size_t len, ncv_hash hash, const uint8_t *secret,
                    size_t secret_len, const uint8_t *salt, size_t salt_len, const uint8_t *info,
                    size_t info_len)
{
    uint8_t prk[NCV_HASH_MAX_SIZE];
    size_t prk_len = sizeof prk;
    ncv_status status = ncv_hkdf_extract(prk, &prk_len, hash, secret, secret_len, salt, salt_len);
    if (status == NCV_OK)
        status = ncv_hkdf_expand(out, len, hash, prk, prk_len, info, info_len);
    ncv_wipe(prk, sizeof prk);
    return status;
}

NCV_NOINLINE static void x963(uint8_t *out, size_t len, const ncv_md *md, const uint8_t *secret,
                              size_t secret_len, const uint8_t *info, size_t info_len)
{
    uint8_t info_copy[MAX_REPLACED_INFO];
    info = keep(info_copy, out, info, info_len);
    ncv_md_ctx after_secret;
    ncv_md_init(&after_secret, md);
    ncv_md_update(&after_secret, secret, secret_len);
    for (uint32_t counter = 1; len > 0; counter++) {
        const size_t take = len < md->digest_size ? len : md->digest_size;
        uint8_t block[NCV_HASH_MAX_SIZE];
        ncv_md_ctx ctx = after_secret;
        ncv_store_be32(block, counter);
        ncv_md_update(&ctx, block, 4);
        ncv_md_update(&ctx, info, info_len);
        ncv_md_final(block, &ctx);
        memcpy(out, block, take);
        out += take;
        len -= take;
    }
}

ncv_status ncv_x963_kdf(uint8_t *out, size_t len, ncv_hash hash, const uint8_t *secret,
                        size_t secret_len, const uint8_t *info, size_t info_len)
{
    const ncv_md *md = ncv_md_any(hash);
    if (!md || cannot_keep(out, info, info_len))
        return NCV_ERR_ARGUMENT;
    if (len >= (uint64_t)UINT32_MAX * md->digest_size ||
        !ncv_md_takes(md, (uint64_t)secret_len + 4 + info_len))
        return NCV_ERR_LENGTH;
    x963(out, len, md, secret, secret_len, info, info_len);
    ncv_wipe_traces(KDF_STACK);
    return NCV_OK;
}
