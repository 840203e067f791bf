/* What we take from OpenSSL: its random generator, its KDFs and its parameters. */
#include "provider.h"

#include <openssl/kdf.h>
#include <openssl/rand.h>

static int draw_private(void *library, uint8_t *out, size_t len)
{
    return RAND_priv_bytes_ex(library, out, len, 0) != 1;
}

ncv_rng ncv_prov_rng(const prov_context *provider)
{
    return (ncv_rng){draw_private, provider->library};
}

EVP_KDF_CTX *ncv_prov_kdf(const prov_context *provider, const char *name, const char *properties,
                          const OSSL_PARAM params[])
{
    EVP_KDF *kdf = EVP_KDF_fetch(provider->library, name, properties);
    EVP_KDF_CTX *context = kdf ? EVP_KDF_CTX_new(kdf) : NULL;
    EVP_KDF_free(kdf);
    if (context && EVP_KDF_CTX_set_params(context, params) == 1)
        return context;
    EVP_KDF_CTX_free(context);
    return NULL;
}

int ncv_prov_copy_text(const prov_context *provider, char **text, const OSSL_PARAM *p)
{
    char *copy = NULL;
    if (!OSSL_PARAM_get_utf8_string(p, &copy, 0))
        return PROV_FAIL_PARAM(provider, p);
    OPENSSL_free(*text);
    *text = copy;
    return 1;
}
