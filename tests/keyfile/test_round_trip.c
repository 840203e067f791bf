/* Whatever is written is read back, and no prefix or changed copy of it is read as another key. */
#include "support.h"

static const char *const CURVES[] = {"K-163", "B-163", "K-233",  "B-233",    "B-251",
                                     "K-283", "B-283", "K-409",  "B-409",    "K-571",
                                     "B-571", "FourQ", "X25519", "SchnorrQ", "SchnorrQ-K12"};
static const uint8_t PASSPHRASE[] = "tr0ub4dor";

/* Returns how many of all the combinations of options the key can be written with. */
static unsigned check_every_form(const ncv_key *key)
{
    unsigned forms = 0;
    for (unsigned choice = 0; choice < 32 * NCV_FORMAT_QUBIC; choice++) {
        ncv_key_options options = {.format = (ncv_format)(1 + choice / 32), .flags = choice % 16};
        if (choice & 16) {
            options.passphrase = PASSPHRASE;
            options.passphrase_len = sizeof PASSPHRASE - 1;
            options.iterations = 2;
        }
        test_note("%s, format %d, choice %u", ncv_key_curve_name(key), options.format, choice % 32);
        file f = {.len = sizeof f.data};
        ncv_status status = ncv_key_write(f.data, &f.len, key, &options, &report);
        if (status == NCV_ERR_ARGUMENT)
            continue;
        CHECK_OK(status);
        forms++;

        /* Half of the forms are read with their format named. */
        if (options.format >= NCV_FORMAT_HEX && options.format != NCV_FORMAT_JWK)
            options.curve = ncv_key_curve_name(key);
        if (test_random() & 1)
            options.format = NCV_FORMAT_AUTO;
        options.flags = 0;
        ncv_key loaded;
        CHECK_OK(read_key(&loaded, ncv_key_get_kind(key), f.data, f.len, options));
        CHECK(same_key(&loaded, key));
    }
    return forms;
}

TEST_ONCE(every_key_form_is_read_back)
{
    static const unsigned PRIVATE_FORMS[] = {39, 11, 12, 11, 11};
    static const unsigned PUBLIC_FORMS[] = {21, 15, 12, 10, 12};
    for (size_t i = 0; i < LENGTH(CURVES); i++) {
        size_t family = i < 11 ? 0 : i - 10;
        ncv_key key = generated(CURVES[i]);
        ncv_key pub = public_half(&key);
        CHECK(check_every_form(&key) == PRIVATE_FORMS[family]);
        CHECK(check_every_form(&pub) == PUBLIC_FORMS[family]);
    }
}

TEST_ONCE(raw_keys_may_begin_and_end_with_any_byte)
{
    static const char *const STARTS[] = {"\xff\xfe", "\xfe\xff", "\xef\xbb\xbf", "0x",
                                         "\x30\x1e", "\x06\x1e", "{\"",          "-----"};
    for (unsigned last = 0; last < 256; last++) {
        const char *start = STARTS[last % LENGTH(STARTS)];
        file raw = {.len = 32};
        test_random_bytes(raw.data, raw.len);
        memcpy(raw.data, start, strlen(start));
        raw.data[31] = (uint8_t)last;
        ncv_key key;
        CHECK_OK(
            read_key(&key, NCV_KEY_PUBLIC, raw.data, 32, (ncv_key_options){.curve = "X25519"}));
        file back = wire(&key);
        CHECK(same_file(&back, &raw));
    }
}

static void check_prefixes(const ncv_key *key, ncv_format format)
{
    file f = written(key, (ncv_key_options){.format = format});
    for (size_t len = 0; len < f.len; len++) {
        test_note("%s, format %d, %zu bytes", ncv_key_curve_name(key), format, len);
        ncv_key loaded;
        ncv_key_options options = {.curve = ncv_key_curve_name(key)};
        if (read_key(&loaded, ncv_key_get_kind(key), f.data, len, options) == NCV_OK)
            CHECK(same_key(&loaded, key) && len + sizeof " PRIVATE KEY-----" >= f.len);
    }
}

TEST_ONCE(a_file_cut_short_is_never_another_key)
{
    static const char *const SOME[] = {"K-163", "K-233", "B-251", "X25519"};
    for (size_t i = 0; i < LENGTH(SOME); i++) {
        ncv_key key = generated(SOME[i]);
        ncv_key pub = public_half(&key);
        for (ncv_format format = NCV_FORMAT_PEM; format <= NCV_FORMAT_BASE64; format++) {
            check_prefixes(&key, format);
            check_prefixes(&pub, format);
        }
    }
}

TEST_ONCE(a_changed_bit_of_a_binary_curve_key_is_never_another_key)
{
    ncv_key key = generated("K-163");
    file f = written(&key, (ncv_key_options){.format = NCV_FORMAT_DER, .flags = NCV_KEY_EXPLICIT});
    unsigned harmless = 0;
    for (size_t i = 0; i < f.len; i++) {
        uint8_t bit = (uint8_t)(1U << test_random() % 8);
        test_note("byte %zu, bit %#x", i, bit);
        f.data[i] ^= bit;
        ncv_key loaded;
        if (read_key(&loaded, NCV_KEY_PRIVATE, f.data, f.len, (ncv_key_options){0}) == NCV_OK) {
            CHECK(same_key(&loaded, &key));
            harmless++;
        }
        f.data[i] ^= bit;
    }
    CHECK(harmless < 10); /* versions, and the tags of optional fields */
}

static void check_signature_forms(const ncv_key *key, ncv_sign_options options)
{
    static const uint8_t MESSAGE[] = "a message";
    file sig = {.len = sizeof sig.data};
    CHECK_OK(ncv_key_sign(sig.data, &sig.len, key, &options, MESSAGE, sizeof MESSAGE, &report));
    ncv_key pub = public_half(key);
    CHECK_OK(ncv_key_verify(&pub, &options, MESSAGE, sizeof MESSAGE, sig.data, sig.len, &report));
    CHECK_STATUS(ncv_key_verify(&pub, &options, MESSAGE, 1, sig.data, sig.len, &report),
                 NCV_ERR_VERIFY);

    bool ecdsa = ncv_key_ec_public(key) != NULL && options.scheme != NCV_SCHEME_SCHNORR;
    for (ncv_format format = ecdsa ? NCV_FORMAT_DER : NCV_FORMAT_HEX; format <= NCV_FORMAT_RAW;
         format++) {
        file f = {.len = sizeof f.data};
        CHECK_OK(
            ncv_signature_write(f.data, &f.len, &pub, &options, format, sig.data, sig.len, NULL));
        for (int named = 0; named < 2; named++) {
            file back = {.len = sizeof back.data};
            uint8_t scratch[2 * sizeof f.data];
            CHECK_OK(ncv_signature_read(back.data, &back.len, &pub, &options,
                                        named ? format : NCV_FORMAT_AUTO, f.data, f.len, scratch,
                                        sizeof scratch, &report));
            CHECK(same_file(&back, &sig));
        }
    }
}

TEST_ONCE(every_signature_form_is_read_back)
{
    for (size_t i = 0; i < LENGTH(CURVES); i++) {
        test_note("%s", CURVES[i]);
        ncv_key key = generated(CURVES[i]);
        if (ncv_key_ec_public(&key) != NULL)
            check_signature_forms(&key, (ncv_sign_options){.scheme = NCV_SCHEME_SCHNORR,
                                                           .hash = (ncv_hash)(NCV_SHA224 + i % 4),
                                                           .flags = i & 1 ? NCV_SIGN_HEDGED : 0});
        if (strcmp(CURVES[i], "FourQ") != 0 && strcmp(CURVES[i], "X25519") != 0)
            check_signature_forms(&key, (ncv_sign_options){0});
    }
}

TEST(both_sides_agree_on_a_secret)
{
    static const char *const SOME[] = {"K-163", "B-233", "X25519", "FourQ"};
    for (size_t i = 0; i < LENGTH(SOME); i++) {
        ncv_key keys[2] = {generated(SOME[i]), generated(SOME[i])};
        file secrets[2];
        for (size_t side = 0; side < 2; side++) {
            ncv_key peer = public_half(&keys[1 - side]);
            secrets[side].len = sizeof secrets[side].data;
            CHECK_OK(
                ncv_key_agree(secrets[side].data, &secrets[side].len, &keys[side], &peer, 0, NULL));
        }
        CHECK(same_file(&secrets[0], &secrets[1]) &&
              !all_bytes(secrets[0].data, secrets[0].len, 0));
    }
}

TEST_ONCE(bytes_are_written_as_rfc_4648_says_even_in_place)
{
    static const char *const BASE64[] = {"\n",         "Zg==\n",     "Zm8=\n",    "Zm9v\n",
                                         "Zm9vYg==\n", "Zm9vYmE=\n", "Zm9vYmFy\n"};
    for (size_t count = 0; count < LENGTH(BASE64); count++) {
        file f = {"foobar", 2 * count + 5};
        CHECK_OK(ncv_bytes_write(f.data, &f.len, NCV_FORMAT_BASE64, f.data, count));
        CHECK(f.len == strlen(BASE64[count]));
        CHECK_BYTES(f.data, BASE64[count], f.len);
    }
    file f = {"\x00\x9a\xff\x0f", 9};
    CHECK_OK(ncv_bytes_write(f.data, &f.len, NCV_FORMAT_HEX, f.data, 4));
    CHECK_BYTES(f.data, "009aff0f\n", 9);
}
