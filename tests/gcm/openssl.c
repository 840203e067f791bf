/* Agreement with OpenSSL on seeded messages. */
#include <openssl/evp.h>
#include <stdlib.h>

#include "support.h"

/* Seals in place. */
static void openssl_seal(uint8_t *text, uint8_t *tag, const message *m, test_bytes key)
{
    const EVP_CIPHER *ciphers[] = {EVP_aes_128_gcm(), EVP_aes_192_gcm(), EVP_aes_256_gcm()};
    EVP_CIPHER_CTX *context = EVP_CIPHER_CTX_new();
    int n = 0;
    CHECK(context && EVP_EncryptInit_ex(context, ciphers[key.len / 8 - 2], NULL, NULL, NULL));
    CHECK(EVP_CIPHER_CTX_ctrl(context, EVP_CTRL_GCM_SET_IVLEN, (int)m->iv.len, NULL) > 0);
    CHECK(EVP_EncryptInit_ex(context, NULL, NULL, key.data, m->iv.data));
    CHECK(EVP_EncryptUpdate(context, NULL, &n, m->aad.data, (int)m->aad.len));
    CHECK(EVP_EncryptUpdate(context, text, &n, text, (int)m->len));
    CHECK(EVP_EncryptFinal_ex(context, text, &n));
    CHECK(EVP_CIPHER_CTX_ctrl(context, EVP_CTRL_GCM_GET_TAG, (int)m->tag_len, tag) > 0);
    EVP_CIPHER_CTX_free(context);
}

/* Below 2^bits, with short lengths as likely as long ones. */
static size_t any_length(unsigned bits)
{
    const uint64_t bound = UINT64_C(2) << test_random() % bits;
    return (size_t)(test_random() % bound);
}

TEST(seeded_messages_match_openssl)
{
    enum { BITS = 15 };
    static const size_t tag_lengths[] = {4, 8, 12, 13, 14, 15, 16};
    static uint8_t aad[1 << BITS], pt[1 << BITS], want[1 << BITS], got[1 << BITS];
    test_random_bytes(aad, sizeof aad);
    for (size_t i = 0; i < (test_full() ? 100000 : 2000); i++) {
        uint8_t secret[32], iv[128], want_tag[16], tag[16];
        ncv_gcm_key key;
        const size_t key_len = 16 + 8 * (i % 3), iv_len = i % 2 ? 12 : 1 + any_length(7);
        const size_t aad_len = any_length(BITS), len = any_length(BITS);
        const size_t first = any_length(9), step = 1 + len / 20 + any_length(BITS);
        const message m = {&key, {iv, iv_len}, {aad, aad_len}, len, tag_lengths[i % 7]};
        test_note("message %zu: IV %zu, AAD %zu, text %zu", i, iv_len, aad_len, len);
        test_random_bytes(secret, sizeof secret);
        test_random_bytes(iv, iv_len);
        test_random_bytes(pt, len);
        openssl_seal(memcpy(want, pt, len), want_tag, &m, (test_bytes){secret, key_len});

        CHECK_OK(ncv_gcm_key_init(&key, secret, key_len));
        CHECK_OK(i & 2 ? seal(got, tag, &m, pt) : seal_in_pieces(got, tag, &m, pt, first, step));
        CHECK_BYTES(got, want, len);
        CHECK_BYTES(tag, want_tag, m.tag_len);
        CHECK_OK(i & 4 ? unseal(got, &m, got, tag)
                       : open_in_pieces(got, &m, got, tag, first, step));
        CHECK_BYTES(got, pt, len);
    }
}

/* Past 2^16 blocks the counter carries into its third byte; 1 GiB passes 2^32 bits. */
TEST(a_huge_message_matches_openssl)
{
    const size_t len = (test_full() ? 1 << 30 : 1 << 21) + 21;
    uint8_t secret[16], want_tag[16], tag[16];
    ncv_gcm_key key;
    const message m = {&key, {secret, 12}, {secret, 5}, len, 16};
    uint8_t *text = calloc(len, 1);
    CHECK(text);
    test_random_bytes(secret, sizeof secret);
    CHECK_OK(ncv_gcm_key_init(&key, secret, sizeof secret));
    openssl_seal(text, want_tag, &m, (test_bytes){secret, sizeof secret});
    CHECK_OK(unseal(text, &m, text, want_tag));
    CHECK_ZERO(text, len);
    CHECK_OK(seal_in_pieces(text, tag, &m, text, 7, 1 << 20));
    CHECK_BYTES(tag, want_tag, sizeof tag);
    free(text);
}
