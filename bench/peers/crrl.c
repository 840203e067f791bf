/* crrl's GLS254: a binary curve over a quadratic extension, which neoncurve does not have. */
#include "exchange.h"

void crrl_gls254_agree(uint8_t shared[32], const uint8_t secret[32]);

static int agree(void *state)
{
    exchange *e = state;
    crrl_gls254_agree(e->shared, e->secret);
    return 0;
}

BENCH_OP(ecdh, exchange, .prepare = prepare_exchange, .run = agree)
