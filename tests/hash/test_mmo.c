/* AES-MMO: its two paddings, its HMAC and KDF, and its limit. */
#include <neoncurve/kdf.h>

#include "hash/md.h"
#include "hashes.h"

/* "len" stands for that many bytes of 00 01 .. ff repeated. */
static test_bytes message_of(const test_record *record)
{
    if (!record_has(record, "len"))
        return record_get(record, "msg");
    const uint8_t *digits = record_get(record, "len").data;
    const size_t len = (size_t)digits[0] << 8 | digits[1];
    uint8_t *msg = guarded_end(len);
    for (size_t i = 0; i < len; i++)
        msg[i] = (uint8_t)i;
    return (test_bytes){msg, len};
}

static void check(const test_record *record)
{
    const test_bytes msg = message_of(record);
    size_t len = record_get(record, "out").len;
    uint8_t *out = guarded_end(len);
    if (record_has(record, "info")) {
        const test_bytes info = record_get(record, "info");
        CHECK_OK(ncv_x963_kdf(out, len, NCV_AES_MMO, msg.data, msg.len, info.data, info.len));
    } else if (record_has(record, "key")) {
        const test_bytes key = record_get(record, "key");
        ncv_hmac_ctx ctx;
        CHECK_OK(ncv_hmac(out, &len, NCV_AES_MMO, key.data, key.len, msg.data, msg.len));
        CHECK_OK(ncv_hmac_init(&ctx, NCV_AES_MMO, key.data, key.len));
        ncv_hmac_update(&ctx, msg.data, msg.len);
        CHECK_STATUS(ncv_hmac_verify(&ctx, out, 9), NCV_ERR_LENGTH);
        CHECK_OK(ncv_hmac_verify(&ctx, out, 10));
    } else {
        CHECK_OK(ncv_hash_digest(out, &len, NCV_AES_MMO, msg.data, msg.len));
    }
    CHECK_RECORD(record, "out", out, len);
}

TEST_ONCE(matches_the_model)
{
    each_model_record("mmo.txt", check);
}

TEST_ONCE(matches_the_specification)
{
    each_shared_record("zigbee/aes_mmo.txt", check);
}

/* None of these may read the input, which is not there. */
TEST_ONCE(too_long_an_input_is_refused_at_once)
{
    const size_t over = NCV_AES_MMO_MAX_MESSAGE + 1;
    const uint8_t *none = guarded_end(1) + 1;
    uint8_t out[16];
    size_t len = sizeof out;
    ncv_hash_ctx hash;
    ncv_hmac_ctx hmac;
    memset(out, UNTOUCHED, sizeof out);
    CHECK_STATUS(ncv_hash_digest(out, &len, NCV_AES_MMO, none, over), NCV_ERR_LENGTH);
    CHECK_STATUS(ncv_hmac(out, &len, NCV_AES_MMO, none, over, NULL, 0), NCV_ERR_LENGTH);
    CHECK_STATUS(ncv_hmac(out, &len, NCV_AES_MMO, NULL, 0, none, over - 16), NCV_ERR_LENGTH);
    CHECK_STATUS(ncv_x963_kdf(out, len, NCV_AES_MMO, none, over - 5, none, 1), NCV_ERR_LENGTH);
    CHECK_STATUS(ncv_hmac_init(&hmac, NCV_AES_MMO, none, over), NCV_ERR_LENGTH);

    CHECK_OK(ncv_hash_init(&hash, NCV_AES_MMO));
    ncv_hash_update(&hash, out, 1);
    ncv_hash_update(&hash, none, over - 1);
    ncv_hash_update(&hash, none, 40);
    CHECK_STATUS(ncv_hash_final(out, &len, &hash), NCV_ERR_LENGTH);
    CHECK_OK(ncv_hmac_init(&hmac, NCV_AES_MMO, NULL, 0));
    ncv_hmac_update(&hmac, none, over - 16);
    CHECK_STATUS(ncv_hmac_final(out, &len, &hmac), NCV_ERR_LENGTH);
    CHECK_STATUS(ncv_hmac_verify(&hmac, out, len), NCV_ERR_LENGTH);
    CHECK(len == sizeof out && all_bytes(out, sizeof out, UNTOUCHED));
}

/* The context starts as if all but the last 15 bytes had left the chaining value at zero. */
TEST_ONCE(the_longest_message_gets_its_whole_length)
{
    const ncv_md *md = ncv_md_any(NCV_AES_MMO);
    uint8_t padded[32] = {0}, got[16], want[16];
    from_hex(padded + 15, "80"
                          "00000000000000000000"
                          "fffffff80000");
    ncv_md_state state = md->initial;
    md->compress(&state, padded, 2);
    ncv_md_store(want, md, &state);

    ncv_md_ctx ctx;
    ncv_md_init(&ctx, md);
    ctx.length = NCV_AES_MMO_MAX_MESSAGE - 15;
    ncv_md_update(&ctx, padded, 15);
    CHECK(ncv_md_takes(md, ctx.length));
    ncv_md_final(got, &ctx);
    CHECK_BYTES(got, want, sizeof got);
}

TEST_ONCE(hkdf_refuses_it)
{
    uint8_t out[16] = {0};
    size_t len = sizeof out;
    CHECK_STATUS(ncv_hkdf(out, len, NCV_AES_MMO, out, len, NULL, 0, NULL, 0), NCV_ERR_ARGUMENT);
    CHECK_STATUS(ncv_hkdf_extract(out, &len, NCV_AES_MMO, out, len, NULL, 0), NCV_ERR_ARGUMENT);
    CHECK_STATUS(ncv_hkdf_expand(out, len, NCV_AES_MMO, out, len, NULL, 0), NCV_ERR_ARGUMENT);
}
