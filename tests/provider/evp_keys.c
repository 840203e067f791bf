/* X25519 through EVP, against the default provider. */
#include <openssl/x509.h>
#if OPENSSL_VERSION_PREREQ(3, 2)
#include <openssl/hpke.h>
#endif

#include "evp.h"

enum { SIZE = 32 };

static EVP_PKEY *private_key(side which, const uint8_t *secret)
{
    EVP_PKEY *key = EVP_PKEY_new_raw_private_key_ex(library(which), "X25519", NULL, secret, SIZE);
    CHECK(key && belongs_to(which, EVP_PKEY_get0_provider(key)));
    return key;
}

static EVP_PKEY *public_key(side which, const uint8_t *pub)
{
    EVP_PKEY *key = EVP_PKEY_new_raw_public_key_ex(library(which), "X25519", NULL, pub, SIZE);
    CHECK(key && belongs_to(which, EVP_PKEY_get0_provider(key)));
    return key;
}

/* Derives on a copy of the context, after the original is gone. */
static int derive(side which, uint8_t *shared, size_t room, EVP_PKEY *own, EVP_PKEY *peer)
{
    EVP_PKEY_CTX *original = EVP_PKEY_CTX_new_from_pkey(library(which), own, NULL);
    CHECK(EVP_PKEY_derive_init(original) == 1);
    CHECK(!peer || EVP_PKEY_derive_set_peer(original, peer) == 1);
    EVP_PKEY_CTX *copy = EVP_PKEY_CTX_dup(original);
    EVP_PKEY_CTX_free(original);
    size_t needed = 0;
    const int ok = EVP_PKEY_derive(copy, NULL, &needed) == 1 && needed == SIZE &&
                   EVP_PKEY_derive(copy, shared, &room) == 1 && room == SIZE;
    EVP_PKEY_CTX_free(copy);
    return ok;
}

static int check(EVP_PKEY *key, int (*how)(EVP_PKEY_CTX *))
{
    EVP_PKEY_CTX *ctx = EVP_PKEY_CTX_new_from_pkey(library(OURS), key, NULL);
    const int status = how(ctx);
    EVP_PKEY_CTX_free(ctx);
    return status;
}

TEST_ONCE(keys_of_either_provider_meet_in_either_exchange)
{
    for (unsigned round = 0; round < (test_full() ? 800 : 24); round++) {
        test_note("round %u", round);
        uint8_t secret[SIZE], pub[SIZE], want[SIZE], got[SIZE];
        test_random_bytes(secret, SIZE);
        test_random_bytes(pub, SIZE);
        EVP_PKEY *keys[] = {private_key(STOCK, secret), public_key(STOCK, pub),
                            private_key(round & 1, secret), public_key(round >> 1 & 1, pub)};
        CHECK(derive(STOCK, want, SIZE, keys[0], keys[1]));
        CHECK(derive(round >> 2 & 1, got, SIZE, keys[2], keys[3]));
        CHECK_BYTES(got, want, SIZE);
        CHECK(EVP_PKEY_eq(keys[0], keys[2]) == 1 && EVP_PKEY_eq(keys[3], keys[1]) == 1);
        CHECK(EVP_PKEY_eq(keys[2], keys[3]) == 0 && EVP_PKEY_parameters_eq(keys[2], keys[3]) == 1);
        for (int i = 0; i < 4; i++)
            EVP_PKEY_free(keys[i]);
    }
}

TEST_ONCE(the_exchange_names_what_it_refuses)
{
    uint8_t small_order[SIZE] = {1}, shared[SIZE];
    EVP_PKEY *own = new_key(STOCK), *small = public_key(OURS, small_order);
    CHECK_REFUSED(derive(OURS, shared, SIZE, own, small), "small order");
    CHECK_REFUSED(derive(OURS, shared, SIZE, own, NULL), "has not been set");
    CHECK_REFUSED(derive(OURS, shared, SIZE, small, own), "no private part");
    CHECK_REFUSED(derive(OURS, shared, SIZE - 1, own, own), "do not fit");
    EVP_PKEY_free(own);
    EVP_PKEY_free(small);
}

static void check_same_der(int (*encode)(const EVP_PKEY *, uint8_t **), EVP_PKEY *a, EVP_PKEY *b)
{
    uint8_t *got = NULL, *want = NULL;
    const int len = encode(a, &got);
    CHECK(len > SIZE && len == encode(b, &want));
    CHECK_BYTES(got, want, (size_t)len);
    OPENSSL_free(got);
    OPENSSL_free(want);
}

TEST_ONCE(generated_keys_are_described_and_encoded_as_stock_ones)
{
    EVP_PKEY *ours = new_key(OURS), *other = new_key(OURS), *copy = EVP_PKEY_dup(ours);
    uint8_t secret[SIZE];
    size_t len = SIZE;
    CHECK(EVP_PKEY_eq(ours, other) == 0 && check(copy, EVP_PKEY_check) == 1);
    CHECK(EVP_PKEY_get_raw_private_key(copy, secret, &len) && len == SIZE);
    CHECK((secret[0] & 7) == 0 && secret[SIZE - 1] >> 6 == 1);
    EVP_PKEY *stock = private_key(STOCK, secret);
    CHECK(EVP_PKEY_get_id(ours) == EVP_PKEY_get_id(stock));
    CHECK(EVP_PKEY_get_bits(ours) == EVP_PKEY_get_bits(stock));
    CHECK(EVP_PKEY_get_size(ours) == EVP_PKEY_get_size(stock));
    CHECK(EVP_PKEY_get_security_bits(ours) == EVP_PKEY_get_security_bits(stock));
    check_same_der(i2d_PUBKEY, ours, stock);
    check_same_der(i2d_PrivateKey, ours, stock);
    EVP_PKEY_free(ours);
    EVP_PKEY_free(other);
    EVP_PKEY_free(copy);
    EVP_PKEY_free(stock);
}

/* As libssl takes in a key share. */
TEST_ONCE(an_encoded_public_key_fills_an_empty_key_or_replaces_a_pair)
{
    EVP_PKEY *source = new_key(OURS), *targets[] = {EVP_PKEY_new(), NULL, new_key(OURS)};
    EVP_PKEY_CTX *ctx = EVP_PKEY_CTX_new_from_name(library(OURS), "X25519", NULL);
    CHECK(EVP_PKEY_copy_parameters(targets[0], source) && EVP_PKEY_paramgen_init(ctx) == 1);
    CHECK_REFUSED(EVP_PKEY_CTX_set_group_name(ctx, "x448"), "must be x25519");
    CHECK(EVP_PKEY_CTX_set_group_name(ctx, "X25519") && EVP_PKEY_paramgen(ctx, &targets[1]) == 1);
    uint8_t *encoded;
    CHECK(EVP_PKEY_get1_encoded_public_key(source, &encoded) == SIZE);
    for (int i = 0; i < 3; i++) {
        CHECK(check(targets[i], EVP_PKEY_public_check) == (i == 2));
        CHECK_REFUSED(EVP_PKEY_set1_encoded_public_key(targets[i], encoded, SIZE - 1), "32 bytes");
        CHECK(EVP_PKEY_set1_encoded_public_key(targets[i], encoded, SIZE) == 1);
        CHECK(EVP_PKEY_eq(targets[i], source) == 1);
        CHECK_REFUSED(check(targets[i], EVP_PKEY_private_check), "missing");
        EVP_PKEY_free(targets[i]);
    }
    OPENSSL_free(encoded);
    EVP_PKEY_CTX_free(ctx);
    EVP_PKEY_free(source);
}

TEST_ONCE(import_and_export_follow_the_selection)
{
    uint8_t bytes[SIZE] = {9};
    OSSL_PARAM pair[] = {OSSL_PARAM_octet_string(OSSL_PKEY_PARAM_PUB_KEY, bytes, SIZE),
                         OSSL_PARAM_octet_string(OSSL_PKEY_PARAM_PRIV_KEY, bytes, SIZE),
                         OSSL_PARAM_END};
    EVP_PKEY_CTX *ctx = EVP_PKEY_CTX_new_from_name(library(OURS), "X25519", NULL);
    EVP_PKEY *mismatched = NULL, *pub = NULL, *none = NULL;
    CHECK(EVP_PKEY_fromdata_init(ctx) == 1);
    CHECK(EVP_PKEY_fromdata(ctx, &mismatched, EVP_PKEY_KEYPAIR, pair) == 1);
    CHECK_REFUSED(check(mismatched, EVP_PKEY_pairwise_check), "not the private key's");
    CHECK(EVP_PKEY_fromdata(ctx, &pub, EVP_PKEY_PUBLIC_KEY, pair) == 1);
    CHECK_REFUSED(check(pub, EVP_PKEY_private_check), "missing");
    CHECK_REFUSED(EVP_PKEY_fromdata(ctx, &none, EVP_PKEY_KEYPAIR, pair + 2), "no key");
    pair[1].data_size--;
    CHECK_REFUSED(EVP_PKEY_fromdata(ctx, &none, EVP_PKEY_KEYPAIR, pair), "32 bytes");

    OSSL_PARAM *exported = NULL;
    CHECK(EVP_PKEY_todata(mismatched, EVP_PKEY_PUBLIC_KEY, &exported) == 1);
    CHECK(OSSL_PARAM_locate(exported, OSSL_PKEY_PARAM_PUB_KEY));
    CHECK(!OSSL_PARAM_locate(exported, OSSL_PKEY_PARAM_PRIV_KEY));
    OSSL_PARAM_free(exported);
    EVP_PKEY_free(mismatched);
    EVP_PKEY_free(pub);
    EVP_PKEY_CTX_free(ctx);
}

#if OPENSSL_VERSION_PREREQ(3, 2)
TEST_ONCE(hpke_derives_the_same_keys_and_opens_stock_messages)
{
    const OSSL_HPKE_SUITE suite = OSSL_HPKE_SUITE_DEFAULT;
    uint8_t material[40], pubs[SIDES][SIZE], share[SIZE], sealed[64], opened[64];
    size_t len = SIZE, sealed_len = sizeof sealed, opened_len = sizeof opened;
    EVP_PKEY *keys[SIDES] = {NULL, NULL};
    OSSL_HPKE_CTX *ends[SIDES];
    test_random_bytes(material, sizeof material);
    for (side s = STOCK; s < SIDES; s++) {
        const int role = s == OURS ? OSSL_HPKE_ROLE_RECEIVER : OSSL_HPKE_ROLE_SENDER;
        CHECK(OSSL_HPKE_keygen(suite, pubs[s], &len, &keys[s], material, 40, library(s), NULL));
        CHECK(belongs_to(s, EVP_PKEY_get0_provider(keys[s])));
        ends[s] = OSSL_HPKE_CTX_new(OSSL_HPKE_MODE_BASE, suite, role, library(s), NULL);
    }
    CHECK_BYTES(pubs[OURS], pubs[STOCK], SIZE);
    CHECK(OSSL_HPKE_encap(ends[STOCK], share, &len, pubs[OURS], SIZE, NULL, 0));
    CHECK(OSSL_HPKE_seal(ends[STOCK], sealed, &sealed_len, NULL, 0, material, 40));
    CHECK(OSSL_HPKE_decap(ends[OURS], share, SIZE, keys[OURS], NULL, 0));
    CHECK(OSSL_HPKE_open(ends[OURS], opened, &opened_len, NULL, 0, sealed, sealed_len));
    CHECK_BYTES(opened, material, 40);
    for (side s = STOCK; s < SIDES; s++) {
        OSSL_HPKE_CTX_free(ends[s]);
        EVP_PKEY_free(keys[s]);
    }
}
#endif
