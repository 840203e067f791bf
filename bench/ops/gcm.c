/* AES-GCM and GHASH. The subject is the length of the text, or of the key, in bytes. */
#include <neoncurve/gcm.h>

#include "../frame/bench.h"

typedef struct {
    ncv_gcm_key key;
    uint8_t secret[32], iv[NCV_GCM_IV_SIZE], tag[NCV_GCM_TAG_SIZE];
    uint8_t *pt, *ct;
    size_t len;
} message;

static int seal(void *state)
{
    message *m = state;
    return ncv_gcm_seal(m->ct, m->tag, sizeof m->tag, &m->key, m->iv, sizeof m->iv, NULL, 0, m->pt,
                        m->len);
}

static int unseal(void *state)
{
    message *m = state;
    return ncv_gcm_open(m->pt, &m->key, m->iv, sizeof m->iv, NULL, 0, m->ct, m->len, m->tag,
                        sizeof m->tag);
}

static int seal_as_stream(void *state)
{
    message *m = state;
    ncv_gcm_stream stream;
    return ncv_gcm_start(&stream, &m->key, m->iv, sizeof m->iv) ||
           ncv_gcm_encrypt(m->ct, &stream, &m->key, m->pt, m->len) ||
           ncv_gcm_finish(m->tag, sizeof m->tag, &stream, &m->key);
}

static int hash(void *state)
{
    message *m = state;
    return ncv_ghash(m->tag, m->secret, m->pt, m->len);
}

static int key_init(void *state)
{
    message *m = state;
    return ncv_gcm_key_init(&m->key, m->secret, m->len);
}

static void prepare(void *state, const char *subject)
{
    message *m = state;
    m->len = bench_number(subject);
    m->pt = bench_buffer(m->len);
    m->ct = bench_buffer(m->len);
    bench_fill(m->secret, sizeof m->secret);
    bench_fill(m->iv, sizeof m->iv);
    BENCH_REQUIRE(ncv_gcm_key_init(&m->key, m->secret, 16) == NCV_OK);
}

static void prepare_sealed(void *state, const char *subject)
{
    prepare(state, subject);
    BENCH_REQUIRE(seal(state) == NCV_OK);
}

static void prepare_sealed_256(void *state, const char *subject)
{
    message *m = state;
    prepare(m, subject);
    BENCH_REQUIRE(ncv_gcm_key_init(&m->key, m->secret, 32) == NCV_OK && seal(m) == NCV_OK);
}

BENCH_OP(gcm_seal, message, .prepare = prepare, .run = seal)
BENCH_OP(gcm_open, message, .prepare = prepare_sealed, .run = unseal)
BENCH_OP(gcm256_seal, message, .prepare = prepare_sealed_256, .run = seal)
BENCH_OP(gcm256_open, message, .prepare = prepare_sealed_256, .run = unseal)
BENCH_OP(gcm_seal_stream, message, .prepare = prepare, .run = seal_as_stream)
BENCH_OP(gcm_key, message, .prepare = prepare, .run = key_init)
BENCH_OP(ghash, message, .prepare = prepare, .run = hash)
