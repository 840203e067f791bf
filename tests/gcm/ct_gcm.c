/* AES-GCM and GHASH with a secret key and text. A subject is a length in bytes. */
#include <neoncurve/gcm.h>
#include <stdlib.h>

#include "ct/ct.h"
#include "aes/aes.h"

static ncv_gcm_key key;
static ncv_gcm_stream stream;
static uint8_t secret[32], iv[20], aad[140], pt[6400], ct[sizeof pt], tag[16];
static size_t len, iv_len, aad_len;

static void prepare_secrets(const char *subject, unsigned variant)
{
    len = strtoul(subject, NULL, 10);
    ct_fill_secret(secret, sizeof secret, variant);
    ct_fill_secret(pt, len, variant);
}

/* The length also picks the key size, whether the counter comes from a hash and is secret, and
 * whether there is AAD, whose depth of stack could hide that of the text. */
static void prepare_key(const char *subject, unsigned variant)
{
    prepare_secrets(subject, variant);
    iv_len = len % 2 ? sizeof iv : 12;
    aad_len = len % 4 == 2 ? 0 : sizeof aad;
    ct_fill(iv, sizeof iv, CT_FIXED);
    ct_fill_secret(aad, sizeof aad, variant);
    ct_require(ncv_gcm_key_init(&key, secret, 16 + 8 * (len % 3)));
}

static ncv_status seal(void)
{
    return ncv_gcm_seal(ct, tag, 16, &key, iv, iv_len, aad, aad_len, pt, len);
}

static void prepare_sealed(const char *subject, unsigned variant)
{
    prepare_key(subject, variant);
    ct_require(seal());
}

/* Where the tag is wrong must not show. */
static void prepare_forged(const char *subject, unsigned variant)
{
    prepare_sealed(subject, variant);
    tag[5 * variant % sizeof tag] ^= 1;
}

static ncv_status key_init(void)
{
    return ncv_gcm_key_init(&key, secret, len);
}

static ncv_status unseal(void)
{
    return ncv_gcm_open(pt, &key, iv, iv_len, aad, aad_len, ct, len, tag, 16);
}

static ncv_status text(bool opens, size_t from, size_t to)
{
    return opens ? ncv_gcm_decrypt_unverified(pt + from, &stream, &key, ct + from, to - from)
                 : ncv_gcm_encrypt(ct + from, &stream, &key, pt + from, to - from);
}

static ncv_status feed(bool opens)
{
    ct_require(ncv_gcm_start(&stream, &key, iv, iv_len));
    ct_require(ncv_gcm_aad(&stream, &key, aad, aad_len / 40));
    ct_require(ncv_gcm_aad(&stream, &key, aad + aad_len / 40, aad_len - aad_len / 40));
    ct_require(text(opens, 0, 5));
    ct_require(text(opens, 5, 9));
    return text(opens, 9, len);
}

static ncv_status seal_as_stream(void)
{
    ct_require(feed(false));
    return ncv_gcm_finish(tag, 16, &stream, &key);
}

static ncv_status open_as_stream(void)
{
    ct_require(feed(true));
    return ncv_gcm_verify(&stream, &key, tag, 16);
}

static ncv_status short_tags(void)
{
    ct_require(ncv_gcm_seal_short_tag(ct, tag, 4, &key, iv, iv_len, aad, aad_len, pt, len));
    ct_require(ncv_gcm_open_short_tag(pt, &key, iv, iv_len, aad, aad_len, ct, len, tag, 4));
    ct_require(feed(false));
    ct_require(ncv_gcm_finish_short_tag(tag, 8, &stream, &key));
    ct_require(feed(true));
    return ncv_gcm_verify_short_tag(&stream, &key, tag, 8);
}

static ncv_status hash(void)
{
    return ncv_ghash(tag, secret, pt, len);
}

static ncv_status aes_blocks(void)
{
    static ncv_aes_key block_key;
    ncv_aes_key_init(&block_key, secret, len);
    ncv_aes_encrypt(ct, &block_key, pt, 1);
    ncv_aes_decrypt(pt, &block_key, ct, 1);
    return NCV_OK;
}

CT_CASE(gcm_key_init, .covers = "ncv_gcm_key_init", .subjects = "16 24 32",
        .prepare = prepare_secrets, .call = key_init)
CT_CASE(gcm_seal, .covers = "ncv_gcm_seal", .subjects = "7 18 62 64 79 126 127 761 766 4350",
        .full_subjects = "0 6144 6145", .prepare = prepare_key, .call = seal)
CT_CASE(gcm_open, .covers = "ncv_gcm_open", .subjects = "62 64 381 766 1730",
        .full_subjects = "0 6144 6145", .prepare = prepare_sealed, .call = unseal)
CT_CASE(gcm_open_forged, .covers = "ncv_gcm_open", .subjects = "20 22", .prepare = prepare_forged,
        .call = unseal, .expect = NCV_ERR_VERIFY)
CT_CASE(gcm_seal_stream, .covers = "ncv_gcm_start ncv_gcm_aad ncv_gcm_encrypt ncv_gcm_finish",
        .subjects = "79 301 302", .full_subjects = "6145", .prepare = prepare_key,
        .call = seal_as_stream)
CT_CASE(gcm_open_stream, .covers = "ncv_gcm_decrypt_unverified ncv_gcm_verify", .subjects = "300",
        .prepare = prepare_sealed, .call = open_as_stream)
CT_CASE(gcm_open_stream_forged, .covers = "ncv_gcm_verify", .subjects = "20",
        .prepare = prepare_forged, .call = open_as_stream, .expect = NCV_ERR_VERIFY)
CT_CASE(gcm_short_tags,
        .covers = "ncv_gcm_seal_short_tag ncv_gcm_open_short_tag ncv_gcm_finish_short_tag "
                  "ncv_gcm_verify_short_tag",
        .subjects = "20", .prepare = prepare_key, .call = short_tags)
CT_CASE(ghash, .covers = "ncv_ghash", .subjects = "48 752 1168 4096", .prepare = prepare_secrets,
        .call = hash)
CT_CASE(aes_blocks, .covers = "", .subjects = "32", .prepare = prepare_secrets, .call = aes_blocks)
