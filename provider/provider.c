/* The provider's entry point, and what it tells OpenSSL about itself: see provider-base(7). */
#include "provider.h"

#include "choice.h"

#include <neoncurve/common.h>
#include <openssl/ec.h>
#include <openssl/err.h>
#include <openssl/evp.h>
#include <openssl/prov_ssl.h>
#include <stdio.h>
#include <stdlib.h>
#include <strings.h>

/* The query in openssl.cnf.in ranks PREFERRED above other providers, and the next two below them.
 * Our EC key manager must lose even to "?provider=neoncurve": OpenSSL fetches one manager to make a
 * key, and tries no other when that refuses P-256. Signing and agreement do try again. */
#define PREFERRED "provider=neoncurve,neoncurve.prefer=yes"
#define AVOIDED "provider=neoncurve,neoncurve.avoid=yes"
#define EC_KEYS "neoncurve.keys=yes"

#define X25519_NAMES "X25519:1.3.101.110"

typedef struct {
    prov_context context;
    bool shares_libcrypto; /* False in a program with a static or different OpenSSL. */
    bool handles_key_files;
    /* Each list ends in a zeroed entry. */
    OSSL_ALGORITHM ciphers[4], key_managers[3], exchanges[3], signatures[2];
    char build_info[192];
} instance;

/* Adds a module to the build information, and returns the properties of its algorithms. */
static const char *rank(instance *self, const char *title, ncv_module module, bool is_taken)
{
    const size_t used = strlen(self->build_info);
    snprintf(self->build_info + used, sizeof self->build_info - used, "%s%s: %s (%s)",
             used ? ", " : "", title, ncv_backend_name(module),
             is_taken ? "taken" : "left to OpenSSL");
    return is_taken ? PREFERRED : AVOIDED;
}

static void offer_gcm(instance *self)
{
    const bool is_level = ncv_prov_is_level(NCV_MODULE_GCM, self->context.openssl);
    const char *properties = rank(self, "AES-GCM", NCV_MODULE_GCM, is_level);
    self->ciphers[0] = (OSSL_ALGORITHM){"AES-128-GCM:id-aes128-GCM:2.16.840.1.101.3.4.1.6",
                                        properties, ncv_prov_aes128_gcm, "neoncurve AES-128-GCM"};
    self->ciphers[1] = (OSSL_ALGORITHM){"AES-192-GCM:id-aes192-GCM:2.16.840.1.101.3.4.1.26",
                                        properties, ncv_prov_aes192_gcm, "neoncurve AES-192-GCM"};
    self->ciphers[2] = (OSSL_ALGORITHM){"AES-256-GCM:id-aes256-GCM:2.16.840.1.101.3.4.1.46",
                                        properties, ncv_prov_aes256_gcm, "neoncurve AES-256-GCM"};
}

static void offer_x25519(instance *self)
{
    const bool is_level = ncv_prov_is_level(NCV_MODULE_X25519, self->context.openssl);
    const char *properties = rank(self, "X25519", NCV_MODULE_X25519, is_level);
    self->key_managers[0] =
        (OSSL_ALGORITHM){X25519_NAMES, properties, ncv_prov_x25519_keys, "neoncurve X25519 keys"};
    self->exchanges[0] = (OSSL_ALGORITHM){X25519_NAMES, properties, ncv_prov_x25519_exchange,
                                          "neoncurve X25519 exchange"};
}

#ifndef PROV_WITHOUT_BINARY_CURVES
/* False if it was built with no-ec2m. */
static bool openssl_has_binary_curves(void)
{
    EC_builtin_curve curves[128];
    const size_t room = sizeof curves / sizeof *curves, count = EC_get_builtin_curves(curves, room);
    for (size_t i = 0; i < count && i < room; i++)
        if (curves[i].nid == NID_sect283k1)
            return true;
    return false;
}

static void offer_binary_curves(instance *self)
{
    self->handles_key_files = !openssl_has_binary_curves();
    const char *properties = rank(self, "binary curves", NCV_MODULE_BINARY,
                                  self->handles_key_files ||
                                      ncv_prov_is_level(NCV_MODULE_BINARY, self->context.openssl));
    self->key_managers[1] =
        (OSSL_ALGORITHM){PROV_EC_NAMES, EC_KEYS, ncv_prov_ec_keys, "neoncurve binary-curve keys"};
    self->exchanges[1] = (OSSL_ALGORITHM){"ECDH", properties, ncv_prov_ecdh, "neoncurve ECDH"};
    self->signatures[0] = (OSSL_ALGORITHM){"ECDSA", properties, ncv_prov_ecdsa, "neoncurve ECDSA"};
}
#endif

/* To sign or agree with any EC key, OpenSSL asks for our key manager by provider, and caches it.
 * A later fetch from no provider in particular takes the oldest entry for its query, whatever the
 * ranking, and P-256 could no longer be generated. Every miss in that cache comes here first, so
 * we put the rightful manager in before ours. OpenSSL does not tell us the caller's query. */
static void cache_rightful_ec_manager(const instance *self)
{
    static _Thread_local bool is_fetching;
    if (is_fetching)
        return;
    is_fetching = true;
    ERR_set_mark();
    EVP_KEYMGMT_free(EVP_KEYMGMT_fetch(self->context.library, "EC", NULL));
    ERR_pop_to_mark();
    is_fetching = false;
}

static const OSSL_ALGORITHM *query_operation(void *provider, int operation, int *no_store)
{
    const instance *self = provider;
    *no_store = 0;
    switch (operation) {
    case OSSL_OP_CIPHER:
        return self->ciphers;
    case OSSL_OP_KEYMGMT:
        if (self->key_managers[1].implementation)
            cache_rightful_ec_manager(self);
        return self->key_managers;
    case OSSL_OP_KEYEXCH:
        return self->exchanges;
    case OSSL_OP_SIGNATURE:
        return self->signatures;
#ifndef PROV_WITHOUT_BINARY_CURVES
    case OSSL_OP_DECODER:
        return self->handles_key_files ? ncv_prov_ec_decoders : NULL;
    case OSSL_OP_ENCODER:
        return self->handles_key_files ? ncv_prov_ec_encoders : NULL;
#endif
    default:
        return NULL;
    }
}

/* libssl 3.0 keeps a group only if the provider that announces it also wins the fetch of its keys.
 * Without this, preferring us would take X25519 out of TLS. */
static int get_capabilities(void *provider, const char *capability, OSSL_CALLBACK *callback,
                            void *argument)
{
    (void)provider;
    if (strcasecmp(capability, "TLS-GROUP") != 0)
        return 1; /* We have none of that kind, which is no failure. */
    char iana_name[] = "x25519", name[] = "X25519";
    unsigned id = 29 /* RFC 8446, section 4.2.7 */, security_bits = 128, is_kem = 0;
    int min_tls = TLS1_VERSION, min_dtls = DTLS1_VERSION, no_maximum = 0;
    const OSSL_PARAM group[] = {
        OSSL_PARAM_utf8_string(OSSL_CAPABILITY_TLS_GROUP_NAME, iana_name, sizeof iana_name - 1),
        OSSL_PARAM_utf8_string(OSSL_CAPABILITY_TLS_GROUP_NAME_INTERNAL, name, sizeof name - 1),
        OSSL_PARAM_utf8_string(OSSL_CAPABILITY_TLS_GROUP_ALG, name, sizeof name - 1),
        OSSL_PARAM_uint(OSSL_CAPABILITY_TLS_GROUP_ID, &id),
        OSSL_PARAM_uint(OSSL_CAPABILITY_TLS_GROUP_SECURITY_BITS, &security_bits),
        OSSL_PARAM_uint(OSSL_CAPABILITY_TLS_GROUP_IS_KEM, &is_kem),
        OSSL_PARAM_int(OSSL_CAPABILITY_TLS_GROUP_MIN_TLS, &min_tls),
        OSSL_PARAM_int(OSSL_CAPABILITY_TLS_GROUP_MAX_TLS, &no_maximum),
        OSSL_PARAM_int(OSSL_CAPABILITY_TLS_GROUP_MIN_DTLS, &min_dtls),
        OSSL_PARAM_int(OSSL_CAPABILITY_TLS_GROUP_MAX_DTLS, &no_maximum),
        OSSL_PARAM_END,
    };
    return callback(group, argument);
}

static const OSSL_PARAM *gettable_params(void *provider)
{
    static const OSSL_PARAM PARAMS[] = {
        OSSL_PARAM_utf8_ptr(OSSL_PROV_PARAM_NAME, NULL, 0),
        OSSL_PARAM_utf8_ptr(OSSL_PROV_PARAM_VERSION, NULL, 0),
        OSSL_PARAM_utf8_ptr(OSSL_PROV_PARAM_BUILDINFO, NULL, 0),
        OSSL_PARAM_uint(OSSL_PROV_PARAM_STATUS, NULL),
        OSSL_PARAM_END,
    };
    (void)provider;
    return PARAMS;
}

static int get_params(void *provider, OSSL_PARAM params[])
{
    const instance *self = provider;
    for (OSSL_PARAM *p = params; p && p->key; p++) {
        int ok = 1;
        if (prov_is(p, OSSL_PROV_PARAM_NAME))
            ok = OSSL_PARAM_set_utf8_ptr(p, "neoncurve");
        else if (prov_is(p, OSSL_PROV_PARAM_VERSION))
            ok = OSSL_PARAM_set_utf8_ptr(p, ncv_version());
        else if (prov_is(p, OSSL_PROV_PARAM_BUILDINFO))
            ok = OSSL_PARAM_set_utf8_ptr(p, self->build_info);
        else if (prov_is(p, OSSL_PROV_PARAM_STATUS))
            ok = OSSL_PARAM_set_uint(p, 1);
        if (!ok)
            return PROV_FAIL_PARAM(&self->context, p);
    }
    return 1;
}

static const OSSL_ITEM *get_reason_strings(void *provider)
{
    (void)provider;
    return ncv_prov_reasons;
}

static void teardown(void *provider)
{
    instance *self = provider;
    /* At exit, a libcrypto that is not the program's may have shut down already. It then refuses
     * to be initialised, and would crash on freeing a context. */
    if (!self->shares_libcrypto && OPENSSL_init_crypto(0, NULL))
        OSSL_LIB_CTX_free(self->context.library);
    OPENSSL_clear_free(self, sizeof *self);
}

static const OSSL_DISPATCH FUNCTIONS[] = {
    PROV_FUNCTION(PROVIDER_TEARDOWN, provider_teardown, teardown),
    PROV_FUNCTION(PROVIDER_GETTABLE_PARAMS, provider_gettable_params, gettable_params),
    PROV_FUNCTION(PROVIDER_GET_PARAMS, provider_get_params, get_params),
    PROV_FUNCTION(PROVIDER_QUERY_OPERATION, provider_query_operation, query_operation),
    PROV_FUNCTION(PROVIDER_GET_REASON_STRINGS, provider_get_reason_strings, get_reason_strings),
    PROV_FUNCTION(PROVIDER_GET_CAPABILITIES, provider_get_capabilities, get_capabilities),
    {0, NULL},
};

static bool trace_requested(void)
{
    const char *value = OPENSSL_issetugid() ? NULL : getenv("NCV_PROVIDER_TRACE");
    return value && *value && strcmp(value, "0") != 0;
}

static void (*core_function(const OSSL_DISPATCH *in, int id))(void)
{
    while (in->function_id && in->function_id != id)
        in++;
    return in->function;
}

#define CORE(id, type) ((OSSL_FUNC_##type##_fn *)core_function(in, OSSL_FUNC_##id))

__attribute__((visibility("default"))) int OSSL_provider_init(const OSSL_CORE_HANDLE *handle,
                                                              const OSSL_DISPATCH *in,
                                                              const OSSL_DISPATCH **out,
                                                              void **provctx)
{
    prov_context context = {
        .handle = handle,
        .new_error = CORE(CORE_NEW_ERROR, core_new_error),
        .set_error_debug = CORE(CORE_SET_ERROR_DEBUG, core_set_error_debug),
        .vset_error = CORE(CORE_VSET_ERROR, core_vset_error),
        .read = CORE(BIO_READ_EX, BIO_read_ex),
        .write = CORE(BIO_WRITE_EX, BIO_write_ex),
        .tracing = trace_requested(),
    };
    char *version = "", *binary_curves = "0", *minor;
    OSSL_PARAM settings[] = {
        OSSL_PARAM_utf8_ptr(OSSL_PROV_PARAM_CORE_VERSION, &version, 0),
        OSSL_PARAM_utf8_ptr("binary_curves", &binary_curves, 0),
        OSSL_PARAM_END,
    };
    if (!CORE(CORE_GET_PARAMS, core_get_params)(handle, settings))
        return 0;
    const unsigned major = (unsigned)strtoul(version, &minor, 10);
    context.openssl = PROV_OPENSSL(major, *minor ? (unsigned)strtoul(minor + 1, NULL, 10) : 0);

    instance *self = ncv_prov_allocated(&context, OPENSSL_zalloc(sizeof *self));
    if (!self)
        return 0;
    self->context = context;
    self->shares_libcrypto = CORE(CRYPTO_MALLOC, CRYPTO_malloc) == CRYPTO_malloc;
    /* A mirror has the loading context's providers and properties, but not its choice of generator.
     * Within one libcrypto, the core's context is an OSSL_LIB_CTX. */
    self->context.library = self->shares_libcrypto
                                ? (OSSL_LIB_CTX *)CORE(CORE_GET_LIBCTX, core_get_libctx)(handle)
                                : OSSL_LIB_CTX_new_child(handle, in);
    if (!self->shares_libcrypto && !ncv_prov_allocated(&context, self->context.library)) {
        teardown(self);
        return 0;
    }
    offer_gcm(self);
    offer_x25519(self);
#ifndef PROV_WITHOUT_BINARY_CURVES
    /* Only a configuration that says so is known to rank our EC key manager last, and only in
     * our own libcrypto can we keep it there. */
    if (strcmp(binary_curves, "1") == 0 && self->shares_libcrypto)
        offer_binary_curves(self);
#endif
    *out = FUNCTIONS;
    *provctx = self;
    return 1;
}
