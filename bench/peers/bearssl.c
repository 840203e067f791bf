/* BearSSL, with the fastest of its constant-time implementations that the processor runs. */
#include <bearssl.h>
#include <string.h>

#include "exchange.h"

static int agree(void *state)
{
    exchange *e = state;
    memcpy(e->shared, e->peer, sizeof e->peer);
    return !br_ec_get_default()->mul(e->shared, sizeof e->shared, e->secret, sizeof e->secret,
                                     BR_EC_curve25519);
}

static int public_key(void *state)
{
    exchange *e = state;
    return !br_ec_get_default()->mulgen(e->shared, e->secret, sizeof e->secret, BR_EC_curve25519);
}

BENCH_OP(x25519, exchange, .prepare = prepare_exchange, .run = agree)
BENCH_OP(x25519_public, exchange, .prepare = prepare_exchange, .run = public_key)

typedef struct {
    br_aes_gen_ctr_keys keys;
    br_gcm_context gcm;
    br_ghash ghash;
    uint8_t *text, iv[12], tag[16], h[16];
    size_t len;
} message;

static void prepare(void *state, const char *subject)
{
    const bool wide = sizeof(void *) == 8;
    message *m = state;
    const br_block_ctr_class *aes = br_aes_x86ni_ctr_get_vtable();
    if (!aes)
        aes = wide ? &br_aes_ct64_ctr_vtable : &br_aes_ct_ctr_vtable;
    m->ghash = br_ghash_pclmul_get();
    if (!m->ghash)
        m->ghash = wide ? br_ghash_ctmul64 : br_ghash_ctmul;
    m->len = bench_number(subject);
    m->text = bench_buffer(m->len);
    bench_fill(m->h, sizeof m->h);
    aes->init(&m->keys.vtable, bench_buffer(16), 16);
    br_gcm_init(&m->gcm, &m->keys.vtable, m->ghash);
}

static int seal(void *state)
{
    message *m = state;
    br_gcm_reset(&m->gcm, m->iv, sizeof m->iv);
    br_gcm_flip(&m->gcm);
    br_gcm_run(&m->gcm, 1, m->text, m->len);
    br_gcm_get_tag(&m->gcm, m->tag);
    return 0;
}

static int ghash(void *state)
{
    message *m = state;
    m->ghash(m->tag, m->h, m->text, m->len);
    return 0;
}

BENCH_OP(gcm_seal, message, .prepare = prepare, .run = seal)
BENCH_OP(ghash, message, .prepare = prepare, .run = ghash)
