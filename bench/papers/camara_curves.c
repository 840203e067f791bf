/* The Câmara paper's field and curve methods, and the library's kernels in the same loops.
 * The subject is m, or a curve's name. */
#include "../frame/bench.h"
#include "camara_method.h"

enum { CALLS = 32 }; /* The paper, too, repeats a short operation on one input. */

void ncv_f251_sqr_neon(vec *r, const vec *a);
void ncv_f283_sqr_neon(vec *r, const vec *a);
void ncv_f571_sqr_neon(vec *r, const vec *a);

typedef struct {
    camara_field field;
    const ncv_gf2m *ours;
    const ncv_curve *curve;
    camara_point p;
    ncv_fe r;
    uint64_t k[NCV_MAX_WORDS];
} operands;

static void prepare_as(operands *s, const char *subject, camara_kind kind)
{
    uint8_t bytes[4][72];
    bench_fill(bytes, sizeof bytes);
    s->curve = ncv_curve_by_name(subject);
    s->ours = s->curve ? s->curve->field : ncv_gf2m_by_degree((unsigned)bench_number(subject));
    BENCH_REQUIRE(s->ours && camara_field_of(s->ours->degree, kind));
    s->field = *camara_field_of(s->ours->degree, kind);

    vec *coordinates[] = {s->p.x, s->p.y, s->p.z};
    for (size_t i = 0; i < NCV_COUNT(coordinates); i++) {
        bytes[i][0] = 0;
        BENCH_REQUIRE(ncv_fe_decode(s->ours, coordinates[i], bytes[i]));
    }
    if (s->curve)
        ncv_modn_reduce_be(s->k, bytes[3], sizeof bytes[3], &s->curve->order);
}

static void prepare(void *state, const char *subject)
{
    prepare_as(state, subject, CAMARA_VMULL);
}

static void prepare_tables(void *state, const char *subject)
{
    prepare_as(state, subject, CAMARA_TABLES);
}

static void prepare_ours(void *state, const char *subject)
{
    operands *s = state;
    prepare(s, subject);
    const unsigned m = s->field.degree;
    s->field.mul = s->ours->ops()->mul;
    s->field.sqr = m == 251 ? ncv_f251_sqr_neon : m == 283 ? ncv_f283_sqr_neon : ncv_f571_sqr_neon;
}

static int multiply(void *state)
{
    operands *s = state;
    for (int i = 0; i < CALLS; i++)
        s->field.mul(s->r, s->p.x, s->p.y);
    return 0;
}

static int square(void *state)
{
    operands *s = state;
    for (int i = 0; i < CALLS; i++)
        s->field.sqr(s->r, s->p.x);
    return 0;
}

static int invert(void *state)
{
    operands *s = state;
    camara_invert(&s->field, s->r, s->p.x);
    return 0;
}

static int agree(void *state)
{
    operands *s = state;
    BENCH_REQUIRE(s->curve);
    camara_ladder(&s->field, s->r, s->k, s->curve->generator.x, s->curve);
    return 0;
}

static int double_new(void *state)
{
    operands *s = state;
    camara_double(&s->field, &s->p, false);
    return 0;
}

static int double_usual(void *state)
{
    operands *s = state;
    camara_double_usual(&s->field, &s->p, false);
    return 0;
}

static int moller(void *state)
{
    operands *s = state;
    BENCH_REQUIRE(s->curve);
    camara_moller(s->k, s->k, &s->curve->order);
    return 0;
}

static int divsteps(void *state)
{
    operands *s = state;
    BENCH_REQUIRE(s->curve);
    ncv_modn_invert(s->k, s->k, &s->curve->order);
    return 0;
}

BENCH_OP(camara_mul, operands, .prepare = prepare, .run = multiply, .calls = CALLS)
BENCH_OP(camara_ld_mul, operands, .prepare = prepare_tables, .run = multiply, .calls = CALLS)
BENCH_OP(camara_our_mul, operands, .prepare = prepare_ours, .run = multiply, .calls = CALLS)
BENCH_OP(camara_sqr, operands, .prepare = prepare, .run = square, .calls = CALLS)
BENCH_OP(camara_table_sqr, operands, .prepare = prepare_tables, .run = square, .calls = CALLS)
BENCH_OP(camara_our_sqr, operands, .prepare = prepare_ours, .run = square, .calls = CALLS)
BENCH_OP(camara_inv, operands, .prepare = prepare, .run = invert)
BENCH_OP(camara_ecdh, operands, .prepare = prepare, .run = agree)
BENCH_OP(camara_ld_ecdh, operands, .prepare = prepare_tables, .run = agree)
BENCH_OP(camara_double, operands, .prepare = prepare, .run = double_new)
BENCH_OP(camara_usual_double, operands, .prepare = prepare, .run = double_usual)
BENCH_OP(camara_moller, operands, .prepare = prepare, .run = moller)
BENCH_OP(camara_divsteps, operands, .prepare = prepare, .run = divsteps)
