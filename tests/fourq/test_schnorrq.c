/* The behaviour of SchnorrQ keys, and of Qubic's seeds and identities. */
#include "fourq/support.h"

static const ncv_hash HASHES[] = {NCV_SHA512, NCV_KT128};

TEST(any_change_breaks_a_signature)
{
    for (size_t h = 0; h < 2; h++) {
        uint8_t pub[32], seed[32], both[64 + 9] = {0}, *msg = both + 64;
        ncv_schnorrq_secret secret;
        ncv_schnorrq_public key;
        CHECK_OK(ncv_schnorrq_keygen(pub, seed, HASHES[h], &TEST_RNG));
        CHECK_OK(ncv_schnorrq_secret_import(&secret, HASHES[h], seed));
        CHECK_OK(ncv_schnorrq_public_import(&key, HASHES[h], pub));
        CHECK_OK(ncv_schnorrq_sign(both, &secret, msg, 9));
        CHECK_OK(ncv_schnorrq_verify(&key, msg, 9, both));
        for (size_t i = 3; i < sizeof both; i += 4) {
            both[i] ^= 0x80;
            CHECK_STATUS(ncv_schnorrq_verify(&key, msg, 9, both), NCV_ERR_VERIFY);
            both[i] ^= 0x80;
        }
        CHECK_OK(ncv_schnorrq_public_import(&key, HASHES[1 - h], pub));
        CHECK_STATUS(ncv_schnorrq_verify(&key, msg, 9, both), NCV_ERR_VERIFY);
    }
}

TEST(the_signature_may_replace_the_message)
{
    uint8_t seed[32] = {7}, buffer[65] = {1, 2, 3}, want[64];
    ncv_schnorrq_secret secret;
    CHECK_OK(ncv_schnorrq_secret_import(&secret, NCV_SHA512, seed));
    CHECK_OK(ncv_schnorrq_sign(want, &secret, buffer + 1, 64));
    CHECK_OK(ncv_schnorrq_sign(buffer + 1, &secret, buffer + 1, 64));
    CHECK_BYTES(buffer + 1, want, 64);
    CHECK_OK(ncv_schnorrq_sign(want, &secret, NULL, 0));
}

TEST_ONCE(zeroed_keys_are_refused)
{
    static const ncv_schnorrq_secret SECRET;
    ncv_schnorrq_public key;
    uint8_t out[64];
    CHECK(ncv_schnorrq_secret_sizeof() == sizeof SECRET);
    CHECK(ncv_schnorrq_public_sizeof() == sizeof key);
    memset(out, 0xaa, sizeof out);
    memset(&key, 0xaa, sizeof key);
    CHECK_STATUS(ncv_schnorrq_sign(out, &SECRET, NULL, 0), NCV_ERR_SECRET_KEY);
    CHECK_ZERO(out, sizeof out);
    CHECK_STATUS(ncv_schnorrq_public_from_secret(&key, &SECRET), NCV_ERR_SECRET_KEY);
    CHECK_ZERO(&key, sizeof key);
    CHECK_STATUS(ncv_schnorrq_verify(&key, NULL, 0, out), NCV_ERR_PUBLIC_KEY);
    memset(out, 0xaa, sizeof out);
    CHECK_STATUS(ncv_schnorrq_public_export(out, &key), NCV_ERR_PUBLIC_KEY);
    CHECK_ZERO(out, 32);
}

TEST_ONCE(other_hashes_and_failing_generators_are_refused)
{
    struct {
        ncv_schnorrq_secret secret;
        ncv_schnorrq_public key;
        uint8_t pub[32], seed[32];
    } o;
    memset(&o, 0xaa, sizeof o);
    CHECK_STATUS(ncv_schnorrq_secret_import(&o.secret, NCV_SHA256, o.seed), NCV_ERR_ARGUMENT);
    CHECK_STATUS(ncv_schnorrq_public_import(&o.key, 0, o.pub), NCV_ERR_ARGUMENT);
    CHECK_STATUS(ncv_schnorrq_keygen(o.pub, o.seed, NCV_SHA384, NULL), NCV_ERR_ARGUMENT);
    CHECK(all_bytes(&o, sizeof o, 0xaa));
    CHECK_STATUS(ncv_schnorrq_keygen(o.pub, o.seed, NCV_SHA512, &FAILING_RNG), NCV_ERR_RANDOM);
    CHECK_ZERO(o.pub, 32);
    CHECK_ZERO(o.seed, 32);
}

TEST_ONCE(a_seed_is_55_small_letters)
{
    static const char OTHERS[] = {'A', 'a' - 1, 'z' + 1, 0, (char)0xe1};
    char seed[56];
    uint8_t secret[32];
    for (size_t i = 0; i < sizeof OTHERS; i++) {
        memset(seed, 'z', sizeof seed);
        CHECK_OK(ncv_qubic_secret_from_seed(secret, seed, 55));
        seed[54 - 13 * i] = OTHERS[i];
        CHECK_STATUS(ncv_qubic_secret_from_seed(secret, seed, 55), NCV_ERR_SECRET_KEY);
        CHECK_ZERO(secret, sizeof secret);
    }
    CHECK_STATUS(ncv_qubic_secret_from_seed(secret, seed, 54), NCV_ERR_LENGTH);
    CHECK_STATUS(ncv_qubic_secret_from_seed(secret, seed, 56), NCV_ERR_LENGTH);
}

TEST_ONCE(a_mistyped_identity_is_refused)
{
    uint8_t pub[32], got[32];
    char identity[61];
    memset(pub, 0xff, sizeof pub);
    ncv_qubic_identity_from_public(identity, pub);
    CHECK_OK(ncv_qubic_public_from_identity(got, identity, 60));
    CHECK_BYTES(got, pub, 32);
    CHECK_STATUS(ncv_qubic_public_from_identity(got, identity, 59), NCV_ERR_LENGTH);
    for (size_t i = 0; i < 60; i++) {
        const char right = identity[i], wrong[] = {right == 'Z' ? 'A' : 'Z', (char)(right + 32)};
        for (size_t j = 0; j < sizeof wrong; j++) {
            identity[i] = wrong[j];
            CHECK_STATUS(ncv_qubic_public_from_identity(got, identity, 60), NCV_ERR_PUBLIC_KEY);
            CHECK_ZERO(got, 32);
        }
        identity[i] = right;
    }
}
