/* ECDH on the binary curves: see provider-keyexch(7) and EVP_KEYEXCH-ECDH(7). */
#include "key.h"

#include <openssl/evp.h>
#include <openssl/kdf.h>

typedef struct {
    const prov_context *provider;
    int cofactor_mode; /* -1 follows the key. */
    bool uses_kdf;     /* That of X9.63, with the next four. */
    EVP_MD *digest;
    size_t kdf_len, ukm_len;
    void *ukm;
    prov_ec_key own, peer;
} exchange;

static void *new_context(void *provider)
{
    exchange *e = ncv_prov_allocated(provider, OPENSSL_secure_zalloc(sizeof *e));
    if (e)
        e->provider = provider;
    return e;
}

static void free_context(void *context)
{
    exchange *e = context;
    if (!e)
        return;
    EVP_MD_free(e->digest);
    OPENSSL_clear_free(e->ukm, e->ukm_len);
    OPENSSL_secure_clear_free(e, sizeof *e);
}

static void *copy_context(void *context)
{
    const exchange *e = context;
    exchange *copy = ncv_prov_allocated(e->provider, OPENSSL_secure_malloc(sizeof *e));
    if (!copy)
        return NULL;
    *copy = *e;
    copy->digest = e->digest && EVP_MD_up_ref(e->digest) ? e->digest : NULL;
    copy->ukm = e->ukm_len ? OPENSSL_memdup(e->ukm, e->ukm_len) : NULL;
    if (copy->digest == e->digest && (copy->ukm || !e->ukm_len))
        return copy;
    free_context(copy);
    return ncv_prov_allocated(e->provider, NULL);
}

static bool uses_cofactor(const exchange *e)
{
    return e->cofactor_mode < 0 ? e->own.visible.uses_cofactor : e->cofactor_mode;
}

/* Parameters */

static int set_digest(exchange *e, const OSSL_PARAM *p, const OSSL_PARAM *query)
{
    char *name = NULL, *properties = NULL;
    const int ok = ncv_prov_copy_text(e->provider, &name, p) &&
                   (!query || ncv_prov_copy_text(e->provider, &properties, query)) &&
                   ncv_prov_ec_fetch_digest(e->provider, &e->digest, name, properties);
    OPENSSL_free(name);
    OPENSSL_free(properties);
    return ok;
}

static int set_one(exchange *e, const OSSL_PARAM *p, const OSSL_PARAM params[])
{
    if (prov_is(p, OSSL_EXCHANGE_PARAM_EC_ECDH_COFACTOR_MODE)) {
        int mode;
        if (!OSSL_PARAM_get_int(p, &mode) || mode < -1 || mode > 1)
            return PROV_FAIL(e->provider, PROV_BAD_PARAMETER, "the cofactor mode is -1, 0 or 1");
        e->cofactor_mode = mode;
    } else if (prov_is(p, OSSL_EXCHANGE_PARAM_KDF_TYPE)) {
        char buffer[sizeof OSSL_KDF_NAME_X963KDF], *name = buffer;
        if (!OSSL_PARAM_get_utf8_string(p, &name, sizeof buffer) ||
            (*name && strcmp(name, OSSL_KDF_NAME_X963KDF) != 0))
            return PROV_FAIL(e->provider, PROV_BAD_PARAMETER, "the KDF is X963KDF or none");
        e->uses_kdf = *name;
    } else if (prov_is(p, OSSL_EXCHANGE_PARAM_KDF_DIGEST)) {
        return set_digest(e, p,
                          OSSL_PARAM_locate_const(params, OSSL_EXCHANGE_PARAM_KDF_DIGEST_PROPS));
    } else if (prov_is(p, OSSL_EXCHANGE_PARAM_KDF_OUTLEN)) {
        return OSSL_PARAM_get_size_t(p, &e->kdf_len) || PROV_FAIL_PARAM(e->provider, p);
    } else if (prov_is(p, OSSL_EXCHANGE_PARAM_KDF_UKM)) {
        void *ukm = NULL;
        size_t len;
        if (!OSSL_PARAM_get_octet_string(p, &ukm, 0, &len))
            return PROV_FAIL_PARAM(e->provider, p);
        OPENSSL_clear_free(e->ukm, e->ukm_len);
        e->ukm = ukm;
        e->ukm_len = len;
    }
    return 1;
}

static int set_params(void *context, const OSSL_PARAM params[])
{
    for (const OSSL_PARAM *p = params; p && p->key; p++)
        if (!set_one(context, p, params))
            return 0;
    return 1;
}

static int get_params(void *context, OSSL_PARAM params[])
{
    const exchange *e = context;
    for (OSSL_PARAM *p = params; p && p->key; p++) {
        int ok = 1;
        if (prov_is(p, OSSL_EXCHANGE_PARAM_EC_ECDH_COFACTOR_MODE))
            ok = OSSL_PARAM_set_int(p, uses_cofactor(e));
        else if (prov_is(p, OSSL_EXCHANGE_PARAM_KDF_TYPE))
            ok = OSSL_PARAM_set_utf8_string(p, e->uses_kdf ? OSSL_KDF_NAME_X963KDF : "");
        else if (prov_is(p, OSSL_EXCHANGE_PARAM_KDF_DIGEST))
            ok = OSSL_PARAM_set_utf8_string(p, e->digest ? EVP_MD_get0_name(e->digest) : "");
        else if (prov_is(p, OSSL_EXCHANGE_PARAM_KDF_OUTLEN))
            ok = OSSL_PARAM_set_size_t(p, e->kdf_len);
        else if (prov_is(p, OSSL_EXCHANGE_PARAM_KDF_UKM))
            ok = OSSL_PARAM_set_octet_ptr(p, e->ukm, e->ukm_len);
        if (!ok)
            return PROV_FAIL_PARAM(e->provider, p);
    }
    return 1;
}

#define BOTH_WAYS                                                                                  \
    OSSL_PARAM_int(OSSL_EXCHANGE_PARAM_EC_ECDH_COFACTOR_MODE, NULL),                               \
        OSSL_PARAM_utf8_string(OSSL_EXCHANGE_PARAM_KDF_TYPE, NULL, 0),                             \
        OSSL_PARAM_utf8_string(OSSL_EXCHANGE_PARAM_KDF_DIGEST, NULL, 0),                           \
        OSSL_PARAM_size_t(OSSL_EXCHANGE_PARAM_KDF_OUTLEN, NULL)

static const OSSL_PARAM *settable(void *context, void *provider)
{
    static const OSSL_PARAM PARAMS[] = {
        BOTH_WAYS,
        OSSL_PARAM_utf8_string(OSSL_EXCHANGE_PARAM_KDF_DIGEST_PROPS, NULL, 0),
        OSSL_PARAM_octet_string(OSSL_EXCHANGE_PARAM_KDF_UKM, NULL, 0),
        OSSL_PARAM_END,
    };
    (void)context;
    (void)provider;
    return PARAMS;
}

static const OSSL_PARAM *gettable(void *context, void *provider)
{
    static const OSSL_PARAM PARAMS[] = {
        BOTH_WAYS,
        OSSL_PARAM_octet_ptr(OSSL_EXCHANGE_PARAM_KDF_UKM, NULL, 0),
        OSSL_PARAM_END,
    };
    (void)context;
    (void)provider;
    return PARAMS;
}

/* Agreement */

static int init(void *context, void *own, const OSSL_PARAM params[])
{
    exchange *e = context;
    e->cofactor_mode = -1;
    e->uses_kdf = false;
    return ncv_prov_ec_take(&e->own, own) && set_params(e, params);
}

static int set_peer(void *context, void *object)
{
    exchange *e = context;
    const prov_ec_key *peer = object;
    if (ncv_prov_ec_take(&e->peer, peer) && ncv_prov_ec_check(peer, SELECT_PUBLIC) &&
        (peer->curve == e->own.curve ||
         PROV_FAIL(e->provider, PROV_BAD_KEY, "the peer's key is on %s, and ours on %s",
                   ncv_curve_sec_name(peer->curve), ncv_curve_sec_name(e->own.curve))))
        return 1;
    e->peer.curve = NULL; /* No earlier peer may stand in. */
    return 0;
}

static int expand(const exchange *e, uint8_t *out, uint8_t *x, size_t x_len)
{
    const OSSL_PARAM params[] = {
        prov_text_param(OSSL_KDF_PARAM_DIGEST, EVP_MD_get0_name(e->digest)),
        OSSL_PARAM_octet_string(OSSL_KDF_PARAM_KEY, x, x_len),
        OSSL_PARAM_octet_string(e->ukm_len ? OSSL_KDF_PARAM_INFO : NULL, e->ukm, e->ukm_len),
        OSSL_PARAM_END,
    };
    EVP_KDF_CTX *kdf = ncv_prov_kdf(e->provider, OSSL_KDF_NAME_X963KDF, NULL, params);
    const bool ok = kdf && EVP_KDF_derive(kdf, out, e->kdf_len, NULL) == 1;
    EVP_KDF_CTX_free(kdf);
    return ok ||
           PROV_FAIL(e->provider, PROV_BAD_PARAMETER, "the KDF cannot give %zu bytes", e->kdf_len);
}

/* As in the default provider, a short buffer without a KDF gets the secret's first bytes. */
static int derive(void *context, uint8_t *out, size_t *written, size_t room)
{
    const exchange *e = context;
    ncv_prov_forgive_skey_fetch();
    const size_t whole = e->uses_kdf ? e->kdf_len : ncv_curve_field_size(e->own.curve);
    if (!e->peer.curve && (out || !e->uses_kdf))
        return PROV_FAIL(e->provider, PROV_BAD_KEY, "the peer's public key has not been set");
    if (!out) {
        *written = whole;
        return 1;
    }
    if (e->uses_kdf ? room < whole : room == 0)
        return PROV_FAIL(e->provider, PROV_SHORT_BUFFER, "%zu bytes do not fit %zu", whole, room);
    if (e->uses_kdf && !e->digest)
        return PROV_FAIL(e->provider, PROV_BAD_PARAMETER, "the KDF's digest has not been set");

    uint8_t x[NCV_EC_MAX_FIELD_SIZE];
    size_t x_len = sizeof x;
    const size_t len = room < whole ? room : whole;
    const int ok = ncv_prov_ec_check(&e->own, SELECT_PRIVATE) &&
                   (uses_cofactor(e) ? ncv_ecdh_cofactor : ncv_ecdh)(x, &x_len, &e->own.secret,
                                                                     &e->peer.pub) == NCV_OK &&
                   (e->uses_kdf ? expand(e, out, x, x_len) : memcpy(out, x, len) != NULL);
    ncv_wipe(x, sizeof x);
    if (!ok)
        return 0;
    *written = len;
    ncv_prov_trace(e->provider, "ECDH derived a secret on %s", ncv_curve_sec_name(e->own.curve));
    return 1;
}

const OSSL_DISPATCH ncv_prov_ecdh[] = {
    PROV_FUNCTION(KEYEXCH_NEWCTX, keyexch_newctx, new_context),
    PROV_FUNCTION(KEYEXCH_DUPCTX, keyexch_dupctx, copy_context),
    PROV_FUNCTION(KEYEXCH_FREECTX, keyexch_freectx, free_context),
    PROV_FUNCTION(KEYEXCH_INIT, keyexch_init, init),
    PROV_FUNCTION(KEYEXCH_SET_PEER, keyexch_set_peer, set_peer),
    PROV_FUNCTION(KEYEXCH_DERIVE, keyexch_derive, derive),
    PROV_FUNCTION(KEYEXCH_GET_CTX_PARAMS, keyexch_get_ctx_params, get_params),
    PROV_FUNCTION(KEYEXCH_GETTABLE_CTX_PARAMS, keyexch_gettable_ctx_params, gettable),
    PROV_FUNCTION(KEYEXCH_SET_CTX_PARAMS, keyexch_set_ctx_params, set_params),
    PROV_FUNCTION(KEYEXCH_SETTABLE_CTX_PARAMS, keyexch_settable_ctx_params, settable),
    {0, NULL},
};
