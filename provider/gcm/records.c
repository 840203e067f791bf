/* IVs that count, as TLS 1.2 and SSH use them, and whole TLS 1.2 records (RFC 5288). */
#include "cipher.h"

#include <string.h>

enum {
    COUNTER_BYTES = EVP_GCM_TLS_EXPLICIT_IV_LEN,
    MIN_FIXED_BYTES = EVP_GCM_TLS_FIXED_IV_LEN,
    RECORD_OVERHEAD = COUNTER_BYTES + NCV_GCM_TAG_SIZE,
    LENGTH_AT = EVP_AEAD_TLS1_AAD_LEN - 2 /* After the sequence number, type and version. */
};

static uint8_t *iv_end(prov_cipher *c, size_t len)
{
    return c->iv + c->iv_len - len;
}

static void count(prov_cipher *c)
{
    uint8_t *counter = iv_end(c, COUNTER_BYTES);
    unsigned carry = 1;
    for (size_t i = COUNTER_BYTES; i-- > 0; carry >>= 8) {
        carry += counter[i];
        counter[i] = (uint8_t)carry;
    }
}

static int can_count(const prov_cipher *c)
{
    if (!c->has_key)
        return PROV_FAIL(c->provider, PROV_BAD_KEY, "no key has been set");
    if (!c->iv_counts)
        return PROV_FAIL(c->provider, PROV_OUT_OF_ORDER, "the IV's fixed part has not been set");
    return 1;
}

/* A length of -1 gives the whole IV. Otherwise a sender's counter starts at random. */
int ncv_prov_cipher_set_fixed_iv(prov_cipher *c, const uint8_t *fixed, size_t len)
{
    const bool whole = len == SIZE_MAX;
    if (c->iv_len < COUNTER_BYTES ||
        (!whole && (len < MIN_FIXED_BYTES || len > c->iv_len - COUNTER_BYTES)))
        return PROV_FAIL(c->provider, PROV_BAD_LENGTH,
                         "the IV needs at least 4 fixed bytes, and 8 more to count with");
    c->iv_is_random = false;
    if (!whole && c->encrypting && !ncv_prov_cipher_draw_iv(c, len))
        return 0;
    memmove(c->iv, fixed, whole ? c->iv_len : len);
    c->iv_counts = true;
    c->phase = CIPHER_IV_READY;
    return 1;
}

/* Starts a message, gives the last `len` bytes of its IV, and counts. */
int ncv_prov_cipher_next_iv(prov_cipher *c, uint8_t *end, size_t len)
{
    if (!can_count(c) || !ncv_prov_cipher_start(c))
        return 0;
    memcpy(end, iv_end(c, len), len);
    count(c);
    return 1;
}

/* Starts a message whose IV ends as the sender says. */
int ncv_prov_cipher_set_iv_end(prov_cipher *c, const uint8_t *end, size_t len)
{
    if (!can_count(c))
        return 0;
    if (c->encrypting)
        return PROV_FAIL(c->provider, PROV_OUT_OF_ORDER, "only decryption takes the IV's end");
    if (len == 0 || len > c->iv_len)
        return PROV_FAIL(c->provider, PROV_BAD_LENGTH, "the IV's end has 1 to %zu bytes, not %zu",
                         c->iv_len, len);
    memmove(iv_end(c, len), end, len);
    return ncv_prov_cipher_start(c);
}

/* The caller's length includes the counter, and on receipt the tag. The authenticated one is that
 * of the text alone. */
int ncv_prov_cipher_set_record_aad(prov_cipher *c, const uint8_t *aad, size_t len)
{
    if (len != sizeof c->record_aad)
        return PROV_FAIL(c->provider, PROV_BAD_LENGTH, "a record's header has 13 bytes, not %zu",
                         len);
    const size_t overhead = c->encrypting ? COUNTER_BYTES : RECORD_OVERHEAD;
    const size_t stated = (size_t)aad[LENGTH_AT] << 8 | aad[LENGTH_AT + 1];
    if (stated < overhead)
        return PROV_FAIL(c->provider, PROV_BAD_RECORD, "%zu bytes are too few", stated);
    memcpy(c->record_aad, aad, LENGTH_AT);
    c->record_aad[LENGTH_AT] = (uint8_t)((stated - overhead) >> 8);
    c->record_aad[LENGTH_AT + 1] = (uint8_t)(stated - overhead);
    c->has_record = true;
    return 1;
}

/* Seals or opens counter || text || tag in place. */
int ncv_prov_cipher_record(prov_cipher *c, uint8_t *out, size_t *written, const uint8_t *in,
                           size_t len)
{
    c->has_record = false;
    c->phase = CIPHER_IV_SPENT;
    if (!can_count(c))
        return 0;
    if (!out || out != in)
        return PROV_FAIL(c->provider, PROV_BAD_RECORD, "the output must be the input");
    if (len < RECORD_OVERHEAD)
        return PROV_FAIL(c->provider, PROV_BAD_RECORD, "%zu bytes are too few", len);

    const size_t text_len = len - RECORD_OVERHEAD;
    uint8_t *text = out + COUNTER_BYTES, *tag = text + text_len;
    ncv_status status;
    if (c->encrypting) {
        memcpy(out, iv_end(c, COUNTER_BYTES), COUNTER_BYTES);
        status = ncv_gcm_seal(text, tag, NCV_GCM_TAG_SIZE, &c->key, c->iv, c->iv_len, c->record_aad,
                              sizeof c->record_aad, text, text_len);
        count(c);
    } else {
        memcpy(iv_end(c, COUNTER_BYTES), in, COUNTER_BYTES);
        status = ncv_gcm_open(text, &c->key, c->iv, c->iv_len, c->record_aad, sizeof c->record_aad,
                              text, text_len, tag, NCV_GCM_TAG_SIZE);
    }
    if (status != NCV_OK)
        return PROV_FAIL(c->provider, PROV_BAD_RECORD, "%s", ncv_status_text(status));
    *(c->encrypting ? &c->encrypted : &c->decrypted) += text_len;
    /* EVP_EncryptInit(3) says the text's length both ways, but libssl sends as many bytes as we
     * report. */
    *written = c->encrypting ? len : text_len;
    return 1;
}
