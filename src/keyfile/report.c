/* Reports, and the little formatter behind their messages: the library has no stdio. */
#include "keyfile/report.h"

#include <stdarg.h>

_Static_assert(sizeof(ncv_report) <= sizeof(ncv_key_report), "the opaque report is too small");

enum { QUOTED_MAX = 40 };

typedef struct {
    char *at;
    size_t room; /* the final NUL has its own */
} line;

static void put_char(line *out, int c)
{
    if (out->room > 0) {
        *out->at++ = (char)c;
        out->room--;
    }
}

static void put_string(line *out, const char *text)
{
    while (*text != '\0')
        put_char(out, *text++);
}

static void put_number(line *out, unsigned value)
{
    char digits[3 * sizeof value];
    size_t count = 0;
    do {
        digits[count++] = (char)('0' + value % 10);
        value /= 10;
    } while (value > 0);
    while (count > 0)
        put_char(out, digits[--count]);
}

static void put_escaped(line *out, const char *text, int len)
{
    static const char HEX[] = "0123456789abcdef";
    for (int i = 0; i < len && i < QUOTED_MAX; i++) {
        uint8_t c = (uint8_t)text[i];
        if (c >= ' ' && c <= '~' && c != '\\' && c != '"') {
            put_char(out, c);
        } else {
            put_string(out, "\\x");
            put_char(out, HEX[c >> 4]);
            put_char(out, HEX[c & 15]);
        }
    }
    if (len > QUOTED_MAX)
        put_string(out, "...");
}

void ncv_format_text(char *out, size_t size, const char *format, ...)
{
    line text = {out, size - 1};
    va_list args;
    va_start(args, format);
    for (const char *f = format; *f != '\0'; f++) {
        if (*f != '%') {
            put_char(&text, *f);
        } else if (*++f == 's') {
            put_string(&text, va_arg(args, const char *));
        } else if (*f == 'u') {
            put_number(&text, va_arg(args, unsigned));
        } else {
            int len = va_arg(args, int);
            put_escaped(&text, va_arg(args, const char *), len);
            f += 2;
        }
    }
    va_end(args);
    out[size - 1 - text.room] = '\0';
}

ncv_report *ncv_report_begin(ncv_key_report *report, ncv_report *spare)
{
    ncv_report *r = report != NULL ? (ncv_report *)report : spare;
    *r = (ncv_report){0};
    return r;
}

ncv_status ncv_report_status(ncv_report *report, ncv_status status)
{
    if (status == NCV_OK || report->message[0] != '\0')
        return status;
    return FAIL(report, status, "%s", ncv_status_text(status));
}

ncv_status ncv_deliver(uint8_t *out, size_t *len, ncv_span bytes)
{
    if (!ncv_fits(len, bytes.len))
        return NCV_ERR_BUFFER;
    ncv_copy(out, bytes.at, bytes.len);
    return NCV_OK;
}

size_t ncv_key_report_sizeof(void)
{
    return sizeof(ncv_key_report);
}

static const char *field_text(const ncv_report *r, ncv_report_field field)
{
    switch (field) {
    case NCV_REPORT_MESSAGE:
        return r->message;
    case NCV_REPORT_CONTENT:
        return r->content;
    case NCV_REPORT_CURVE:
        return r->curve;
    case NCV_REPORT_CONTAINER:
        return r->container;
    case NCV_REPORT_ENCODING:
        return r->encoding;
    case NCV_REPORT_PROTECTION:
        return r->protection;
    case NCV_REPORT_NOTE:
        return r->note;
    }
    return NULL;
}

const char *ncv_key_report_text(const ncv_key_report *report, ncv_report_field field)
{
    const char *text = report != NULL ? field_text((const ncv_report *)report, field) : NULL;
    return text != NULL ? text : "";
}

ncv_key_need ncv_key_report_need(const ncv_key_report *report)
{
    return report != NULL ? ((const ncv_report *)report)->need : NCV_NEED_NOTHING;
}
