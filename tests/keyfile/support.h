/* Short forms of the key-file calls, which also check what every call promises. */
#ifndef TESTS_KEYFILE_SUPPORT_H
#define TESTS_KEYFILE_SUPPORT_H

#include <neoncurve/keyfile.h>

#include "harness/harness.h"

#define LENGTH(array) (sizeof(array) / sizeof((array)[0]))

typedef struct {
    uint8_t data[NCV_KEY_OUTPUT_MAX_SIZE];
    size_t len;
} file;

static ncv_key_report report;

static inline const char *reported(ncv_report_field field)
{
    return ncv_key_report_text(&report, field);
}

static inline file written(const ncv_key *key, ncv_key_options options)
{
    file f = {.len = sizeof f.data};
    CHECK_OK(ncv_key_write(f.data, &f.len, key, &options, &report));
    return f;
}

static inline file wire(const ncv_key *key)
{
    return written(key, (ncv_key_options){.format = NCV_FORMAT_RAW});
}

static inline bool same_file(const file *a, const file *b)
{
    return a->len == b->len && memcmp(a->data, b->data, a->len) == 0;
}

static inline bool same_key(const ncv_key *a, const ncv_key *b)
{
    file first = wire(a);
    file second = wire(b);
    return strcmp(ncv_key_curve_name(a), ncv_key_curve_name(b)) == 0 && same_file(&first, &second);
}

/* The input and the scratch each end at a guard page. */
static inline ncv_status read_key(ncv_key *key, ncv_key_kind kind, const uint8_t *data, size_t len,
                                  ncv_key_options options)
{
    enum { ROOM = 2 * NCV_KEY_OUTPUT_MAX_SIZE };
    static uint8_t *input_end;
    static uint8_t *scratch_end;
    if (input_end == NULL) {
        input_end = guarded_end(ROOM) + ROOM;
        scratch_end = guarded_end(ROOM) + ROOM;
    }
    size_t scratch_len = ncv_key_scratch_size(len);
    CHECK(scratch_len <= ROOM);
    uint8_t *scratch = memset(scratch_end - scratch_len, 0xa5, scratch_len);
    memset(key, 0xa5, sizeof *key);
    ncv_status status = ncv_key_read(key, kind, memcpy(input_end - len, data, len), len, &options,
                                     scratch, scratch_len, &report);
    CHECK_ZERO(scratch, scratch_len);
    CHECK((status == NCV_OK) == (reported(NCV_REPORT_MESSAGE)[0] == '\0'));
    if (status != NCV_OK)
        CHECK_ZERO(key, sizeof *key);
    return status;
}

static inline ncv_key generated(const char *curve)
{
    ncv_key key;
    CHECK_OK(ncv_key_generate(&key, curve, &TEST_RNG, &report));
    return key;
}

static inline ncv_key public_half(const ncv_key *key)
{
    ncv_key pub;
    CHECK_OK(ncv_key_public(&pub, key));
    return pub;
}

#endif
