/* Named values, as aligned lines or as one JSON object. */
#include "listing.h"

#include <string.h>

#include "cli.h"

void print_json_string(const char *text)
{
    print("\"");
    for (const unsigned char *s = (const unsigned char *)text; *s != '\0'; s++) {
        if (*s < ' ' || *s > '~' || *s == '"' || *s == '\\')
            print("\\u%04x", *s);
        else
            print("%c", *s);
    }
    print("\"");
}

static void print_name(listing *out, const char *name)
{
    if (out->json)
        print("%s\n  \"%s\": ", out->fields > 0 ? "," : "{", name);
    else
        print("%s%s:%*s", out->fields > 0 ? "\n" : "", name, 16 - (int)strlen(name), "");
    out->fields++;
}

static void print_value(const listing *out, const char *value)
{
    if (out->json)
        print_json_string(value);
    else
        print("%s", value);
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
    print("%s", out->json ? "[" : "");
    out->items = 0;
}

void item(listing *out, const char *value)
{
    if (out->items++ > 0)
        print("%s", out->json ? ", " : " ");
    print_value(out, value);
}

void close_list(const listing *out)
{
    print("%s", out->json ? "]" : "");
}

void end_listing(const listing *out)
{
    print("%s\n", out->json ? "\n}" : "");
}
