/* Seeded sequences of ECDSA and ECDH calls on the binary curves, against the default provider. */
#include <openssl/ec.h>
#include <openssl/x509.h>

#include "evp.h"

enum { ROOM = 200 };

static const char *const CURVES[] = {"K-163", "B-163", "K-233", "B-233", "K-283",
                                     "B-283", "K-409", "B-409", "K-571", "B-571"};
static const char *const DIGESTS[] = {"SHA1",     "SHA224",   "SHA256",     "SHA384", "SHA512",
                                      "SHA3-224", "SHA3-512", "SHA512-256", "SM3",    "MD5"};

static unsigned rounds(void)
{
    return test_full() ? 200 : 20;
}

static EVP_PKEY_CTX *context_of(side which, EVP_PKEY *key, int (*init)(EVP_PKEY_CTX *))
{
    EVP_PKEY_CTX *ctx = EVP_PKEY_CTX_new_from_pkey(library(which), key, NULL);
    CHECK(init(ctx) == 1 && belongs_to(which, EVP_PKEY_CTX_get0_provider(ctx)));
    return ctx;
}

/* Under ASan, any pointer into the original is then caught. */
static void maybe_copy(EVP_PKEY_CTX **ctx)
{
    if (below(2))
        return;
    EVP_PKEY_CTX *copy = EVP_PKEY_CTX_dup(*ctx);
    EVP_PKEY_CTX_free(*ctx);
    *ctx = copy;
}

static EVP_PKEY *seeded_key(const char *curve)
{
    static const char *const FORMATS[] = {"uncompressed", "compressed", "hybrid"};
    EVP_PKEY *key = new_ec_key(curve);
    CHECK(EVP_PKEY_set_utf8_string_param(key, "point-format", FORMATS[below(3)]));
    CHECK(EVP_PKEY_set_int_param(key, OSSL_PKEY_PARAM_USE_COFACTOR_ECDH, (int)below(2)));
    return key;
}

/* Every parameter of the first context that the second has too must read the same. */
static void check_same_params(EVP_PKEY_CTX *const ctx[SIDES])
{
    unsigned compared = 0;
    for (const OSSL_PARAM *p = EVP_PKEY_CTX_gettable_params(ctx[STOCK]); p->key; p++, compared++) {
        _Alignas(size_t) uint8_t values[SIDES][64] = {{0}};
        size_t lengths[SIDES];
        for (side s = STOCK; s < SIDES; s++) {
            OSSL_PARAM ask[] = {*p, OSSL_PARAM_END};
            ask->data = values[s];
            ask->data_size = p->data_size ? p->data_size : sizeof *values;
            lengths[s] = EVP_PKEY_CTX_get_params(ctx[s], ask) == 1 ? ask->return_size : SIZE_MAX;
        }
        CHECK(lengths[OURS] == lengths[STOCK]);
        if (p->data_type != OSSL_PARAM_OCTET_PTR)
            CHECK_BYTES(values[OURS], values[STOCK], sizeof *values);
    }
    CHECK(compared >= 3);
}

static void feed(EVP_MD_CTX **md, bool signing, const uint8_t *message, size_t len)
{
    const size_t cut = below(len + 1);
    int (*update)(EVP_MD_CTX *, const void *, size_t) =
        signing ? EVP_DigestSignUpdate : EVP_DigestVerifyUpdate;
    EVP_MD_CTX *copy = EVP_MD_CTX_new();
    CHECK(update(*md, message, cut) && EVP_MD_CTX_copy(copy, *md));
    EVP_MD_CTX_free(*md);
    *md = copy;
    CHECK(update(copy, message + cut, len - cut));
}

static int verdict(side which, EVP_PKEY *key, const char *digest, const uint8_t *message,
                   size_t len, const uint8_t *sig, size_t sig_len)
{
    EVP_MD_CTX *md = EVP_MD_CTX_new();
    CHECK(EVP_DigestVerifyInit_ex(md, NULL, digest, library(which), NULL, key, NULL));
    feed(&md, false, message, len);
    const int result = EVP_DigestVerifyFinal(md, sig, sig_len);
    EVP_MD_CTX_free(md);
    return result;
}

TEST_ONCE(signed_messages_agree)
{
    for (unsigned round = 0; round < rounds(); round++) {
        const char *digest = below(8) ? DIGESTS[below(10)] : NULL;
        test_note("round %u, %s, %s", round, CURVES[round % 10], digest ? digest : "default");
        EVP_PKEY *key = seeded_key(CURVES[round % 10]);
        uint8_t message[300], sigs[SIDES][ROOM];
        const size_t len = below(sizeof message);
        size_t sig_lens[SIDES];
        unsigned is_deterministic = OPENSSL_VERSION_PREREQ(3, 2) && round % 20 >= 10;
        const OSSL_PARAM nonce[] = {OSSL_PARAM_uint("nonce-type", &is_deterministic),
                                    OSSL_PARAM_END};
        test_random_bytes(message, len);

        EVP_MD_CTX *md[SIDES];
        EVP_PKEY_CTX *ctx[SIDES];
        for (side s = STOCK; s < SIDES; s++) {
            md[s] = EVP_MD_CTX_new();
            CHECK(EVP_DigestSignInit_ex(md[s], &ctx[s], digest, library(s), NULL, key, nonce));
            CHECK(belongs_to(s, EVP_PKEY_CTX_get0_provider(ctx[s])));
        }
        check_same_params(ctx);
        OSSL_PARAM none[] = {OSSL_PARAM_END};
        CHECK(EVP_MD_CTX_get_params(md[OURS], none) == EVP_MD_CTX_get_params(md[STOCK], none));
        CHECK(EVP_MD_CTX_set_params(md[OURS], none) == EVP_MD_CTX_set_params(md[STOCK], none));
        CHECK(EVP_MD_CTX_gettable_params(md[OURS]) == EVP_MD_CTX_gettable_params(md[STOCK]));
        CHECK(EVP_MD_CTX_settable_params(md[OURS]) == EVP_MD_CTX_settable_params(md[STOCK]));
        for (side s = STOCK; s < SIDES; s++) {
            CHECK(EVP_DigestSignUpdate(md[s], "dropped", 7));
            CHECK(EVP_DigestSignInit(md[s], NULL, NULL, NULL, NULL)); /* The same key again. */
            feed(&md[s], true, message, len);
            CHECK(EVP_DigestSignFinal(md[s], NULL, &sig_lens[s]));
            CHECK(sig_lens[s] == (size_t)EVP_PKEY_get_size(key));
            CHECK(EVP_DigestSignFinal(md[s], sigs[s], &sig_lens[s]));
            CHECK(verdict(!s, key, digest, message, len, sigs[s], sig_lens[s]) == 1);
            EVP_MD_CTX_free(md[s]);
        }
        CHECK((memcmp(sigs[OURS], sigs[STOCK], sig_lens[OURS]) == 0) == (bool)is_deterministic);

        sigs[OURS][below(2) ? below(6) : below(sig_lens[OURS])] ^= (uint8_t)(1 << below(7));
        const int want = verdict(STOCK, key, digest, message, len, sigs[OURS], sig_lens[OURS]);
        CHECK(want <= 0 &&
              verdict(OURS, key, digest, message, len, sigs[OURS], sig_lens[OURS]) == want);
        EVP_PKEY_free(key);
    }
}

TEST_ONCE(signed_digests_of_any_length_agree_and_nonces_are_fresh)
{
    for (unsigned round = 0; round < rounds() / 2; round++) {
        test_note("round %u", round);
        EVP_PKEY *key = seeded_key(CURVES[round % 10]);
        EVP_PKEY_CTX *signer = context_of(OURS, key, EVP_PKEY_sign_init);
        uint8_t digest[100], sigs[2][ROOM];
        const size_t len = 1 + below(sizeof digest);
        test_random_bytes(digest, len);
        for (side s = STOCK; s < SIDES; s++) {
            size_t sig_len = ROOM;
            EVP_PKEY_CTX *verifier = context_of(s, key, EVP_PKEY_verify_init);
            maybe_copy(&signer);
            CHECK(EVP_PKEY_sign(signer, sigs[s], &sig_len, digest, len) == 1);
            CHECK(EVP_PKEY_verify(verifier, sigs[s], sig_len, digest, len) == 1);
            EVP_PKEY_CTX_free(verifier);
        }
        CHECK(memcmp(sigs[0], sigs[1], 24) != 0);
        EVP_PKEY_CTX_free(signer);
        EVP_PKEY_free(key);
    }
}

TEST_ONCE(agreements_agree)
{
    for (unsigned round = 0; round < rounds(); round++) {
        test_note("round %u", round);
        EVP_PKEY *own = seeded_key(CURVES[round % 10]), *peer = seeded_key(CURVES[round % 10]);
        uint8_t ukm[40], secrets[SIDES][ROOM];
        test_random_bytes(ukm, sizeof ukm);
        int mode = (int)below(3) - 1;
        size_t kdf_len = 1 + below(ROOM), needed[SIDES], lengths[SIDES];
        const bool uses_kdf = below(2);
        const size_t room = uses_kdf || below(2) ? ROOM : 1 + below(20);
        const OSSL_PARAM params[] = {
            OSSL_PARAM_int(OSSL_EXCHANGE_PARAM_EC_ECDH_COFACTOR_MODE, &mode),
            OSSL_PARAM_construct_utf8_string(uses_kdf ? "kdf-type" : NULL, "X963KDF", 0),
            OSSL_PARAM_construct_utf8_string("kdf-digest", (char *)DIGESTS[below(10)], 0),
            OSSL_PARAM_size_t("kdf-outlen", &kdf_len),
            OSSL_PARAM_construct_octet_string(below(3) ? "kdf-ukm" : NULL, ukm,
                                              1 + below(sizeof ukm)),
            OSSL_PARAM_END,
        };
        EVP_PKEY_CTX *ctx[SIDES];
        for (side s = STOCK; s < SIDES; s++) {
            ctx[s] = context_of(s, own, EVP_PKEY_derive_init);
            CHECK(EVP_PKEY_CTX_set_params(ctx[s], params) &&
                  EVP_PKEY_derive_set_peer_ex(ctx[s], peer, 0) == 1);
            maybe_copy(&ctx[s]);
            lengths[s] = room;
            CHECK(EVP_PKEY_derive(ctx[s], NULL, &needed[s]) == 1);
            CHECK(EVP_PKEY_derive(ctx[s], secrets[s], &lengths[s]) == 1);
        }
        CHECK(needed[OURS] == needed[STOCK] && lengths[OURS] == lengths[STOCK]);
        CHECK_BYTES(secrets[OURS], secrets[STOCK], lengths[OURS]);
        check_same_params(ctx);
        EVP_PKEY_CTX_free(ctx[STOCK]);
        EVP_PKEY_CTX_free(ctx[OURS]);
        EVP_PKEY_free(own);
        EVP_PKEY_free(peer);
    }
}

/* Each begins in a new context, with a key made elsewhere, so that the first EC key manager that
 * OpenSSL fetches is ours. */
TEST_ONCE(other_curves_stay_with_the_default_provider)
{
    static const char *const OTHERS[] = {"P-256", "brainpoolP512t1", "sect239k1", "sect163r1"};
    for (size_t i = 0; i < sizeof OTHERS / sizeof *OTHERS; i++) {
        test_note("%s", OTHERS[i]);
        OSSL_LIB_CTX *context = new_library(OURS);
        EVP_PKEY *key = EVP_PKEY_Q_keygen(library(STOCK), NULL, "EC", OTHERS[i]);
        EVP_PKEY_CTX *ctx = EVP_PKEY_CTX_new_from_pkey(context, key, NULL);
        ERR_clear_error();
        uint8_t digest[32] = {1}, out[ROOM];
        size_t len = ROOM;
        CHECK(EVP_PKEY_sign_init(ctx) == 1 && EVP_PKEY_sign(ctx, out, &len, digest, 32) == 1);
        CHECK(EVP_PKEY_verify_init(ctx) == 1 && EVP_PKEY_verify(ctx, out, len, digest, 32) == 1);
        CHECK(EVP_PKEY_derive_init(ctx) == 1 && EVP_PKEY_derive_set_peer(ctx, key) == 1);
        CHECK(EVP_PKEY_derive(ctx, out, &len) == 1 && ERR_peek_error() == 0);
        CHECK(belongs_to(STOCK, EVP_PKEY_CTX_get0_provider(ctx)));
        EVP_PKEY *later = EVP_PKEY_Q_keygen(context, NULL, "EC", OTHERS[i]);
        CHECK(later && belongs_to(STOCK, EVP_PKEY_get0_provider(later)));
        EVP_PKEY_CTX_free(ctx);
        EVP_PKEY_free(later);
        EVP_PKEY_free(key);
        OSSL_LIB_CTX_free(context);
    }
}

/* The two paths on which OpenSSL does not fall back: the error names a query that works. */
TEST_ONCE(a_prime_curve_that_is_left_with_us_is_refused_with_the_remedy)
{
    OSSL_LIB_CTX *context = new_library(OURS);
    EVP_PKEY *key = EVP_PKEY_Q_keygen(context, NULL, "EC", "P-256");
    for (int is_remedy = 0; is_remedy < 2; is_remedy++) {
        const char *query = is_remedy ? "provider=default" : "-fips";
        EVP_PKEY_CTX *ctx = EVP_PKEY_CTX_new_from_pkey(context, key, query);
        CHECK(EVP_PKEY_sign_init(ctx) == 1);
        EVP_PKEY *later = EVP_PKEY_Q_keygen(context, query, "EC", "P-256");
        CHECK(later || (!is_remedy && queued("provider=default")));
#if OPENSSL_VERSION_PREREQ(3, 4)
        EVP_SIGNATURE *ecdsa = EVP_SIGNATURE_fetch(context, "ECDSA", query);
        CHECK(EVP_PKEY_sign_init_ex2(ctx, ecdsa, NULL) == 1 ||
              (!is_remedy && queued("provider=default")));
        EVP_SIGNATURE_free(ecdsa);
#endif
        EVP_PKEY_free(later);
        EVP_PKEY_CTX_free(ctx);
    }
    EVP_PKEY_free(key);
    OSSL_LIB_CTX_free(context);
}

/* Our own key manager, which holds the keys where OpenSSL has no binary curves. */
TEST_ONCE(our_keys_read_as_stock_ones)
{
    static const char *const NUMBERS[] = {"priv", "qx", "qy", "bits", "security-bits", "max-size"};
    for (unsigned round = 0; round < 10; round++) {
        test_note("%s", CURVES[round]);
        EVP_PKEY *keys[SIDES] = {
            NULL, EVP_PKEY_Q_keygen(library(OURS), "?neoncurve.keys=yes", "EC", CURVES[round])};
        CHECK(keys[OURS] && belongs_to(OURS, EVP_PKEY_get0_provider(keys[OURS])));
        uint8_t *der = NULL;
        const int len = i2d_PrivateKey(keys[OURS], &der);
        const uint8_t *at = der;
        keys[STOCK] = d2i_AutoPrivateKey_ex(NULL, &at, len, library(STOCK), NULL);
        EVP_PKEY *copy = EVP_PKEY_dup(keys[OURS]), *other = new_ec_key(CURVES[round]);
        CHECK(EVP_PKEY_eq(copy, keys[STOCK]) == 1 && EVP_PKEY_eq(keys[STOCK], copy) == 1);
        CHECK(EVP_PKEY_eq(other, copy) == 0 && EVP_PKEY_parameters_eq(other, copy) == 1);
        EVP_PKEY_CTX *ctx = EVP_PKEY_CTX_new_from_pkey(library(OURS), copy, NULL);
        CHECK(EVP_PKEY_check(ctx) == 1);
        for (size_t i = 0; i < sizeof NUMBERS / sizeof *NUMBERS; i++) {
            BIGNUM *n[SIDES] = {NULL, NULL};
            int small[SIDES];
            for (side s = STOCK; s < SIDES; s++)
                CHECK(i < 3 ? EVP_PKEY_get_bn_param(keys[s], NUMBERS[i], &n[s])
                            : EVP_PKEY_get_int_param(keys[s], NUMBERS[i], &small[s]));
            CHECK(i < 3 ? BN_cmp(n[OURS], n[STOCK]) == 0 : small[OURS] == small[STOCK]);
            BN_free(n[STOCK]);
            BN_free(n[OURS]);
        }
        uint8_t *point;
        const size_t point_len = EVP_PKEY_get1_encoded_public_key(other, &point);
        CHECK(EVP_PKEY_set1_encoded_public_key(copy, point, point_len));
        CHECK_REFUSED(EVP_PKEY_pairwise_check(ctx), "not the private key's");
        CHECK_REFUSED(EVP_PKEY_set1_encoded_public_key(copy, point + 1, point_len - 1), "subgroup");
        OPENSSL_free(point);
        OPENSSL_free(der);
        EVP_PKEY_CTX_free(ctx);
        EVP_PKEY_free(other);
        EVP_PKEY_free(copy);
        EVP_PKEY_free(keys[STOCK]);
        EVP_PKEY_free(keys[OURS]);
    }
}

/* Refusals */

static EVP_PKEY *key_from(const char *part, unsigned type, uint8_t *bytes, size_t len)
{
    OSSL_PARAM params[] = {OSSL_PARAM_construct_utf8_string("group", "sect163k1", 0),
                           OSSL_PARAM_DEFN(part, type, bytes, len), OSSL_PARAM_END};
    EVP_PKEY_CTX *ctx = EVP_PKEY_CTX_new_from_name(library(STOCK), "EC", NULL);
    EVP_PKEY *key = NULL;
    CHECK(EVP_PKEY_fromdata_init(ctx) == 1 &&
          EVP_PKEY_fromdata(ctx, &key, EVP_PKEY_KEYPAIR, params) == 1);
    EVP_PKEY_CTX_free(ctx);
    return key;
}

TEST_ONCE(bad_keys_and_lengths_are_refused_with_their_cause)
{
    uint8_t order_two[43] = {4, [42] = 1}, too_large[21], digest[32] = {1}, out[ROOM];
    memset(too_large, 0x7f, sizeof too_large);
    EVP_PKEY *good = new_ec_key("K-163"), *foreign = new_ec_key("B-163");
    EVP_PKEY *small = key_from("pub", OSSL_PARAM_OCTET_STRING, order_two, sizeof order_two);
    EVP_PKEY *large = key_from("priv", OSSL_PARAM_UNSIGNED_INTEGER, too_large, sizeof too_large);
    EVP_PKEY_CTX *ctx[] = {
        context_of(OURS, good, EVP_PKEY_derive_init), context_of(OURS, good, EVP_PKEY_sign_init),
        context_of(OURS, small, EVP_PKEY_verify_init), context_of(OURS, large, EVP_PKEY_sign_init),
        context_of(OURS, small, EVP_PKEY_sign_init)};
    size_t len = ROOM, short_len = 20;
    CHECK_REFUSED(EVP_PKEY_derive_set_peer_ex(ctx[0], small, 0), "subgroup");
    CHECK_REFUSED(EVP_PKEY_derive_set_peer_ex(ctx[0], foreign, 0), "is on sect163r2");
    CHECK_REFUSED(EVP_PKEY_derive(ctx[0], out, &len), "has not been set");
    CHECK(EVP_PKEY_derive_set_peer(ctx[0], good) == 1);
    CHECK(EVP_PKEY_CTX_set_ecdh_kdf_type(ctx[0], EVP_PKEY_ECDH_KDF_X9_63) == 1);
    CHECK(EVP_PKEY_CTX_set_ecdh_kdf_outlen(ctx[0], 21) == 1);
    CHECK_REFUSED(EVP_PKEY_derive(ctx[0], out, &short_len), "do not fit");
    CHECK_REFUSED(EVP_PKEY_derive(ctx[0], out, &len), "digest has not been set");

    CHECK_REFUSED(EVP_PKEY_sign(ctx[1], out, &short_len, digest, 32), "do not fit");
    CHECK_REFUSED(EVP_PKEY_sign(ctx[1], out, &len, digest, 0), "is empty");
    CHECK(EVP_PKEY_CTX_set_signature_md(ctx[1], EVP_sha256()) == 1);
    CHECK_REFUSED(EVP_PKEY_sign(ctx[1], out, &len, digest, 31), "31 bytes, not 32");
    CHECK_REFUSED(EVP_PKEY_sign(ctx[3], out, &len, digest, 32), "not between 1 and");
    CHECK_REFUSED(EVP_PKEY_sign(ctx[4], out, &len, digest, 32), "no private part");
    CHECK(EVP_PKEY_sign(ctx[1], out, &len, digest, 32) == 1);
    CHECK_REFUSED(EVP_PKEY_verify(ctx[2], out, len, digest, 32), "subgroup");
    for (size_t i = 0; i < sizeof ctx / sizeof(EVP_PKEY_CTX *); i++)
        EVP_PKEY_CTX_free(ctx[i]);
    EVP_PKEY_free(good);
    EVP_PKEY_free(foreign);
    EVP_PKEY_free(small);
    EVP_PKEY_free(large);
}
