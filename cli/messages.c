/* Errors and warnings: one line each on standard error. */
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include "cli.h"

enum { LINE_MAX_BYTES = 8192 };

/* The length of the UTF-8 character at `s` if it is well formed and only prints; otherwise 0. */
static size_t printable_length(const unsigned char *s)
{
    if (s[0] < 0x80)
        return s[0] >= ' ' && s[0] != 0x7f;
    size_t len = s[0] < 0xc2 ? 0 : s[0] < 0xe0 ? 2 : s[0] < 0xf0 ? 3 : s[0] < 0xf5 ? 4 : 0;
    uint32_t c = s[0] & (0x7fU >> len);
    for (size_t i = 1; i < len; i++) {
        if ((s[i] & 0xc0) != 0x80)
            return 0;
        c = c << 6 | (s[i] & 0x3fU);
    }
    static const uint32_t LEAST[] = {0, 0, 0xa0, 0x800, 0x10000}; /* C1 controls lie below 0xa0 */
    bool reorders = (c >= 0x2028 && c <= 0x202e) || (c >= 0x2066 && c <= 0x2069);
    bool unassigned = (c >= 0xd800 && c <= 0xdfff) || c > 0x10ffff;
    return c < LEAST[len] || reorders || unassigned ? 0 : len;
}

PRINTF_LIKE(2, 0) static void print_line(const char *prefix, const char *format, va_list values)
{
    static char text[LINE_MAX_BYTES];
    static char escaped[4 * LINE_MAX_BYTES];
    (void)vsnprintf(text, sizeof text, format, values);
    char *out = escaped;
    for (const unsigned char *s = (const unsigned char *)text; *s != '\0';) {
        size_t len = printable_length(s);
        memcpy(out, s, len);
        out += len > 0 ? len : (size_t)snprintf(out, sizeof "\\xff", "\\x%02x", *s);
        s += len > 0 ? len : 1;
    }
    (void)fprintf(stderr, "neoncurve: %s%.*s\n", prefix, (int)(out - escaped), escaped);
}

void die(const char *format, ...)
{
    va_list values;
    va_start(values, format);
    print_line("", format, values);
    va_end(values);
    exit(EXIT_ERROR);
}

void warn(const char *format, ...)
{
    va_list values;
    va_start(values, format);
    print_line("warning: ", format, values);
    va_end(values);
}

PRINTF_LIKE(1, 2) static void complain(const char *format, ...)
{
    va_list values;
    va_start(values, format);
    print_line("", format, values);
    va_end(values);
}

const char *display_name(const char *path)
{
    return strcmp(path, "-") == 0 ? "standard input" : path;
}

/* The library's message ends in the choice to make; this is how to make it here. */
static const char *remedy(ncv_key_need need, const char *format_option)
{
    switch (need) {
    case NCV_NEED_CURVE:
        return "--curve";
    case NCV_NEED_KIND:
        return "--curve, and --key or --pub";
    case NCV_NEED_FORMAT:
        return format_option != NULL ? format_option : "--key-format or --pub-format";
    case NCV_NEED_PASSPHRASE:
        return "--passphrase-file";
    default:
        return NULL;
    }
}

void require_ok(ncv_status status, const ncv_key_report *report, const char *path,
                const char *format_option)
{
    if (status == NCV_OK)
        return;
    const char *option = remedy(ncv_key_report_need(report), format_option);
    complain("%s%s%s%s%s", path != NULL ? display_name(path) : "", path != NULL ? ": " : "",
             report != NULL ? ncv_key_report_text(report, NCV_REPORT_MESSAGE)
                            : ncv_status_text(status),
             option != NULL ? " with " : "", option != NULL ? option : "");
    exit(status == NCV_ERR_VERIFY ? EXIT_INVALID : EXIT_ERROR);
}

void print_json_string(const char *text)
{
    putchar('"');
    for (const unsigned char *s = (const unsigned char *)text; *s != '\0'; s++) {
        if (*s < ' ' || *s > '~' || *s == '"' || *s == '\\')
            printf("\\u%04x", *s);
        else
            putchar(*s);
    }
    putchar('"');
}
