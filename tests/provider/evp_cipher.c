/* AES-GCM where the providers cannot be compared: random IVs, and the causes of refusals. */
#include "evp.h"

static uint8_t bytes[160], out[160];
static int len;

static int control(EVP_CIPHER_CTX *ctx, int request, int size)
{
    return EVP_CIPHER_CTX_ctrl(ctx, request, size, bytes);
}

static EVP_CIPHER_CTX *keyed(side which, int encrypting, const uint8_t *iv)
{
    static const uint8_t KEY[16] = {1};
    EVP_CIPHER_CTX *ctx = new_cipher(which, "AES-128-GCM", encrypting);
    CHECK(EVP_CipherInit_ex(ctx, NULL, NULL, KEY, iv, -1));
    return ctx;
}

TEST_ONCE(encryption_without_an_iv_draws_one)
{
    uint8_t ivs[2][12], tag[16];
    for (int i = 0; i < 2; i++) {
        EVP_CIPHER_CTX *ours = keyed(OURS, 1, NULL);
        unsigned generated = 0;
        OSSL_PARAM params[] = {OSSL_PARAM_uint("iv-generated", &generated), OSSL_PARAM_END};
        CHECK(EVP_EncryptUpdate(ours, out, &len, bytes, 40) && EVP_EncryptFinal(ours, out, &len));
        CHECK(EVP_CIPHER_CTX_get_params(ours, params) && generated);
        CHECK(EVP_CIPHER_CTX_get_original_iv(ours, ivs[i], 12));
        CHECK(EVP_CIPHER_CTX_ctrl(ours, EVP_CTRL_AEAD_GET_TAG, 16, tag) == 1);

        EVP_CIPHER_CTX *stock = keyed(STOCK, 0, ivs[i]);
        CHECK(EVP_CIPHER_CTX_ctrl(stock, EVP_CTRL_AEAD_SET_TAG, 16, tag) == 1);
        CHECK(EVP_DecryptUpdate(stock, out, &len, out, 40) && EVP_DecryptFinal(stock, out, &len));
        EVP_CIPHER_CTX_free(ours);
        EVP_CIPHER_CTX_free(stock);
    }
    CHECK(memcmp(ivs[0], ivs[1], 12) != 0);
}

TEST_ONCE(a_senders_counter_starts_at_random)
{
    uint8_t ivs[2][12];
    test_random_bytes(bytes, sizeof bytes);
    for (int i = 0; i < 2; i++) {
        EVP_CIPHER_CTX *ctx = keyed(OURS, 1, NULL);
        CHECK(control(ctx, EVP_CTRL_GCM_SET_IV_FIXED, 4) == 1);
        CHECK(EVP_CIPHER_CTX_ctrl(ctx, EVP_CTRL_GCM_IV_GEN, 12, ivs[i]) == 1);
        CHECK_BYTES(ivs[i], bytes, 4);
        EVP_CIPHER_CTX_free(ctx);
    }
    CHECK(memcmp(ivs[0], ivs[1], 12) != 0);
}

TEST_ONCE(a_wrong_tag_fails_and_queues_what_the_default_provider_does)
{
    unsigned long errors[SIDES];
    for (side s = STOCK; s < SIDES; s++) {
        test_note("side %d", s);
        EVP_CIPHER_CTX *ctx = keyed(s, 0, bytes);
        ERR_clear_error();
        CHECK(control(ctx, EVP_CTRL_AEAD_SET_TAG, 16) == 1);
        CHECK(!EVP_DecryptFinal(ctx, out, &len));
        errors[s] = ERR_peek_error();
        if (s == OURS)
            CHECK_REFUSED(EVP_DecryptFinal(ctx, out, &len), "needs a new IV");
        EVP_CIPHER_CTX_free(ctx);
    }
    CHECK(errors[OURS] == errors[STOCK]);
}

TEST_ONCE(encryption_names_what_it_refuses)
{
    EVP_CIPHER_CTX *ctx = new_cipher(OURS, "AES-256-GCM", 1);
    CHECK_REFUSED(EVP_EncryptUpdate(ctx, out, &len, bytes, 1), "no key");
    CHECK_REFUSED(control(ctx, EVP_CTRL_AEAD_SET_IVLEN, 0), "1 to 128 bytes");
    CHECK_REFUSED(control(ctx, EVP_CTRL_AEAD_SET_IVLEN, 129), "1 to 128 bytes");
    CHECK(control(ctx, EVP_CTRL_AEAD_SET_IVLEN, 7) == 1);
    CHECK(EVP_EncryptInit(ctx, NULL, bytes, NULL));
    CHECK_REFUSED(EVP_EncryptUpdate(ctx, out, &len, bytes, 1), "no IV");
    CHECK_REFUSED(EVP_CIPHER_CTX_get_original_iv(ctx, out, 12), "no IV");
    CHECK_REFUSED(control(ctx, EVP_CTRL_GCM_SET_IV_FIXED, -1), "8 more to count");

    CHECK(EVP_EncryptInit(ctx, NULL, NULL, bytes) && EVP_EncryptFinal(ctx, out, &len));
    CHECK_REFUSED(EVP_CIPHER_CTX_get_original_iv(ctx, out, 6), "wrong type or size");
    CHECK_REFUSED(control(ctx, EVP_CTRL_AEAD_GET_TAG, 0), "1 to 16 bytes");
    CHECK(EVP_EncryptInit(ctx, NULL, NULL, bytes) && EVP_EncryptUpdate(ctx, out, &len, bytes, 1));
    CHECK_REFUSED(control(ctx, EVP_CTRL_AEAD_GET_TAG, 16), "finished encryption");
    CHECK_REFUSED(EVP_EncryptUpdate(ctx, NULL, &len, bytes, 1), "must precede");

    /* Neither a new key nor a longer IV brings a used IV back. */
    CHECK(EVP_EncryptInit(ctx, NULL, bytes, NULL));
    CHECK_REFUSED(EVP_EncryptUpdate(ctx, out, &len, bytes, 1), "needs a new IV");
    CHECK(EVP_EncryptInit(ctx, NULL, NULL, bytes) && control(ctx, EVP_CTRL_AEAD_SET_IVLEN, 12));
    CHECK_REFUSED(EVP_EncryptUpdate(ctx, out, &len, bytes, 1), "needs a new IV");
    EVP_CIPHER_CTX_free(ctx);
}

TEST_ONCE(decryption_names_what_it_refuses)
{
    EVP_CIPHER_CTX *ctx = keyed(OURS, 0, NULL);
    CHECK_REFUSED(EVP_DecryptUpdate(ctx, out, &len, bytes, 1), "no IV");
    CHECK(EVP_DecryptInit(ctx, NULL, NULL, bytes) && EVP_DecryptUpdate(ctx, out, &len, bytes, 1));
    CHECK_REFUSED(control(ctx, EVP_CTRL_AEAD_SET_TAG, 17), "1 to 16 bytes");
    CHECK_REFUSED(control(ctx, EVP_CTRL_AEAD_SET_TAG, 10), "before the ciphertext");
    CHECK_REFUSED(EVP_CIPHER_CTX_ctrl(ctx, EVP_CTRL_AEAD_SET_TAG, 16, NULL), "wrong type or size");
    CHECK_REFUSED(EVP_DecryptFinal(ctx, out, &len), "no tag");
    EVP_CIPHER_CTX_free(ctx);
}

TEST_ONCE(records_name_what_they_refuse)
{
    EVP_CIPHER_CTX *ctx = keyed(OURS, 0, NULL);
    CHECK_REFUSED(control(ctx, EVP_CTRL_GCM_SET_IV_INV, 8), "fixed part");
    CHECK_REFUSED(control(ctx, EVP_CTRL_GCM_SET_IV_FIXED, 3), "at least 4");
    CHECK_REFUSED(control(ctx, EVP_CTRL_GCM_SET_IV_FIXED, 5), "8 more to count");
    CHECK(control(ctx, EVP_CTRL_GCM_SET_IV_FIXED, 4) == 1);
    CHECK_REFUSED(control(ctx, EVP_CTRL_GCM_SET_IV_INV, 13), "1 to 12 bytes");
    CHECK_REFUSED(control(ctx, EVP_CTRL_AEAD_TLS1_AAD, 12), "13 bytes");
    bytes[11] = 0;
    bytes[12] = 23;
    CHECK_REFUSED(control(ctx, EVP_CTRL_AEAD_TLS1_AAD, 13), "too few");
    bytes[12] = 24;
    CHECK(control(ctx, EVP_CTRL_AEAD_TLS1_AAD, 13) == 16);
    CHECK_REFUSED(EVP_DecryptUpdate(ctx, out, &len, out, 23), "too few");
    CHECK(control(ctx, EVP_CTRL_AEAD_TLS1_AAD, 13) == 16);
    CHECK_REFUSED(EVP_DecryptUpdate(ctx, out, &len, bytes, 24), "must be the input");
    CHECK(control(ctx, EVP_CTRL_AEAD_TLS1_AAD, 13) == 16);
    CHECK_REFUSED(EVP_DecryptUpdate(ctx, out, &len, out, 24), ncv_status_text(NCV_ERR_VERIFY));
    EVP_CIPHER_CTX_free(ctx);
}
