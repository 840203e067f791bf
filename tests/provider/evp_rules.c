/* Corners of OpenSSL's own rules, where a provider easily departs from the default one. */
#include <openssl/proverr.h>
#include <stdio.h>
#include <stdlib.h>

#include "evp.h"

/* OpenSSL 3.0 has fewer of these rules, so there only our side is held to them. */
#define FIRST_SIDE (OPENSSL_VERSION_PREREQ(4, 0) ? STOCK : OURS)

static uint8_t bytes[32] = {1, 2, 3}, out[200];
static int len;

static EVP_CIPHER_CTX *keyed(side which)
{
    test_note("side %d", which);
    EVP_CIPHER_CTX *ctx = new_cipher(which, "AES-128-GCM", 1);
    CHECK(EVP_EncryptInit(ctx, NULL, bytes, NULL));
    return ctx;
}

/* Our configuration, with more lines. */
static OSSL_LIB_CTX *library_with(const char *lines)
{
    char path[4096];
    const char *config = getenv("NCV_TEST_CONFIG");
    snprintf(path, sizeof path, "%s.more", config);
    FILE *file = fopen(path, "w");
    CHECK(file && fprintf(file, ".include \"%s\"\n%s", config, lines) > 0 && fclose(file) == 0);
    OSSL_LIB_CTX *context = OSSL_LIB_CTX_new();
    CHECK(OSSL_LIB_CTX_load_config(context, path));
    return context;
}

TEST_ONCE(keys_and_nonces_come_from_the_configured_generator)
{
    OSSL_LIB_CTX *context =
        library_with("[openssl_init]\nrandom = r\n[r]\nrandom = NO-SUCH-DRBG\n");
    CHECK_REFUSED(EVP_PKEY_Q_keygen(context, NULL, "X25519") != NULL, "cannot draw");
    EVP_PKEY *key = new_ec_key("K-163");
    EVP_PKEY_CTX *ctx = EVP_PKEY_CTX_new_from_pkey(context, key, NULL);
    size_t room = sizeof out;
    CHECK(EVP_PKEY_sign_init(ctx) == 1);
    CHECK_REFUSED(EVP_PKEY_sign(ctx, out, &room, bytes, 32), "cannot draw");
    EVP_PKEY_CTX_free(ctx);
    EVP_PKEY_free(key);
    OSSL_LIB_CTX_free(context);
}

TEST_ONCE(the_iv_and_the_tags_size_can_be_asked_for_early)
{
    for (side s = FIRST_SIDE; s < SIDES; s++) {
        EVP_CIPHER_CTX *ctx = keyed(s);
        uint8_t early[12], late[12];
        OSSL_PARAM size[] = {OSSL_PARAM_octet_string("tag", NULL, 0), OSSL_PARAM_END};
        CHECK(EVP_CIPHER_CTX_get_original_iv(ctx, early, 12));
        CHECK(EVP_EncryptUpdate(ctx, out, &len, bytes, 5) && EVP_EncryptFinal(ctx, out, &len));
        CHECK(EVP_CIPHER_CTX_get_original_iv(ctx, late, 12));
        CHECK_BYTES(late, early, 12);
        CHECK(EVP_CIPHER_CTX_get_params(ctx, size) && (s == STOCK || size->return_size == 16));
        EVP_CIPHER_CTX_free(ctx);
    }
}

TEST_ONCE(the_ivs_length_applies_before_its_fixed_part_and_the_rest_counts_as_generated)
{
    for (side s = FIRST_SIDE; s < SIDES; s++) {
        EVP_CIPHER_CTX *ctx = keyed(s);
        size_t iv_len = 16;
        unsigned generated = 0;
        const OSSL_PARAM set[] = {OSSL_PARAM_octet_string("tlsivfixed", bytes, 4),
                                  OSSL_PARAM_size_t("ivlen", &iv_len), OSSL_PARAM_END};
        OSSL_PARAM get[] = {OSSL_PARAM_uint("iv-generated", &generated), OSSL_PARAM_END};
        CHECK(EVP_CIPHER_CTX_set_params(ctx, set) && EVP_CIPHER_CTX_get_params(ctx, get) &&
              generated);
        CHECK(EVP_CIPHER_CTX_ctrl(ctx, EVP_CTRL_GCM_IV_GEN, 16, out) == 1);
        CHECK_BYTES(out, bytes, 4);
        EVP_CIPHER_CTX_free(ctx);
    }
}

/* A provider's own section has the last word on the version that the core tells it. */
TEST_ONCE(a_wrong_tag_is_queued_from_openssl_4_1_on)
{
    OSSL_LIB_CTX *context = library_with("neoncurve_module::openssl-version = 4.1.0\n");
    EVP_CIPHER *cipher = EVP_CIPHER_fetch(context, "AES-128-GCM", NULL);
    EVP_CIPHER_CTX *ctx = EVP_CIPHER_CTX_new();
    CHECK(EVP_DecryptInit(ctx, cipher, bytes, bytes));
    CHECK(EVP_CIPHER_CTX_ctrl(ctx, EVP_CTRL_AEAD_SET_TAG, 16, bytes) == 1);
    CHECK(!EVP_DecryptFinal(ctx, out, &len));
    CHECK(ERR_peek_last_error() == ERR_PACK(ERR_LIB_PROV, 0, PROV_R_BAD_DECRYPT));
    EVP_CIPHER_CTX_free(ctx);
    EVP_CIPHER_free(cipher);
    OSSL_LIB_CTX_free(context);
}

TEST_ONCE(generation_takes_properties_and_an_exchange_can_be_asked_for_parameters)
{
    for (side s = FIRST_SIDE; s < SIDES; s++) {
        test_note("side %d", s);
        EVP_PKEY_CTX *generator = EVP_PKEY_CTX_new_from_name(library(s), "X25519", NULL);
        EVP_PKEY *key = NULL;
        OSSL_PARAM none[] = {OSSL_PARAM_END};
        CHECK(EVP_PKEY_keygen_init(generator) == 1);
        CHECK(EVP_PKEY_CTX_ctrl_str(generator, "properties", "?a=b") == 1);
        CHECK(EVP_PKEY_keygen(generator, &key) == 1);
        EVP_PKEY_CTX *ctx = EVP_PKEY_CTX_new_from_pkey(library(s), key, NULL);
        CHECK(EVP_PKEY_derive_init(ctx) == 1 && EVP_PKEY_CTX_get_params(ctx, none) == 1);
        EVP_PKEY_CTX_free(ctx);
        EVP_PKEY_CTX_free(generator);
        EVP_PKEY_free(key);
    }
}

#if OPENSSL_VERSION_PREREQ(3, 6)
TEST_ONCE(deriving_a_symmetric_key_queues_nothing)
{
    EVP_PKEY *keys[] = {new_key(OURS), new_ec_key("K-283")};
    for (int i = 0; i < 2; i++) {
        EVP_PKEY_CTX *ctx = EVP_PKEY_CTX_new_from_pkey(library(OURS), keys[i], NULL);
        CHECK(EVP_PKEY_derive_init(ctx) == 1 && EVP_PKEY_derive_set_peer(ctx, keys[i]) == 1);
        ERR_clear_error();
        EVP_SKEY *derived =
            EVP_PKEY_derive_SKEY(ctx, NULL, i ? "AES" : "GENERIC-SECRET", NULL, 32, NULL);
        CHECK(derived && ERR_peek_error() == 0);
        EVP_SKEY_free(derived);
        EVP_PKEY_CTX_free(ctx);
        EVP_PKEY_free(keys[i]);
    }
}
#endif

/* Whether `peer` could be set. If so, the secret must be that of the default provider. */
static bool agrees_rightly(EVP_PKEY *own, EVP_PKEY *peer)
{
    uint8_t secrets[SIDES][32];
    bool is_set = true;
    for (side s = STOCK; s < SIDES; s++) {
        size_t room = 20 + 12 * (size_t)EVP_PKEY_is_a(own, "X25519");
        EVP_PKEY_CTX *ctx = EVP_PKEY_CTX_new_from_pkey(library(s), own, NULL);
        CHECK(EVP_PKEY_derive_init(ctx) == 1);
        is_set = EVP_PKEY_derive_set_peer(ctx, peer) == 1;
        CHECK(!is_set || EVP_PKEY_derive(ctx, secrets[s], &room) == 1);
        EVP_PKEY_CTX_free(ctx);
    }
    if (is_set)
        CHECK_BYTES(secrets[OURS], secrets[STOCK], 20);
    return is_set;
}

/* See provider/stale.c. An OpenSSL that has been mended passes too. */
TEST_ONCE(a_key_changed_after_use_never_acts_as_the_old_one)
{
    for (int is_ec = 0; is_ec < 2; is_ec++) {
        test_note("EC: %d", is_ec);
        EVP_PKEY *own = is_ec ? new_ec_key("K-163") : new_key(STOCK);
        EVP_PKEY *peer = is_ec ? new_ec_key("K-163") : new_key(STOCK);
        uint8_t *point;
        const size_t point_len = EVP_PKEY_get1_encoded_public_key(own, &point);
        CHECK(agrees_rightly(own, peer) &&
              EVP_PKEY_set1_encoded_public_key(peer, point, point_len));
        CHECK(agrees_rightly(own, peer) || queued("changed after its first use"));
        EVP_PKEY *copy = EVP_PKEY_dup(peer);
        CHECK(agrees_rightly(own, copy));
        if (is_ec) {
            EVP_MD_CTX *md = EVP_MD_CTX_new();
            size_t room = sizeof out;
            CHECK(EVP_DigestSignInit_ex(md, NULL, NULL, library(OURS), NULL, own, NULL));
            CHECK(EVP_DigestSign(md, out, &room, bytes, 3) && EVP_MD_CTX_reset(md));
            CHECK(EVP_DigestVerifyInit_ex(md, NULL, NULL, library(OURS), NULL, peer, NULL)
                      ? EVP_DigestVerify(md, out, room, bytes, 3) == 1
                      : queued("changed after its first use"));
            EVP_MD_CTX_free(md);
        }
        OPENSSL_free(point);
        EVP_PKEY_free(copy);
        EVP_PKEY_free(peer);
        EVP_PKEY_free(own);
    }
}
