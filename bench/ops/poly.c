/* Carry-less products. The subject is the length of each operand in bits. */
#include <neoncurve/poly.h>

#include "../frame/bench.h"

typedef struct {
    uint64_t *r, *a, *b;
    void *scratch;
    size_t words, scratch_len;
} product;

static void prepare(void *state, const char *subject)
{
    product *s = state;
    s->words = (bench_number(subject) + 63) / 64;
    s->scratch_len = ncv_poly_mul_scratch_size(s->words, s->words);
    s->a = bench_buffer(8 * s->words);
    s->b = bench_buffer(8 * s->words);
    s->r = bench_buffer(16 * s->words);
    s->scratch = bench_buffer(s->scratch_len);
}

static int run(void *state)
{
    product *s = state;
    return ncv_poly_mul(s->r, s->a, s->words, s->b, s->words, s->scratch, s->scratch_len);
}

BENCH_OP(poly_mul, product, .prepare = prepare, .run = run)
