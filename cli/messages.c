/* Errors and warnings: one line each on standard error. */
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include "cli.h"
#include "system.h"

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
    static char escaped[4 * LINE_MAX_BYTES + 32];
    (void)vsnprintf(text, sizeof text, format, values);
    char *out = escaped + snprintf(escaped, sizeof escaped, "neoncurve: %s", prefix);
    for (const unsigned char *s = (const unsigned char *)text; *s != '\0';) {
        size_t len = printable_length(s);
        memcpy(out, s, len);
        out += len > 0 ? len : (size_t)snprintf(out, sizeof "\\xff", "\\x%02x", *s);
        s += len > 0 ? len : 1;
    }
    *out++ = '\n';
    (void)sys_write(SYS_STDERR, escaped, (size_t)(out - escaped));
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

void complain(const char *format, ...)
{
    va_list values;
    va_start(values, format);
    print_line("", format, values);
    va_end(values);
}
