/* The wording of failures: which file is at fault, and which option would help. */
#include <stdlib.h>
#include <string.h>

#include "cli.h"
#include "system.h"

/* A name that leads nowhere may be a key that was given in place of its file. */
static bool may_be_key(const char *path)
{
    enum { SHORTEST_KEY = 24 }; /* in characters of base64, with a margin */
    if (sys_describe(path, false).kind != SYS_ABSENT)
        return false;
    const char *name = strrchr(path, '/');
    if (name != NULL) {
        size_t len = (size_t)(++name - path);
        char *directory = memcpy(secret_memory(len + 1), path, len);
        path = sys_describe(directory, false).kind != SYS_ABSENT ? name : path;
    }
    bool has_extension = strchr(path, '.') != NULL && strchr(path, '"') == NULL;
    return !has_extension && strlen(path) >= SHORTEST_KEY;
}

void refuse_input(const char *path, int error)
{
    if (may_be_key(path))
        die("cannot open an input: %s; its name is not shown, since it looks like a key; give the "
            "name of the key's file, or - and a pipe",
            strerror(error));
    die("%s: cannot open: %s", display_name(path), strerror(error));
}

void require_file(const char *path, const char *what)
{
    if (sys_describe(path, false).kind == SYS_ABSENT)
        die("cannot open %s: No such file; its name is not shown, since it may be the passphrase "
            "itself",
            what);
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
