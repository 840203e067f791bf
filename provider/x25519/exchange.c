/* X25519 key exchange: see provider-keyexch(7). */
#include "key.h"

#include <string.h>

/* It holds copies of the keys, so that keys need no reference counts. */
typedef struct {
    const prov_context *provider;
    bool has_secret, has_peer;
    uint8_t secret[NCV_X25519_SIZE], peer[NCV_X25519_SIZE];
} exchange;

static void *new_context(void *provider)
{
    exchange *e = ncv_prov_allocated(provider, OPENSSL_secure_zalloc(sizeof *e));
    if (e)
        e->provider = provider;
    return e;
}

static void *copy_context(void *context)
{
    const exchange *e = context;
    exchange *copy = ncv_prov_allocated(e->provider, OPENSSL_secure_malloc(sizeof *e));
    if (copy)
        *copy = *e;
    return copy;
}

static void free_context(void *context)
{
    OPENSSL_secure_clear_free(context, sizeof(exchange));
}

static int init(void *context, void *own, const OSSL_PARAM params[])
{
    exchange *e = context;
    const prov_key *key = own;
    (void)params; /* Only "pad" applies, and the result always has 32 bytes. */
    if (!ncv_prov_key_is_current(e->provider, key->pub, key->pub, sizeof key->pub))
        return 0;
    e->has_secret = key->has_private;
    memcpy(e->secret, key->secret, sizeof e->secret);
    return 1;
}

static int set_peer(void *context, void *peer)
{
    exchange *e = context;
    const prov_key *key = peer;
    if (!ncv_prov_key_is_current(e->provider, key->pub, key->pub, sizeof key->pub))
        return 0;
    e->has_peer = key->has_public;
    memcpy(e->peer, key->pub, sizeof e->peer);
    return 1;
}

static int derive(void *context, uint8_t *shared, size_t *written, size_t room)
{
    const exchange *e = context;
    ncv_prov_forgive_skey_fetch();
    if (!e->has_secret)
        return PROV_FAIL(e->provider, PROV_BAD_KEY, "our own key has no private part");
    if (!e->has_peer)
        return PROV_FAIL(e->provider, PROV_BAD_KEY, "the peer's public key has not been set");
    if (shared) {
        if (room < NCV_X25519_SIZE)
            return PROV_FAIL(e->provider, PROV_SHORT_BUFFER, "32 bytes do not fit %zu", room);
        if (ncv_x25519(shared, e->secret, e->peer) != NCV_OK)
            return PROV_FAIL(e->provider, PROV_BAD_KEY, "the peer's public key has small order");
        ncv_prov_trace(e->provider, "X25519 derived a secret");
    }
    *written = NCV_X25519_SIZE;
    return 1;
}

/* An exchange has no parameters, but asking for some is no failure. */
static int get_params(void *context, OSSL_PARAM params[])
{
    (void)context;
    (void)params;
    return 1;
}

static const OSSL_PARAM *gettable(void *context, void *provider)
{
    static const OSSL_PARAM NONE[] = {OSSL_PARAM_END};
    (void)context;
    (void)provider;
    return NONE;
}

const OSSL_DISPATCH ncv_prov_x25519_exchange[] = {
    PROV_FUNCTION(KEYEXCH_NEWCTX, keyexch_newctx, new_context),
    PROV_FUNCTION(KEYEXCH_DUPCTX, keyexch_dupctx, copy_context),
    PROV_FUNCTION(KEYEXCH_FREECTX, keyexch_freectx, free_context),
    PROV_FUNCTION(KEYEXCH_INIT, keyexch_init, init),
    PROV_FUNCTION(KEYEXCH_SET_PEER, keyexch_set_peer, set_peer),
    PROV_FUNCTION(KEYEXCH_DERIVE, keyexch_derive, derive),
    PROV_FUNCTION(KEYEXCH_GET_CTX_PARAMS, keyexch_get_ctx_params, get_params),
    PROV_FUNCTION(KEYEXCH_GETTABLE_CTX_PARAMS, keyexch_gettable_ctx_params, gettable),
    {0, NULL},
};
