/* Making, checking and copying a binary-curve key. */
#include "key.h"

#include <openssl/evp.h>
#include <strings.h>

prov_ec_key *ncv_prov_ec_new(const prov_context *provider)
{
    prov_ec_key *key = ncv_prov_allocated(provider, OPENSSL_secure_zalloc(sizeof *key));
    if (key)
        key->provider = provider;
    return key;
}

void ncv_prov_ec_free(void *object)
{
    prov_ec_key *key = object;
    if (key)
        ncv_prov_key_dropped(&key->visible, sizeof key->visible);
    OPENSSL_secure_clear_free(key, sizeof *key);
}

int ncv_prov_ec_find_curve(const prov_context *provider, const ncv_curve **curve,
                           const OSSL_PARAM *name)
{
    char buffer[16], *text = buffer;
    const bool has_name = name && OSSL_PARAM_get_utf8_string(name, &text, sizeof buffer);
    *curve = has_name ? ncv_curve_by_name(text) : NULL;
    if (ncv_curve_sec_name(*curve))
        return 1;
    *curve = NULL;
    return PROV_FAIL(provider, PROV_BAD_KEY,
                     "the curve is not one of NIST's binary curves: use the query "
                     "\"provider=default\", or configure neoncurve with \"binary_curves = 0\"");
}

void ncv_prov_ec_set_public(prov_ec_key *key, const ncv_ec_public *pub)
{
    size_t len = sizeof key->visible.point;
    memset(key->visible.point, 0, len);
    key->has_public = true;
    if (pub && ncv_ec_public_export(key->visible.point, &len, pub, NCV_UNCOMPRESSED) == NCV_OK)
        key->pub = *pub;
    else
        ncv_wipe(&key->pub, sizeof key->pub);
}

int ncv_prov_ec_set_options(prov_ec_key *key, const OSSL_PARAM params[])
{
    for (const OSSL_PARAM *p = params; p && p->key; p++) {
        int mode;
        char buffer[sizeof "uncompressed"], *format = buffer;
        if (prov_is(p, OSSL_PKEY_PARAM_USE_COFACTOR_ECDH)) {
            if (!OSSL_PARAM_get_int(p, &mode) || mode < -1 || mode > 1)
                return PROV_FAIL_PARAM(key->provider, p);
            key->visible.uses_cofactor = mode == 1;
        } else if (prov_is(p, OSSL_PKEY_PARAM_EC_POINT_CONVERSION_FORMAT)) {
            if (!OSSL_PARAM_get_utf8_string(p, &format, sizeof buffer))
                return PROV_FAIL_PARAM(key->provider, p);
            key->visible.is_compressed = strcasecmp(format, "compressed") == 0;
        }
    }
    return 1;
}

int ncv_prov_ec_check(const prov_ec_key *key, int selection)
{
    const char *fault = NULL;
    if (!key->curve)
        fault = "the key has no curve";
    else if ((selection & SELECT_PRIVATE) && !key->has_private)
        fault = "the key has no private part";
    else if ((selection & SELECT_PRIVATE) && !ncv_ec_secret_curve(&key->secret))
        fault = "the private key is not between 1 and the order less 1";
    else if ((selection & SELECT_PUBLIC) && !key->has_public)
        fault = "the key has no public part";
    else if ((selection & SELECT_PUBLIC) && !ncv_ec_public_curve(&key->pub))
        fault = "the public key is not a point in the curve's subgroup of prime order";
    return !fault || PROV_FAIL(key->provider, PROV_BAD_KEY, "%s", fault);
}

int ncv_prov_ec_take(prov_ec_key *to, const prov_ec_key *key)
{
    if (!ncv_prov_key_is_current(key->provider, &key->visible, &key->visible, sizeof key->visible))
        return 0;
    *to = *key;
    return ncv_prov_ec_check(key, SELECT_CURVE);
}

int ncv_prov_ec_selects_private(void *provider, int selection)
{
    (void)provider;
    return !selection || (selection & SELECT_PRIVATE);
}

int ncv_prov_ec_selects_public(void *provider, int selection)
{
    (void)provider;
    return !selection || (selection & SELECT_PAIR) == SELECT_PUBLIC;
}

size_t ncv_prov_ec_signature_size(const ncv_curve *curve)
{
    const size_t integers = 2 * (size_t)(2 + ncv_curve_order_bits(curve) / 8 + 1);
    return integers + (integers < 128 ? 2 : 3);
}

int ncv_prov_ec_fetch_digest(const prov_context *provider, EVP_MD **digest, const char *name,
                             const char *properties)
{
    EVP_MD *fetched = EVP_MD_fetch(provider->library, name, properties);
    /* OpenSSL 3.0 lets SHAKE pass at its default length, and later versions give it none. */
    if (!fetched || EVP_MD_get_size(fetched) <= 0) {
        EVP_MD_free(fetched);
        return PROV_FAIL(provider, PROV_BAD_PARAMETER, "no digest of fixed length is named '%s'",
                         name);
    }
    EVP_MD_free(*digest);
    *digest = fetched;
    return 1;
}
