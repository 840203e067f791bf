/* Seo's listings and the library's kernels, all through one call. The subject is the length of an
 * operand in bits; 251 means the field. */
#include "seo.h"

#include <neoncurve/cpu.h>

#include "../frame/bench.h"
#include "poly/backend.h"

seo_product ncv_f251_mul_pmull, ncv_f251_mul_neon;

typedef struct {
    _Alignas(16) uint64_t r[16], a[8], b[8];
    seo_product *product;
} operands;

typedef struct {
    size_t bits;
    seo_product *listing, *rejected;
} methods;

static const methods METHODS[] = {
    {128, seo_mul128, seo_karatsuba128},
    {192, seo_mul192, seo_karatsuba192},
    {256, seo_mul256, seo_ordinary256},
    {384, seo_mul384, NULL},
    {512, seo_mul512, NULL},
    {251, seo_f251_mul, ncv_f251_mul_neon},
};

static const methods *methods_for(const char *subject)
{
    for (size_t i = 0; i < sizeof METHODS / sizeof *METHODS; i++)
        if (METHODS[i].bits == bench_number(subject))
            return &METHODS[i];
    bench_fail("the paper has no product of that length");
}

static void prepare(operands *s, seo_product *product)
{
    BENCH_REQUIRE(product && ncv_cpu_features() & NCV_CPU_PMULL);
    bench_fill(s->a, sizeof s->a);
    bench_fill(s->b, sizeof s->b);
    s->a[3] >>= 5;
    s->b[3] >>= 5;
    s->product = product;
}

static void prepare_listing(void *state, const char *subject)
{
    prepare(state, methods_for(subject)->listing);
}

static void prepare_rejected(void *state, const char *subject)
{
    prepare(state, methods_for(subject)->rejected);
}

static void prepare_ours(void *state, const char *subject)
{
    const size_t bits = methods_for(subject)->bits;
    prepare(state, bits == 251 ? ncv_f251_mul_pmull : ncv_poly_ops()->kernel[bits / 64 - 1]);
}

static int run(void *state)
{
    operands *s = state;
    s->product(s->r, s->a, s->b);
    return 0;
}

BENCH_OP(seo_mul, operands, .prepare = prepare_listing, .run = run)
BENCH_OP(seo_rejected_mul, operands, .prepare = prepare_rejected, .run = run)
BENCH_OP(seo_our_mul, operands, .prepare = prepare_ours, .run = run)
