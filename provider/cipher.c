/* AES-GCM contexts and streamed messages: see provider-cipher(7) and EVP_EncryptInit(3). */
#include "cipher.h"

#include <inttypes.h>
#include <openssl/rand.h>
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

static bool in_message(const prov_cipher *c)
{
    return c->phase == CIPHER_IN_AAD || c->phase == CIPHER_IN_TEXT;
}

int ncv_prov_cipher_set_iv_length(prov_cipher *c, size_t len)
{
    if (len == 0 || len > sizeof c->iv)
        return PROV_FAIL(c->provider, PROV_BAD_LENGTH, "an IV has 1 to %zu bytes, not %zu",
                         sizeof c->iv, len);
    if (len != c->iv_len) {
        c->iv_len = len;
        c->iv_counts = false;
        if (c->phase != CIPHER_NO_IV)
            c->phase = CIPHER_IV_SPENT;
    }
    return 1;
}

/* Whatever is NULL stays as it was. */
static int init(prov_cipher *c, bool encrypting, const uint8_t *key, size_t key_len,
                const uint8_t *iv, size_t iv_len, const OSSL_PARAM params[])
{
    if (key && key_len != c->key_len)
        return PROV_FAIL(c->provider, PROV_BAD_LENGTH, "the key has %zu bytes, not %zu", key_len,
                         c->key_len);
    if (iv && !ncv_prov_cipher_set_iv_length(c, iv_len))
        return 0;
    if (in_message(c) && (key || encrypting != c->encrypting))
        c->phase = CIPHER_IV_SPENT;
    c->encrypting = encrypting;
    if (key)
        c->has_key = ncv_gcm_key_init(&c->key, key, key_len) == NCV_OK;
    if (iv) {
        memmove(c->iv, iv, iv_len); /* The caller may hold a pointer to ours. */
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

static int succeeded(const prov_cipher *c, ncv_status status)
{
    if (status == NCV_OK)
        return 1;
    return PROV_FAIL(c->provider, status == NCV_ERR_LENGTH ? PROV_BAD_LENGTH : PROV_OUT_OF_ORDER,
                     "%s", ncv_status_text(status));
}

int ncv_prov_cipher_draw_iv(prov_cipher *c, size_t from)
{
    if (RAND_bytes_ex(c->provider->library, c->iv + from, c->iv_len - from, 0) != 1)
        return PROV_FAIL(c->provider, PROV_NO_RANDOM, "cannot draw an IV");
    return 1;
}

int ncv_prov_cipher_start(prov_cipher *c)
{
    if (!succeeded(c, ncv_gcm_start(&c->stream, &c->key, c->iv, c->iv_len)))
        return 0;
    if (c->encrypting)
        c->tag_len = 0; /* The last message's tag must not pass for this one's. */
    c->has_twin = false;
    c->phase = CIPHER_IN_AAD;
    return 1;
}

static int begin_message(prov_cipher *c)
{
    if (!c->has_key)
        return PROV_FAIL(c->provider, PROV_BAD_KEY, "no key has been set");
    if (c->phase == CIPHER_IV_SPENT)
        return PROV_FAIL(c->provider, PROV_OUT_OF_ORDER, "each message needs a new IV");
    if (c->phase == CIPHER_NO_IV) {
        /* SP 800-38D, section 8.2.2: a random IV has at least 96 bits. */
        if (!c->encrypting || c->iv_len < NCV_GCM_IV_SIZE)
            return PROV_FAIL(c->provider, PROV_OUT_OF_ORDER, "no IV has been set");
        if (!ncv_prov_cipher_draw_iv(c, 0))
            return 0;
        c->iv_is_random = true;
    }
    return ncv_prov_cipher_start(c);
}

/* Tags. OpenSSL takes any length from 1 byte, but the library verifies only those of SP 800-38D.
 * For the others, a twin stream encrypts the plaintext again, and so yields the whole tag. */

static bool is_unusual(size_t tag_len)
{
    return tag_len < 12 && tag_len % 4 != 0;
}

int ncv_prov_cipher_set_tag(prov_cipher *c, const uint8_t *tag, size_t len)
{
    if (c->encrypting)
        return PROV_FAIL(c->provider, PROV_OUT_OF_ORDER, "only decryption takes a tag");
    if (len == 0 || len > sizeof c->tag)
        return PROV_FAIL(c->provider, PROV_BAD_LENGTH, "a tag has 1 to 16 bytes, not %zu", len);
    if (is_unusual(len) && c->phase == CIPHER_IN_TEXT && !c->has_twin) {
        c->tag_len = 0;
        return PROV_FAIL(c->provider, PROV_OUT_OF_ORDER,
                         "a tag of %zu bytes must be set before the ciphertext", len);
    }
    memcpy(c->tag, tag, len);
    c->tag_len = len;
    return 1;
}

static ncv_status feed_twin(prov_cipher *c, const uint8_t *plain, size_t len)
{
    uint8_t ciphertext[512];
    ncv_status status = NCV_OK;
    for (size_t done = 0; done < len && status == NCV_OK; done += sizeof ciphertext) {
        const size_t piece = len - done < sizeof ciphertext ? len - done : sizeof ciphertext;
        status = ncv_gcm_encrypt(ciphertext, &c->twin, &c->key, plain + done, piece);
    }
    return status;
}

static bool tag_is_right(prov_cipher *c)
{
    if (c->tag_len >= 12)
        return ncv_gcm_verify(&c->stream, &c->key, c->tag, c->tag_len) == NCV_OK;
    if (!is_unusual(c->tag_len))
        return ncv_gcm_verify_short_tag(&c->stream, &c->key, c->tag, c->tag_len) == NCV_OK;
    uint8_t whole[NCV_GCM_TAG_SIZE];
    ncv_gcm_stream *stream = c->has_twin ? &c->twin : &c->stream; /* No text, no twin. */
    const bool right = ncv_gcm_finish(whole, sizeof whole, stream, &c->key) == NCV_OK &&
                       CRYPTO_memcmp(whole, c->tag, c->tag_len) == 0;
    ncv_wipe(whole, sizeof whole);
    return right;
}

/* Messages */

static int take_text(prov_cipher *c, uint8_t *out, const uint8_t *in, size_t len)
{
    if (c->phase == CIPHER_IN_AAD && !c->encrypting && is_unusual(c->tag_len)) {
        c->twin = c->stream;
        c->has_twin = true;
    }
    c->phase = CIPHER_IN_TEXT;
    ncv_status status = c->encrypting
                            ? ncv_gcm_encrypt(out, &c->stream, &c->key, in, len)
                            : ncv_gcm_decrypt_unverified(out, &c->stream, &c->key, in, len);
    if (status == NCV_OK && c->has_twin)
        status = feed_twin(c, out, len);
    if (status == NCV_OK)
        *(c->encrypting ? &c->encrypted : &c->decrypted) += len;
    return succeeded(c, status);
}

static int take_aad(prov_cipher *c, const uint8_t *aad, size_t len)
{
    if (c->phase == CIPHER_IN_TEXT)
        return PROV_FAIL(c->provider, PROV_OUT_OF_ORDER, "associated data must precede the text");
    return succeeded(c, ncv_gcm_aad(&c->stream, &c->key, aad, len));
}

static int end_message(prov_cipher *c)
{
    if (!c->encrypting && c->tag_len == 0)
        return PROV_FAIL(c->provider, PROV_OUT_OF_ORDER, "no tag has been set");
    c->phase = CIPHER_IV_SPENT;
    /* A wrong tag queues no error, as in the default provider. Programs that skip such a message
     * (rejected early data, a stray datagram) would take the entry for a later, fatal one. */
    if (!c->encrypting)
        return tag_is_right(c);
    c->tag_len = sizeof c->tag;
    return succeeded(c, ncv_gcm_finish(c->tag, c->tag_len, &c->stream, &c->key));
}

/* EVP_Cipher's convention: without `in` this ends the message, and without `out` it takes
 * associated data. */
static int step(void *context, uint8_t *out, size_t *written, size_t room, const uint8_t *in,
                size_t len)
{
    prov_cipher *c = context;
    *written = 0;
    if (out && room < len)
        return PROV_FAIL(c->provider, PROV_SHORT_BUFFER, "%zu bytes do not fit %zu", len, room);
    if (c->has_record)
        return ncv_prov_cipher_record(c, out, written, in, len);
    if (!in_message(c) && !begin_message(c))
        return 0;
    if (!in)
        return end_message(c);
    if (len && !(out ? take_text(c, out, in, len) : take_aad(c, in, len)))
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
