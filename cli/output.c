/* What the command writes, and what it must not write over. */
#include <errno.h>
#include <stdarg.h>
#include <string.h>

#include "cli.h"
#include "system.h"

static const char *replaced;
static bool replaced_is_input;

const char *replaced_file(void)
{
    return replaced;
}

void protect_replaced_file(void)
{
    replaced_is_input = true;
}

static const char *output_path(const arguments *args)
{
    return given(args, OPT_OUTPUT) ? args->text[OPT_OUTPUT] : "-";
}

static const char *output_name(const char *path)
{
    return strcmp(path, "-") == 0 ? "standard output" : path;
}

_Noreturn static void refuse_output(const char *path, int error)
{
    if (error == EEXIST)
        die("%s: the file exists; choose another name, or replace it with --force", path);
    die("%s: cannot write: %s%s", output_name(path), error == ENOSPC ? "the disk is full: " : "",
        strerror(error));
}

bool writes_to_terminal(const arguments *args)
{
    return sys_describe(output_path(args), true).kind == SYS_TERMINAL;
}

static bool same_file(sys_file a, sys_file b)
{
    return (a.device != 0 || a.node != 0) && a.device == b.device && a.node == b.node;
}

/* The second would get what the first has left, which is nothing. */
static bool share_a_stream(const char *first, const char *second)
{
    sys_file a = sys_describe(first, false);
    sys_file b = sys_describe(second, false);
    if (strcmp(first, "-") == 0 && strcmp(second, "-") == 0)
        return true;
    return same_file(a, b) &&
           (a.kind == SYS_PIPE || (a.inherited && b.inherited && a.kind != SYS_DEVICE));
}

static void check_inputs(const arguments *args, sys_file output)
{
    const struct {
        const char *path, *what;
    } inputs[] = {
        {args->text[OPT_KEY], "the private key"},
        {args->text[OPT_PUB], "the public key"},
        {args->text[OPT_SIG], "the signature"},
        {args->text[OPT_PASSPHRASE_FILE], "the passphrase"},
        {args->text[OPT_NEW_PASSPHRASE_FILE], "the new passphrase"},
        {args->message, "the message"},
        {args->file, "the input"},
    };
    for (size_t i = 0; i < sizeof inputs / sizeof inputs[0]; i++) {
        const char *path = inputs[i].path;
        for (size_t j = 0; path != NULL && j < i; j++) {
            if (inputs[j].path != NULL && share_a_stream(inputs[j].path, path))
                die("only one input can come from one stream, but %s and %s are both %s; name a "
                    "file for one of them",
                    inputs[j].what, inputs[i].what, display_name(path));
        }
        if (path != NULL && output.kind == SYS_REGULAR &&
            same_file(sys_describe(path, false), output))
            die("%s: this is %s's own file, and no output replaces an input, even with --force%s",
                output_name(output_path(args)), inputs[i].what,
                output.inherited ? "; if the shell's > opened it, it is already empty" : "");
    }
}

void check_files(const arguments *args)
{
    const char *path = output_path(args);
    sys_file output = sys_describe(path, true);
    check_inputs(args, output);
    int format = args->choice[OPT_FORMAT];
    if (output.kind == SYS_TERMINAL && (format == NCV_FORMAT_DER || format == NCV_FORMAT_RAW))
        die("this format is binary, and is not written to a terminal; use -o FILE or a pipe, or "
            "--format hex");
    if (output.kind == SYS_OTHER)
        die("%s: cannot write: this is a directory, a disk or a socket, and not a file",
            output_name(path));
    if (output.inherited || (output.kind != SYS_REGULAR && output.kind != SYS_BROKEN_LINK))
        return;
    if (!given(args, OPT_FORCE))
        refuse_output(path, EEXIST);
    replaced = path;
}

void write_output(const arguments *args, const uint8_t *data, size_t len, bool secret)
{
    const char *path = output_path(args);
    buffer old = replaced_is_input ? read_small_file(path) : (buffer){0};
    if (old.data != NULL && (old.len != len || memcmp(old.data, data, len) != 0))
        die("%s: this holds an input that came through a pipe, and no output replaces an input, "
            "even with --force",
            path);
    int error = sys_write_file(path, data, len, secret, given(args, OPT_FORCE));
    if (error != 0)
        refuse_output(path, error);
}

/* Not stdio's, which loses what a non-blocking pipe does not take at once. */
enum { PIECE_MAX = 8192 };
static char printed[2 * PIECE_MAX];
static size_t printed_len;

void print(const char *format, ...)
{
    va_list values;
    va_start(values, format);
    (void)vsnprintf(printed + printed_len, PIECE_MAX, format, values);
    va_end(values);
    printed_len += strlen(printed + printed_len);
    if (printed_len >= PIECE_MAX)
        flush_output();
}

void flush_output(void)
{
    int error = sys_write(SYS_STDOUT, printed, printed_len);
    printed_len = 0;
    if (error != 0)
        refuse_output("-", error);
}
