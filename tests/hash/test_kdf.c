/* HKDF, the X9.63 KDF, PBKDF2 and the RFC 6979 generator. */
#include <neoncurve/kdf.h>

#include "hash/nonce.h"
#include "hashes.h"

static void check_kdfs(const test_record *record)
{
    const test_bytes secret = record_get(record, "secret");
    const test_bytes salt = record_get(record, "salt");
    const test_bytes info = record_get(record, "info");
    const ncv_hash hash = hash_of(record);
    const size_t len = record_get(record, "hkdf").len;
    uint8_t *out = guarded_end(len);
    CHECK_OK(ncv_hkdf(out, len, hash, secret.data, secret.len, salt.data, salt.len, info.data,
                      info.len));
    CHECK_RECORD(record, "hkdf", out, len);
    CHECK_OK(ncv_x963_kdf(out, len, hash, secret.data, secret.len, info.data, info.len));
    CHECK_RECORD(record, "x963", out, len);
    ncv_pbkdf2(out, len, ncv_md_of(hash), secret.data, secret.len, salt.data, salt.len,
               record_get(record, "iterations").data[0]);
    CHECK_RECORD(record, "pbkdf2", out, len);

    /* The same in place, and HKDF in its two steps. */
    static uint8_t buffer[255 * NCV_HASH_MAX_SIZE];
    size_t prk_len = sizeof buffer;
    memcpy(buffer, secret.data, secret.len);
    CHECK_OK(ncv_hkdf_extract(buffer, &prk_len, hash, buffer, secret.len, salt.data, salt.len));
    CHECK_RECORD(record, "prk", buffer, prk_len);
    CHECK_OK(ncv_hkdf_expand(buffer, len, hash, buffer, prk_len, info.data, info.len));
    CHECK_RECORD(record, "hkdf", buffer, len);
    memcpy(buffer, secret.data, secret.len);
    CHECK_OK(ncv_x963_kdf(buffer, len, hash, buffer, secret.len, info.data, info.len));
    CHECK_RECORD(record, "x963", buffer, len);
}

TEST(kdfs_match_model)
{
    each_model_record("kdf.txt", check_kdfs);
}

TEST(hkdf_matches_rfc_5869_case_1)
{
    uint8_t secret[22];
    uint8_t salt[13];
    uint8_t info[10];
    uint8_t want[42];
    uint8_t out[42];
    memset(secret, 0x0b, sizeof secret);
    from_hex(salt, "000102030405060708090a0b0c");
    from_hex(info, "f0f1f2f3f4f5f6f7f8f9");
    from_hex(want, "3cb25f25faacd57a90434f64d0362f2a2d2d0a90cf1a5a4c5db02d56ecc4c5bf"
                   "34007208d5b887185865");
    CHECK_OK(ncv_hkdf(out, sizeof out, NCV_SHA256, secret, sizeof secret, salt, sizeof salt, info,
                      sizeof info));
    CHECK_BYTES(out, want, sizeof out);
}

TEST_ONCE(kdf_output_may_replace_its_info)
{
    const uint8_t key[32] = {1};
    uint8_t info[512], want[100];
    test_random_bytes(info, sizeof info);
    CHECK_OK(ncv_hkdf(want, sizeof want, NCV_SHA256, key, 32, NULL, 0, info, sizeof info));
    CHECK_OK(ncv_hkdf(info, sizeof want, NCV_SHA256, key, 32, NULL, 0, info, sizeof info));
    CHECK_BYTES(info, want, sizeof want);
    CHECK_OK(ncv_x963_kdf(want, sizeof want, NCV_SHA256, key, 32, info, sizeof info));
    CHECK_OK(ncv_x963_kdf(info, sizeof want, NCV_SHA256, key, 32, info, sizeof info));
    CHECK_BYTES(info, want, sizeof want);
}

TEST_ONCE(kdfs_refuse_bad_arguments_without_writing)
{
    const uint8_t key[32] = {1};
    uint8_t out[513];
    size_t len = sizeof out;
    memset(out, UNTOUCHED, sizeof out);
    for (int i = 0; i < 2; i++) {
        const ncv_hash bad = i ? NCV_KT128 : (ncv_hash)0;
        CHECK_STATUS(ncv_hkdf(out, 32, bad, key, 32, NULL, 0, NULL, 0), NCV_ERR_ARGUMENT);
        CHECK_STATUS(ncv_hkdf_extract(out, &len, bad, key, 32, NULL, 0), NCV_ERR_ARGUMENT);
        CHECK_STATUS(ncv_hkdf_expand(out, 32, bad, key, 32, NULL, 0), NCV_ERR_ARGUMENT);
        CHECK_STATUS(ncv_x963_kdf(out, 32, bad, key, 32, NULL, 0), NCV_ERR_ARGUMENT);
    }
    CHECK_STATUS(ncv_hkdf(out, 255 * 20 + 1, NCV_SHA1, key, 32, NULL, 0, NULL, 0), NCV_ERR_LENGTH);
    CHECK_STATUS(ncv_hkdf_expand(out, 32, NCV_SHA256, key, 31, NULL, 0), NCV_ERR_LENGTH);
    CHECK_STATUS(ncv_hkdf(out, 64, NCV_SHA256, key, 32, NULL, 0, out, 513), NCV_ERR_ARGUMENT);
    CHECK_STATUS(ncv_x963_kdf(out, 64, NCV_SHA256, key, 32, out, 513), NCV_ERR_ARGUMENT);
    if (SIZE_MAX > UINT32_MAX) {
        const size_t limit = (size_t)(UINT64_C(20) * UINT32_MAX);
        CHECK_STATUS(ncv_x963_kdf(out, limit, NCV_SHA1, key, 32, NULL, 0), NCV_ERR_LENGTH);
    }
    CHECK_OK(ncv_hkdf(NULL, 0, NCV_SHA256, NULL, 0, NULL, 0, NULL, 0));
    CHECK_OK(ncv_x963_kdf(NULL, 0, NCV_SHA256, NULL, 0, NULL, 0));
    CHECK(len == sizeof out && all_bytes(out, sizeof out, UNTOUCHED));
}

static void check_nonces(const test_record *record)
{
    const test_bytes seed = record_get(record, "seed");
    const size_t len = record_get(record, "three").len / 3;
    const size_t cut = test_random() % seed.len;
    const ncv_span pieces[] = {{seed.data, cut}, {NULL, 0}, {seed.data + cut, seed.len - cut}};
    uint8_t *out = guarded_end(3 * len);
    ncv_nonce nonce;
    ncv_nonce_init(&nonce, ncv_md_of(hash_of(record)), pieces, 3);
    for (size_t i = 0; i < 3; i++)
        ncv_nonce_next(out + i * len, len, &nonce);
    CHECK_RECORD(record, "three", out, 3 * len);
}

TEST(nonces_match_model)
{
    each_model_record("nonce.txt", check_nonces);
}

static size_t compressions;

static void counting_compress(ncv_md_state *state, const uint8_t *blocks, size_t count)
{
    compressions += count;
    ncv_md_sha256.compress(state, blocks, count);
}

TEST_ONCE(a_nonce_takes_16_compressions_and_a_retry_8)
{
    uint8_t bytes[64] = {0};
    const ncv_span seed = {bytes, sizeof bytes};
    ncv_md md = ncv_md_sha256;
    md.compress = counting_compress;
    ncv_nonce nonce;
    ncv_nonce_init(&nonce, &md, &seed, 1);
    ncv_nonce_next(bytes, 32, &nonce);
    CHECK(compressions == 16);
    ncv_nonce_next(bytes, 32, &nonce);
    CHECK(compressions == 24);
}

TEST_ONCE(extraction_refuses_a_short_buffer)
{
    uint8_t prk[32] = {0};
    size_t len = sizeof prk - 1;
    CHECK_STATUS(ncv_hkdf_extract(prk, &len, NCV_SHA256, prk, 1, NULL, 0), NCV_ERR_BUFFER);
    CHECK(len == sizeof prk);
    CHECK_ZERO(prk, sizeof prk);
}
