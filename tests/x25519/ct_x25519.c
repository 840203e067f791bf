/* The X25519 calls, for the constant-time checks. */
#include <neoncurve/x25519.h>
#include <string.h>

#include "base/config.h"
#include "ct/ct.h"

static uint8_t out[32], made[32], secret[32], peer[32];

static void prepare(const char *subject, unsigned variant)
{
    ct_fill_secret(secret, sizeof secret, variant);
    memset(peer, 0, sizeof peer);
    if (strcmp(subject, "small-order") != 0)
        ct_fill(peer, sizeof peer, CT_FIXED);
}

static int fill(void *user, uint8_t *to, size_t len)
{
    (void)user;
    memcpy(to, secret, len);
    return 0;
}

static ncv_status agree(void)
{
    return ncv_x25519(out, secret, peer);
}

/* Only x86-64 has lanes, which five peers reach. The second peer has small order. */
static ncv_status agree_with_many(void)
{
    static const uint8_t PEERS[5][32] = {{9}, {1}, {10}, {11}, {12}};
    static uint8_t outs[sizeof PEERS];
    return ncv_x25519_batch(outs, NULL, secret, (const uint8_t *)PEERS, NCV_ARCH_X86_64 ? 5 : 2);
}

static ncv_status derive_public(void)
{
    return ncv_x25519_public(out, secret);
}

static ncv_status keygen(void)
{
    return ncv_x25519_keygen(out, made, &(ncv_rng){fill, NULL});
}

CT_CASE(x25519, .covers = "ncv_x25519", .prepare = prepare, .call = agree)
CT_CASE(x25519_refused, .covers = "ncv_x25519", .subjects = "small-order", .prepare = prepare,
        .call = agree, .expect = NCV_ERR_PUBLIC_KEY)
CT_CASE(x25519_batch, .covers = "ncv_x25519_batch", .prepare = prepare, .call = agree_with_many,
        .expect = NCV_ERR_PUBLIC_KEY)
CT_CASE(x25519_public, .covers = "ncv_x25519_public", .prepare = prepare, .call = derive_public)
CT_CASE(x25519_keygen, .covers = "ncv_x25519_keygen", .prepare = prepare, .call = keygen)
