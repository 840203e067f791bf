/* What the calls do with wrong arguments, short buffers, invalid keys and a failing generator. */
#include "support.h"

static const uint8_t MESSAGE[] = "m";

TEST_ONCE(a_short_buffer_gets_the_size_and_nothing_else)
{
    ncv_key key = generated("K-163");
    uint8_t out[8];
    memset(out, 0xa5, sizeof out);
    size_t len = sizeof out;
    CHECK_STATUS(ncv_key_write(out, &len, &key, NULL, &report), NCV_ERR_BUFFER);
    CHECK(len == written(&key, (ncv_key_options){0}).len);
    len = sizeof out;
    CHECK_STATUS(ncv_key_sign(out, &len, &key, NULL, MESSAGE, 1, &report), NCV_ERR_BUFFER);
    CHECK(len == 42);
    len = sizeof out;
    CHECK_STATUS(ncv_key_agree(out, &len, &key, &key, 0, &report), NCV_ERR_BUFFER);
    CHECK(len == 21);
    len = sizeof out;
    CHECK_STATUS(ncv_bytes_write(out, &len, NCV_FORMAT_HEX, out, 4), NCV_ERR_BUFFER);
    CHECK(len == 9 && all_bytes(out, sizeof out, 0xa5));

    file pem = written(&key, (ncv_key_options){0});
    ncv_key loaded = key;
    CHECK_STATUS(ncv_key_read(&loaded, NCV_KEY_ANY, pem.data, pem.len, NULL, out, sizeof out, NULL),
                 NCV_ERR_BUFFER);
    CHECK(same_key(&loaded, &key));
}

TEST_ONCE(a_wiped_key_is_refused_everywhere)
{
    ncv_key good = generated("K-163");
    ncv_key wiped = good;
    ncv_wipe(&wiped, sizeof wiped);
    file out = {"something", 64};
    CHECK_STATUS(ncv_key_write(out.data, &out.len, &wiped, NULL, &report), NCV_ERR_STATE);
    CHECK(out.len == 0 && all_bytes(out.data, 64, 0));
    out.len = 64;
    CHECK_STATUS(ncv_key_agree(out.data, &out.len, &wiped, &good, 0, NULL), NCV_ERR_SECRET_KEY);
    CHECK_STATUS(ncv_key_agree(out.data, &out.len, &good, &wiped, 0, NULL), NCV_ERR_PUBLIC_KEY);
    CHECK_STATUS(ncv_key_sign(out.data, &out.len, &wiped, NULL, NULL, 0, NULL), NCV_ERR_SECRET_KEY);
    CHECK_STATUS(ncv_key_verify(&wiped, NULL, NULL, 0, out.data, 42, NULL), NCV_ERR_PUBLIC_KEY);
    CHECK_STATUS(ncv_signature_write(out.data, &out.len, &wiped, NULL, 0, out.data, 42, NULL),
                 NCV_ERR_PUBLIC_KEY);
    CHECK_STATUS(ncv_key_public(&good, &wiped), NCV_ERR_STATE);
    CHECK(ncv_key_curve_name(&good) == NULL && ncv_key_get_kind(&good) == NCV_KEY_ANY);
    CHECK(ncv_key_ec_secret(&good) == NULL && ncv_key_ec_public(&good) == NULL);
}

static bool holds_secret(const void *memory, size_t len, const file *secret)
{
    for (size_t i = 0; i + 8 <= len; i++) {
        if (memcmp((const uint8_t *)memory + i, secret->data + 8, 8) == 0)
            return true;
    }
    return false;
}

TEST_ONCE(a_public_half_holds_no_secret_and_cannot_sign)
{
    static const char *const CURVES[] = {"K-233", "X25519", "FourQ", "SchnorrQ"};
    for (size_t i = 0; i < LENGTH(CURVES); i++) {
        ncv_key key = generated(CURVES[i]);
        file secret = wire(&key);
        CHECK(holds_secret(&key, sizeof key, &secret));
        CHECK_OK(ncv_key_public(&key, &key));
        CHECK(!holds_secret(&key, sizeof key, &secret) && ncv_key_ec_secret(&key) == NULL);
        CHECK_STATUS(ncv_key_sign(secret.data, &secret.len, &key, NULL, MESSAGE, 1, &report),
                     NCV_ERR_SECRET_KEY);
    }
}

TEST_ONCE(a_failing_generator_is_reported_and_leaves_nothing)
{
    static const char *const CURVES[] = {"K-163", "X25519", "FourQ", "SchnorrQ"};
    ncv_key key;
    for (size_t i = 0; i < LENGTH(CURVES); i++) {
        CHECK_STATUS(ncv_key_generate(&key, CURVES[i], &FAILING_RNG, &report), NCV_ERR_RANDOM);
        CHECK_ZERO(&key, sizeof key);
        CHECK(strstr(reported(NCV_REPORT_MESSAGE), "random") != NULL);
    }
    key = generated("K-163");
    file out = {"something", sizeof out.data};
    ncv_key_options options = {.passphrase = MESSAGE, .passphrase_len = 1, .rng = &FAILING_RNG};
    CHECK_STATUS(ncv_key_write(out.data, &out.len, &key, &options, &report), NCV_ERR_RANDOM);
    CHECK(out.len == 0 && all_bytes(out.data, sizeof out.data, 0));
    out.len = sizeof out.data;
    ncv_sign_options hedged = {.flags = NCV_SIGN_HEDGED, .rng = &FAILING_RNG};
    CHECK_STATUS(ncv_key_sign(out.data, &out.len, &key, &hedged, MESSAGE, 1, NULL), NCV_ERR_RANDOM);
}

TEST_ONCE(unknown_options_are_refused)
{
    ncv_key key = generated("K-163");
    file out = {.len = sizeof out.data};
    const ncv_key_options BAD[] = {
        {.reserved[8] = 1},
        {.flags = 0x10},
        {.format = (ncv_format)8},
        {.passphrase = MESSAGE, .passphrase_len = 0},
        {.passphrase = MESSAGE + 1, .passphrase_len = 1}, /* a NUL */
        {.passphrase = MESSAGE, .passphrase_len = 1, .iterations = NCV_KEY_MAX_ITERATIONS + 1},
    };
    for (size_t i = 0; i < LENGTH(BAD); i++)
        CHECK_STATUS(ncv_key_write(out.data, &out.len, &key, &BAD[i], NULL), NCV_ERR_ARGUMENT);
    for (size_t i = 0; i < 3; i++)
        CHECK_STATUS(ncv_key_read(&key, NCV_KEY_ANY, MESSAGE, 1, &BAD[i], out.data, 2, NULL),
                     NCV_ERR_ARGUMENT);

    const ncv_sign_options BAD_SIGNING[] = {
        {.reserved[0] = 1},
        {.flags = 8},
        {.flags = NCV_SIGN_ANY_LENGTH},
        {.hash = NCV_KT128},
        {.scheme = (ncv_scheme)3},
        {.scheme = NCV_SCHEME_SCHNORR, .hash = NCV_SHA1},
        {.scheme = NCV_SCHEME_SCHNORR, .flags = NCV_SIGN_PREHASHED},
    };
    for (size_t i = 0; i < LENGTH(BAD_SIGNING); i++)
        CHECK_STATUS(ncv_key_sign(out.data, &out.len, &key, &BAD_SIGNING[i], MESSAGE, 1, NULL),
                     NCV_ERR_ARGUMENT);
    CHECK_STATUS(ncv_key_generate(&key, NULL, NULL, NULL), NCV_ERR_ARGUMENT);
    CHECK_STATUS(ncv_key_import(&key, NCV_KEY_ANY, "X25519", out.data, 32, NULL), NCV_ERR_ARGUMENT);
    CHECK(ncv_key_get_kind(&key) == NCV_KEY_PRIVATE && out.len == sizeof out.data);
}

TEST_ONCE(each_curve_does_what_its_abilities_say)
{
    size_t count = 0;
    for (const char *curve; (curve = ncv_key_curve_name_at(count)) != NULL; count++) {
        test_note("%s", curve);
        ncv_key key = generated(curve);
        ncv_key pub = public_half(&key);
        const ncv_key_options qubic = {.format = NCV_FORMAT_QUBIC};
        file out[3] = {{.len = 200}, {.len = 200}, {.len = 200}};
        uint32_t can = ncv_key_ec_public(&key) != NULL ? NCV_CAN_ECDSA : 0;
        if (ncv_key_agree(out[0].data, &out[0].len, &key, &pub, 0, NULL) == NCV_OK)
            can |= NCV_CAN_AGREE;
        if (ncv_key_sign(out[1].data, &out[1].len, &key, NULL, MESSAGE, 1, NULL) == NCV_OK)
            can |= NCV_CAN_SIGN;
        if (ncv_key_write(out[2].data, &out[2].len, &pub, &qubic, NULL) == NCV_OK)
            can |= NCV_CAN_QUBIC;
        CHECK(ncv_key_curve_abilities(curve) == can);
    }
    CHECK(ncv_curve_at(count - 5) != NULL && ncv_curve_at(count - 4) == NULL);
    CHECK(ncv_key_curve_abilities("SECT283K1") == ncv_key_curve_abilities("K-283"));
    CHECK(ncv_key_curve_abilities("P-256") == 0 && ncv_key_curve_abilities(NULL) == 0);
}

TEST_ONCE(a_precomputed_key_verifies_through_its_table)
{
    static const char *const CURVES[] = {"K-163", "B-233", "SchnorrQ", "SchnorrQ-K12"};
    for (size_t i = 0; i < LENGTH(CURVES); i++) {
        ncv_key key = generated(CURVES[i]);
        file sig = {.len = sizeof sig.data};
        CHECK_OK(ncv_key_sign(sig.data, &sig.len, &key, NULL, MESSAGE, 1, NULL));
        size_t size = ncv_key_table_size(&key);
        uint8_t *table = guarded_end(size);
        CHECK_STATUS(ncv_key_precompute(&key, table + 1, size - 1), NCV_ERR_BUFFER);
        CHECK_OK(ncv_key_precompute(&key, table, size));
        ncv_key pub = public_half(&key);
        CHECK_OK(ncv_key_verify(&pub, NULL, MESSAGE, 1, sig.data, sig.len, NULL));
        CHECK_STATUS(ncv_key_verify(&pub, NULL, MESSAGE, 2, sig.data, sig.len, NULL),
                     NCV_ERR_VERIFY);

        ncv_key other = generated(CURVES[i]);
        CHECK_OK(ncv_key_precompute(&other, table, size));
        CHECK_STATUS(ncv_key_verify(&pub, NULL, MESSAGE, 1, sig.data, sig.len, NULL),
                     NCV_ERR_VERIFY);
    }
    ncv_key key = generated("X25519");
    CHECK(ncv_key_table_size(&key) == 0);
    CHECK_STATUS(ncv_key_precompute(&key, NULL, 0), NCV_ERR_UNSUPPORTED);
    ncv_wipe(&key, sizeof key);
    CHECK_STATUS(ncv_key_precompute(&key, NULL, 0), NCV_ERR_PUBLIC_KEY);
}

TEST_ONCE(keys_on_different_curves_agree_on_nothing)
{
    ncv_key koblitz = generated("K-163");
    ncv_key random = generated("B-163");
    file out = {"something", 21};
    CHECK_STATUS(ncv_key_agree(out.data, &out.len, &koblitz, &random, 0, &report),
                 NCV_ERR_CURVE_MISMATCH);
    CHECK_ZERO(out.data, 21);
}

TEST_ONCE(the_report_says_what_the_caller_must_still_supply)
{
    ncv_key key = generated("X25519");
    file hex = written(&key, (ncv_key_options){.format = NCV_FORMAT_HEX});
    ncv_key_options locked = {.passphrase = MESSAGE, .passphrase_len = 1, .iterations = 1};
    file pem = written(&key, locked);
    const ncv_key_options none = {0};
    const ncv_key_options named = {.curve = "x25519"};

    CHECK_STATUS(read_key(&key, NCV_KEY_ANY, hex.data, hex.len, named), NCV_ERR_AMBIGUOUS);
    CHECK(ncv_key_report_need(&report) == NCV_NEED_KIND);
    CHECK_STATUS(read_key(&key, NCV_KEY_PRIVATE, hex.data, hex.len, none), NCV_ERR_AMBIGUOUS);
    CHECK(ncv_key_report_need(&report) == NCV_NEED_CURVE);
    CHECK_STATUS(read_key(&key, NCV_KEY_PRIVATE, hex.data, 32, named), NCV_ERR_AMBIGUOUS);
    CHECK(ncv_key_report_need(&report) == NCV_NEED_FORMAT);
    CHECK_STATUS(read_key(&key, NCV_KEY_PRIVATE, pem.data, pem.len, none), NCV_ERR_PASSPHRASE);
    CHECK(ncv_key_report_need(&report) == NCV_NEED_PASSPHRASE);
    CHECK(strcmp(reported(NCV_REPORT_PROTECTION),
                 "PBES2, PBKDF2-HMAC-SHA256, 1 iterations, AES-256-CBC") == 0);
    locked.passphrase_len = 0;
    CHECK_STATUS(read_key(&key, NCV_KEY_PRIVATE, pem.data, pem.len, locked), NCV_ERR_PASSPHRASE);
    CHECK(ncv_key_report_need(&report) == NCV_NEED_NOTHING);
}

TEST_ONCE(a_file_over_the_limit_is_refused_unread)
{
    ncv_key key;
    CHECK_STATUS(ncv_key_read(&key, NCV_KEY_ANY, guarded_end(1) + 1, NCV_KEY_FILE_MAX_SIZE + 1,
                              NULL, NULL, 0, &report),
                 NCV_ERR_LIMIT);
    CHECK(ncv_key_scratch_size(SIZE_MAX) == ncv_key_scratch_size(NCV_KEY_FILE_MAX_SIZE));
}
