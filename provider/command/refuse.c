/* Ending the program with a reason, and strings that cannot fail. */
#include "command.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

void refuse(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    fputs("neoncurve-openssl: ", stderr);
    vfprintf(stderr, format, arguments);
    fputs("\nNothing was changed.\n", stderr);
    va_end(arguments);
    exit(EXIT_REFUSED);
}

char *formatted(const char *format, ...)
{
    char *text = NULL;
    size_t len;
    FILE *stream = open_memstream(&text, &len);
    va_list arguments;
    va_start(arguments, format);
    const bool ok = stream && vfprintf(stream, format, arguments) >= 0 && fclose(stream) == 0;
    va_end(arguments);
    if (!ok)
        refuse("out of memory");
    return text;
}
