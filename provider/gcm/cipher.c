/* AES-GCM contexts, and the calls that OpenSSL makes on them: see provider-cipher(7) and
 * EVP_EncryptInit(3). */
#include "cipher.h"

#include <inttypes.h>
#include <string.h>

static void *new_context(const prov_context *provider, size_t key_len)
{
    prov_cipher *c = ncv_prov_allocated(provider, OPENSSL_zalloc(sizeof *c));
    if (c) {
        c->provider = provider;
        c->key_len = key_len;
        c->iv_len = NCV_GCM_IV_SIZE;
    }
    return c;
}

static void *copy_context(void *context)
{
    const prov_cipher *c = context;
    prov_cipher *copy = ncv_prov_allocated(c->provider, OPENSSL_memdup(c, sizeof *c));
    if (copy)
        copy->encrypted = copy->decrypted = 0;
    return copy;
}

static void free_context(void *context)
{
    prov_cipher *c = context;
    if (!c)
        return;
    if (c->encrypted || c->decrypted)
        ncv_prov_trace(c->provider, "AES-%zu-GCM encrypted %" PRIu64 " bytes, decrypted %" PRIu64,
                       8 * c->key_len, c->encrypted, c->decrypted);
    ncv_wipe(c, sizeof *c);
    OPENSSL_free(c);
}

/* Whatever is NULL stays as it was. */
static int init(prov_cipher *c, bool encrypting, const uint8_t *key, size_t key_len,
                const uint8_t *iv, size_t iv_len, const OSSL_PARAM params[])
{
    if (key && key_len != c->key_len)
        return PROV_FAIL(c->provider, PROV_BAD_LENGTH, "the key has %zu bytes, not %zu", key_len,
                         c->key_len);
    if (iv && iv_len != c->iv_len && !ncv_prov_cipher_set_iv_length(c, iv_len))
        return 0;
    if (cipher_in_message(c) && (key || encrypting != c->encrypting))
        c->phase = CIPHER_IV_SPENT;
    c->encrypting = encrypting;
    if (key)
        c->has_key = ncv_gcm_key_init(&c->key, key, key_len) == NCV_OK;
    if (iv) {
        /* The caller may hold a pointer to ours. The usual length is copied without a call. */
        if (iv_len == NCV_GCM_IV_SIZE)
            memmove(c->iv, iv, NCV_GCM_IV_SIZE);
        else
            memmove(c->iv, iv, iv_len);
        c->iv_is_random = false;
        c->phase = CIPHER_IV_READY;
    }
    return !params || ncv_prov_cipher_set(c, params);
}

static int encrypt_init(void *context, const uint8_t *key, size_t key_len, const uint8_t *iv,
                        size_t iv_len, const OSSL_PARAM params[])
{
    return init(context, true, key, key_len, iv, iv_len, params);
}

static int decrypt_init(void *context, const uint8_t *key, size_t key_len, const uint8_t *iv,
                        size_t iv_len, const OSSL_PARAM params[])
{
    return init(context, false, key, key_len, iv, iv_len, params);
}

static int step(void *context, uint8_t *out, size_t *written, size_t room, const uint8_t *in,
                size_t len)
{
    prov_cipher *c = context;
    *written = 0;
    if (out && room < len)
        return PROV_FAIL(c->provider, PROV_SHORT_BUFFER, "%zu bytes do not fit %zu", len, room);
    if (c->has_record)
        return ncv_prov_cipher_record(c, out, written, in, len);
    if (!ncv_prov_cipher_stream(c, out, in, len))
        return 0;
    *written = len;
    return 1;
}

/* As in the default provider, EVP_Cipher reports all of its input, even for an opened record. */
static int cipher(void *context, uint8_t *out, size_t *written, size_t room, const uint8_t *in,
                  size_t len)
{
    if (!step(context, out, written, room, in, len))
        return 0;
    *written = len;
    return 1;
}

static int update(void *context, uint8_t *out, size_t *written, size_t room, const uint8_t *in,
                  size_t len)
{
    *written = 0;
    return len == 0 || step(context, out, written, room, in, len);
}

static int final(void *context, uint8_t *out, size_t *written, size_t room)
{
    return step(context, out, written, room, NULL, 0);
}

/* OpenSSL passes nothing that tells the three ciphers apart, so each needs two functions. */
#define DEFINE_CIPHER(bits)                                                                        \
    static void *new_##bits(void *provider)                                                        \
    {                                                                                              \
        return new_context(provider, (bits) / 8);                                                  \
    }                                                                                              \
    static int describe_##bits(OSSL_PARAM params[])                                                \
    {                                                                                              \
        return ncv_prov_cipher_describe(params, (bits) / 8);                                       \
    }                                                                                              \
    const OSSL_DISPATCH ncv_prov_aes##bits##_gcm[] = {                                             \
        PROV_FUNCTION(CIPHER_NEWCTX, cipher_newctx, new_##bits),                                   \
        PROV_FUNCTION(CIPHER_DUPCTX, cipher_dupctx, copy_context),                                 \
        PROV_FUNCTION(CIPHER_FREECTX, cipher_freectx, free_context),                               \
        PROV_FUNCTION(CIPHER_ENCRYPT_INIT, cipher_encrypt_init, encrypt_init),                     \
        PROV_FUNCTION(CIPHER_DECRYPT_INIT, cipher_decrypt_init, decrypt_init),                     \
        PROV_FUNCTION(CIPHER_UPDATE, cipher_update, update),                                       \
        PROV_FUNCTION(CIPHER_FINAL, cipher_final, final),                                          \
        PROV_FUNCTION(CIPHER_CIPHER, cipher_cipher, cipher),                                       \
        PROV_FUNCTION(CIPHER_GET_PARAMS, cipher_get_params, describe_##bits),                      \
        PROV_FUNCTION(CIPHER_GETTABLE_PARAMS, cipher_gettable_params,                              \
                      ncv_prov_cipher_describable),                                                \
        PROV_FUNCTION(CIPHER_GET_CTX_PARAMS, cipher_get_ctx_params, ncv_prov_cipher_get),          \
        PROV_FUNCTION(CIPHER_GETTABLE_CTX_PARAMS, cipher_gettable_ctx_params,                      \
                      ncv_prov_cipher_gettable),                                                   \
        PROV_FUNCTION(CIPHER_SET_CTX_PARAMS, cipher_set_ctx_params, ncv_prov_cipher_set),          \
        PROV_FUNCTION(CIPHER_SETTABLE_CTX_PARAMS, cipher_settable_ctx_params,                      \
                      ncv_prov_cipher_settable),                                                   \
        {0, NULL},                                                                                 \
    }

DEFINE_CIPHER(128);
DEFINE_CIPHER(192);
DEFINE_CIPHER(256);
