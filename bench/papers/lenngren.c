/* Lenngren's method and its parts, beside the inversion that the library uses instead. */
#include "../frame/bench.h"
#include "lenngren_method.h"
#include "x25519/backend.h"

enum { SQUARINGS = 1000 };

typedef struct {
    uint8_t shared[32], secret[32], peer[32];
    uint64_t value[4];
    uint32_t limbs[10];
} operands;

static void prepare(void *state, const char *subject)
{
    (void)subject;
    operands *s = state;
    bench_fill(s, sizeof *s);
    s->value[3] >>= 2;
    for (size_t i = 0; i < NCV_COUNT(s->limbs); i++)
        s->limbs[i] >>= 7;
}

static int agree(void *state)
{
    operands *s = state;
    lenngren_x25519(s->shared, s->secret, s->peer);
    return 0;
}

static int square(void *state)
{
    operands *s = state;
    lenngren_square(s->limbs, s->limbs, SQUARINGS);
    return 0;
}

static int fermat(void *state)
{
    operands *s = state;
    lenngren_invert(s->value, s->value);
    return 0;
}

static int divsteps(void *state)
{
    operands *s = state;
    ncv_modn_invert(s->value, s->value, &ncv_x25519_prime);
    return 0;
}

BENCH_OP(lenngren_x25519, operands, .prepare = prepare, .run = agree)
BENCH_OP(lenngren_square, operands, .prepare = prepare, .run = square, .calls = SQUARINGS)
BENCH_OP(lenngren_fermat, operands, .prepare = prepare, .run = fermat)
BENCH_OP(lenngren_divsteps, operands, .prepare = prepare, .run = divsteps)
