#include "evp.h"

#include <neoncurve/keyfile.h>
#include <stdlib.h>

static OSSL_LIB_CTX *libraries[SIDES];

static void free_libraries(void)
{
    OSSL_LIB_CTX_free(libraries[STOCK]);
    OSSL_LIB_CTX_free(libraries[OURS]);
}

OSSL_LIB_CTX *new_library(side which)
{
    OSSL_LIB_CTX *context = OSSL_LIB_CTX_new();
    const char *config = getenv("NCV_TEST_CONFIG");
    CHECK(context && config && (which == STOCK || OSSL_LIB_CTX_load_config(context, config)));
    return context;
}

OSSL_LIB_CTX *library(side which)
{
    if (!libraries[STOCK]) {
        libraries[STOCK] = new_library(STOCK);
        libraries[OURS] = new_library(OURS);
        atexit(free_libraries); /* Registered after OpenSSL's own handler, so it runs before. */
    }
    return libraries[which];
}

bool belongs_to(side which, const OSSL_PROVIDER *provider)
{
    return strcmp(OSSL_PROVIDER_get0_name(provider), which == OURS ? "neoncurve" : "default") == 0;
}

EVP_CIPHER_CTX *new_cipher(side which, const char *name, int encrypting)
{
    EVP_CIPHER *cipher = EVP_CIPHER_fetch(library(which), name, NULL);
    EVP_CIPHER_CTX *context = EVP_CIPHER_CTX_new();
    CHECK(cipher && belongs_to(which, EVP_CIPHER_get0_provider(cipher)));
    CHECK(EVP_CipherInit_ex(context, cipher, NULL, NULL, NULL, encrypting));
    EVP_CIPHER_free(cipher);
    return context;
}

EVP_PKEY *new_key(side which)
{
    EVP_PKEY *key = EVP_PKEY_Q_keygen(library(which), NULL, "X25519");
    CHECK(key && belongs_to(which, EVP_PKEY_get0_provider(key)));
    return key;
}

EVP_PKEY *new_ec_key(const char *curve)
{
    ncv_key made;
    uint8_t der[NCV_KEY_OUTPUT_MAX_SIZE];
    size_t len = sizeof der;
    const uint8_t *at = der;
    CHECK_OK(ncv_key_generate(&made, curve, &TEST_RNG, NULL));
    CHECK_OK(ncv_key_write(der, &len, &made, &(ncv_key_options){.format = NCV_FORMAT_DER}, NULL));
    EVP_PKEY *key = d2i_AutoPrivateKey_ex(NULL, &at, (long)len, library(STOCK), NULL);
    CHECK(key);
    return key;
}

bool queued(const char *cause)
{
    bool found = false;
    const char *text;
    for (unsigned long code; (code = ERR_get_error_all(NULL, NULL, NULL, &text, NULL));) {
        const char *source = ERR_lib_error_string(code);
        found |= source && strcmp(source, "neoncurve") == 0 && ERR_reason_error_string(code) &&
                 strstr(text, cause);
    }
    return found;
}
