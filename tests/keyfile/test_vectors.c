/* DER keys and signatures against the public vectors and the Python model. */
#include <stdio.h>

#include "support.h"

static void check_form(const test_record *record, const char *name, const ncv_key *key,
                       uint32_t flags)
{
    file der = written(key, (ncv_key_options){.format = NCV_FORMAT_DER, .flags = flags});
    CHECK_RECORD(record, name, der.data, der.len);
    ncv_key loaded;
    CHECK_OK(read_key(&loaded, NCV_KEY_ANY, der.data, der.len, (ncv_key_options){0}));
    CHECK(same_key(&loaded, key));
}

static bool holds(const file *f, test_bytes part)
{
    for (size_t i = 0; i + part.len <= f->len; i++) {
        if (memcmp(f->data + i, part.data, part.len) == 0)
            return true;
    }
    return false;
}

static void check_key_file(const test_record *record)
{
    const char *curve = record_section(record);
    test_bytes d = record_get(record, "d");
    ncv_key key;
    CHECK_OK(ncv_key_import(&key, NCV_KEY_PRIVATE, curve, d.data, d.len, &report));
    ncv_key pub = public_half(&key);
    check_form(record, "pkcs8", &key, 0);
    check_form(record, "sec1", &key, NCV_KEY_SEC1);
    check_form(record, "spki", &pub, 0);

    test_bytes parameters = record_get(record, "explicit");
    file der =
        written(&pub, (ncv_key_options){.format = NCV_FORMAT_DER, .flags = NCV_KEY_EXPLICIT});
    CHECK(holds(&der, parameters));
    CHECK_STATUS(read_key(&key, NCV_KEY_ANY, parameters.data, parameters.len, (ncv_key_options){0}),
                 NCV_ERR_FORMAT);
    CHECK(strcmp(reported(NCV_REPORT_CONTENT), "parameters") == 0);
    CHECK(strcmp(reported(NCV_REPORT_CURVE), curve) == 0);
}

TEST(key_files_match_the_public_vectors)
{
    each_shared_record("ec_keyfile.txt", check_key_file);
}

TEST(key_files_match_the_model)
{
    each_model_record("key_files.txt", check_key_file);
}

static void check_der_signature(const test_record *record)
{
    char curve[8] = "";
    CHECK(sscanf(record_section(record), "%5s", curve) == 1);
    ncv_sign_options how = {.hash = strstr(record_section(record), "SHA-512") ? NCV_SHA512
                                                                              : NCV_SHA256};
    test_bytes x = record_get(record, "qx");
    uint8_t xy[2 * NCV_EC_MAX_FIELD_SIZE];
    memcpy(xy, x.data, x.len);
    memcpy(xy + x.len, record_get(record, "qy").data, x.len);
    ncv_key pub;
    CHECK_OK(ncv_key_import(&pub, NCV_KEY_PUBLIC, curve, xy, 2 * x.len, &report));

    test_bytes der = record_get(record, "der");
    test_bytes msg = record_get(record, "msg");
    uint8_t sig[NCV_EC_MAX_SIGNATURE_SIZE];
    size_t len = sizeof sig;
    ncv_status strict = ncv_ecdsa_from_der(sig, &len, ncv_curve_by_name(curve), der.data, der.len);
    if (strict == NCV_OK)
        strict = ncv_key_verify(&pub, &how, msg.data, msg.len, sig, len, &report);
    CHECK((strict == NCV_OK) == record_flag(record, "ok"));

    uint8_t scratch[1024];
    len = sizeof sig;
    ncv_status from_file = ncv_signature_read(sig, &len, &pub, &how, NCV_FORMAT_AUTO, der.data,
                                              der.len, scratch, sizeof scratch, &report);
    if (from_file == NCV_OK)
        from_file = ncv_key_verify(&pub, &how, msg.data, msg.len, sig, len, &report);
    CHECK((from_file == NCV_OK) == record_flag(record, "ok"));
}

TEST(only_strict_der_signatures_verify)
{
    each_shared_record("ecdsa_verify_der.txt", check_der_signature);
}

static void check_conversion(const ncv_curve *curve, const char *raw_hex, const char *der_hex)
{
    file raw = {0};
    file der = {0};
    file got = {.len = sizeof got.data};
    raw.len = from_hex(raw.data, raw_hex);
    der.len = from_hex(der.data, der_hex);
    CHECK_OK(ncv_ecdsa_to_der(got.data, &got.len, curve, raw.data, raw.len));
    CHECK(same_file(&got, &der));
    got.len = sizeof got.data;
    CHECK_OK(ncv_ecdsa_from_der(got.data, &got.len, curve, got.data, der.len));
    CHECK(same_file(&got, &raw));
}

TEST_ONCE(der_drops_leading_zeros_and_guards_the_top_bit)
{
    check_conversion(ncv_curve_k163(),
                     "000000000000000000000000000000000000000080"
                     "00000000000000000000000000000000000000007f",
                     "30070202008002017f");
    check_conversion(ncv_curve_k163(),
                     "000000000000000000000000000000000000000000"
                     "00ff00000000000000000000000000000000000001",
                     "301a020100021500ff00000000000000000000000000000000000001");
}

TEST_ONCE(der_and_raw_convert_at_every_length_and_both_widths)
{
    const ncv_curve *curve = NULL;
    for (size_t i = 0; (curve = ncv_curve_at(i)) != NULL; i++) {
        size_t size = ncv_curve_scalar_size(curve);
        size_t wide = ncv_curve_field_size(curve);
        for (size_t zeros = 0; zeros <= size; zeros++) {
            test_note("%s, %zu zeros", ncv_curve_name(curve), zeros);
            file raw = {.len = 2 * size};
            test_random_bytes(raw.data + zeros, raw.len - zeros);
            uint8_t padded[NCV_EC_MAX_SIGNATURE_SIZE] = {0};
            memcpy(padded + wide - size, raw.data, size);
            memcpy(padded + 2 * wide - size, raw.data + size, size);

            file der = {.len = 9 + 2 * wide};
            file back = {.len = sizeof back.data};
            CHECK_OK(ncv_ecdsa_to_der(der.data, &der.len, curve, padded, 2 * wide));
            CHECK((der.data[1] == 0x81) == (der.len > 129));
            CHECK_OK(ncv_ecdsa_from_der(back.data, &back.len, curve, der.data, der.len));
            CHECK(same_file(&back, &raw));
        }
    }
}
