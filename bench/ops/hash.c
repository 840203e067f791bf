/* Hashes. The subject is the message's length in bytes. */
#include <neoncurve/hash.h>

#include "../frame/bench.h"

typedef struct {
    const uint8_t *msg;
    size_t len;
    uint8_t digest[NCV_HASH_MAX_SIZE];
} message;

static void prepare(void *state, const char *subject)
{
    message *m = state;
    m->len = bench_number(subject);
    m->msg = bench_buffer(m->len);
}

static int digest(message *m, ncv_hash hash)
{
    size_t len = sizeof m->digest;
    return ncv_hash_digest(m->digest, &len, hash, m->msg, m->len);
}

static int sha256(void *state)
{
    return digest(state, NCV_SHA256);
}

static int sha512(void *state)
{
    return digest(state, NCV_SHA512);
}

static int kt128(void *state)
{
    return digest(state, NCV_KT128);
}

BENCH_OP(sha256, message, .prepare = prepare, .run = sha256)
BENCH_OP(sha512, message, .prepare = prepare, .run = sha512)
BENCH_OP(kt128, message, .prepare = prepare, .run = kt128)
