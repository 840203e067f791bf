/* For the tests that call EVP: two library contexts, and checks of the error queue. */
#ifndef TESTS_PROVIDER_EVP_H
#define TESTS_PROVIDER_EVP_H

#include <openssl/core_names.h>
#include <openssl/err.h>
#include <openssl/evp.h>
#include <openssl/provider.h>

#include "harness/harness.h"

typedef enum { STOCK, OURS, SIDES } side;

/* STOCK has the default provider alone. OURS loads the configuration in NCV_TEST_CONFIG. */
OSSL_LIB_CTX *library(side which);
OSSL_LIB_CTX *new_library(side which);

/* Whether `provider` is the one that `which` should be using. */
bool belongs_to(side which, const OSSL_PROVIDER *provider);

EVP_CIPHER_CTX *new_cipher(side which, const char *name, int encrypting);
EVP_PKEY *new_key(side which);

/* A key of the default provider, from the seeded stream. */
EVP_PKEY *new_ec_key(const char *curve);

/* Empties the error queue, and says whether our provider had put `cause` there. */
bool queued(const char *cause);

#define CHECK_REFUSED(call, cause) (ERR_clear_error(), CHECK((call) <= 0), CHECK(queued(cause)))

static inline size_t below(size_t limit)
{
    return (size_t)(test_random() % limit);
}

#endif
