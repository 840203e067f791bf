/* The behaviour of SchnorrQ keys, and of Qubic's seeds and identities. */
#include <neoncurve/cpu.h>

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

typedef struct {
    ncv_schnorrq_secret secret;
    ncv_schnorrq_public pub;
} key_pair;

static key_pair random_key_pair(void)
{
    uint8_t seed[32];
    key_pair keys;
    test_random_bytes(seed, sizeof seed);
    CHECK_OK(ncv_schnorrq_secret_import(&keys.secret, NCV_SHA512, seed));
    CHECK_OK(ncv_schnorrq_public_from_secret(&keys.pub, &keys.secret));
    return keys;
}

/* Sixty signatures read each of the 192 entries eleven times, on average. */
TEST(a_table_at_any_alignment_serves_copies_of_the_key_and_other_back_ends)
{
    const size_t size = ncv_schnorrq_table_size();
    key_pair keys = random_key_pair();
    uint8_t *table = guarded_end(size + 8), sig[64];
    for (size_t offset = 0; offset < 8; offset += 1 + offset)
        CHECK_OK(ncv_schnorrq_public_precompute(&keys.pub, table + 8 - offset, size));
    const ncv_schnorrq_public copy = keys.pub;
    for (uint8_t i = 0; i < 60; i++) {
        CHECK_OK(ncv_schnorrq_sign(sig, &keys.secret, &i, 1));
        CHECK_OK(ncv_schnorrq_verify(&copy, &i, 1, sig));
    }
    CHECK_STATUS(ncv_schnorrq_verify(&copy, sig, 2, sig), NCV_ERR_VERIFY);

    /* The table is what verifies. */
    CHECK_OK(ncv_schnorrq_sign(sig, &keys.secret, NULL, 0));
    memset(table, 0, size + 8);
    CHECK_STATUS(ncv_schnorrq_verify(&copy, NULL, 0, sig), NCV_ERR_VERIFY);

    CHECK_OK(ncv_schnorrq_public_precompute(&keys.pub, table, size));
    CHECK_OK(ncv_backend_select(ncv_backend_at(0)));
    CHECK_OK(ncv_schnorrq_verify(&keys.pub, NULL, 0, sig));
}

TEST_ONCE(a_refused_precomputation_changes_nothing)
{
    const size_t size = ncv_schnorrq_table_size();
    const key_pair keys = random_key_pair();
    ncv_schnorrq_public pub = keys.pub, invalid = {{0}};
    uint8_t *table = guarded_end(size);
    memset(table, 0, size);
    CHECK_STATUS(ncv_schnorrq_public_precompute(&pub, table, size - 1), NCV_ERR_BUFFER);
    CHECK_STATUS(ncv_schnorrq_public_precompute(&pub, NULL, 0), NCV_ERR_BUFFER);
    CHECK_STATUS(ncv_schnorrq_public_precompute(&invalid, table, size), NCV_ERR_PUBLIC_KEY);
    CHECK_BYTES(&pub, &keys.pub, sizeof pub);
    CHECK_ZERO(&invalid, sizeof invalid);
    CHECK_ZERO(table, size);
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

TEST_ONCE(a_message_that_changes_never_meets_the_nonce_of_another)
{
    for (size_t h = 0; h < 2; h++) {
        uint8_t seed[32] = {7}, sig[64], before[64], after[64], msg[256] = {0};
        ncv_schnorrq_secret secret;
        CHECK_OK(ncv_schnorrq_secret_import(&secret, HASHES[h], seed));
        CHECK_OK(ncv_schnorrq_sign(before, &secret, msg, sizeof msg));
        msg[0] = 1;
        CHECK_OK(ncv_schnorrq_sign(after, &secret, msg, sizeof msg));
        CHECK_OK(ncv_schnorrq_sign(sig, &secret, changing_bytes(sizeof msg), sizeof msg));
        CHECK(memcmp(sig, before, 64) == 0 || memcmp(sig, after, 64) == 0);

        CHECK_STATUS(ncv_schnorrq_sign(sig, &secret, changing_bytes(1000), 1000), NCV_ERR_CHANGED);
        CHECK_ZERO(sig, sizeof sig);
    }
}

TEST_ONCE(hedged_signatures_differ_and_verify_at_every_length)
{
    uint8_t seed[32] = {7}, msg[520], sig[3][64];
    test_random_bytes(msg, sizeof msg);
    for (size_t len = 0; len <= sizeof msg; len += len < 255 || len > 257 ? 51 : 1) {
        ncv_schnorrq_secret secret;
        ncv_schnorrq_public key;
        CHECK_OK(ncv_schnorrq_secret_import(&secret, HASHES[len % 2], seed));
        CHECK_OK(ncv_schnorrq_public_from_secret(&key, &secret));
        CHECK_OK(ncv_schnorrq_sign(sig[0], &secret, msg, len));
        CHECK_OK(ncv_schnorrq_sign_hedged(sig[1], &secret, msg, len, &TEST_RNG));
        CHECK_OK(ncv_schnorrq_sign_hedged(sig[2], &secret, msg, len, &TEST_RNG));
        for (size_t i = 0; i < 3; i++) {
            CHECK_OK(ncv_schnorrq_verify(&key, msg, len, sig[i]));
            CHECK(memcmp(sig[i], sig[(i + 1) % 3], 32) != 0);
        }
        CHECK_STATUS(ncv_schnorrq_sign_hedged(sig[0], &secret, msg, len, &FAILING_RNG),
                     NCV_ERR_RANDOM);
        CHECK_ZERO(sig[0], 64);
    }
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
