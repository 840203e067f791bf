/* What the parts of the OpenSSL provider share: its context, errors and the trace. */
#ifndef PROVIDER_PROVIDER_H
#define PROVIDER_PROVIDER_H

#include <openssl/core.h>
#include <openssl/core_dispatch.h>
#include <openssl/core_names.h>
#include <openssl/crypto.h>
#include <openssl/params.h>
#include <stdbool.h>
#include <stdint.h>

/* One for each library context that loads the provider. It is constant after initialisation. */
typedef struct {
    const OSSL_CORE_HANDLE *handle;
    OSSL_LIB_CTX *library; /* Mirrors the loading context's providers and default properties. */
    OSSL_FUNC_core_new_error_fn *new_error;
    OSSL_FUNC_core_set_error_debug_fn *set_error_debug;
    OSSL_FUNC_core_vset_error_fn *vset_error;
    bool tracing;
} prov_context;

/* Reason codes in OpenSSL's error queue. Values never change. */
typedef enum {
    PROV_NO_MEMORY = 1,
    PROV_BAD_PARAMETER = 2,
    PROV_BAD_LENGTH = 3,
    PROV_SHORT_BUFFER = 4,
    PROV_OUT_OF_ORDER = 5,
    PROV_BAD_KEY = 6,
    PROV_BAD_RECORD = 7,
    PROV_NO_RANDOM = 8
} prov_reason;

extern const OSSL_ITEM ncv_prov_reasons[];

/* Queues an error with a formatted cause. Its value is 0, which is failure to OpenSSL. */
#define PROV_FAIL(provider, reason, ...)                                                           \
    (ncv_prov_raise(provider, __FILE__, __LINE__, __func__, reason, __VA_ARGS__), 0)

#define PROV_FAIL_PARAM(provider, param)                                                           \
    PROV_FAIL(provider, PROV_BAD_PARAMETER, "'%s' has the wrong type or size", (param)->key)

__attribute__((format(printf, 6, 7))) void ncv_prov_raise(const prov_context *provider,
                                                          const char *file, int line,
                                                          const char *function, prov_reason reason,
                                                          const char *format, ...);

/* Writes a line to standard error if the user asked for a trace. */
__attribute__((format(printf, 2, 3))) void ncv_prov_trace(const prov_context *provider,
                                                          const char *format, ...);

/* Passes on a new allocation, and queues an error if it is NULL. */
void *ncv_prov_allocated(const prov_context *provider, void *memory);

/* An entry of a dispatch table. The conditional has the compiler check the function's type. */
#define PROV_FUNCTION(id, type, function)                                                          \
    {OSSL_FUNC_##id, (void (*)(void))(1 ? (function) : (OSSL_FUNC_##type##_fn *)NULL)}

extern const OSSL_DISPATCH ncv_prov_aes128_gcm[], ncv_prov_aes192_gcm[], ncv_prov_aes256_gcm[];
extern const OSSL_DISPATCH ncv_prov_x25519_keys[], ncv_prov_x25519_exchange[];

#endif
