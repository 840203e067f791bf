/* Reads binary-curve keys for an OpenSSL that was built without them: see provider-decoder(7).
 * Its own decoders have already taken off any PEM and encryption. */
#include "key.h"

#include <openssl/core_object.h>

enum { MAX_DER_BYTES = 2048 }; /* Ample for K-571 with explicit parameters. */

static void *new_context(void *provider)
{
    return provider;
}

static void free_context(void *context)
{
    (void)context;
}

/* The length of the SEQUENCE that `in` begins with, which is all that is read. 0 if there is none.
 */
static size_t read_sequence(const prov_context *provider, OSSL_CORE_BIO *in,
                            uint8_t der[MAX_DER_BYTES])
{
    size_t have = 0, want = 4, got; /* No key is shorter than the longest header. */
    while (have < want && provider->read(in, der + have, want - have, &got)) {
        have += got;
        if (have != 4)
            continue;
        const size_t high = der[2], low = der[3];
        want = der[1] == 0x82 ? 4 + (high << 8 | low) : der[1] == 0x81 ? 3 + high : 2U + der[1];
        if (der[0] != 0x30 || der[1] > 0x82 || want > MAX_DER_BYTES)
            return 0;
    }
    return have == want ? have : 0;
}

static int deliver(const prov_context *provider, const ncv_key *read, OSSL_CALLBACK *callback,
                   void *argument)
{
    const ncv_ec_secret *secret = ncv_key_ec_secret(read);
    prov_ec_key key = {.provider = provider, .curve = ncv_ec_public_curve(ncv_key_ec_public(read))};
    ncv_prov_ec_set_public(&key, ncv_key_ec_public(read));
    key.has_private = secret;
    if (secret)
        key.secret = *secret;
    int type = OSSL_OBJECT_PKEY;
    const OSSL_PARAM params[] = {
        OSSL_PARAM_int(OSSL_OBJECT_PARAM_TYPE, &type),
        prov_text_param(OSSL_OBJECT_PARAM_DATA_TYPE, "EC"),
        OSSL_PARAM_octet_string(OSSL_OBJECT_PARAM_REFERENCE, &key,
                                sizeof key), /* Loading copies it. */
        OSSL_PARAM_END,
    };
    const int ok = callback(params, argument);
    ncv_wipe(&key, sizeof key);
    return ok;
}

/* It is traced as well, since OSSL_STORE, which the openssl command uses, drops a decoder's errors.
 */
static int refuse(const prov_context *provider, const ncv_key_report *report)
{
    const char *cause = ncv_key_report_text(report, NCV_REPORT_MESSAGE);
    ncv_prov_trace(provider, "EC refused a key: %s", cause);
    return PROV_FAIL(provider, PROV_BAD_KEY, "%s", cause);
}

/* To return 1 with no key passes the input on to the next decoder. */
static int decode(const prov_context *provider, OSSL_CORE_BIO *in, const char *container,
                  OSSL_CALLBACK *callback, void *argument)
{
    const size_t scratch_len = ncv_key_scratch_size(MAX_DER_BYTES);
    void *scratch = ncv_prov_allocated(provider, OPENSSL_malloc(scratch_len));
    if (!scratch)
        return 0;
    uint8_t der[MAX_DER_BYTES];
    const size_t len = read_sequence(provider, in, der);
    const ncv_key_options options = {.format = NCV_FORMAT_DER};
    ncv_key key;
    ncv_key_report report;
    const ncv_status status =
        ncv_key_read(&key, NCV_KEY_ANY, der, len, &options, scratch, scratch_len, &report);
    int ok = 1;
    if (strcmp(ncv_key_report_text(&report, NCV_REPORT_CONTAINER), container) == 0 &&
        ncv_curve_sec_name(ncv_curve_by_name(ncv_key_report_text(&report, NCV_REPORT_CURVE))))
        ok = status == NCV_OK ? deliver(provider, &key, callback, argument)
                              : refuse(provider, &report);
    ncv_wipe(&key, sizeof key);
    ncv_wipe(der, sizeof der);
    OPENSSL_free(scratch);
    return ok;
}

/* OpenSSL passes nothing that tells the decoders apart, so each needs a function. */
#define DEFINE_DECODER(name, container, does)                                                      \
    static int decode_##name(void *provider, OSSL_CORE_BIO *in, int selection,                     \
                             OSSL_CALLBACK *callback, void *argument,                              \
                             OSSL_PASSPHRASE_CALLBACK *ask, void *ask_argument)                    \
    {                                                                                              \
        (void)selection, (void)ask, (void)ask_argument;                                            \
        return decode(provider, in, container, callback, argument);                                \
    }                                                                                              \
    static const OSSL_DISPATCH name[] = {                                                          \
        PROV_FUNCTION(DECODER_NEWCTX, decoder_newctx, new_context),                                \
        PROV_FUNCTION(DECODER_FREECTX, decoder_freectx, free_context),                             \
        PROV_FUNCTION(DECODER_DOES_SELECTION, decoder_does_selection, does),                       \
        PROV_FUNCTION(DECODER_DECODE, decoder_decode, decode_##name),                              \
        {0, NULL},                                                                                 \
    }

DEFINE_DECODER(PKCS8, "PKCS#8", ncv_prov_ec_selects_private);
DEFINE_DECODER(SEC1, "SEC1", ncv_prov_ec_selects_private);
DEFINE_DECODER(SPKI, "SPKI", ncv_prov_ec_selects_public);

const OSSL_ALGORITHM ncv_prov_ec_decoders[] = {
    {PROV_EC_NAMES, "provider=neoncurve,input=der,structure=PrivateKeyInfo", PKCS8, NULL},
    {PROV_EC_NAMES, "provider=neoncurve,input=der,structure=type-specific", SEC1, NULL},
    {PROV_EC_NAMES, "provider=neoncurve,input=der,structure=SubjectPublicKeyInfo", SPKI, NULL},
    {NULL, NULL, NULL, NULL},
};
