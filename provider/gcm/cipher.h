/* The AES-GCM context. Its files call only downwards: cipher.c, params.c, records.c, message.c.
 *
 * All functions that return int give 1, or queue an error and give 0. */
#ifndef PROVIDER_GCM_CIPHER_H
#define PROVIDER_GCM_CIPHER_H

#include "../provider.h"

#include <neoncurve/gcm.h>
#include <openssl/evp.h>

enum { CIPHER_MAX_IV_BYTES = 128 }; /* As in the default provider. */

typedef enum {
    CIPHER_NO_IV,
    CIPHER_IV_READY, /* The stream starts on first use: key and IV may come in either order. */
    CIPHER_IN_AAD,
    CIPHER_IN_TEXT,
    CIPHER_IV_SPENT /* Nothing works until there is a new IV. */
} cipher_phase;

/* It owns no other memory, so assignment copies it. */
typedef struct {
    const prov_context *provider;
    size_t key_len, iv_len;
    size_t tag_len;                /* 0 while there is no tag. */
    uint64_t encrypted, decrypted; /* Bytes, for the trace. */
    cipher_phase phase;
    bool encrypting, has_key;
    bool iv_counts;    /* The IV is a fixed field, then a counter (SP 800-38D, section 8.2.1). */
    bool iv_is_random; /* We drew the IV, or its counter. */
    bool has_record;   /* `record_aad` awaits its TLS record. */
    bool has_twin;
    uint8_t tag[NCV_GCM_TAG_SIZE], record_aad[EVP_AEAD_TLS1_AAD_LEN], iv[CIPHER_MAX_IV_BYTES];
    ncv_gcm_stream stream;
    ncv_gcm_stream twin; /* Encrypts again what `stream` decrypts, for a tag of unusual length. */
    ncv_gcm_key key;
} prov_cipher;

static inline bool cipher_in_message(const prov_cipher *c)
{
    return c->phase == CIPHER_IN_AAD || c->phase == CIPHER_IN_TEXT;
}

/* message.c */

int ncv_prov_cipher_start(prov_cipher *c);
int ncv_prov_cipher_set_iv_length(prov_cipher *c, size_t len);
int ncv_prov_cipher_set_tag(prov_cipher *c, const uint8_t *tag, size_t len);
int ncv_prov_cipher_draw_iv(prov_cipher *c, size_t from);

/* Draws a whole IV, for an encryption that was given none. */
int ncv_prov_cipher_invent_iv(prov_cipher *c);

/* As EVP_Cipher: without `in` it ends the message, and without `out` it takes associated data. */
int ncv_prov_cipher_stream(prov_cipher *c, uint8_t *out, const uint8_t *in, size_t len);

/* records.c */

int ncv_prov_cipher_set_fixed_iv(prov_cipher *c, const uint8_t *fixed, size_t len);
int ncv_prov_cipher_next_iv(prov_cipher *c, uint8_t *end, size_t len);
int ncv_prov_cipher_set_iv_end(prov_cipher *c, const uint8_t *end, size_t len);
int ncv_prov_cipher_set_record_aad(prov_cipher *c, const uint8_t *aad, size_t len);
int ncv_prov_cipher_record(prov_cipher *c, uint8_t *out, size_t *written, const uint8_t *in,
                           size_t len);

/* params.c */

int ncv_prov_cipher_describe(OSSL_PARAM params[], size_t key_len);
OSSL_FUNC_cipher_gettable_params_fn ncv_prov_cipher_describable;
OSSL_FUNC_cipher_get_ctx_params_fn ncv_prov_cipher_get;
OSSL_FUNC_cipher_gettable_ctx_params_fn ncv_prov_cipher_gettable;
OSSL_FUNC_cipher_set_ctx_params_fn ncv_prov_cipher_set;
OSSL_FUNC_cipher_settable_ctx_params_fn ncv_prov_cipher_settable;

#endif
