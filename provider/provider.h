/* What the parts of the OpenSSL provider share: its context, errors, the trace, and OpenSSL's
 * services. */
#ifndef PROVIDER_PROVIDER_H
#define PROVIDER_PROVIDER_H

#include <neoncurve/random.h>
#include <openssl/core.h>
#include <openssl/core_dispatch.h>
#include <openssl/core_names.h>
#include <openssl/crypto.h>
#include <openssl/params.h>
#include <stdbool.h>
#include <stdint.h>
#include <string.h>

#define PROV_OPENSSL(major, minor) (100U * (major) + (minor))

#define PROV_EC_NAMES "EC:id-ecPublicKey:1.2.840.10045.2.1"

/* OpenSSL 3.0's headers have no name for it. */
#define PROV_PARAM_SECURITY_CATEGORY "security-category"

/* One for each library context that loads the provider. It is constant after initialisation. */
typedef struct {
    const OSSL_CORE_HANDLE *handle;
    OSSL_LIB_CTX *library; /* The loading context, or a mirror of it in our own libcrypto. */
    OSSL_FUNC_core_new_error_fn *new_error;
    OSSL_FUNC_core_set_error_debug_fn *set_error_debug;
    OSSL_FUNC_core_vset_error_fn *vset_error;
    OSSL_FUNC_BIO_read_ex_fn *read;
    OSSL_FUNC_BIO_write_ex_fn *write;
    unsigned openssl; /* The program's version, as PROV_OPENSSL. */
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
    PROV_NO_RANDOM = 8,
    PROV_BAD_SIGNATURE = 9
} prov_reason;

/* report.c */

extern const OSSL_ITEM ncv_prov_reasons[];

/* Queues an error with a formatted cause. Its value is 0, which is failure to OpenSSL. */
#define PROV_FAIL(provider, reason, ...)                                                           \
    (ncv_prov_raise(provider, __FILE__, __LINE__, __func__, reason, __VA_ARGS__), 0)

#define PROV_FAIL_PARAM(provider, param)                                                           \
    PROV_FAIL(provider, PROV_BAD_PARAMETER, "'%s' has the wrong type or size", (param)->key)

__attribute__((cold, format(printf, 6, 7))) void
ncv_prov_raise(const prov_context *provider, const char *file, int line, const char *function,
               uint32_t reason, const char *format, ...);

/* Writes a line to standard error if the user asked for a trace. */
__attribute__((format(printf, 2, 3))) void ncv_prov_trace(const prov_context *provider,
                                                          const char *format, ...);

/* Passes on a new allocation, and queues an error if it is NULL. */
void *ncv_prov_allocated(const prov_context *provider, void *memory);

/* Called on entering a derivation: see the definition. */
void ncv_prov_forgive_skey_fetch(void);

/* services.c */

/* The loading context's generator of private values. */
ncv_rng ncv_prov_rng(const prov_context *provider);

/* One of OpenSSL's KDFs, with `params` set. NULL on failure. */
EVP_KDF_CTX *ncv_prov_kdf(const prov_context *provider, const char *name, const char *properties,
                          const OSSL_PARAM params[]);

/* Replaces `*text`, which is NULL or allocated, with a copy of the parameter. */
int ncv_prov_copy_text(const prov_context *provider, char **text, const OSSL_PARAM *p);

/* stale.c. A key is known by the address and the bytes of its public part. */

void ncv_prov_key_imported(const void *pub);
void ncv_prov_key_kept(void);
void ncv_prov_key_dropped(const void *pub, size_t len);

/* For the keys that a call was handed (the same twice, if one). Queues an error if they are stale.
 */
int ncv_prov_key_is_current(const prov_context *provider, const void *pub, const void *other,
                            size_t len);

enum { PROV_MAX_PUBLIC_PART = 192 };

/* For a literal, this unrolls to a few compares. strcmp would be felt in each short GCM message. */
static inline bool prov_is(const OSSL_PARAM *p, const char *key)
{
    const size_t len = strlen(key);
    for (size_t i = 0; i <= len; i++)
        if (p->key[i] != key[i])
            return false;
    return true;
}

/* A parameter that OpenSSL only reads, though its type does not say so. */
static inline OSSL_PARAM prov_text_param(const char *key, const char *text)
{
    const union {
        const char *given;
        char *passed;
    } same = {text};
    return OSSL_PARAM_construct_utf8_string(key, same.passed, 0);
}

/* An entry of a dispatch table. The conditional has the compiler check the function's type. */
#define PROV_FUNCTION(id, type, function)                                                          \
    {OSSL_FUNC_##id, (void (*)(void))(1 ? (function) : (OSSL_FUNC_##type##_fn *)NULL)}

extern const OSSL_DISPATCH ncv_prov_aes128_gcm[], ncv_prov_aes192_gcm[], ncv_prov_aes256_gcm[];
extern const OSSL_DISPATCH ncv_prov_x25519_keys[], ncv_prov_x25519_exchange[];
extern const OSSL_DISPATCH ncv_prov_ec_keys[], ncv_prov_ecdsa[], ncv_prov_ecdh[];
extern const OSSL_ALGORITHM ncv_prov_ec_decoders[], ncv_prov_ec_encoders[];

#endif
