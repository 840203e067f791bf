/* X25519 key generation, from OpenSSL's generator or from HPKE's keying material. */
#include "key.h"

#include <openssl/kdf.h>
#include <string.h>
#include <strings.h>

#define DHKEM_IKM "dhkem-ikm" /* OpenSSL 3.0's headers have no name for it. */

static const char LABEL[] = "HPKE-v1KEM\0\40dkp_prk";

typedef struct {
    const prov_context *provider;
    bool wants_pair; /* libssl also "generates" parameters: an empty key, to hold the peer's. */
    char *properties;
    uint8_t *material; /* HPKE's, after LABEL. */
    size_t material_len;
} key_generator;

/* DeriveKeyPair of RFC 9180, section 7.1.3, for the suite "KEM" || 0x0020. Its labelled extraction
 * and expansion together are one HKDF-SHA256. */
static int derive_secret(const key_generator *g, uint8_t secret[NCV_X25519_SIZE])
{
    char info[] = "\0\40HPKE-v1KEM\0\40sk", digest[] = "SHA256";
    const OSSL_PARAM params[] = {
        OSSL_PARAM_utf8_string(OSSL_KDF_PARAM_DIGEST, digest, sizeof digest - 1),
        OSSL_PARAM_octet_string(OSSL_KDF_PARAM_KEY, g->material, g->material_len),
        OSSL_PARAM_octet_string(OSSL_KDF_PARAM_INFO, info, sizeof info - 1),
        OSSL_PARAM_END,
    };
    EVP_KDF_CTX *hkdf = ncv_prov_kdf(g->provider, OSSL_KDF_NAME_HKDF, g->properties, params);
    const bool ok = hkdf && EVP_KDF_derive(hkdf, secret, NCV_X25519_SIZE, NULL) == 1;
    EVP_KDF_CTX_free(hkdf);
    return ok ||
           PROV_FAIL(g->provider, PROV_BAD_PARAMETER, "'" DHKEM_IKM "' needs HKDF with SHA-256");
}

static int keep_material(key_generator *g, const uint8_t *material, size_t len)
{
    const size_t label_len = sizeof LABEL - 1;
    uint8_t *labelled = ncv_prov_allocated(g->provider, OPENSSL_malloc(label_len + len));
    if (!labelled)
        return 0;
    memcpy(labelled, LABEL, label_len);
    memcpy(labelled + label_len, material, len);
    OPENSSL_clear_free(g->material, g->material_len);
    g->material = labelled;
    g->material_len = label_len + len;
    return 1;
}

int ncv_prov_keygen_set(void *generator, const OSSL_PARAM params[])
{
    key_generator *g = generator;
    const OSSL_PARAM *p = OSSL_PARAM_locate_const(params, OSSL_PKEY_PARAM_GROUP_NAME);
    char buffer[sizeof "x25519"], *name = buffer;
    if (p &&
        (!OSSL_PARAM_get_utf8_string(p, &name, sizeof buffer) || strcasecmp(name, "x25519") != 0))
        return PROV_FAIL(g->provider, PROV_BAD_PARAMETER, "the group must be x25519");

    p = OSSL_PARAM_locate_const(params, OSSL_KDF_PARAM_PROPERTIES);
    if (p && !ncv_prov_copy_text(g->provider, &g->properties, p))
        return 0;

    p = OSSL_PARAM_locate_const(params, DHKEM_IKM);
    if (!p || !p->data || p->data_size == 0)
        return 1;
    if (p->data_type != OSSL_PARAM_OCTET_STRING)
        return PROV_FAIL_PARAM(g->provider, p);
    if (p->data_size < NCV_X25519_SIZE)
        return PROV_FAIL(g->provider, PROV_BAD_LENGTH, "'" DHKEM_IKM "' needs at least 32 bytes");
    return keep_material(g, p->data, p->data_size);
}

const OSSL_PARAM *ncv_prov_keygen_settable(void *generator, void *provider)
{
    static const OSSL_PARAM PARAMS[] = {
        OSSL_PARAM_utf8_string(OSSL_PKEY_PARAM_GROUP_NAME, NULL, 0),
        OSSL_PARAM_utf8_string(OSSL_KDF_PARAM_PROPERTIES, NULL, 0),
        OSSL_PARAM_octet_string(DHKEM_IKM, NULL, 0),
        OSSL_PARAM_END,
    };
    (void)generator;
    (void)provider;
    return PARAMS;
}

void ncv_prov_keygen_free(void *generator)
{
    key_generator *g = generator;
    if (!g)
        return;
    OPENSSL_free(g->properties);
    OPENSSL_clear_free(g->material, g->material_len);
    OPENSSL_clear_free(g, sizeof *g);
}

void *ncv_prov_keygen_new(void *provider, int selection, const OSSL_PARAM params[])
{
    key_generator *g = ncv_prov_allocated(provider, OPENSSL_zalloc(sizeof *g));
    if (!g)
        return NULL;
    g->provider = provider;
    g->wants_pair = selection & OSSL_KEYMGMT_SELECT_KEYPAIR;
    if (ncv_prov_keygen_set(g, params))
        return g;
    ncv_prov_keygen_free(g);
    return NULL;
}

static int fill(const key_generator *g, prov_key *key)
{
    if (g->material)
        return derive_secret(g, key->secret) && ncv_prov_key_complete(key);
    const ncv_rng rng = ncv_prov_rng(g->provider);
    if (ncv_x25519_keygen(key->pub, key->secret, &rng) != NCV_OK)
        return PROV_FAIL(g->provider, PROV_NO_RANDOM, "cannot draw a private key");
    key->has_public = key->has_private = true;
    return 1;
}

void *ncv_prov_keygen(void *generator, OSSL_CALLBACK *progress, void *argument)
{
    const key_generator *g = generator;
    (void)progress;
    (void)argument;
    prov_key *key = ncv_prov_key_new(g->provider);
    if (!key || !g->wants_pair)
        return key;
    if (!fill(g, key)) {
        ncv_prov_key_free(key);
        return NULL;
    }
    ncv_prov_trace(g->provider, "X25519 generated a key");
    return key;
}
