/* Generating binary-curve keys, for an OpenSSL that cannot. The generator holds an empty key. */
#include "key.h"

#include <strings.h>

int ncv_prov_ec_keygen_set(void *generator, const OSSL_PARAM params[])
{
    prov_ec_key *model = generator;
    const OSSL_PARAM *name = OSSL_PARAM_locate_const(params, OSSL_PKEY_PARAM_GROUP_NAME);
    const OSSL_PARAM *encoding = OSSL_PARAM_locate_const(params, OSSL_PKEY_PARAM_EC_ENCODING);
    char buffer[sizeof OSSL_PKEY_EC_ENCODING_GROUP], *text = buffer;
    if (encoding && (!OSSL_PARAM_get_utf8_string(encoding, &text, sizeof buffer) ||
                     strcasecmp(text, OSSL_PKEY_EC_ENCODING_GROUP) != 0))
        return PROV_FAIL(model->provider, PROV_BAD_PARAMETER, "the encoding must be named_curve");
    return (!name || ncv_prov_ec_find_curve(model->provider, &model->curve, name)) &&
           ncv_prov_ec_set_options(model, params);
}

const OSSL_PARAM *ncv_prov_ec_keygen_settable(void *generator, void *provider)
{
    static const OSSL_PARAM PARAMS[] = {
        OSSL_PARAM_utf8_string(OSSL_PKEY_PARAM_GROUP_NAME, NULL, 0),
        OSSL_PARAM_utf8_string(OSSL_PKEY_PARAM_EC_ENCODING, NULL, 0),
        OSSL_PARAM_utf8_string(OSSL_PKEY_PARAM_EC_POINT_CONVERSION_FORMAT, NULL, 0),
        OSSL_PARAM_int(OSSL_PKEY_PARAM_USE_COFACTOR_ECDH, NULL),
        OSSL_PARAM_END,
    };
    (void)generator;
    (void)provider;
    return PARAMS;
}

void *ncv_prov_ec_keygen_new(void *provider, int selection, const OSSL_PARAM params[])
{
    prov_ec_key *model = ncv_prov_ec_new(provider);
    if (!model || !ncv_prov_ec_keygen_set(model, params)) {
        ncv_prov_ec_free(model);
        return NULL;
    }
    model->has_private = selection & SELECT_PAIR; /* Otherwise only parameters are wanted. */
    return model;
}

int ncv_prov_ec_keygen_like(void *generator, void *other)
{
    prov_ec_key *model = generator;
    ncv_prov_key_kept();
    model->curve = ((const prov_ec_key *)other)->curve;
    return 1;
}

void *ncv_prov_ec_keygen(void *generator, OSSL_CALLBACK *progress, void *argument)
{
    const prov_ec_key *model = generator;
    (void)progress;
    (void)argument;
    prov_ec_key *key =
        ncv_prov_ec_check(model, SELECT_CURVE) ? ncv_prov_ec_new(model->provider) : NULL;
    if (!key)
        return NULL;
    *key = *model;
    if (!key->has_private)
        return key;
    const ncv_rng rng = ncv_prov_rng(key->provider);
    ncv_ec_public pub;
    if (ncv_ec_keygen(&pub, &key->secret, key->curve, &rng) != NCV_OK) {
        ncv_prov_ec_free(key);
        (void)PROV_FAIL(model->provider, PROV_NO_RANDOM, "cannot draw a private key");
        return NULL;
    }
    ncv_prov_ec_set_public(key, &pub);
    ncv_prov_trace(key->provider, "EC generated a key on %s", ncv_curve_sec_name(key->curve));
    return key;
}
