/* Constant time of the hashes and what is built on them. The subject is the ncv_hash value. */
#include <neoncurve/kdf.h>

#include "ct/ct.h"
#include "hash/nonce.h"

static ncv_hash hash;
static uint8_t key[150], msg[150], out[100];

static void prepare(const char *subject, unsigned variant)
{
    hash = (ncv_hash)(subject[0] - '0');
    ct_fill_secret(key, sizeof key, variant);
    ct_fill_secret(msg, sizeof msg, variant);
}

static ncv_status digest(void)
{
    ncv_hash_ctx ctx;
    size_t len = sizeof out;
    ct_require(ncv_hash_digest(out, &len, hash, msg, sizeof msg));
    ct_require(ncv_hash_init(&ctx, hash));
    ncv_hash_update(&ctx, key, 7);
    ncv_hash_update(&ctx, msg, sizeof msg);
    return ncv_hash_final(out, &len, &ctx);
}

static ncv_status extendable(void)
{
    ncv_hash_ctx ctx;
    ct_require(ncv_hash_init(&ctx, hash));
    for (size_t done = 0; done <= 8192; done += sizeof msg) /* into a second chunk */
        ncv_hash_update(&ctx, msg, sizeof msg);
    return ncv_hash_final_xof(out, sizeof out, &ctx);
}

static ncv_status hmac(void)
{
    ncv_hmac_ctx ctx;
    size_t len = sizeof out;
    ct_require(ncv_hmac(out, &len, hash, key, sizeof key, msg, 20));
    ct_require(ncv_hmac_init(&ctx, hash, key, 32));
    ncv_hmac_update(&ctx, msg, 20);
    ncv_hmac_ctx copy = ctx;
    ct_require(ncv_hmac_final(out, &len, &ctx));
    return ncv_hmac_verify(&copy, out, len);
}

static ncv_status wrong_tag(void)
{
    ncv_hmac_ctx ctx;
    ct_require(ncv_hmac_init(&ctx, hash, key, 32));
    return ncv_hmac_verify(&ctx, msg, 32);
}

static ncv_status derive(void)
{
    size_t len = sizeof out;
    ct_require(ncv_hkdf_extract(out, &len, hash, key, 32, msg, 16));
    ct_require(ncv_hkdf_expand(out, 20, hash, out, len, NULL, 0));
    ncv_pbkdf2(out, 40, ncv_md_of(hash), key, 12, msg, 16, 2);
    return ncv_hkdf(out, 70, hash, key, 32, msg, 16, msg, 5);
}

static ncv_status x963(void)
{
    return ncv_x963_kdf(out, 70, hash, key, 32, msg, 5);
}

static ncv_status nonces(void)
{
    const ncv_span seed[] = {{key, 36}, {msg, 36}};
    ncv_nonce nonce;
    ncv_nonce_init(&nonce, ncv_md_of(hash), seed, 2);
    ncv_nonce_next(out, 36, &nonce);
    ncv_nonce_next(out, 36, &nonce);
    return NCV_OK;
}

CT_CASE(hash, .covers = "ncv_hash_digest ncv_hash_update ncv_hash_final", .subjects = "1 3 5 6 7",
        .full_subjects = "2 4", .prepare = prepare, .call = digest)
CT_CASE(xof, .covers = "ncv_hash_final_xof", .subjects = "6", .prepare = prepare,
        .call = extendable)
CT_CASE(hmac, .covers = "ncv_hmac ncv_hmac_init ncv_hmac_update ncv_hmac_final ncv_hmac_verify",
        .subjects = "3 7", .full_subjects = "1 2 4 5", .prepare = prepare, .call = hmac)
CT_CASE(hmac_wrong_tag, .covers = "ncv_hmac_verify", .subjects = "3", .prepare = prepare,
        .call = wrong_tag, .expect = NCV_ERR_VERIFY)
CT_CASE(kdf, .covers = "ncv_hkdf ncv_hkdf_extract ncv_hkdf_expand", .subjects = "3",
        .full_subjects = "1 2 4 5", .prepare = prepare, .call = derive)
CT_CASE(x963, .covers = "ncv_x963_kdf", .subjects = "3 7", .full_subjects = "1 2 4 5",
        .prepare = prepare, .call = x963)
CT_CASE(nonce, .covers = "", .subjects = "3", .full_subjects = "1 5", .prepare = prepare,
        .call = nonces)
