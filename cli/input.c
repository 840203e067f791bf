/* Reading inputs. No stdio buffer ever holds a secret. */
#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "cli.h"
#include "system.h"

enum { CHUNK = 1 << 16, MESSAGE_LIMIT = 1 << 30 };

typedef struct {
    const char *path;
    int fd;
    /* A pipe does not say which file it comes from, so its bytes are compared with those that the
     * output would replace. This is that file for as long as the two agree, and otherwise -1. */
    int twin;
    bool begun, ended;
} input;

static input open_input(const char *path)
{
    input in = {.path = path, .fd = sys_open(path), .twin = -1};
    if (in.fd < 0)
        refuse_input(path, errno);
    if (replaced_file() != NULL && sys_describe(path, false).kind == SYS_PIPE)
        in.twin = sys_open(replaced_file());
    return in;
}

static bool continues_with(int fd, const uint8_t *data, size_t len, bool and_ends)
{
    static uint8_t *chunk;
    if (chunk == NULL)
        chunk = secret_memory(CHUNK);
    for (size_t count = 0; len > 0; data += count, len -= count) {
        count = len < CHUNK ? len : CHUNK;
        if (sys_read(fd, chunk, &count) != 0 || count == 0 || memcmp(chunk, data, count) != 0)
            return false;
    }
    size_t more = 1;
    return !and_ends || (sys_read(fd, chunk, &more) == 0 && more == 0);
}

/* Reads `len` bytes, or fewer at the end of the file, which it then closes. */
static size_t read_some(uint8_t *data, size_t len, input *in)
{
    size_t count = len;
    int error = sys_read(in->fd, data, &count);
    if (error != 0)
        die("%s: cannot read: %s", display_name(in->path), strerror(error));
    in->begun |= count > 0;
    in->ended = count < len;

    bool same = in->twin >= 0 && continues_with(in->twin, data, count, in->ended);
    if (same && in->begun && in->ended)
        protect_replaced_file();
    if (!same || in->ended) {
        sys_close(in->twin);
        in->twin = -1;
    }
    if (in->ended)
        sys_close(in->fd);
    return count;
}

buffer read_small_file(const char *path)
{
    input in = open_input(path);
    buffer contents = {0};
    for (size_t room = 4096; !in.ended && contents.len <= NCV_KEY_FILE_MAX_SIZE; room *= 16) {
        uint8_t *larger = secret_memory(room + 1);
        if (contents.data != NULL)
            memcpy(larger, contents.data, contents.len);
        contents.data = larger;
        contents.len += read_some(larger + contents.len, room + 1 - contents.len, &in);
    }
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
    input in = open_input(path);
    uint64_t expected = sys_bytes_left(in.fd);
    if (expected > MESSAGE_LIMIT)
        refuse_message(path);

    static buffer message;
    size_t room = expected < CHUNK ? CHUNK : (size_t)expected;
    do {
        uint8_t *larger = realloc(message.data, room + 1); /* the spare byte finds the end */
        if (larger == NULL)
            die("%s: out of memory for the message", display_name(path));
        message.data = larger;
        message.len += read_some(larger + message.len, room + 1 - message.len, &in);
        if (message.len > MESSAGE_LIMIT)
            refuse_message(path);
        room = room < MESSAGE_LIMIT / 2 ? 2 * room : MESSAGE_LIMIT;
    } while (!in.ended);
    return message;
}

void hash_message(uint8_t *digest, size_t *len, ncv_hash hash, const char *path)
{
    static uint8_t chunk[CHUNK];
    ncv_hash_ctx context;
    require_ok(ncv_hash_init(&context, hash), NULL, NULL, NULL);
    for (input in = open_input(path); !in.ended;)
        ncv_hash_update(&context, chunk, read_some(chunk, sizeof chunk, &in));
    require_ok(ncv_hash_final(digest, len, &context), NULL, NULL, NULL);
}
