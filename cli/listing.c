/* Named values, as aligned lines or as one JSON object. */
#include "listing.h"

#include <string.h>

#include "cli.h"

static void print_name(listing *out, const char *name)
{
    if (out->json)
        printf("%s\n  \"%s\": ", out->fields > 0 ? "," : "{", name);
    else
        printf("%s%s:%*s", out->fields > 0 ? "\n" : "", name, 16 - (int)strlen(name), "");
    out->fields++;
}

static void print_value(const listing *out, const char *value)
{
    if (out->json)
        print_json_string(value);
    else
        (void)fputs(value, stdout);
}

void field(listing *out, const char *name, const char *value)
{
    if (value == NULL || value[0] == '\0')
        return;
    print_name(out, name);
    print_value(out, value);
}

void open_list(listing *out, const char *name)
{
    print_name(out, name);
    (void)fputs(out->json ? "[" : "", stdout);
    out->items = 0;
}

void item(listing *out, const char *value)
{
    if (out->items++ > 0)
        (void)fputs(out->json ? ", " : " ", stdout);
    print_value(out, value);
}

void close_list(const listing *out)
{
    (void)fputs(out->json ? "]" : "", stdout);
}

void end_listing(const listing *out)
{
    puts(out->json ? "\n}" : "");
}
