/* The inside of ncv_key_report. */
#ifndef NCV_KEYFILE_REPORT_H
#define NCV_KEYFILE_REPORT_H

#include <neoncurve/keyfile.h>

#include "base/args.h"
#include "keyfile/span.h"

enum { MESSAGE_SIZE = 400, PROTECTION_SIZE = 96 };

typedef struct NCV_MAY_ALIAS {
    const char *content, *curve, *container, *encoding, *note; /* literals, or NULL */
    ncv_key_need need;
    char message[MESSAGE_SIZE];
    char protection[PROTECTION_SIZE];
} ncv_report;

/* Clears and returns the caller's report, or `spare` if the caller passed none. */
ncv_report *ncv_report_begin(ncv_key_report *report, ncv_report *spare);

/* Formats public values, cutting what does not fit. It knows %s, %u and %.*s; the last is for text
 * from outside, and cuts it at 40 bytes and escapes all but printable ASCII. */
__attribute__((format(printf, 3, 4))) void ncv_format_text(char *out, size_t size,
                                                           const char *format, ...);

/* Set the message, and yield `status`. They are macros so that each caller's result is evident. */
#define FAIL(report, status, ...) ASK(report, NCV_NEED_NOTHING, status, __VA_ARGS__)
#define ASK(report, what, status, ...)                                                             \
    ((report)->need = (what), ncv_format_text((report)->message, MESSAGE_SIZE, __VA_ARGS__),       \
     (ncv_status)(status))

/* The start of a string: as much as a message could hold. */
static inline ncv_span span_of(const char *text)
{
    size_t len = 0;
    while (len < MESSAGE_SIZE && text[len] != '\0')
        len++;
    return (ncv_span){(const uint8_t *)text, len};
}

/* The arguments of %.*s. */
#define QUOTED(span) (int)(span).len, (const char *)(span).at

/* Gives a failure of a lower layer its standard text. */
ncv_status ncv_report_status(ncv_report *report, ncv_status status);

/* Copies a finished output to the caller, by the rules for `size_t *len`. */
ncv_status ncv_deliver(uint8_t *out, size_t *len, ncv_span bytes);

#endif
