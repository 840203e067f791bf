/* X25519 key agreement and public keys. */
#include <neoncurve/x25519.h>

#include "../frame/bench.h"

typedef struct {
    uint8_t out[32], secret[32], peer[32];
} exchange;

static void prepare(void *state, const char *subject)
{
    (void)subject;
    bench_fill(state, sizeof(exchange));
}

static int agree(void *state)
{
    exchange *s = state;
    return ncv_x25519(s->out, s->secret, s->peer);
}

static int derive_public(void *state)
{
    exchange *s = state;
    return ncv_x25519_public(s->out, s->secret);
}

BENCH_OP(x25519, exchange, .prepare = prepare, .run = agree)
BENCH_OP(x25519_public, exchange, .prepare = prepare, .run = derive_public)

typedef struct {
    uint8_t secret[32], *peers, *shared;
    size_t count;
} batch;

static void prepare_batch(void *state, const char *subject)
{
    batch *s = state;
    bench_fill(s->secret, sizeof s->secret);
    s->count = bench_number(subject);
    s->peers = bench_buffer(32 * s->count);
    s->shared = bench_buffer(32 * s->count);
}

static int agree_batch(void *state)
{
    batch *s = state;
    return ncv_x25519_batch(s->shared, NULL, s->secret, s->peers, s->count);
}

BENCH_OP(x25519_batch, batch, .prepare = prepare_batch, .run = agree_batch)
