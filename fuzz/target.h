/* What the fuzz targets share. The first byte of an input picks the curve and the kind of key, the
 * second the format; the rest is the file. */
#ifndef FUZZ_TARGET_H
#define FUZZ_TARGET_H

#include <stdlib.h>
#include <string.h>

#include "keyfile/reader.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t len);

enum { CHOICE_BYTES = 2 };

#define REQUIRE(condition) ((condition) ? (void)0 : abort())

/* NULL, for no choice, follows the fifteen curves. */
static inline const ncv_key_curve *chosen_curve(const uint8_t *data)
{
    const ncv_key_curve *curve = &ncv_key_curves[data[0] & 15];
    return curve->name != NULL ? curve : NULL;
}

static inline ncv_key_kind chosen_kind(const uint8_t *data)
{
    return (ncv_key_kind)((data[0] >> 4) % 3);
}

static inline ncv_format chosen_format(const uint8_t *data)
{
    return (ncv_format)(data[1] & 7);
}

/* Every refusal has a message, and that is one printable line. */
static inline void check_message(const char *message)
{
    REQUIRE(message[0] != '\0' && strlen(message) < MESSAGE_SIZE - 1);
    for (; *message != '\0'; message++)
        REQUIRE(*message >= ' ' && *message <= '~');
}

/* Runs one of the internal readers on a copy of the file, with buffers of exactly the promised
 * size, and with so few PBKDF2 iterations allowed that decryption stays quick. */
static inline int run_reader(ncv_status (*read)(ncv_reader *, ncv_span), const uint8_t *data,
                             size_t len)
{
    if (len <= CHOICE_BYTES)
        return 0;
    len -= CHOICE_BYTES;
    ncv_key_state key = {0};
    ncv_report report = {0};
    ncv_reader r = {
        .key = &key,
        .report = &report,
        .kind = chosen_kind(data),
        .curve = chosen_curve(data),
        .passphrase = SPAN("fuzz"),
        .iterations_left = 8,
        .decoded = malloc(len),
        .decrypted = malloc(len),
    };
    REQUIRE(r.decoded != NULL && r.decrypted != NULL);
    if (read(&r, (ncv_span){data + CHOICE_BYTES, len}) == NCV_OK)
        REQUIRE(key.curve != NULL && (r.curve == NULL || r.curve == key.curve) &&
                (r.kind == NCV_KEY_ANY || r.kind == key.kind));
    else
        check_message(report.message);
    free(r.decoded);
    free(r.decrypted);
    return 0;
}

#endif
