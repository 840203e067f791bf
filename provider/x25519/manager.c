/* X25519 key management: see provider-keymgmt(7) and EVP_PKEY-X25519(7).
 *
 * OpenSSL moves keys between providers through import and export. That is how the default
 * provider's encoders write our keys, and how the keys that it decodes reach our exchange. */
#include "key.h"

#include <string.h>

#define KEY_PAIR_PARAMS                                                                            \
    OSSL_PARAM_octet_string(OSSL_PKEY_PARAM_PUB_KEY, NULL, 0),                                     \
        OSSL_PARAM_octet_string(OSSL_PKEY_PARAM_PRIV_KEY, NULL, 0)

enum {
    PUBLIC = OSSL_KEYMGMT_SELECT_PUBLIC_KEY,
    PRIVATE = OSSL_KEYMGMT_SELECT_PRIVATE_KEY,
    PAIR = OSSL_KEYMGMT_SELECT_KEYPAIR,
    ORDER_BITS = 253,
    SECURITY_BITS = 128
};

static void *new_key(void *provider)
{
    return ncv_prov_key_new(provider);
}

static void forget_private(prov_key *key)
{
    ncv_wipe(key->secret, sizeof key->secret);
    key->has_private = false;
}

static void *copy_key(const void *original, int selection)
{
    const prov_key *from = original;
    prov_key *key = ncv_prov_key_new(from->provider);
    if (key && (selection & PAIR))
        *key = *from;
    if (key && !(selection & PRIVATE))
        forget_private(key);
    return key;
}

/* Checks */

static int has(const void *object, int selection)
{
    const prov_key *key = object;
    return key && (key->has_public || !(selection & PUBLIC)) &&
           (key->has_private || !(selection & PRIVATE));
}

static int match(const void *first, const void *second, int selection)
{
    const prov_key *a = first, *b = second;
    if (!ncv_prov_key_is_current(a->provider, a->pub, b->pub, sizeof a->pub))
        return 0;
    if ((selection & PUBLIC) && a->has_public && b->has_public)
        return CRYPTO_memcmp(a->pub, b->pub, sizeof a->pub) == 0;
    if ((selection & PRIVATE) && a->has_private && b->has_private)
        return CRYPTO_memcmp(a->secret, b->secret, sizeof a->secret) == 0;
    return !(selection & PAIR);
}

/* Any 32 bytes are a key of either kind. A public key of small order fails in the exchange. */
static int validate(const void *object, int selection, int thoroughness)
{
    const prov_key *key = object;
    (void)thoroughness;
    if (!has(key, selection))
        return PROV_FAIL(key->provider, PROV_BAD_KEY, "the part to be checked is missing");
    uint8_t pub[NCV_X25519_SIZE];
    if ((selection & PAIR) == PAIR && (ncv_x25519_public(pub, key->secret) != NCV_OK ||
                                       CRYPTO_memcmp(pub, key->pub, sizeof pub) != 0))
        return PROV_FAIL(key->provider, PROV_BAD_KEY, "the public key is not the private key's");
    return 1;
}

/* Import and export */

static int is_key(const prov_context *provider, const OSSL_PARAM *p)
{
    if (p->data_type != OSSL_PARAM_OCTET_STRING || !p->data)
        return PROV_FAIL_PARAM(provider, p);
    if (p->data_size != NCV_X25519_SIZE)
        return PROV_FAIL(provider, PROV_BAD_LENGTH, "an X25519 key has 32 bytes, not %zu",
                         p->data_size);
    return 1;
}

static void become_public(prov_key *key, const OSSL_PARAM *pub)
{
    forget_private(key);
    memcpy(key->pub, pub->data, sizeof key->pub);
    key->has_public = true;
}

static int import_key(void *object, int selection, const OSSL_PARAM params[])
{
    prov_key *key = object;
    if (!(selection & PAIR))
        return 1; /* The curve has no parameters. */
    const OSSL_PARAM *pub = OSSL_PARAM_locate_const(params, OSSL_PKEY_PARAM_PUB_KEY);
    const OSSL_PARAM *secret =
        selection & PRIVATE ? OSSL_PARAM_locate_const(params, OSSL_PKEY_PARAM_PRIV_KEY) : NULL;
    if (!pub && !secret)
        return PROV_FAIL(key->provider, PROV_BAD_KEY, "there is no key to import");
    if ((pub && !is_key(key->provider, pub)) || (secret && !is_key(key->provider, secret)))
        return 0;
    if (pub)
        become_public(key, pub);
    if (secret) {
        memcpy(key->secret, secret->data, sizeof key->secret);
        key->has_private = true;
    }
    if (!pub && !ncv_prov_key_complete(key))
        return 0;
    ncv_prov_key_imported(key->pub);
    return 1;
}

static int export_key(void *object, int selection, OSSL_CALLBACK *callback, void *argument)
{
    prov_key *key = object;
    OSSL_PARAM params[] = {OSSL_PARAM_END, OSSL_PARAM_END, OSSL_PARAM_END}, *p = params;
    if ((selection & PAIR) && key->has_public)
        *p++ =
            OSSL_PARAM_construct_octet_string(OSSL_PKEY_PARAM_PUB_KEY, key->pub, sizeof key->pub);
    if ((selection & PRIVATE) && key->has_private)
        *p = OSSL_PARAM_construct_octet_string(OSSL_PKEY_PARAM_PRIV_KEY, key->secret,
                                               sizeof key->secret);
    return callback(params, argument);
}

static const OSSL_PARAM *transferable(int selection)
{
    static const OSSL_PARAM PARAMS[] = {KEY_PAIR_PARAMS, OSSL_PARAM_END};
    return selection & PAIR ? PARAMS : NULL;
}

/* Parameters */

static const OSSL_PARAM *gettable(void *provider)
{
    static const OSSL_PARAM PARAMS[] = {
        OSSL_PARAM_int(OSSL_PKEY_PARAM_BITS, NULL),
        OSSL_PARAM_int(OSSL_PKEY_PARAM_SECURITY_BITS, NULL),
        OSSL_PARAM_int(OSSL_PKEY_PARAM_MAX_SIZE, NULL),
        OSSL_PARAM_int(PROV_PARAM_SECURITY_CATEGORY, NULL),
        OSSL_PARAM_octet_string(OSSL_PKEY_PARAM_ENCODED_PUBLIC_KEY, NULL, 0),
        KEY_PAIR_PARAMS,
        OSSL_PARAM_END,
    };
    (void)provider;
    return PARAMS;
}

static int get_one(const prov_key *key, OSSL_PARAM *p)
{
    if (prov_is(p, OSSL_PKEY_PARAM_BITS))
        return OSSL_PARAM_set_int(p, ORDER_BITS);
    if (prov_is(p, OSSL_PKEY_PARAM_SECURITY_BITS))
        return OSSL_PARAM_set_int(p, SECURITY_BITS);
    if (prov_is(p, OSSL_PKEY_PARAM_MAX_SIZE))
        return OSSL_PARAM_set_int(p, NCV_X25519_SIZE);
    if (prov_is(p, PROV_PARAM_SECURITY_CATEGORY))
        return OSSL_PARAM_set_int(p, 0); /* It does not resist a quantum computer. */
    if (key->has_public &&
        (prov_is(p, OSSL_PKEY_PARAM_PUB_KEY) || prov_is(p, OSSL_PKEY_PARAM_ENCODED_PUBLIC_KEY)))
        return OSSL_PARAM_set_octet_string(p, key->pub, sizeof key->pub);
    if (key->has_private && prov_is(p, OSSL_PKEY_PARAM_PRIV_KEY))
        return OSSL_PARAM_set_octet_string(p, key->secret, sizeof key->secret);
    return 1;
}

static int get_params(void *object, OSSL_PARAM params[])
{
    const prov_key *key = object;
    ncv_prov_key_kept();
    for (OSSL_PARAM *p = params; p && p->key; p++)
        if (!get_one(key, p))
            return PROV_FAIL_PARAM(key->provider, p);
    return 1;
}

static const OSSL_PARAM *settable(void *provider)
{
    static const OSSL_PARAM PARAMS[] = {
        OSSL_PARAM_octet_string(OSSL_PKEY_PARAM_ENCODED_PUBLIC_KEY, NULL, 0),
        OSSL_PARAM_utf8_string(OSSL_PKEY_PARAM_PROPERTIES, NULL, 0), /* A key fetches nothing. */
        OSSL_PARAM_END,
    };
    (void)provider;
    return PARAMS;
}

static int set_params(void *object, const OSSL_PARAM params[])
{
    prov_key *key = object;
    const OSSL_PARAM *pub = OSSL_PARAM_locate_const(params, OSSL_PKEY_PARAM_ENCODED_PUBLIC_KEY);
    if (!pub)
        return 1;
    if (!is_key(key->provider, pub))
        return 0;
    become_public(key, pub);
    return 1;
}

const OSSL_DISPATCH ncv_prov_x25519_keys[] = {
    PROV_FUNCTION(KEYMGMT_NEW, keymgmt_new, new_key),
    PROV_FUNCTION(KEYMGMT_FREE, keymgmt_free, ncv_prov_key_free),
    PROV_FUNCTION(KEYMGMT_DUP, keymgmt_dup, copy_key),
    PROV_FUNCTION(KEYMGMT_HAS, keymgmt_has, has),
    PROV_FUNCTION(KEYMGMT_MATCH, keymgmt_match, match),
    PROV_FUNCTION(KEYMGMT_VALIDATE, keymgmt_validate, validate),
    PROV_FUNCTION(KEYMGMT_IMPORT, keymgmt_import, import_key),
    PROV_FUNCTION(KEYMGMT_IMPORT_TYPES, keymgmt_import_types, transferable),
    PROV_FUNCTION(KEYMGMT_EXPORT, keymgmt_export, export_key),
    PROV_FUNCTION(KEYMGMT_EXPORT_TYPES, keymgmt_export_types, transferable),
    PROV_FUNCTION(KEYMGMT_GET_PARAMS, keymgmt_get_params, get_params),
    PROV_FUNCTION(KEYMGMT_GETTABLE_PARAMS, keymgmt_gettable_params, gettable),
    PROV_FUNCTION(KEYMGMT_SET_PARAMS, keymgmt_set_params, set_params),
    PROV_FUNCTION(KEYMGMT_SETTABLE_PARAMS, keymgmt_settable_params, settable),
    PROV_FUNCTION(KEYMGMT_GEN_INIT, keymgmt_gen_init, ncv_prov_keygen_new),
    PROV_FUNCTION(KEYMGMT_GEN_SET_PARAMS, keymgmt_gen_set_params, ncv_prov_keygen_set),
    PROV_FUNCTION(KEYMGMT_GEN_SETTABLE_PARAMS, keymgmt_gen_settable_params,
                  ncv_prov_keygen_settable),
    PROV_FUNCTION(KEYMGMT_GEN, keymgmt_gen, ncv_prov_keygen),
    PROV_FUNCTION(KEYMGMT_GEN_CLEANUP, keymgmt_gen_cleanup, ncv_prov_keygen_free),
    {0, NULL},
};
