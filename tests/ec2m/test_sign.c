/* Signing, against vectors. */
#include "ec2m/signing.h"
#include "ec2m/support.h"

static void expect_raw(const test_record *record, const uint8_t *sig, size_t len)
{
    uint8_t want[NCV_EC_MAX_SIGNATURE_SIZE];
    CHECK(len == join(want, record, "r", "s"));
    CHECK_BYTES(sig, want, len);
}

static void check_given_nonce(const test_record *record)
{
    const ncv_curve *curve = curve_of(record);
    test_bytes msg = record_get(record, "msg"), nonce = record_get(record, "k");
    uint8_t digest[NCV_HASH_MAX_SIZE], sig[NCV_EC_MAX_SIGNATURE_SIZE];
    uint64_t e[NCV_MAX_WORDS], k[NCV_MAX_WORDS];
    size_t len = sizeof digest;
    ncv_ec_secret secret;
    CHECK_OK(import_secret(&secret, record));
    CHECK_OK(ncv_hash_digest(digest, &len, hash_of(record), msg.data, msg.len));
    ncv_ec_digest_scalar(e, digest, len, curve);
    ncv_words_load_be(k, NCV_MAX_WORDS, nonce.data, nonce.len);
    CHECK(ncv_ecdsa_sign_with_nonce(sig, ncv_secret_data(&secret), e, k));
    expect_raw(record, sig, 2 * ncv_curve_scalar_size(curve));
}

static int fill_with_aux(void *user, uint8_t *out, size_t len)
{
    const test_bytes *aux = user;
    CHECK(len == aux->len);
    memcpy(out, aux->data, len);
    return 0;
}

static void check_ecdsa(const test_record *record)
{
    test_bytes msg = record_get(record, "msg");
    uint8_t sig[NCV_EC_MAX_SIGNATURE_SIZE];
    size_t len = sizeof sig;
    ncv_ec_secret secret;
    CHECK_OK(import_secret(&secret, record));
    CHECK_OK(ncv_ecdsa_sign(sig, &len, &secret, hash_of(record), msg.data, msg.len));
    expect_raw(record, sig, len);
}

/* The record has a digest or a message, and hedging bytes that may be empty. */
static void check_ecdsa_variant(const test_record *record)
{
    bool prehashed = record_has(record, "digest");
    test_bytes in = record_get(record, prehashed ? "digest" : "msg"),
               aux = record_get(record, "aux");
    uint8_t sig[NCV_EC_MAX_SIGNATURE_SIZE];
    size_t len = sizeof sig;
    ncv_ec_secret secret;
    CHECK_OK(import_secret(&secret, record));
    if (aux.len)
        CHECK_OK((prehashed ? ncv_ecdsa_sign_digest_hedged : ncv_ecdsa_sign_hedged)(
            sig, &len, &secret, hash_of(record), in.data, in.len, &(ncv_rng){fill_with_aux, &aux}));
    else
        CHECK_OK((prehashed ? ncv_ecdsa_sign_digest : ncv_ecdsa_sign)(
            sig, &len, &secret, hash_of(record), in.data, in.len));
    expect_raw(record, sig, len);
}

static void check_schnorr(const test_record *record)
{
    test_bytes msg = record_get(record, "msg"), aux = record_get(record, "aux");
    uint8_t sig[NCV_EC_MAX_SIGNATURE_SIZE];
    size_t len = sizeof sig;
    ncv_ec_secret secret;
    CHECK_OK(import_secret(&secret, record));
    if (aux.len)
        CHECK_OK(ncv_ecsdsa_sign_hedged(sig, &len, &secret, hash_of(record), msg.data, msg.len,
                                        &(ncv_rng){fill_with_aux, &aux}));
    else
        CHECK_OK(ncv_ecsdsa_sign(sig, &len, &secret, hash_of(record), msg.data, msg.len));
    CHECK_RECORD(record, "sig", sig, len);
}

TEST(signatures_match_public_vectors)
{
    each_shared_record("cavp_siggen.txt", check_given_nonce);
    each_shared_record("rfc6979.txt", check_ecdsa);
    each_shared_record("ecdsa_sign.txt", check_ecdsa);
    each_shared_record("sdsa_sign.txt", check_schnorr);
}

TEST(signatures_match_the_model)
{
    each_model_record("ecdsa_sign.txt", check_ecdsa_variant);
    each_model_record("sdsa_sign.txt", check_schnorr);
}

TEST_ONCE(a_message_that_changes_never_meets_the_nonce_of_another)
{
    uint8_t sig[3][NCV_EC_MAX_SIGNATURE_SIZE], msg[256] = {0};
    size_t len = sizeof sig[0];
    ncv_ec_secret secret;
    ncv_ec_public pub;
    CHECK_OK(ncv_ec_keygen(&pub, &secret, ncv_curve_at(0), &TEST_RNG));
    CHECK_OK(ncv_ecsdsa_sign(sig[0], &len, &secret, NCV_SHA256, msg, sizeof msg));
    msg[0] = 1;
    CHECK_OK(ncv_ecsdsa_sign(sig[1], &len, &secret, NCV_SHA256, msg, sizeof msg));
    CHECK_OK(ncv_ecsdsa_sign(sig[2], &len, &secret, NCV_SHA256, changing_bytes(256), 256));
    CHECK(memcmp(sig[2], sig[0], len) == 0 || memcmp(sig[2], sig[1], len) == 0);

    const uint8_t *changing = changing_bytes(1000);
    const size_t size = len;
    CHECK_STATUS(ncv_ecsdsa_sign(sig[2], &len, &secret, NCV_SHA256, changing, 1000),
                 NCV_ERR_CHANGED);
    CHECK_ZERO(sig[2], size);
    len = size;
    CHECK_OK(ncv_ecsdsa_sign(sig[2], &len, &secret, NCV_SHA256, changing, 1000));
    CHECK_OK(ncv_ecsdsa_verify(&pub, NCV_SHA256, changing, 1000, sig[2], len));
}

TEST_ONCE(an_empty_digest_is_refused)
{
    uint8_t sig[NCV_EC_MAX_SIGNATURE_SIZE];
    size_t len = sizeof sig;
    ncv_ec_secret secret;
    ncv_ec_public pub;
    CHECK_OK(ncv_ec_keygen(&pub, &secret, ncv_curve_at(0), &TEST_RNG));
    CHECK_STATUS(ncv_ecdsa_sign_digest(sig, &len, &secret, NCV_SHA256, NULL, 0), NCV_ERR_LENGTH);
    CHECK_STATUS(ncv_ecdsa_sign_digest_hedged(sig, &len, &secret, NCV_SHA256, NULL, 0, &TEST_RNG),
                 NCV_ERR_LENGTH);
    CHECK_OK(ncv_ecdsa_sign_digest(sig, &len, &secret, NCV_SHA256, (const uint8_t[]){0}, 1));
    CHECK_STATUS(ncv_ecdsa_verify_digest(&pub, NULL, 0, sig, len), NCV_ERR_LENGTH);
}

TEST_ONCE(every_byte_of_a_message_read_in_chunks_is_signed)
{
    uint8_t sig[NCV_EC_MAX_SIGNATURE_SIZE], msg[513];
    ncv_ec_secret secret;
    ncv_ec_public pub;
    test_random_bytes(msg, sizeof msg);
    CHECK_OK(ncv_ec_keygen(&pub, &secret, ncv_curve_at(0), &TEST_RNG));
    for (size_t msg_len = 255; msg_len <= sizeof msg; msg_len += msg_len == 257 ? 255 : 1) {
        size_t len = sizeof sig;
        CHECK_OK(ncv_ecsdsa_sign(sig, &len, &secret, NCV_SHA256, msg, msg_len));
        CHECK_OK(ncv_ecsdsa_verify(&pub, NCV_SHA256, msg, msg_len, sig, len));
    }
}
