/* Reading inputs and writing outputs. No stdio buffer ever holds a secret. */
#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "cli.h"
#include "system.h"

enum { CHUNK = 1 << 16, MESSAGE_LIMIT = 1 << 30 };

typedef struct secret_block {
    struct secret_block *next;
    size_t len;
    max_align_t data[];
} secret_block;

static secret_block *secrets;

static void wipe_secrets(void)
{
    while (secrets != NULL) {
        secret_block *block = secrets;
        secrets = block->next;
        ncv_wipe(block->data, block->len);
        free(block);
    }
}

void *secret_memory(size_t len)
{
    secret_block *block = calloc(1, sizeof *block + len);
    if (block == NULL || (secrets == NULL && atexit(wipe_secrets) != 0))
        die("out of memory");
    block->next = secrets;
    block->len = len;
    secrets = block;
    return block->data;
}

static bool is_standard(const char *path)
{
    return path == NULL || strcmp(path, "-") == 0;
}

static FILE *open_input(const char *path)
{
    static bool stdin_taken;
    if (is_standard(path) && stdin_taken)
        die("only one input can be standard input; name a file for the others");
    stdin_taken |= is_standard(path);
    FILE *file = is_standard(path) ? stdin : fopen(path, "rb");
    if (file == NULL)
        die("%s: cannot open: %s", path, strerror(errno));
    (void)setvbuf(file, NULL, _IONBF, 0);
    return file;
}

/* Reads `len` bytes, or fewer at the end of the file. */
static size_t read_some(uint8_t *data, size_t len, FILE *file, const char *path)
{
    size_t count = fread(data, 1, len, file);
    if (ferror(file))
        die("%s: cannot read: %s", display_name(path), strerror(errno));
    return count;
}

buffer read_small_file(const char *path)
{
    FILE *file = open_input(path);
    buffer contents = {0};
    for (size_t room = 4096; contents.data == NULL || !feof(file); room *= 16) {
        uint8_t *larger = secret_memory(room + 1);
        if (contents.data != NULL)
            memcpy(larger, contents.data, contents.len);
        contents.data = larger;
        contents.len += read_some(larger + contents.len, room + 1 - contents.len, file, path);
        if (contents.len > NCV_KEY_FILE_MAX_SIZE)
            break;
    }
    (void)fclose(file);
    return contents;
}

_Noreturn static void refuse_message(const char *path)
{
    die("%s: the message is too large: Schnorr signatures and digests are held in memory, up to a "
        "limit of 1 GiB; sign a hash of the file, or use ECDSA",
        display_name(path));
}

buffer read_message(const char *path)
{
    FILE *file = open_input(path);
    uint64_t expected = sys_bytes_left(file);
    if (expected > MESSAGE_LIMIT)
        refuse_message(path);

    static buffer message;
    size_t room = expected < CHUNK ? CHUNK : (size_t)expected;
    do {
        uint8_t *larger = realloc(message.data, room + 1); /* the spare byte finds the end */
        if (larger == NULL)
            die("%s: out of memory for the message", display_name(path));
        message.data = larger;
        message.len += read_some(larger + message.len, room + 1 - message.len, file, path);
        if (message.len > MESSAGE_LIMIT)
            refuse_message(path);
        room = room < MESSAGE_LIMIT / 2 ? 2 * room : MESSAGE_LIMIT;
    } while (!feof(file));
    (void)fclose(file);
    return message;
}

void hash_message(uint8_t *digest, size_t *len, ncv_hash hash, const char *path)
{
    static uint8_t chunk[CHUNK];
    ncv_hash_ctx context;
    require_ok(ncv_hash_init(&context, hash), NULL, NULL, NULL);
    FILE *file = open_input(path);
    while (!feof(file))
        ncv_hash_update(&context, chunk, read_some(chunk, sizeof chunk, file, path));
    (void)fclose(file);
    require_ok(ncv_hash_final(digest, len, &context), NULL, NULL, NULL);
}

_Noreturn static void refuse_output(const char *name, int error)
{
    if (error == EEXIST)
        die("%s: the file exists; choose another name, or replace it with --force", name);
    die("%s: cannot write: %s%s", name, error == ENOSPC ? "the disk is full: " : "",
        strerror(error));
}

void check_output(const arguments *args)
{
    const char *path = args->text[OPT_OUTPUT];
    if (is_standard(path) || !sys_would_replace(path))
        return;
    if (!given(args, OPT_FORCE))
        refuse_output(path, EEXIST);
    if (given(args, OPT_KEY) && sys_same_file(path, args->text[OPT_KEY]))
        die("%s: this is the private key's own file, which even --force does not replace", path);
}

void write_output(const arguments *args, const uint8_t *data, size_t len, bool secret)
{
    const char *path = args->text[OPT_OUTPUT];
    int error = is_standard(path) ? sys_write_stdout(data, len, secret)
                                  : sys_write_file(path, data, len, secret, given(args, OPT_FORCE));
    if (error != 0)
        refuse_output(is_standard(path) ? "standard output" : path, error);
}

void flush_output(void)
{
    if (fflush(stdout) != 0 || ferror(stdout))
        refuse_output("standard output", errno);
}
