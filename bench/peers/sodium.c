/* libsodium. Its only GCM is AES-256, so that is left out. */
#include <sodium.h>

#include "exchange.h"

static void prepare(void *state, const char *subject)
{
    BENCH_REQUIRE(sodium_init() >= 0);
    prepare_exchange(state, subject);
}

static int agree(void *state)
{
    exchange *e = state;
    return crypto_scalarmult(e->shared, e->secret, e->peer);
}

static int public_key(void *state)
{
    exchange *e = state;
    return crypto_scalarmult_base(e->shared, e->secret);
}

BENCH_OP(x25519, exchange, .prepare = prepare, .run = agree)
BENCH_OP(x25519_public, exchange, .prepare = prepare, .run = public_key)
