/* Field operations through the public interface. The subject is m. */
#include <neoncurve/gf2m.h>

#include "../frame/bench.h"

typedef struct {
    const ncv_gf2m *field;
    ncv_gf2m_elem a, b;
} operands;

static void prepare(void *state, const char *subject)
{
    operands *s = state;
    uint8_t bytes[2][72];
    bench_fill(bytes, sizeof bytes);
    s->field = ncv_gf2m_by_degree((unsigned)bench_number(subject));
    BENCH_REQUIRE(ncv_gf2m_reduce(s->field, &s->a, bytes[0], sizeof bytes[0]) == NCV_OK);
    BENCH_REQUIRE(ncv_gf2m_reduce(s->field, &s->b, bytes[1], sizeof bytes[1]) == NCV_OK);
}

static int multiply(void *state)
{
    operands *s = state;
    ncv_gf2m_mul(s->field, &s->a, &s->a, &s->b);
    return 0;
}

static int square(void *state)
{
    operands *s = state;
    ncv_gf2m_sqr(s->field, &s->a, &s->a);
    return 0;
}

static int invert(void *state)
{
    operands *s = state;
    ncv_gf2m_invert(s->field, &s->a, &s->a);
    return 0;
}

BENCH_OP(gf2m_mul, operands, .prepare = prepare, .run = multiply)
BENCH_OP(gf2m_sqr, operands, .prepare = prepare, .run = square)
BENCH_OP(gf2m_inv, operands, .prepare = prepare, .run = invert)
