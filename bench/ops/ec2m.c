/* Binary curves. The subject is the curve's name. */
#include <neoncurve/ec.h>

#include "../frame/bench.h"

typedef struct {
    const ncv_curve *curve;
    ncv_ec_secret secret;
    ncv_ec_public pub, peer;
    uint8_t message[BENCH_MESSAGE_SIZE], out[NCV_EC_MAX_POINT_SIZE];
    size_t len;
    void *table;
} keys;

static void prepare(void *state, const char *subject)
{
    const ncv_rng rng = {bench_random, NULL};
    keys *k = state;
    ncv_ec_secret other;
    k->curve = ncv_curve_by_name(subject);
    BENCH_REQUIRE(ncv_ec_keygen(&k->pub, &k->secret, k->curve, &rng) == NCV_OK);
    BENCH_REQUIRE(ncv_ec_keygen(&k->peer, &other, k->curve, &rng) == NCV_OK);
    bench_fill(k->message, sizeof k->message);
}

static int public_key(void *state)
{
    keys *k = state;
    return ncv_ec_public_from_secret(&k->pub, &k->secret);
}

static int ecdh(void *state)
{
    keys *k = state;
    k->len = sizeof k->out;
    return ncv_ecdh(k->out, &k->len, &k->secret, &k->peer);
}

static int sign(void *state)
{
    keys *k = state;
    k->len = sizeof k->out;
    return ncv_ecdsa_sign(k->out, &k->len, &k->secret, NCV_SHA256, k->message, sizeof k->message);
}

static int verify(void *state)
{
    const keys *k = state;
    return ncv_ecdsa_verify(&k->pub, NCV_SHA256, k->message, sizeof k->message, k->out, k->len);
}

static int schnorr_sign(void *state)
{
    keys *k = state;
    k->len = sizeof k->out;
    return ncv_ecsdsa_sign(k->out, &k->len, &k->secret, NCV_SHA256, k->message, sizeof k->message);
}

static int schnorr_verify(void *state)
{
    const keys *k = state;
    return ncv_ecsdsa_verify(&k->pub, NCV_SHA256, k->message, sizeof k->message, k->out, k->len);
}

static void prepare_signature(void *state, const char *subject)
{
    prepare(state, subject);
    BENCH_REQUIRE(sign(state) == NCV_OK);
}

static void prepare_schnorr_signature(void *state, const char *subject)
{
    prepare(state, subject);
    BENCH_REQUIRE(schnorr_sign(state) == NCV_OK);
}

static int precompute(void *state)
{
    keys *k = state;
    return ncv_ec_public_precompute(&k->pub, k->table, ncv_ec_table_size(k->curve));
}

static void prepare_table(void *state, const char *subject)
{
    keys *k = state;
    prepare_signature(k, subject);
    k->table = bench_table(ncv_ec_table_size(k->curve));
    BENCH_REQUIRE(precompute(k) == NCV_OK);
}

BENCH_OP(precompute, keys, .prepare = prepare_table, .run = precompute)
BENCH_OP(verify_precomputed, keys, .prepare = prepare_table, .run = verify, .varies = true)

BENCH_OP(ec_public, keys, .prepare = prepare, .run = public_key)
BENCH_OP(ecdh, keys, .prepare = prepare, .run = ecdh)
BENCH_OP(sign, keys, .prepare = prepare, .run = sign, .varies = true)
BENCH_OP(verify, keys, .prepare = prepare_signature, .run = verify, .varies = true)
BENCH_OP(ecsdsa_sign, keys, .prepare = prepare, .run = schnorr_sign, .varies = true)
BENCH_OP(ecsdsa_verify, keys, .prepare = prepare_schnorr_signature, .run = schnorr_verify,
         .varies = true)
