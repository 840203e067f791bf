/* Refusals name their cause. */
#include "keyfile/support.h"

static void expect_refused_point(const file *point, const char *cause)
{
    ncv_key key;
    test_note("%s", cause);
    CHECK_STATUS(ncv_key_import(&key, NCV_KEY_PUBLIC, "K-283", point->data, point->len, &report),
                 NCV_ERR_PUBLIC_KEY);
    CHECK(strstr(reported(NCV_REPORT_MESSAGE), cause));
    CHECK_ZERO(&key, sizeof key);
}

TEST_ONCE(each_fault_of_a_binary_point_has_its_own_message)
{
    file point = {.data = {4}, .len = 73};
    point.data[36] = 2; /* (z, 0) */
    expect_refused_point(&point, "the key is damaged");
    point.data[36] = 1; /* (1, 0) has order 4. */
    expect_refused_point(&point, "outside the subgroup");
    point.data[1] = 0x08; /* z^283 */
    expect_refused_point(&point, "too large for its field");
}

TEST_ONCE(foreign_web_keys_are_named)
{
    static const char *const cases[][2] = {
        {"{\"kty\":\"RSA\",\"n\":\"AQAB\",\"e\":\"AQAB\"}", "an RSA"},
        {"{\"kty\":\"OKP\",\"crv\":\"X448\",\"x\":\"AQAB\"}", "\"X448\""},
        {"{\"kty\":\"oct\",\"k\":\"AQAB\"}", "\"oct\""},
    };
    for (size_t i = 0; i < LENGTH(cases); i++) {
        ncv_key key;
        test_note("%s", cases[i][0]);
        CHECK_STATUS(read_key(&key, NCV_KEY_ANY, (const uint8_t *)cases[i][0], strlen(cases[i][0]),
                              (ncv_key_options){0}),
                     NCV_ERR_UNSUPPORTED);
        CHECK(strstr(reported(NCV_REPORT_MESSAGE), cases[i][1]));
    }
}

TEST_ONCE(text_that_is_no_qubic_key_is_told_what_one_looks_like)
{
    static const uint8_t text[] = "my seed, please!";
    const ncv_key_options options = {.curve = "SchnorrQ-K12"};
    ncv_key key;
    CHECK_STATUS(read_key(&key, NCV_KEY_PRIVATE, text, sizeof text - 1, options), NCV_ERR_FORMAT);
    CHECK(strstr(reported(NCV_REPORT_MESSAGE), "55 small letters"));
}

/* An X25519 key's request, with an empty subject, algorithm and signature, after `version`. */
static ncv_status read_request(const char *version, uint8_t version_len)
{
    ncv_key key = generated("X25519");
    key = public_half(&key);
    const file spki = written(&key, (ncv_key_options){.format = NCV_FORMAT_DER});
    const uint8_t signed_len = (uint8_t)(version_len + 2 + spki.len);
    file f = {.data = {0x30, (uint8_t)(signed_len + 7), 0x30, signed_len}, .len = 4};
    memcpy(f.data + f.len, version, version_len);
    f.len += version_len;
    f.data[f.len] = 0x30;
    memcpy(f.data + f.len + 2, spki.data, spki.len);
    f.len += 2 + spki.len;
    memcpy(f.data + f.len, (const uint8_t[]){0x30, 0, 3, 1, 0}, 5);
    return read_key(&key, NCV_KEY_PUBLIC, f.data, f.len + 5, (ncv_key_options){0});
}

TEST_ONCE(a_request_needs_its_version)
{
    CHECK_OK(read_request("\x02\x01\x00", 3));
    CHECK_STATUS(read_request("", 0), NCV_ERR_FORMAT);
}

TEST_ONCE(signature_conversion_needs_a_curve_and_its_length)
{
    const uint8_t in[72] = {0};
    uint8_t out[100] = {0};
    size_t len = sizeof out;
    CHECK_STATUS(ncv_ecdsa_to_der(out, &len, NULL, in, 72), NCV_ERR_ARGUMENT);
    CHECK_STATUS(ncv_ecdsa_to_der(out, &len, ncv_curve_k283(), in, 70), NCV_ERR_LENGTH);
    CHECK_STATUS(ncv_ecdsa_from_der(out, &len, NULL, in, 72), NCV_ERR_ARGUMENT);
    CHECK(len == sizeof out && all_bytes(out, sizeof out, 0));
}
