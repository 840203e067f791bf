/* s2n-bignum's X25519, called directly. Its `_alt` variants are built under the same names. */
#include "exchange.h"

void curve25519_x25519(void *shared, const void *secret, const void *peer);
void curve25519_x25519base(void *pub, const void *secret);

static int agree(void *state)
{
    exchange *e = state;
    curve25519_x25519(e->shared, e->secret, e->peer);
    return 0;
}

static int public_key(void *state)
{
    exchange *e = state;
    curve25519_x25519base(e->shared, e->secret);
    return 0;
}

BENCH_OP(x25519, exchange, .prepare = prepare_exchange, .run = agree)
BENCH_OP(x25519_public, exchange, .prepare = prepare_exchange, .run = public_key)
