/* Forgeries, bad lengths, invalid keys and calls out of order. */
#include "gcm/backend.h"
#include "support.h"

enum { LEN = 150, UNTOUCHED = 0xa5 };

static ncv_gcm_key key;
static ncv_gcm_stream stream;
static uint8_t iv[12], aad[20], pt[LEN], ct[LEN], tag[16], out[LEN], out_tag[32];

static message prepare(size_t tag_len)
{
    const message m = {&key, {iv, sizeof iv}, {aad, sizeof aad}, LEN, tag_len};
    random_key(&key, 32);
    test_random_bytes(pt, sizeof pt);
    CHECK_OK(seal(ct, tag, &m, pt));
    CHECK_OK(ncv_gcm_start(&stream, &key, iv, sizeof iv));
    memset(out, UNTOUCHED, sizeof out);
    memset(out_tag, UNTOUCHED, sizeof out_tag);
    return m;
}

static bool nothing_written(void)
{
    return all_bytes(out, sizeof out, UNTOUCHED) && all_bytes(out_tag, sizeof out_tag, UNTOUCHED);
}

static void check_forgeries(const message *m, uint8_t *field, size_t len, size_t stride)
{
    for (size_t bit = 0; bit < 8 * len; bit += stride) {
        field[bit / 8] ^= (uint8_t)(1 << bit % 8);
        CHECK_STATUS(open_in_pieces(out, m, ct, tag, 7, LEN), NCV_ERR_VERIFY);
        CHECK_STATUS(unseal(out, m, bit % 2 ? ct : memcpy(out, ct, LEN), tag), NCV_ERR_VERIFY);
        CHECK_ZERO(out, LEN);
        field[bit / 8] ^= (uint8_t)(1 << bit % 8);
    }
    CHECK_OK(unseal(out, m, ct, tag));
}

TEST(a_changed_tag_fails_and_leaves_no_plaintext)
{
    static const size_t lengths[] = {4, 8, 12, 13, 14, 15, 16};
    for (size_t i = 0; i < NCV_COUNT(lengths); i++) {
        const message m = prepare(lengths[i]);
        check_forgeries(&m, tag, m.tag_len, m.tag_len == 16 ? 1 : 7);
    }
}

TEST(changed_input_fails)
{
    const message m = prepare(16);
    check_forgeries(&m, iv, sizeof iv, 7);
    check_forgeries(&m, aad, sizeof aad, 7);
    check_forgeries(&m, ct, sizeof ct, 23);
}

TEST_ONCE(key_lengths_are_16_24_or_32)
{
    for (size_t len = 0; len <= 65; len++) {
        const bool allowed = len == 16 || len == 24 || len == 32;
        memset(&key, UNTOUCHED, sizeof key);
        CHECK_STATUS(ncv_gcm_key_init(&key, pt, len), allowed ? NCV_OK : NCV_ERR_LENGTH);
        CHECK(all_bytes(&key, sizeof key, UNTOUCHED) == !allowed);
    }
}

TEST_ONCE(each_call_takes_only_its_own_tag_lengths)
{
    prepare(16);
    for (size_t n = 0; n <= 80; n++) {
        test_note("tag of %zu bytes", n);
        if (n < 12 || n > 16) {
            CHECK_STATUS(ncv_gcm_seal(out, out_tag, n, &key, iv, 12, aad, 0, pt, LEN),
                         NCV_ERR_LENGTH);
            CHECK_STATUS(ncv_gcm_open(out, &key, iv, 12, aad, 0, ct, LEN, tag, n), NCV_ERR_LENGTH);
            CHECK_STATUS(ncv_gcm_finish(out_tag, n, &stream, &key), NCV_ERR_LENGTH);
            CHECK_STATUS(ncv_gcm_verify(&stream, &key, tag, n), NCV_ERR_LENGTH);
        }
        if (n != 4 && n != 8) {
            CHECK_STATUS(ncv_gcm_seal_short_tag(out, out_tag, n, &key, iv, 12, aad, 0, pt, LEN),
                         NCV_ERR_LENGTH);
            CHECK_STATUS(ncv_gcm_open_short_tag(out, &key, iv, 12, aad, 0, ct, LEN, tag, n),
                         NCV_ERR_LENGTH);
            CHECK_STATUS(ncv_gcm_finish_short_tag(out_tag, n, &stream, &key), NCV_ERR_LENGTH);
            CHECK_STATUS(ncv_gcm_verify_short_tag(&stream, &key, tag, n), NCV_ERR_LENGTH);
        }
    }
    CHECK(nothing_written());
    CHECK_OK(ncv_gcm_finish(out_tag, 16, &stream, &key));
}

static void check_too_long_or_short(const message *m)
{
    CHECK_STATUS(seal(out, out_tag, m, pt), NCV_ERR_LENGTH);
    CHECK_STATUS(unseal(out, m, ct, tag), NCV_ERR_LENGTH);
    CHECK(nothing_written());
}

TEST_ONCE(bad_lengths_are_refused_before_anything_is_written)
{
    const message good = prepare(16);
    const ncv_gcm_stream before = stream;
    message m = good;
    m.iv.len = 0;
    check_too_long_or_short(&m);
    CHECK_STATUS(ncv_gcm_start(&stream, &key, iv, 0), NCV_ERR_LENGTH);
    for (size_t len = 1; len < 32; len += 1 + (len == 15))
        CHECK_STATUS(ncv_ghash(out, tag, pt, len), NCV_ERR_LENGTH);
#if SIZE_MAX > UINT32_MAX
    m.iv.len = (size_t)1 << 61;
    check_too_long_or_short(&m);
    m = good;
    m.aad.len = (size_t)1 << 61;
    check_too_long_or_short(&m);
    CHECK_STATUS(ncv_gcm_aad(&stream, &key, aad, m.aad.len), NCV_ERR_LENGTH);
    m = good;
    m.len = ((size_t)1 << 36) - 31;
    check_too_long_or_short(&m);
    CHECK_STATUS(ncv_gcm_encrypt(out, &stream, &key, pt, m.len), NCV_ERR_LENGTH);
    CHECK_STATUS(ncv_gcm_decrypt_unverified(out, &stream, &key, ct, SIZE_MAX), NCV_ERR_LENGTH);
#endif
    CHECK(nothing_written());
    CHECK_BYTES(&stream, &before, sizeof stream);
}

/* Sets a stream's totals, since 64 GiB would take too long. */
TEST(a_stream_ends_exactly_at_the_limits)
{
    prepare(16);
    gcm_state *state = (gcm_state *)&stream;
    state->aad_len = (UINT64_C(1) << 61) - 16;
    CHECK_STATUS(ncv_gcm_aad(&stream, &key, aad, 16), NCV_ERR_LENGTH);
    CHECK_OK(ncv_gcm_aad(&stream, &key, aad, 15));
    state->text_len = (UINT64_C(1) << 36) - 32 - 144;
    CHECK_STATUS(ncv_gcm_encrypt(out, &stream, &key, pt, 145), NCV_ERR_LENGTH);
    CHECK(nothing_written());
    CHECK_OK(ncv_gcm_encrypt(out, &stream, &key, pt, 143));
    CHECK_STATUS(ncv_gcm_encrypt(out, &stream, &key, pt, 2), NCV_ERR_LENGTH);
    CHECK_OK(ncv_gcm_encrypt(out, &stream, &key, pt, 1));
    CHECK_STATUS(ncv_gcm_encrypt(out, &stream, &key, pt, 1), NCV_ERR_LENGTH);
    CHECK_OK(ncv_gcm_finish(out_tag, 16, &stream, &key));
}

enum { AAD = 1, ENCRYPT = 2, DECRYPT = 4, FINISH = 8, VERIFY = 16, EVERY_CALL = 31 };

/* Each of `calls` is refused, zeroes its output and leaves the stream alone. */
static void check_refused(const ncv_gcm_key *with, int calls)
{
    const ncv_gcm_stream before = stream;
    if (calls & AAD)
        CHECK_STATUS(ncv_gcm_aad(&stream, with, aad, 1), NCV_ERR_STATE);
    if (calls & ENCRYPT) {
        CHECK_STATUS(ncv_gcm_encrypt(memset(out, 1, LEN), &stream, with, pt, LEN), NCV_ERR_STATE);
        CHECK_ZERO(out, LEN);
    }
    if (calls & DECRYPT) {
        CHECK_STATUS(ncv_gcm_decrypt_unverified(memset(out, 1, LEN), &stream, with, ct, LEN),
                     NCV_ERR_STATE);
        CHECK_ZERO(out, LEN);
    }
    if (calls & FINISH) {
        CHECK_STATUS(ncv_gcm_finish(memset(out_tag, 1, 16), 16, &stream, with), NCV_ERR_STATE);
        CHECK_ZERO(out_tag, 16);
    }
    if (calls & VERIFY)
        CHECK_STATUS(ncv_gcm_verify(&stream, with, tag, 16), NCV_ERR_STATE);
    CHECK_BYTES(&stream, &before, sizeof stream);
}

TEST(calls_out_of_order_are_refused)
{
    const message m = prepare(16);
    feed(out, &stream, &m, pt, LEN, LEN, false);
    check_refused(&key, AAD | DECRYPT | VERIFY);
    CHECK_OK(ncv_gcm_finish(out_tag, 16, &stream, &key));
    CHECK_BYTES(out_tag, tag, 16);
    CHECK_ZERO(&stream, sizeof stream);
    check_refused(&key, EVERY_CALL);

    feed(out, &stream, &m, ct, LEN, LEN, true);
    check_refused(&key, AAD | ENCRYPT | FINISH);
    CHECK_STATUS(ncv_gcm_verify(&stream, &key, pt, 16), NCV_ERR_VERIFY);
    CHECK_ZERO(&stream, sizeof stream);
    check_refused(&key, EVERY_CALL); /* There is no second guess. */
}

TEST(a_stream_refuses_another_key)
{
    ncv_gcm_key other;
    prepare(16);
    random_key(&other, 32);
    check_refused(&other, EVERY_CALL);
}

TEST(a_wiped_key_is_refused)
{
    const message m = prepare(16);
    ncv_wipe(&key, sizeof key);
    check_refused(&key, EVERY_CALL);
    CHECK_STATUS(seal(memset(out, 1, LEN), memset(out_tag, 1, 16), &m, pt), NCV_ERR_STATE);
    CHECK_ZERO(out, LEN);
    CHECK_ZERO(out_tag, 16);
    CHECK_STATUS(unseal(memset(out, 1, LEN), &m, ct, out_tag), NCV_ERR_STATE);
    CHECK_ZERO(out, LEN);
    CHECK_STATUS(ncv_gcm_start(&stream, &key, iv, sizeof iv), NCV_ERR_STATE);
    CHECK_ZERO(&stream, sizeof stream);
}

TEST(a_new_key_leaves_nothing_of_the_old)
{
    static ncv_gcm_key fresh;
    random_key(&key, 32);
    CHECK_OK(ncv_gcm_key_init(&key, pt, 16));
    CHECK_OK(ncv_gcm_key_init(&fresh, pt, 16));
    CHECK_BYTES(&key, &fresh, sizeof key);
}
