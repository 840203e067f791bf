/* The provider's entry point, and what it tells OpenSSL about itself: see provider-base(7). */
#include "provider.h"

#include <neoncurve/common.h>
#include <neoncurve/cpu.h>
#include <openssl/prov_ssl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#define PROPERTIES "provider=neoncurve"
#define X25519_NAMES "X25519:1.3.101.110"

static const OSSL_ALGORITHM CIPHERS[] = {
    {"AES-128-GCM:id-aes128-GCM:2.16.840.1.101.3.4.1.6", PROPERTIES, ncv_prov_aes128_gcm,
     "neoncurve AES-128-GCM"},
    {"AES-192-GCM:id-aes192-GCM:2.16.840.1.101.3.4.1.26", PROPERTIES, ncv_prov_aes192_gcm,
     "neoncurve AES-192-GCM"},
    {"AES-256-GCM:id-aes256-GCM:2.16.840.1.101.3.4.1.46", PROPERTIES, ncv_prov_aes256_gcm,
     "neoncurve AES-256-GCM"},
    {NULL, NULL, NULL, NULL},
};
static const OSSL_ALGORITHM KEY_MANAGERS[] = {
    {X25519_NAMES, PROPERTIES, ncv_prov_x25519_keys, "neoncurve X25519 keys"},
    {NULL, NULL, NULL, NULL},
};
static const OSSL_ALGORITHM EXCHANGES[] = {
    {X25519_NAMES, PROPERTIES, ncv_prov_x25519_exchange, "neoncurve X25519 exchange"},
    {NULL, NULL, NULL, NULL},
};

typedef struct {
    prov_context context;
    bool shares_libcrypto; /* False in a program with a static or different OpenSSL. */
    char backends[64];     /* The build information, which is handed out by pointer. */
} instance;

static const OSSL_ALGORITHM *query_operation(void *provider, int operation, int *no_store)
{
    (void)provider;
    *no_store = 0;
    switch (operation) {
    case OSSL_OP_CIPHER:
        return CIPHERS;
    case OSSL_OP_KEYMGMT:
        return KEY_MANAGERS;
    case OSSL_OP_KEYEXCH:
        return EXCHANGES;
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
        if (strcmp(p->key, OSSL_PROV_PARAM_NAME) == 0)
            ok = OSSL_PARAM_set_utf8_ptr(p, "neoncurve");
        else if (strcmp(p->key, OSSL_PROV_PARAM_VERSION) == 0)
            ok = OSSL_PARAM_set_utf8_ptr(p, ncv_version());
        else if (strcmp(p->key, OSSL_PROV_PARAM_BUILDINFO) == 0)
            ok = OSSL_PARAM_set_utf8_ptr(p, self->backends);
        else if (strcmp(p->key, OSSL_PROV_PARAM_STATUS) == 0)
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
    if (self->shares_libcrypto || OPENSSL_init_crypto(0, NULL))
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

__attribute__((visibility("default"))) int OSSL_provider_init(const OSSL_CORE_HANDLE *handle,
                                                              const OSSL_DISPATCH *in,
                                                              const OSSL_DISPATCH **out,
                                                              void **provctx)
{
    prov_context context = {.handle = handle, .tracing = trace_requested()};
    bool shares_libcrypto = false;
    for (const OSSL_DISPATCH *f = in; f->function_id; f++) {
        if (f->function_id == OSSL_FUNC_CORE_NEW_ERROR)
            context.new_error = OSSL_FUNC_core_new_error(f);
        else if (f->function_id == OSSL_FUNC_CORE_SET_ERROR_DEBUG)
            context.set_error_debug = OSSL_FUNC_core_set_error_debug(f);
        else if (f->function_id == OSSL_FUNC_CORE_VSET_ERROR)
            context.vset_error = OSSL_FUNC_core_vset_error(f);
        else if (f->function_id == OSSL_FUNC_CRYPTO_MALLOC)
            shares_libcrypto = OSSL_FUNC_CRYPTO_malloc(f) == CRYPTO_malloc;
    }
    if (!context.new_error || !context.set_error_debug || !context.vset_error)
        return 0;

    instance *self = ncv_prov_allocated(&context, OPENSSL_zalloc(sizeof *self));
    if (!self)
        return 0;
    self->context = context;
    self->shares_libcrypto = shares_libcrypto;
    self->context.library = ncv_prov_allocated(&context, OSSL_LIB_CTX_new_child(handle, in));
    if (!self->context.library) {
        teardown(self);
        return 0;
    }
    snprintf(self->backends, sizeof self->backends, "AES-GCM: %s, X25519: %s",
             ncv_backend_name(NCV_MODULE_GCM), ncv_backend_name(NCV_MODULE_X25519));
    *out = FUNCTIONS;
    *provctx = self;
    return 1;
}
