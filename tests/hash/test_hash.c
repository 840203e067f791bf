/* The public hashes and HMAC. */
#include <neoncurve/cpu.h>

#include "base/config.h"
#include "hashes.h"

static void check_digest_and_hmac(const test_record *record)
{
    const test_bytes key = record_get(record, "key");
    const test_bytes msg = record_get(record, "msg");
    const ncv_hash hash = hash_of(record);
    uint8_t out[NCV_HASH_MAX_SIZE];
    size_t len = sizeof out;
    CHECK_OK(ncv_hash_digest(out, &len, hash, msg.data, msg.len));
    CHECK_RECORD(record, "digest", out, len);
    CHECK(len == ncv_hash_size(hash));
    CHECK_OK(ncv_hmac(out, &len, hash, key.data, key.len, msg.data, msg.len));
    CHECK_RECORD(record, "hmac", out, len);

    ncv_hmac_ctx ctx;
    const size_t cut = test_random() % (msg.len + 1);
    CHECK_OK(ncv_hmac_init(&ctx, hash, key.data, key.len));
    ncv_hmac_update(&ctx, msg.data, cut);
    ncv_hmac_update(&ctx, msg.data + cut, msg.len - cut);
    ncv_hmac_ctx copy = ctx;
    CHECK_OK(ncv_hmac_verify(&copy, out, len));
    memset(out, 0, sizeof out);
    CHECK_OK(ncv_hmac_final(out, &len, &ctx));
    CHECK_RECORD(record, "hmac", out, len);
    CHECK_ZERO(&ctx, sizeof ctx);
    CHECK_ZERO(&copy, sizeof copy);
}

TEST(sha_matches_hashlib)
{
    each_model_record("sha.txt", check_digest_and_hmac);
}

TEST(sha_matches_public_vectors)
{
    each_shared_record("sha.txt", check_digest_and_hmac);
}

/* Feeds the message in random pieces; "len" stands for that many bytes of 00 01 .. fa repeated. */
static void absorb_kt128(ncv_hash_ctx *ctx, const test_record *record)
{
    uint8_t pattern[251];
    for (size_t i = 0; i < sizeof pattern; i++)
        pattern[i] = (uint8_t)i;
    if (record_has(record, "len")) {
        const test_bytes digits = record_get(record, "len");
        size_t left = 0;
        for (size_t i = 0; i < digits.len; i++)
            left = left << 8 | digits.data[i];
        for (; left > sizeof pattern; left -= sizeof pattern)
            ncv_hash_update(ctx, pattern, sizeof pattern);
        ncv_hash_update(ctx, pattern, left);
        return;
    }
    const test_bytes msg = record_get(record, "msg");
    for (size_t done = 0, take = 0; done < msg.len; done += take) {
        take = test_random() % (msg.len - done + 1);
        ncv_hash_update(ctx, msg.data + done, take);
    }
}

static void check_kt128(const test_record *record)
{
    const size_t len = record_get(record, "out").len;
    uint8_t *out = guarded_end(len);
    ncv_hash_ctx ctx;
    CHECK_OK(ncv_hash_init(&ctx, NCV_KT128));
    absorb_kt128(&ctx, record);
    ncv_hash_ctx copy = ctx;
    CHECK_OK(ncv_hash_final_xof(out, len, &ctx));
    CHECK_RECORD(record, "out", out, len);
    CHECK_ZERO(&ctx, sizeof ctx);

    uint8_t digest[NCV_HASH_MAX_SIZE];
    size_t digest_len = sizeof digest;
    CHECK_OK(ncv_hash_final(digest, &digest_len, &copy));
    CHECK(digest_len == 32);
    CHECK_BYTES(digest, out, len < 32 ? len : 32);
}

TEST_ONCE(kt128_matches_model)
{
    each_model_record("k12.txt", check_kt128);
}

TEST_ONCE(kt128_matches_public_vectors)
{
    each_shared_record("k12.txt", check_kt128);
}

static void check_splits(ncv_hash hash, const uint8_t *msg, size_t len, size_t first_cut)
{
    uint8_t want[NCV_HASH_MAX_SIZE];
    uint8_t got[NCV_HASH_MAX_SIZE];
    size_t size = sizeof want;
    CHECK_OK(ncv_hash_digest(want, &size, hash, msg, len));
    for (size_t cut = first_cut; cut <= len; cut++) {
        ncv_hash_ctx ctx;
        test_note("hash %d, %zu bytes cut at %zu", hash, len, cut);
        CHECK_OK(ncv_hash_init(&ctx, hash));
        ncv_hash_update(&ctx, msg, cut);
        ncv_hash_update(&ctx, NULL, 0);
        ncv_hash_update(&ctx, msg + cut, len - cut);
        CHECK_OK(ncv_hash_final(got, &size, &ctx));
        CHECK_BYTES(got, want, size);
        CHECK_ZERO(&ctx, sizeof ctx);
    }
}

TEST_ONCE(every_split_gives_the_same_digest)
{
    enum { SIZE = 2 * 8192 + 2 };
    uint8_t *msg = guarded_end(SIZE);
    test_random_bytes(msg, SIZE);
    for (ncv_hash hash = NCV_SHA1; hash <= NCV_AES_MMO; hash++) {
        /* One hash of each block size takes every length; all take one of several blocks. */
        const size_t limit = hash == NCV_SHA256 ? 130 : hash == NCV_SHA512 ? 140 : 0;
        for (size_t len = 0; len <= (test_full() ? 400 : limit); len++)
            check_splits(hash, msg + SIZE - len, len, 0);
        check_splits(hash, msg + SIZE - 345, 345, 0);
    }
    check_splits(NCV_KT128, msg, 8194, 8189);
    check_splits(NCV_KT128, msg, SIZE, SIZE - 5);
}

TEST(output_may_replace_input)
{
    for (ncv_hash hash = NCV_SHA1; hash <= NCV_SHA512; hash++) {
        uint8_t want[64];
        uint8_t data[64];
        size_t len = sizeof want;
        test_random_bytes(data, sizeof data);
        CHECK_OK(ncv_hash_digest(want, &len, hash, data, sizeof data));
        CHECK_OK(ncv_hash_digest(data, &len, hash, data, sizeof data));
        CHECK_BYTES(data, want, len);
        CHECK_OK(ncv_hmac(want, &len, hash, data, len, data, len));
        CHECK_OK(ncv_hmac(data, &len, hash, data, len, data, len));
        CHECK_BYTES(data, want, len);
    }
}

TEST_ONCE(unknown_hashes_are_refused_without_writing)
{
    static const int BAD[] = {0, -1, NCV_AES_MMO + 1, 1000};
    union {
        ncv_hash_ctx hash;
        ncv_hmac_ctx hmac;
        uint8_t bytes[64];
    } out;
    size_t len = 64;
    memset(&out, UNTOUCHED, sizeof out);
    for (size_t i = 0; i < sizeof BAD / sizeof BAD[0]; i++) {
        const ncv_hash hash = (ncv_hash)BAD[i];
        CHECK(ncv_hash_size(hash) == 0);
        CHECK_STATUS(ncv_hash_digest(out.bytes, &len, hash, NULL, 0), NCV_ERR_ARGUMENT);
        CHECK_STATUS(ncv_hash_init(&out.hash, hash), NCV_ERR_ARGUMENT);
        CHECK_STATUS(ncv_hmac(out.bytes, &len, hash, NULL, 0, NULL, 0), NCV_ERR_ARGUMENT);
        CHECK_STATUS(ncv_hmac_init(&out.hmac, hash, NULL, 0), NCV_ERR_ARGUMENT);
    }
    CHECK_STATUS(ncv_hmac(out.bytes, &len, NCV_KT128, NULL, 0, NULL, 0), NCV_ERR_ARGUMENT);
    CHECK_STATUS(ncv_hmac_init(&out.hmac, NCV_KT128, NULL, 0), NCV_ERR_ARGUMENT);
    CHECK(len == 64 && all_bytes(&out, sizeof out, UNTOUCHED));
}

TEST_ONCE(short_buffers_report_the_size_and_lose_nothing)
{
    uint8_t out[48];
    uint8_t want[48];
    ncv_hash_ctx hash;
    ncv_hmac_ctx hmac;
    size_t len[4] = {47, 47, 47, 0};
    memset(out, UNTOUCHED, sizeof out);
    CHECK_OK(ncv_hash_init(&hash, NCV_SHA384));
    CHECK_OK(ncv_hmac_init(&hmac, NCV_SHA384, NULL, 0));
    CHECK_STATUS(ncv_hash_digest(out, &len[0], NCV_SHA384, NULL, 0), NCV_ERR_BUFFER);
    CHECK_STATUS(ncv_hmac(out, &len[1], NCV_SHA384, NULL, 0, NULL, 0), NCV_ERR_BUFFER);
    CHECK_STATUS(ncv_hash_final(out, &len[2], &hash), NCV_ERR_BUFFER);
    CHECK_STATUS(ncv_hmac_final(NULL, &len[3], &hmac), NCV_ERR_BUFFER);
    CHECK_STATUS(ncv_hash_final_xof(out, sizeof out, &hash), NCV_ERR_ARGUMENT);
    CHECK(len[0] == 48 && len[1] == 48 && len[2] == 48 && len[3] == 48);
    CHECK(all_bytes(out, sizeof out, UNTOUCHED));

    CHECK_OK(ncv_hash_digest(want, len, NCV_SHA384, NULL, 0));
    CHECK_OK(ncv_hash_final(out, len, &hash));
    CHECK_BYTES(out, want, sizeof out);
    CHECK_OK(ncv_hmac(want, len, NCV_SHA384, NULL, 0, NULL, 0));
    CHECK_OK(ncv_hmac_final(out, len, &hmac));
    CHECK_BYTES(out, want, sizeof out);
}

TEST_ONCE(wiped_contexts_are_refused)
{
    ncv_hash_ctx hash = {{0}};
    ncv_hmac_ctx hmac = {{0}};
    uint8_t out[3][64];
    size_t len[2] = {64, 64};
    memset(out, UNTOUCHED, sizeof out);
    ncv_hash_update(&hash, out[0], 64);
    ncv_hmac_update(&hmac, out[0], 64);
    CHECK_STATUS(ncv_hash_final(out[0], &len[0], &hash), NCV_ERR_STATE);
    CHECK_STATUS(ncv_hmac_final(out[1], &len[1], &hmac), NCV_ERR_STATE);
    CHECK_STATUS(ncv_hash_final_xof(out[2], 64, &hash), NCV_ERR_STATE);
    CHECK_STATUS(ncv_hmac_verify(&hmac, out[0], 32), NCV_ERR_STATE);
    CHECK_ZERO(out, sizeof out);
    CHECK(len[0] == 0 && len[1] == 0);
    CHECK(ncv_hash_ctx_sizeof() == sizeof hash && ncv_hmac_ctx_sizeof() == sizeof hmac);
}

TEST_ONCE(hmac_verify_checks_every_bit_and_the_length)
{
    uint8_t tag[33] = {0};
    size_t len = sizeof tag;
    ncv_hmac_ctx keyed;
    CHECK_OK(ncv_hmac_init(&keyed, NCV_SHA256, (const uint8_t *)"key", 3));
    ncv_hmac_ctx ctx = keyed;
    CHECK_OK(ncv_hmac_final(tag, &len, &ctx));
    for (size_t bit = 0; bit < 256; bit++) {
        tag[bit / 8] ^= (uint8_t)(1 << bit % 8);
        ctx = keyed;
        CHECK_STATUS(ncv_hmac_verify(&ctx, tag, 32), NCV_ERR_VERIFY);
        ctx = keyed;
        CHECK_STATUS(ncv_hmac_verify(&ctx, tag, 16), bit < 128 ? NCV_ERR_VERIFY : NCV_OK);
        tag[bit / 8] ^= (uint8_t)(1 << bit % 8);
    }
    CHECK_STATUS(ncv_hmac_verify(&keyed, NULL, 0), NCV_ERR_LENGTH);
    CHECK_STATUS(ncv_hmac_verify(&keyed, tag, 15), NCV_ERR_LENGTH);
    CHECK_STATUS(ncv_hmac_verify(&keyed, tag, 33), NCV_ERR_LENGTH);
    CHECK_OK(ncv_hmac_verify(&keyed, tag, 32));
}
