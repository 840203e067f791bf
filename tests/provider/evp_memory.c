/* Watches, through OpenSSL's allocator, the blocks that the provider's source files ask for. */
#include <stdlib.h>

#include "evp.h"

enum { MAX_BLOCKS = 64 };

static struct {
    void *memory;
    size_t len;
} blocks[MAX_BLOCKS];
static unsigned allocated, wiped, unwiped;
static unsigned failing_at; /* The number of the allocation that is to fail, or 0. */

static void *allocate(size_t len, const char *file, int line)
{
    (void)line;
    if (!file || !strstr(file, "/provider/"))
        return malloc(len);
    if (++allocated == failing_at)
        return NULL;
    for (int i = 0; i < MAX_BLOCKS; i++) {
        if (!blocks[i].memory) {
            blocks[i].len = len;
            return blocks[i].memory = malloc(len);
        }
    }
    abort();
}

static void *reallocate(void *memory, size_t len, const char *file, int line)
{
    (void)file;
    (void)line;
    return realloc(memory, len);
}

static void release(void *memory, const char *file, int line)
{
    (void)file;
    (void)line;
    for (int i = 0; memory && i < MAX_BLOCKS; i++) {
        if (blocks[i].memory == memory) {
            ++*(all_bytes(memory, blocks[i].len, 0) ? &wiped : &unwiped);
            blocks[i].memory = NULL;
        }
    }
    free(memory);
}

__attribute__((constructor)) static void watch(void)
{
    if (!CRYPTO_set_mem_functions(allocate, reallocate, release))
        abort();
}

/* Makes and copies each kind of object, and frees them in the middle of their work. */
static bool use_everything(void)
{
    static uint8_t bytes[32] = {1, 2, 3};
    const OSSL_PARAM material[] = {OSSL_PARAM_octet_string("dhkem-ikm", bytes, 32), OSSL_PARAM_END};
    EVP_CIPHER *cipher = EVP_CIPHER_fetch(library(OURS), "AES-256-GCM", NULL);
    EVP_CIPHER_CTX *stream = EVP_CIPHER_CTX_new(), *stream_copy = EVP_CIPHER_CTX_new();
    EVP_PKEY_CTX *generator = EVP_PKEY_CTX_new_from_name(library(OURS), "X25519", NULL);
    EVP_PKEY_CTX *exchange = NULL, *exchange_copy = NULL;
    EVP_PKEY *key = NULL, *key_copy = NULL;
    int len;
    bool ok = EVP_EncryptInit(stream, cipher, bytes, bytes) &&
              EVP_EncryptUpdate(stream, bytes, &len, bytes, 20) &&
              EVP_CIPHER_CTX_copy(stream_copy, stream) && EVP_PKEY_keygen_init(generator) == 1 &&
              EVP_PKEY_CTX_set_params(generator, material) && EVP_PKEY_keygen(generator, &key) == 1;
    if (ok) {
        key_copy = EVP_PKEY_dup(key);
        exchange = EVP_PKEY_CTX_new_from_pkey(library(OURS), key, NULL);
        ok = key_copy && EVP_PKEY_derive_init(exchange) == 1;
        exchange_copy = ok ? EVP_PKEY_CTX_dup(exchange) : NULL;
    }
    EVP_PKEY_CTX_free(exchange_copy);
    EVP_PKEY_CTX_free(exchange);
    EVP_PKEY_CTX_free(generator);
    EVP_PKEY_free(key_copy);
    EVP_PKEY_free(key);
    EVP_CIPHER_CTX_free(stream_copy);
    EVP_CIPHER_CTX_free(stream);
    EVP_CIPHER_free(cipher);
    return ok && exchange_copy;
}

/* The same on a binary curve, with a key of our own manager. */
static bool use_binary_curves(void)
{
    EVP_PKEY *key = EVP_PKEY_Q_keygen(library(OURS), "?neoncurve.keys=yes", "EC", "K-163");
    int (*const inits[])(EVP_PKEY_CTX *) = {EVP_PKEY_sign_init, EVP_PKEY_derive_init};
    bool ok = key;
    for (int i = 0; ok && i < 2; i++) {
        EVP_PKEY_CTX *ctx = EVP_PKEY_CTX_new_from_pkey(library(OURS), key, NULL);
        EVP_PKEY_CTX *copy = inits[i](ctx) == 1 ? EVP_PKEY_CTX_dup(ctx) : NULL;
        ok = copy;
        EVP_PKEY_CTX_free(copy);
        EVP_PKEY_CTX_free(ctx);
    }
    EVP_PKEY_free(key);
    return ok;
}

static void start_counting(unsigned fail_at)
{
    library(OURS);
    allocated = wiped = unwiped = 0;
    failing_at = fail_at;
}

TEST_ONCE(every_block_is_wiped_before_it_is_freed)
{
    start_counting(0);
    CHECK(use_everything() && use_binary_curves());
    CHECK(allocated == 14 && wiped == allocated && unwiped == 0);

    OPENSSL_free(memset(OPENSSL_malloc(8), 1, 8)); /* This file's path is watched too. */
    CHECK(unwiped == 1);
}

TEST_ONCE(any_allocation_may_fail)
{
    for (unsigned n = 1; n <= 14; n++) {
        test_note("allocation %u", n);
        start_counting(n);
        CHECK_REFUSED(use_everything() && use_binary_curves(), "cannot allocate");
        CHECK(wiped == allocated - 1 && unwiped == 0);
    }
    failing_at = 0;
}
