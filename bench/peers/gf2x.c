/* gf2x. The subject is each operand's length in bits. */
#include <gf2x.h>

#include "../frame/bench.h"

typedef struct {
    unsigned long *a, *b, *product, words;
    gf2x_mul_pool_t pool;
} operands;

static void prepare(void *state, const char *subject)
{
    operands *o = state;
    size_t bytes = (bench_number(subject) + 63) / 64 * 8;
    o->words = bytes / sizeof *o->a;
    o->a = bench_buffer(bytes);
    o->b = bench_buffer(bytes);
    o->product = bench_buffer(2 * bytes);
    gf2x_mul_pool_init(o->pool);
}

static int multiply(void *state)
{
    operands *o = state;
    return gf2x_mul_r(o->product, o->a, o->words, o->b, o->words, o->pool);
}

BENCH_OP(poly_mul, operands, .prepare = prepare, .run = multiply)
