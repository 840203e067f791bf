/* Passphrases, as UTF-8, from the first line of a file or from the terminal. */
#include <string.h>

#include "cli.h"
#include "system.h"

enum { TYPED_MAX = 1024 };

static bool starts_with(buffer text, const char *mark)
{
    return text.len >= strlen(mark) && memcmp(text.data, mark, strlen(mark)) == 0;
}

static void put_utf8(buffer *out, uint32_t c)
{
    static const uint8_t LEAD[] = {0x00, 0xc0, 0xe0, 0xf0};
    unsigned more = (c >= 0x80) + (c >= 0x800) + (c >= 0x10000);
    out->data[out->len++] = (uint8_t)(LEAD[more] | c >> 6 * more);
    while (more-- > 0)
        out->data[out->len++] = (uint8_t)(0x80 | (c >> 6 * more & 0x3f));
}

/* Windows PowerShell's > writes UTF-16, after a byte-order mark. */
static buffer from_utf16(buffer wide)
{
    buffer text = {secret_memory(2 * wide.len), 0};
    size_t low = wide.data[0] == 0xff ? 0 : 1;
    uint32_t surrogate = 0;
    for (size_t i = 2; i + 1 < wide.len; i += 2) {
        uint32_t unit = wide.data[i + low] | (uint32_t)wide.data[i + 1 - low] << 8;
        if (unit >> 10 == 0xd800 >> 10)
            surrogate = unit & 0x3ff;
        else if (unit >> 10 == 0xdc00 >> 10)
            put_utf8(&text, 0x10000 + (surrogate << 10 | (unit & 0x3ff)));
        else
            put_utf8(&text, unit);
    }
    return text;
}

/* The wrong file, such as a key, has a first line that anybody can guess. */
static void check_new_file(buffer text, const char *path)
{
    if (memchr(text.data, '\0', text.len) != NULL)
        die("%s: this is no passphrase file: it holds NUL bytes; save one line of text, as UTF-8",
            display_name(path));
    bool line_ended = false;
    for (size_t i = 0; i < text.len; i++) {
        line_ended |= text.data[i] == '\n' || text.data[i] == '\r';
        if (line_ended && text.data[i] > ' ')
            die("%s: this is no passphrase file: it has text after its first line, and only that "
                "line would protect the key",
                display_name(path));
    }
}

buffer passphrase_from_file(const char *path, bool is_new)
{
    require_file(path, "the passphrase file");
    buffer text = read_small_file(path);
    if (text.len > NCV_KEY_FILE_MAX_SIZE)
        die("%s: the file is too large: the limit for a passphrase file is 1 MiB",
            display_name(path));
    if (starts_with(text, "\xff\xfe") || starts_with(text, "\xfe\xff"))
        text = from_utf16(text);
    else if (starts_with(text, "\xef\xbb\xbf"))
        text = (buffer){text.data + 3, text.len - 3};

    const uint8_t *end = memchr(text.data, '\n', text.len);
    if (is_new)
        check_new_file(text, path);
    if (end != NULL)
        text.len = (size_t)(end - text.data);
    if (text.len > 0 && text.data[text.len - 1] == '\r')
        text.len--;
    /* cmd.exe's "echo word > file" adds a space, without which the key would not open. */
    if (is_new && text.len > 0 && text.data[text.len - 1] <= ' ')
        die("%s: the passphrase ends in a space or another invisible character, which would count "
            "as part of it; delete that",
            display_name(path));
    return text;
}

buffer passphrase_from_terminal(const char *prompt)
{
    buffer typed = {secret_memory(TYPED_MAX), TYPED_MAX};
    sys_answer answer = sys_ask(typed.data, &typed.len, prompt);
    if (answer == ANSWER_TOO_LONG)
        die("the passphrase is longer than %d bytes; give it with --passphrase-file", TYPED_MAX);
    return answer == ASKED ? typed : (buffer){0};
}
