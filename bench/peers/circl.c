/* CIRCL's FourQ. Its products are affine, and its variable-base one also clears the cofactor. */
#include "exchange.h"

void circl_prepare(void *pub, void *secret);
void circl_mul(void *scalar);
void circl_mul_base(void *scalar);
bool circl_agree(void *shared, void *secret, void *peer);

static void prepare(void *state, const char *subject)
{
    exchange *e = state;
    prepare_exchange(e, subject);
    circl_prepare(e->peer, e->shared);
}

static int multiply(void *state)
{
    circl_mul(((exchange *)state)->secret);
    return 0;
}

static int multiply_base(void *state)
{
    circl_mul_base(((exchange *)state)->secret);
    return 0;
}

static int agree(void *state)
{
    exchange *e = state;
    return !circl_agree(e->shared, e->secret, e->peer);
}

BENCH_OP(fourq_mul, exchange, .prepare = prepare, .run = multiply)
BENCH_OP(fourq_mul_base, exchange, .prepare = prepare, .run = multiply_base)
BENCH_OP(fourq_dh, exchange, .prepare = prepare, .run = agree)
