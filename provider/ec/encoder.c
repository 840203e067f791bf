/* Writes our binary-curve keys for an OpenSSL that was built without them: see provider-encoder(7).
 * Requests, certificates and CMS need that for the public key. */
#include "key.h"

#include <strings.h>

typedef struct {
    const prov_context *provider;
    char *cipher; /* NULL for none. */
} encoder;

static void *new_context(void *provider)
{
    encoder *e = ncv_prov_allocated(provider, OPENSSL_zalloc(sizeof *e));
    if (e)
        e->provider = provider;
    return e;
}

static void free_context(void *context)
{
    encoder *e = context;
    if (e)
        OPENSSL_free(e->cipher);
    OPENSSL_clear_free(e, sizeof *e);
}

static int set_params(void *context, const OSSL_PARAM params[])
{
    encoder *e = context;
    const OSSL_PARAM *p = OSSL_PARAM_locate_const(params, OSSL_ENCODER_PARAM_CIPHER);
    if (!p)
        return 1;
    OPENSSL_free(e->cipher);
    e->cipher = NULL;
    return !p->data || ncv_prov_copy_text(e->provider, &e->cipher, p);
}

static const OSSL_PARAM *settable(void *provider)
{
    static const OSSL_PARAM PARAMS[] = {OSSL_PARAM_utf8_string(OSSL_ENCODER_PARAM_CIPHER, NULL, 0),
                                        OSSL_PARAM_END};
    (void)provider;
    return PARAMS;
}

typedef struct {
    ncv_key key;
    ncv_key_report report;
    uint8_t bytes[NCV_KEY_OUTPUT_MAX_SIZE];
    char passphrase[1024];
} workspace;

static int write_key(workspace *w, OSSL_CORE_BIO *out, const prov_ec_key *key, ncv_key_kind kind,
                     const ncv_key_options *options)
{
    size_t len = sizeof w->bytes, file_len = sizeof w->bytes, written;
    const ncv_status status =
        kind == NCV_KEY_PRIVATE ? ncv_ec_secret_export(w->bytes, &len, &key->secret)
                                : ncv_ec_public_export(w->bytes, &len, &key->pub, NCV_UNCOMPRESSED);
    if (status != NCV_OK)
        return 0;
    if (ncv_key_import(&w->key, kind, ncv_curve_name(key->curve), w->bytes, len, &w->report) !=
            NCV_OK ||
        ncv_key_write(w->bytes, &file_len, &w->key, options, &w->report) != NCV_OK)
        return PROV_FAIL(key->provider, PROV_BAD_PARAMETER, "%s",
                         ncv_key_report_text(&w->report, NCV_REPORT_MESSAGE));
    return key->provider->write(out, w->bytes, file_len, &written) && written == file_len;
}

/* The library encrypts keys in one way only, which is also OpenSSL's usual one. */
static int get_passphrase(workspace *w, ncv_key_options *options, const encoder *e,
                          OSSL_PASSPHRASE_CALLBACK *ask, void *argument)
{
    if (strcasecmp(e->cipher, "AES-256-CBC") != 0)
        return PROV_FAIL(e->provider, PROV_BAD_PARAMETER,
                         "binary-curve keys are encrypted with AES-256-CBC only, not %s",
                         e->cipher);
    options->passphrase = (const uint8_t *)w->passphrase;
    return ask(w->passphrase, sizeof w->passphrase, &options->passphrase_len, NULL, argument) ||
           PROV_FAIL(e->provider, PROV_BAD_PARAMETER, "no passphrase was given");
}

static int encode(const encoder *e, OSSL_CORE_BIO *out, const prov_ec_key *key, int selection,
                  ncv_key_options options, OSSL_PASSPHRASE_CALLBACK *ask, void *argument)
{
    const bool is_private = selection & SELECT_PRIVATE;
    if (!key || !ncv_prov_ec_check(key, is_private ? SELECT_PRIVATE : SELECT_PUBLIC))
        return 0;
    const ncv_rng rng = ncv_prov_rng(e->provider);
    options.rng = &rng;
    options.flags |= key->visible.is_compressed ? NCV_KEY_COMPRESSED : 0;
    workspace w;
    const int ok = (!is_private || !e->cipher || get_passphrase(&w, &options, e, ask, argument)) &&
                   write_key(&w, out, key, is_private ? NCV_KEY_PRIVATE : NCV_KEY_PUBLIC, &options);
    ncv_wipe(&w, sizeof w);
    return ok;
}

/* OpenSSL passes nothing that tells the encoders apart, so each needs a function. */
#define DEFINE_ENCODER(name, part, ...)                                                            \
    static int encode_##name(void *context, OSSL_CORE_BIO *out, const void *key,                   \
                             const OSSL_PARAM abstract[], int selection,                           \
                             OSSL_PASSPHRASE_CALLBACK *ask, void *argument)                        \
    {                                                                                              \
        (void)abstract;                                                                            \
        return encode(context, out, key, selection, (ncv_key_options){__VA_ARGS__}, ask,           \
                      argument);                                                                   \
    }                                                                                              \
    static const OSSL_DISPATCH name[] = {                                                          \
        PROV_FUNCTION(ENCODER_NEWCTX, encoder_newctx, new_context),                                \
        PROV_FUNCTION(ENCODER_FREECTX, encoder_freectx, free_context),                             \
        PROV_FUNCTION(ENCODER_SET_CTX_PARAMS, encoder_set_ctx_params, set_params),                 \
        PROV_FUNCTION(ENCODER_SETTABLE_CTX_PARAMS, encoder_settable_ctx_params, settable),         \
        PROV_FUNCTION(ENCODER_DOES_SELECTION, encoder_does_selection, ncv_prov_ec_selects_##part), \
        PROV_FUNCTION(ENCODER_ENCODE, encoder_encode, encode_##name),                              \
        {0, NULL},                                                                                 \
    }

DEFINE_ENCODER(PKCS8_DER, private, .format = NCV_FORMAT_DER);
DEFINE_ENCODER(PKCS8_PEM, private, .format = NCV_FORMAT_PEM);
DEFINE_ENCODER(SEC1_DER, private, .format = NCV_FORMAT_DER, .flags = NCV_KEY_SEC1);
DEFINE_ENCODER(SEC1_PEM, private, .format = NCV_FORMAT_PEM, .flags = NCV_KEY_SEC1);
DEFINE_ENCODER(SPKI_DER, public, .format = NCV_FORMAT_DER);
DEFINE_ENCODER(SPKI_PEM, public, .format = NCV_FORMAT_PEM);

#define ENCODER(output, structure, functions)                                                      \
    {PROV_EC_NAMES, "provider=neoncurve,output=" output ",structure=" structure, functions, NULL}

const OSSL_ALGORITHM ncv_prov_ec_encoders[] = {
    ENCODER("der", "PrivateKeyInfo", PKCS8_DER),
    ENCODER("pem", "PrivateKeyInfo", PKCS8_PEM),
    ENCODER("der", "type-specific", SEC1_DER),
    ENCODER("pem", "type-specific", SEC1_PEM),
    ENCODER("der", "SubjectPublicKeyInfo", SPKI_DER),
    ENCODER("pem", "SubjectPublicKeyInfo", SPKI_PEM),
    {NULL, NULL, NULL, NULL},
};
