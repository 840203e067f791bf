/* One streamed AES-GCM message: its IV, its associated data, its text and its tag. */
#include "cipher.h"

#include <openssl/err.h>
#include <openssl/proverr.h>
#include <openssl/rand.h>
#include <string.h>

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
    c->iv_is_random = true;
    return 1;
}

int ncv_prov_cipher_invent_iv(prov_cipher *c)
{
    /* SP 800-38D, section 8.2.2: a random IV has at least 96 bits. */
    if (!c->encrypting || c->has_record || c->iv_len < NCV_GCM_IV_SIZE)
        return PROV_FAIL(c->provider, PROV_OUT_OF_ORDER, "no IV has been set");
    if (!ncv_prov_cipher_draw_iv(c, 0))
        return 0;
    c->phase = CIPHER_IV_READY;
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
    return (c->phase != CIPHER_NO_IV || ncv_prov_cipher_invent_iv(c)) && ncv_prov_cipher_start(c);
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

__attribute__((noinline)) static ncv_status feed_twin(prov_cipher *c, const uint8_t *plain,
                                                      size_t len)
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

/* The default provider queues this only from 4.1 on. Programs written for earlier ones skip such a
 * message (rejected early data, a stray datagram), and would take the entry for a later, fatal one.
 */
static int refuse_tag(const prov_cipher *c)
{
    if (c->provider->openssl < PROV_OPENSSL(4, 1))
        return 0;
    return PROV_FAIL(c->provider, ERR_PACK(ERR_LIB_PROV, 0, PROV_R_BAD_DECRYPT),
                     "the tag is wrong");
}

static int end_message(prov_cipher *c)
{
    if (!c->encrypting && c->tag_len == 0)
        return PROV_FAIL(c->provider, PROV_OUT_OF_ORDER, "no tag has been set");
    c->phase = CIPHER_IV_SPENT;
    if (!c->encrypting)
        return tag_is_right(c) || refuse_tag(c);
    c->tag_len = sizeof c->tag;
    return succeeded(c, ncv_gcm_finish(c->tag, c->tag_len, &c->stream, &c->key));
}

int ncv_prov_cipher_stream(prov_cipher *c, uint8_t *out, const uint8_t *in, size_t len)
{
    if (!cipher_in_message(c) && !begin_message(c))
        return 0;
    if (!in)
        return end_message(c);
    return len == 0 || (out ? take_text(c, out, in, len) : take_aad(c, in, len));
}
