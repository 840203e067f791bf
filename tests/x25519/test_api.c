/* The public X25519 calls, on every back end and on every variant within one. */
#include <neoncurve/x25519.h>

#include "harness/harness.h"
#include "x25519/backend.h"

static void check_agreement(const test_record *record)
{
    uint8_t shared[32];
    memset(shared, 0xa5, sizeof shared);
    const ncv_status status =
        ncv_x25519(shared, record_get(record, "k").data, record_get(record, "u").data);
    CHECK_STATUS(status, record_flag(record, "ok") ? NCV_OK : NCV_ERR_PUBLIC_KEY);
    CHECK_RECORD(record, "out", shared, sizeof shared);
}

static void check_public(const test_record *record)
{
    uint8_t pub[32];
    CHECK_OK(ncv_x25519_public(pub, record_get(record, "k").data));
    CHECK_RECORD(record, "out", pub, sizeof pub);
}

static void check_iterated(const test_record *record)
{
    uint8_t k[32] = {9};
    uint8_t u[32] = {9};
    for (uint32_t n = ncv_load_be32(record_get(record, "count").data); n; n--) {
        uint8_t next[32];
        CHECK_OK(ncv_x25519(next, k, u));
        memcpy(u, k, sizeof u);
        memcpy(k, next, sizeof k);
    }
    CHECK_RECORD(record, "out", k, sizeof k);
}

TEST(agreement_matches_the_public_vectors)
{
    each_shared_record("rfc7748.txt", check_agreement);
    each_shared_record("x25519.txt", check_agreement);
}

TEST(a_thousand_iterations_match_rfc_7748)
{
    each_shared_record("rfc7748_iterated.txt", check_iterated);
}

TEST(agreement_matches_the_model_and_refuses_small_orders)
{
    each_model_record("x25519_agreement.txt", check_agreement);
}

TEST(public_keys_match_the_model)
{
    each_model_record("x25519_public.txt", check_public);
}

/* Tries each key that adds or subtracts an entry for the first time. The last comb's top teeth lie
 * above the scalar, so only the others can be covered in full. */
TEST(every_table_entry_gives_what_the_ladder_gives)
{
    static const uint8_t base[32] = {9};
    bool seen[COMB_COUNT][256] = {0};
    unsigned left = (COMB_COUNT - 1) * COMB_ENTRIES * 2;
    for (unsigned tries = 0; tries < 1000; tries++) {
        uint8_t secret[32];
        uint64_t k[4];
        comb_digits digits;
        test_random_bytes(secret, sizeof secret);
        load_clamped(k, secret);
        ncv_x25519_recode(&digits, k);
        bool is_new = false;
        for (unsigned comb = 0; comb < COMB_COUNT; comb++) {
            for (unsigned row = 0; row < COMB_ROWS; row++) {
                bool *was_seen = &seen[comb][digits.at[comb][row]];
                is_new |= !*was_seen;
                left -= !*was_seen && comb < COMB_COUNT - 1;
                *was_seen = true;
            }
        }
        if (!is_new)
            continue;
        uint8_t got[32];
        uint8_t want[32];
        CHECK_OK(ncv_x25519_public(got, secret));
        CHECK_OK(ncv_x25519(want, secret, base));
        CHECK_BYTES(got, want, sizeof want);
    }
    CHECK(left == 0);
}

TEST(buffers_may_be_unaligned_or_the_same)
{
    uint8_t secret[32];
    uint8_t peer[32];
    uint8_t pub[32];
    uint8_t shared[32];
    test_random_bytes(peer, sizeof peer);
    CHECK_OK(ncv_x25519_keygen(pub, secret, &TEST_RNG));
    CHECK_OK(ncv_x25519(shared, secret, peer));
    for (size_t offset = 0; offset < 16; offset++) {
        uint8_t *k = guarded_end(32 + offset);
        uint8_t *u = guarded_end(32 + offset);
        uint8_t *out = offset % 2 ? k : u;
        memcpy(k, secret, 32);
        memcpy(u, peer, 32);
        CHECK_OK(ncv_x25519(out, k, u));
        CHECK_BYTES(out, shared, 32);
        memcpy(k, secret, 32);
        CHECK_OK(ncv_x25519_public(out, k));
        CHECK_BYTES(out, pub, 32);
    }
}

TEST(keygen_makes_clamped_keys_that_agree)
{
    uint8_t secret[2][32];
    uint8_t pub[2][32];
    uint8_t shared[2][32];
    CHECK_OK(ncv_x25519_keygen(pub[0], secret[0], NULL));
    CHECK_OK(ncv_x25519_keygen(pub[1], secret[1], NULL));
    CHECK(memcmp(secret[0], secret[1], 32) != 0);
    for (unsigned i = 0; i < 2; i++) {
        CHECK(secret[i][0] % 8 == 0 && secret[i][31] >> 6 == 1);
        CHECK_OK(ncv_x25519(shared[i], secret[i], pub[1 - i]));
    }
    CHECK_BYTES(shared[0], shared[1], 32);
}

TEST_ONCE(keygen_zeroes_both_keys_if_the_generator_fails)
{
    uint8_t keys[2][32];
    memset(keys, 0xa5, sizeof keys);
    CHECK_STATUS(ncv_x25519_keygen(keys[0], keys[1], &FAILING_RNG), NCV_ERR_RANDOM);
    CHECK_ZERO(keys, sizeof keys);
}
