/* Signature files, and the strictness of DER: what is accepted is the only encoding of its value.
 */
#include "target.h"

static const ncv_key *key_on(const ncv_key_curve *curve, size_t index)
{
    static ncv_key keys[16];
    static const uint8_t SECRET[SCALAR_MAX] = {0, 1};
    if (ncv_key_get_kind(&keys[index]) == NCV_KEY_ANY)
        REQUIRE(ncv_key_import(&keys[index], NCV_KEY_PRIVATE, curve->name, SECRET,
                               curve->private_sizes[0], NULL) == NCV_OK);
    return &keys[index];
}

static void check_strict(const ncv_curve *curve, ncv_span file)
{
    uint8_t bytes[SIGNATURE_MAX + 9];
    size_t raw_len = sizeof bytes;
    size_t der_len = sizeof bytes;
    if (ncv_ecdsa_from_der(bytes, &raw_len, curve, file.at, file.len) != NCV_OK)
        return;
    REQUIRE(ncv_ecdsa_to_der(bytes, &der_len, curve, bytes, raw_len) == NCV_OK);
    REQUIRE(span_equal(file, (ncv_span){bytes, der_len}));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t len)
{
    if (len <= CHOICE_BYTES || chosen_curve(data) == NULL)
        return 0;
    ncv_span file = {data + CHOICE_BYTES, len - CHOICE_BYTES};
    const ncv_key *key = key_on(chosen_curve(data), data[0] & 15);
    check_strict(ncv_curve_by_name(ncv_key_curve_name(key)), file);

    ncv_sign_options options = {.scheme = (ncv_scheme)chosen_kind(data)};
    ncv_key_report report;
    uint8_t sig[SIGNATURE_MAX];
    uint8_t out[NCV_KEY_OUTPUT_MAX_SIZE];
    size_t sig_len = sizeof sig;
    size_t out_len = sizeof out;
    size_t scratch_len = ncv_key_scratch_size(file.len);
    uint8_t *scratch = malloc(scratch_len);
    if (ncv_signature_read(sig, &sig_len, key, &options, chosen_format(data), file.at, file.len,
                           scratch, scratch_len, &report) == NCV_OK)
        REQUIRE(ncv_signature_write(out, &out_len, key, &options, NCV_FORMAT_AUTO, sig, sig_len,
                                    NULL) == NCV_OK);
    else
        check_message(ncv_key_report_text(&report, NCV_REPORT_MESSAGE));
    free(scratch);
    return 0;
}
