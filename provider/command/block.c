/* The lines that we add to a configuration. They name the section of each setting, and so leave the
 * file's last section open for whatever is appended later. */
#include "command.h"

#include <string.h>

#define BEGIN "# BEGIN neoncurve"
#define END "# END neoncurve"

/* For use between double quotes. */
static const char *escaped(const char *text)
{
    const int plain = (int)strcspn(text, "\"\\");
    if (!text[plain])
        return text;
    return formatted("%.*s\\%c%s", plain, text, text[plain], escaped(text + plain + 1));
}

/* The file's own properties have the last word, so ours are appended to them. That is done by
 * reference, so that later edits hold. If their line is deleted, the default section stands in. */
static const char *merged_query(const effect *before)
{
    const char *section = before->query_section;
    if (!*section || strstr(before->query, QUERY))
        return "";
    if (!*before->query)
        return formatted("%s::default_properties = %s\n", section, QUERY);
    return formatted("default::default_properties = -neoncurve.unset\n"
                     "%s::default_properties = ${default_properties},%s\n",
                     section, QUERY);
}

char *with_block(const char *text, const effect *before, const char *module)
{
    const bool has_main = *before->main_section, has_own = *before->own_section;
    return formatted(
        "%s\n" BEGIN ": 'neoncurve-openssl disable' removes these lines.\n%s%s%s%s" END "\n", text,
        has_main ? "" : "default::openssl_conf = openssl_init\n",
        formatted(SETTINGS, has_main ? before->main_section : "openssl_init", escaped(module)),
        merged_query(before),
        has_own ? formatted("%s::binary_curves = 1\n", before->own_section) : "");
}

static const char *next_line(const char *line)
{
    line += strcspn(line, "\n");
    return line + (*line == '\n');
}

/* The first line from `line` on that begins with `start`, after any blanks. */
static const char *find_line(const char *line, const char *start)
{
    for (; *line; line = next_line(line))
        if (strncmp(line + strspn(line, " \t"), start, strlen(start)) == 0)
            return line;
    return NULL;
}

char *without_block(const char *text)
{
    const char *begin = find_line(text, BEGIN), *end = find_line(text, END);
    if (!begin && !end)
        return formatted("%s", text);
    if (!begin || !end || end < begin || find_line(next_line(begin), BEGIN))
        refuse("the lines '" BEGIN "' and '" END "' are not one pair; mend them by hand");
    const char *rest = next_line(end), *cut = begin;
    /* The line ending before the block is ours too, in whatever form an editor has left it. */
    if (cut > text)
        cut -= next_line(begin)[-2] == '\r' && cut - text >= 2 && cut[-2] == '\r' ? 2 : 1;
    if (*rest && cut > text && cut[-1] != '\n')
        cut = begin; /* It now parts two lines of the user's. */
    return formatted("%.*s%s", (int)(cut - text), text, rest);
}

char *without_include(const char *text)
{
    for (const char *line = text; (line = find_line(line, ".include")); line = next_line(line))
        if (strstr(formatted("%.*s", (int)strcspn(line, "#\n"), line), "neoncurve/openssl.cnf"))
            return formatted("%.*s%s", (int)(line - text), text, next_line(line));
    return formatted("%s", text);
}
