/* ncv_key_read as a whole: character encodings, JWK, hex, base64, raw bytes and Qubic's letters.
 * A key that is read must survive being written and read again. */
#include "target.h"

static ncv_status read_key(ncv_key *key, ncv_key_kind kind, const uint8_t *file, size_t len,
                           const ncv_key_options *options)
{
    ncv_key_report report;
    size_t scratch_len = ncv_key_scratch_size(len);
    uint8_t *scratch = malloc(scratch_len);
    ncv_status status = ncv_key_read(key, kind, file, len, options, scratch, scratch_len, &report);
    if (status != NCV_OK)
        check_message(ncv_key_report_text(&report, NCV_REPORT_MESSAGE));
    free(scratch);
    return status;
}

static size_t write_key(uint8_t out[NCV_KEY_OUTPUT_MAX_SIZE], const ncv_key *key)
{
    size_t len = NCV_KEY_OUTPUT_MAX_SIZE;
    REQUIRE(ncv_key_write(out, &len, key, NULL, NULL) == NCV_OK);
    return len;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t len)
{
    if (len <= CHOICE_BYTES)
        return 0;
    const ncv_key_curve *curve = chosen_curve(data);
    ncv_key_options options = {.curve = curve ? curve->name : NULL, .format = chosen_format(data)};
    ncv_key key;
    if (read_key(&key, chosen_kind(data), data + CHOICE_BYTES, len - CHOICE_BYTES, &options) !=
        NCV_OK)
        return 0;

    uint8_t first[NCV_KEY_OUTPUT_MAX_SIZE];
    uint8_t second[NCV_KEY_OUTPUT_MAX_SIZE];
    size_t first_len = write_key(first, &key);
    options = (ncv_key_options){.curve = ncv_key_curve_name(&key)};
    REQUIRE(read_key(&key, ncv_key_get_kind(&key), first, first_len, &options) == NCV_OK);
    REQUIRE(write_key(second, &key) == first_len && memcmp(first, second, first_len) == 0);
    return 0;
}
