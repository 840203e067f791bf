/* ECDSA on the binary curves: see provider-signature(7) and EVP_SIGNATURE-ECDSA(7). */
#include "key.h"

#include <openssl/evp.h>
#include <openssl/objects.h>

#define NONCE_TYPE "nonce-type" /* OpenSSL 3.0's headers have no name for it. */

typedef struct {
    const prov_context *provider;
    char *properties;
    EVP_MD *digest;
    EVP_MD_CTX *hashing;
    size_t digest_len;   /* 0 for any. */
    unsigned nonce_type; /* 0 for a random nonce. */
    bool is_hashing;     /* The digest may not change meanwhile. */
    prov_ec_key key;
} signer;

static void free_context(void *context)
{
    signer *s = context;
    if (!s)
        return;
    OPENSSL_free(s->properties);
    EVP_MD_CTX_free(s->hashing);
    EVP_MD_free(s->digest);
    OPENSSL_secure_clear_free(s, sizeof *s);
}

static void *new_context(void *provider, const char *properties)
{
    signer *s = ncv_prov_allocated(provider, OPENSSL_secure_zalloc(sizeof *s));
    if (!s)
        return NULL;
    s->provider = s->key.provider = provider;
    s->properties = properties ? ncv_prov_allocated(provider, OPENSSL_strdup(properties)) : NULL;
    if (s->properties || !properties)
        return s;
    free_context(s);
    return NULL;
}

static void *copy_context(void *context)
{
    const signer *s = context;
    signer *copy = ncv_prov_allocated(s->provider, OPENSSL_secure_malloc(sizeof *s));
    if (!copy)
        return NULL;
    *copy = *s;
    copy->digest = s->digest && EVP_MD_up_ref(s->digest) ? s->digest : NULL;
    copy->properties = s->properties ? OPENSSL_strdup(s->properties) : NULL;
    copy->hashing = s->hashing ? EVP_MD_CTX_new() : NULL;
    if (copy->digest == s->digest && (copy->properties || !s->properties) &&
        (!s->hashing || (copy->hashing && EVP_MD_CTX_copy_ex(copy->hashing, s->hashing))))
        return copy;
    free_context(copy);
    return ncv_prov_allocated(s->provider, NULL);
}

/* Parameters */

static int set_digest(signer *s, const char *name, const char *properties)
{
    if (s->is_hashing)
        return EVP_MD_is_a(s->digest, name) ||
               PROV_FAIL(s->provider, PROV_OUT_OF_ORDER, "the digest cannot change in a message");
    if (!ncv_prov_ec_fetch_digest(s->provider, &s->digest, name, properties))
        return 0;
    s->digest_len = (size_t)EVP_MD_get_size(s->digest);
    return 1;
}

static int set_params(void *context, const OSSL_PARAM params[])
{
    signer *s = context;
    const OSSL_PARAM *p = OSSL_PARAM_locate_const(params, NONCE_TYPE);
    if (p && !OSSL_PARAM_get_uint(p, &s->nonce_type))
        return PROV_FAIL_PARAM(s->provider, p);

    p = OSSL_PARAM_locate_const(params, OSSL_SIGNATURE_PARAM_DIGEST);
    if (p) {
        const OSSL_PARAM *query = OSSL_PARAM_locate_const(params, OSSL_SIGNATURE_PARAM_PROPERTIES);
        char *name = NULL, *properties = NULL;
        const int ok = ncv_prov_copy_text(s->provider, &name, p) &&
                       (!query || ncv_prov_copy_text(s->provider, &properties, query)) &&
                       set_digest(s, name, query ? properties : s->properties);
        OPENSSL_free(name);
        OPENSSL_free(properties);
        if (!ok)
            return 0;
    }

    size_t len = s->digest_len;
    p = OSSL_PARAM_locate_const(params, OSSL_SIGNATURE_PARAM_DIGEST_SIZE);
    if (p && (!OSSL_PARAM_get_size_t(p, &len) || (s->is_hashing && len != s->digest_len)))
        return PROV_FAIL_PARAM(s->provider, p);
    s->digest_len = len;
    return 1;
}

static const OSSL_PARAM *settable(void *context, void *provider)
{
    static const OSSL_PARAM PARAMS[] = {
        OSSL_PARAM_utf8_string(OSSL_SIGNATURE_PARAM_DIGEST, NULL, 0),
        OSSL_PARAM_utf8_string(OSSL_SIGNATURE_PARAM_PROPERTIES, NULL, 0),
        OSSL_PARAM_size_t(OSSL_SIGNATURE_PARAM_DIGEST_SIZE, NULL),
        OSSL_PARAM_uint(NONCE_TYPE, NULL),
        OSSL_PARAM_END,
    };
    (void)context;
    (void)provider;
    return PARAMS;
}

/* The AlgorithmIdentifier of RFC 5758, which has no parameters. */
static int get_algorithm_id(const signer *s, OSSL_PARAM *p)
{
    static const int TYPES[][2] = {
        {NID_sha1, NID_ecdsa_with_SHA1},         {NID_sha224, NID_ecdsa_with_SHA224},
        {NID_sha256, NID_ecdsa_with_SHA256},     {NID_sha384, NID_ecdsa_with_SHA384},
        {NID_sha512, NID_ecdsa_with_SHA512},     {NID_sha3_224, NID_ecdsa_with_SHA3_224},
        {NID_sha3_256, NID_ecdsa_with_SHA3_256}, {NID_sha3_384, NID_ecdsa_with_SHA3_384},
        {NID_sha3_512, NID_ecdsa_with_SHA3_512},
    };
    uint8_t der[16] = {V_ASN1_CONSTRUCTED | V_ASN1_SEQUENCE}, *body = der + 2;
    for (size_t i = 0; s->digest && i < sizeof TYPES / sizeof *TYPES; i++)
        if (EVP_MD_get_type(s->digest) == TYPES[i][0])
            der[1] = (uint8_t)i2d_ASN1_OBJECT(OBJ_nid2obj(TYPES[i][1]), &body);
    if (!der[1])
        return PROV_FAIL(s->provider, PROV_BAD_PARAMETER,
                         "ECDSA has no identifier with this digest");
    return OSSL_PARAM_set_octet_string(p, der, 2U + der[1]);
}

static int get_params(void *context, OSSL_PARAM params[])
{
    const signer *s = context;
    for (OSSL_PARAM *p = params; p && p->key; p++) {
        int ok = 1;
        if (prov_is(p, OSSL_SIGNATURE_PARAM_ALGORITHM_ID))
            ok = get_algorithm_id(s, p);
        else if (prov_is(p, OSSL_SIGNATURE_PARAM_DIGEST))
            ok = OSSL_PARAM_set_utf8_string(p, s->digest ? EVP_MD_get0_name(s->digest) : "");
        else if (prov_is(p, OSSL_SIGNATURE_PARAM_DIGEST_SIZE))
            ok = OSSL_PARAM_set_size_t(p, s->digest_len);
        else if (prov_is(p, NONCE_TYPE))
            ok = OSSL_PARAM_set_uint(p, s->nonce_type);
        if (!ok)
            return PROV_FAIL_PARAM(s->provider, p);
    }
    return 1;
}

static const OSSL_PARAM *gettable(void *context, void *provider)
{
    static const OSSL_PARAM PARAMS[] = {
        OSSL_PARAM_octet_string(OSSL_SIGNATURE_PARAM_ALGORITHM_ID, NULL, 0),
        OSSL_PARAM_utf8_string(OSSL_SIGNATURE_PARAM_DIGEST, NULL, 0),
        OSSL_PARAM_size_t(OSSL_SIGNATURE_PARAM_DIGEST_SIZE, NULL),
        OSSL_PARAM_uint(NONCE_TYPE, NULL),
        OSSL_PARAM_END,
    };
    (void)context;
    (void)provider;
    return PARAMS;
}

/* Digests. Without a key, an init goes on with the last. */

static int init(void *context, void *key, const OSSL_PARAM params[])
{
    signer *s = context;
    s->is_hashing = false;
    return (key ? ncv_prov_ec_take(&s->key, key) : ncv_prov_ec_check(&s->key, SELECT_CURVE)) &&
           set_params(s, params);
}

static int has_digest_length(const signer *s, size_t len)
{
    if (len == 0)
        return PROV_FAIL(s->provider, PROV_BAD_LENGTH, "the digest is empty");
    return !s->digest_len || len == s->digest_len ||
           PROV_FAIL(s->provider, PROV_BAD_LENGTH, "the digest has %zu bytes, not %zu", len,
                     s->digest_len);
}

/* A random nonce is hedged: it stays secret even if the generator repeats itself. */
static int sign_raw(const signer *s, uint8_t *raw, size_t *raw_len, const uint8_t *hashed,
                    size_t len)
{
    if (s->nonce_type)
        return ncv_prov_ec_sign_deterministic(raw, raw_len, &s->key, s->digest, s->properties,
                                              hashed, len);
    const ncv_rng rng = ncv_prov_rng(s->provider);
    return ncv_ecdsa_sign_digest_hedged(raw, raw_len, &s->key.secret, NCV_SHA256, hashed, len,
                                        &rng) == NCV_OK ||
           PROV_FAIL(s->provider, PROV_NO_RANDOM, "cannot draw a nonce");
}

static int sign(void *context, uint8_t *sig, size_t *written, size_t room, const uint8_t *hashed,
                size_t len)
{
    const signer *s = context;
    const size_t longest = ncv_prov_ec_signature_size(s->key.curve);
    if (!sig) {
        *written = longest;
        return 1;
    }
    if (room < longest)
        return PROV_FAIL(s->provider, PROV_SHORT_BUFFER, "%zu bytes do not fit %zu", longest, room);
    uint8_t raw[NCV_EC_MAX_SIGNATURE_SIZE];
    size_t raw_len = sizeof raw;
    if (!has_digest_length(s, len) || !ncv_prov_ec_check(&s->key, SELECT_PRIVATE) ||
        !sign_raw(s, raw, &raw_len, hashed, len) ||
        ncv_ecdsa_to_der(sig, &room, s->key.curve, raw, raw_len) != NCV_OK)
        return 0;
    *written = room;
    ncv_prov_trace(s->provider, "ECDSA signed on %s", ncv_curve_sec_name(s->key.curve));
    return 1;
}

/* As in the default provider: 0 for a wrong signature, and -1 for bad DER or a bad key. */
static int verify(void *context, const uint8_t *sig, size_t sig_len, const uint8_t *hashed,
                  size_t len)
{
    const signer *s = context;
    if (!has_digest_length(s, len))
        return 0;
    if (!ncv_prov_ec_check(&s->key, SELECT_PUBLIC))
        return -1;
    uint8_t raw[NCV_EC_MAX_SIGNATURE_SIZE];
    size_t raw_len = sizeof raw;
    ncv_status status = ncv_ecdsa_from_der(raw, &raw_len, s->key.curve, sig, sig_len);
    if (status == NCV_ERR_FORMAT)
        return PROV_FAIL(s->provider, PROV_BAD_SIGNATURE, "it is not the DER of two integers") - 1;
    if (status == NCV_OK)
        status = ncv_ecdsa_verify_digest(&s->key.pub, hashed, len, raw, raw_len);
    ncv_prov_trace(s->provider, "ECDSA %s a signature on %s",
                   status == NCV_OK ? "verified" : "rejected", ncv_curve_sec_name(s->key.curve));
    return status == NCV_OK;
}

/* Messages */

static int message_init(void *context, const char *digest, void *key, const OSSL_PARAM params[])
{
    signer *s = context;
    if (!init(s, key, params))
        return 0;
    if (digest && !(s->digest && EVP_MD_is_a(s->digest, digest)) &&
        !set_digest(s, digest, s->properties))
        return 0;
    if (!s->digest)
        return PROV_FAIL(s->provider, PROV_BAD_PARAMETER, "no digest has been named");
    if (!s->hashing)
        s->hashing = ncv_prov_allocated(s->provider, EVP_MD_CTX_new());
    s->is_hashing = s->hashing && EVP_DigestInit_ex2(s->hashing, s->digest, params);
    if (!s->is_hashing) { /* An empty one could not be copied. */
        EVP_MD_CTX_free(s->hashing);
        s->hashing = NULL;
    }
    return s->is_hashing;
}

static int in_message(const signer *s)
{
    return s->is_hashing || PROV_FAIL(s->provider, PROV_OUT_OF_ORDER, "no message has been begun");
}

static int message_update(void *context, const uint8_t *data, size_t len)
{
    const signer *s = context;
    return in_message(s) && EVP_DigestUpdate(s->hashing, data, len);
}

static int end_message(signer *s, uint8_t hashed[EVP_MAX_MD_SIZE], unsigned *len)
{
    const int ok = in_message(s) && EVP_DigestFinal_ex(s->hashing, hashed, len);
    s->is_hashing = false;
    return ok;
}

static int sign_final(void *context, uint8_t *sig, size_t *written, size_t room)
{
    uint8_t hashed[EVP_MAX_MD_SIZE];
    unsigned len = 0;
    return (!sig || end_message(context, hashed, &len)) &&
           sign(context, sig, written, room, hashed, len);
}

static int verify_final(void *context, const uint8_t *sig, size_t sig_len)
{
    uint8_t hashed[EVP_MAX_MD_SIZE];
    unsigned len;
    return end_message(context, hashed, &len) ? verify(context, sig, sig_len, hashed, len) : 0;
}

/* The digest's own parameters */

static int get_digest_params(void *context, OSSL_PARAM params[])
{
    const signer *s = context;
    return s->hashing && EVP_MD_CTX_get_params(s->hashing, params);
}

static int set_digest_params(void *context, const OSSL_PARAM params[])
{
    const signer *s = context;
    return s->hashing && EVP_MD_CTX_set_params(s->hashing, params);
}

static const OSSL_PARAM *digest_gettable(void *context)
{
    return EVP_MD_gettable_ctx_params(((const signer *)context)->digest);
}

static const OSSL_PARAM *digest_settable(void *context)
{
    return EVP_MD_settable_ctx_params(((const signer *)context)->digest);
}

const OSSL_DISPATCH ncv_prov_ecdsa[] = {
    PROV_FUNCTION(SIGNATURE_NEWCTX, signature_newctx, new_context),
    PROV_FUNCTION(SIGNATURE_DUPCTX, signature_dupctx, copy_context),
    PROV_FUNCTION(SIGNATURE_FREECTX, signature_freectx, free_context),
    PROV_FUNCTION(SIGNATURE_SIGN_INIT, signature_sign_init, init),
    PROV_FUNCTION(SIGNATURE_SIGN, signature_sign, sign),
    PROV_FUNCTION(SIGNATURE_VERIFY_INIT, signature_verify_init, init),
    PROV_FUNCTION(SIGNATURE_VERIFY, signature_verify, verify),
    PROV_FUNCTION(SIGNATURE_DIGEST_SIGN_INIT, signature_digest_sign_init, message_init),
    PROV_FUNCTION(SIGNATURE_DIGEST_SIGN_UPDATE, signature_digest_sign_update, message_update),
    PROV_FUNCTION(SIGNATURE_DIGEST_SIGN_FINAL, signature_digest_sign_final, sign_final),
    PROV_FUNCTION(SIGNATURE_DIGEST_VERIFY_INIT, signature_digest_verify_init, message_init),
    PROV_FUNCTION(SIGNATURE_DIGEST_VERIFY_UPDATE, signature_digest_verify_update, message_update),
    PROV_FUNCTION(SIGNATURE_DIGEST_VERIFY_FINAL, signature_digest_verify_final, verify_final),
    PROV_FUNCTION(SIGNATURE_GET_CTX_PARAMS, signature_get_ctx_params, get_params),
    PROV_FUNCTION(SIGNATURE_GETTABLE_CTX_PARAMS, signature_gettable_ctx_params, gettable),
    PROV_FUNCTION(SIGNATURE_SET_CTX_PARAMS, signature_set_ctx_params, set_params),
    PROV_FUNCTION(SIGNATURE_SETTABLE_CTX_PARAMS, signature_settable_ctx_params, settable),
    PROV_FUNCTION(SIGNATURE_GET_CTX_MD_PARAMS, signature_get_ctx_md_params, get_digest_params),
    PROV_FUNCTION(SIGNATURE_GETTABLE_CTX_MD_PARAMS, signature_gettable_ctx_md_params,
                  digest_gettable),
    PROV_FUNCTION(SIGNATURE_SET_CTX_MD_PARAMS, signature_set_ctx_md_params, set_digest_params),
    PROV_FUNCTION(SIGNATURE_SETTABLE_CTX_MD_PARAMS, signature_settable_ctx_md_params,
                  digest_settable),
    {0, NULL},
};
