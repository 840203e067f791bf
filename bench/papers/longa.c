/* Longa's Table 1. The subject says which optimisations are on: plain, interleaved, mixed or both.
 */
#include <string.h>

#include "../frame/bench.h"
#include "fourq/encode.h"
#include "longa_method.h"

typedef struct {
    uint8_t k[32], l[32], out[64];
    ncv_fourq_xyz p, r;
    const ncv_fourq_ops *method;
} product;

static void prepare(void *state, const char *subject)
{
    product *s = state;
    bench_fill(s, sizeof *s);
    BENCH_REQUIRE(ncv_fourq_read(&s->p, NCV_FOURQ_MAP, s->out, 32));
    s->method = strcmp(subject, "plain") == 0         ? &longa_plain
                : strcmp(subject, "interleaved") == 0 ? &longa_interleaved
                : strcmp(subject, "mixed") == 0       ? &longa_mixed
                : strcmp(subject, "both") == 0        ? &longa_both
                                                      : NULL;
    BENCH_REQUIRE(s->method);
}

static int finish(product *s)
{
    s->method->make_affine(&s->r, 1);
    ncv_fourq_encode(s->out, sizeof s->out, &s->r);
    return 0;
}

static int mul(void *state)
{
    product *s = state;
    ncv_fourq_digits k;
    ncv_fourq_recode(&k, s->k);
    s->method->mul(&s->r, &k, &s->p);
    return finish(s);
}

static int mul_base(void *state)
{
    product *s = state;
    ncv_fourq_comb k;
    ncv_fourq_recode_comb(&k, s->k);
    s->method->mul_base(&s->r, &k);
    return finish(s);
}

static int mul_double(void *state)
{
    product *s = state;
    ncv_fourq_nafs k, l;
    ncv_fourq_recode_vartime(&k, s->k, NAF_WIDTH);
    ncv_fourq_recode_vartime(&l, s->l, NCV_FOURQ_POINT_NAF_WIDTH);
    s->method->mul_double_vartime(&s->r, &k, &l, &s->p);
    return finish(s);
}

BENCH_OP(longa_mul, product, .prepare = prepare, .run = mul)
BENCH_OP(longa_mul_base, product, .prepare = prepare, .run = mul_base)
BENCH_OP(longa_mul_double, product, .prepare = prepare, .run = mul_double, .varies = true)
