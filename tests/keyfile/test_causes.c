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
