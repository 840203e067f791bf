/* FourQ and SchnorrQ. The three multiplications include encoding the result in 64 bytes. */
#include <neoncurve/fourq.h>
#include <neoncurve/schnorrq.h>

#include "../frame/bench.h"

typedef struct {
    uint8_t k[32], l[32], peer[32], out[64];
    ncv_fourq_point p, r;
} product;

static void prepare_product(void *state, const char *subject)
{
    (void)subject;
    product *s = state;
    bench_fill(s, sizeof *s);
    ncv_fourq_mul_base(&s->p, s->out);
    BENCH_REQUIRE(ncv_fourq_point_encode(s->peer, sizeof s->peer, &s->p) == NCV_OK);
}

static int mul(void *state)
{
    product *s = state;
    ncv_fourq_mul(&s->r, s->k, &s->p);
    return ncv_fourq_point_encode(s->out, sizeof s->out, &s->r);
}

static int mul_base(void *state)
{
    product *s = state;
    ncv_fourq_mul_base(&s->r, s->k);
    return ncv_fourq_point_encode(s->out, sizeof s->out, &s->r);
}

static int mul_double(void *state)
{
    product *s = state;
    ncv_fourq_mul_double_vartime(&s->r, s->k, s->l, &s->p);
    return ncv_fourq_point_encode(s->out, sizeof s->out, &s->r);
}

static int dh(void *state)
{
    product *s = state;
    return ncv_fourq_dh(s->out, s->k, s->peer, sizeof s->peer);
}

/* One point of fourq_mul_batch, by single calls. */
static int mul_bytes(void *state)
{
    product *s = state;
    ncv_status status = ncv_fourq_point_decode_cleared(&s->r, s->peer, sizeof s->peer);
    ncv_fourq_mul(&s->r, s->k, &s->r);
    return status != NCV_OK || ncv_fourq_point_encode(s->out, sizeof s->peer, &s->r) != NCV_OK;
}

BENCH_OP(fourq_mul, product, .prepare = prepare_product, .run = mul)
BENCH_OP(fourq_mul_base, product, .prepare = prepare_product, .run = mul_base)
BENCH_OP(fourq_mul_double, product, .prepare = prepare_product, .run = mul_double, .varies = true)
BENCH_OP(fourq_dh, product, .prepare = prepare_product, .run = dh)
BENCH_OP(fourq_mul_bytes, product, .prepare = prepare_product, .run = mul_bytes)

typedef struct {
    uint8_t k[32], *in, *out;
    size_t count;
} batch;

static void prepare_batch(void *state, const char *subject)
{
    batch *s = state;
    bench_fill(s->k, sizeof s->k);
    s->count = bench_number(subject);
    s->in = bench_buffer(32 * s->count);
    s->out = bench_buffer(32 * s->count);
    for (size_t i = 0; i < s->count; i++)
        BENCH_REQUIRE(ncv_fourq_dh_public(s->in + 32 * i, 32, s->out + 32 * i) == NCV_OK);
}

static int mul_batch(void *state)
{
    batch *s = state;
    return ncv_fourq_mul_batch(s->out, NULL, s->k, NCV_FOURQ_DECODE_CLEARED, s->in, 32, s->count);
}

static int dh_batch(void *state)
{
    batch *s = state;
    return ncv_fourq_dh_batch(s->out, NULL, s->k, s->in, 32, s->count);
}

BENCH_OP(fourq_mul_batch, batch, .prepare = prepare_batch, .run = mul_batch)
BENCH_OP(fourq_dh_batch, batch, .prepare = prepare_batch, .run = dh_batch)

typedef struct {
    uint8_t seed[32], msg[BENCH_MESSAGE_SIZE], pub[32], sig[64];
    ncv_schnorrq_secret secret;
    ncv_schnorrq_public key;
    void *table;
} signing;

static int sign(void *state)
{
    signing *s = state;
    return ncv_schnorrq_sign(s->sig, &s->secret, s->msg, sizeof s->msg);
}

static void prepare_signing(void *state, const char *subject)
{
    (void)subject;
    signing *s = state;
    bench_fill(s, sizeof *s);
    BENCH_REQUIRE(ncv_schnorrq_secret_import(&s->secret, NCV_SHA512, s->seed) == NCV_OK);
    BENCH_REQUIRE(ncv_schnorrq_public_from_secret(&s->key, &s->secret) == NCV_OK);
    BENCH_REQUIRE(ncv_schnorrq_public_export(s->pub, &s->key) == NCV_OK);
    BENCH_REQUIRE(sign(s) == NCV_OK);
}

static int verify(void *state)
{
    signing *s = state;
    return ncv_schnorrq_verify(&s->key, s->msg, sizeof s->msg, s->sig);
}

static int import_verify(void *state)
{
    signing *s = state;
    return ncv_schnorrq_public_import(&s->key, NCV_SHA512, s->pub) != NCV_OK || verify(s);
}

static int precompute(void *state)
{
    signing *s = state;
    return ncv_schnorrq_public_precompute(&s->key, s->table, ncv_schnorrq_table_size());
}

static void prepare_table(void *state, const char *subject)
{
    signing *s = state;
    prepare_signing(s, subject);
    s->table = bench_table(ncv_schnorrq_table_size());
    BENCH_REQUIRE(precompute(s) == NCV_OK);
}

BENCH_OP(schnorrq_precompute, signing, .prepare = prepare_table, .run = precompute)
BENCH_OP(schnorrq_verify_precomputed, signing, .prepare = prepare_table, .run = verify,
         .varies = true)

BENCH_OP(schnorrq_sign, signing, .prepare = prepare_signing, .run = sign, .varies = true)
BENCH_OP(schnorrq_verify, signing, .prepare = prepare_signing, .run = verify, .varies = true)
BENCH_OP(schnorrq_import_verify, signing, .prepare = prepare_signing, .run = import_verify,
         .varies = true)
