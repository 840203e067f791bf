/* Qubic's new seeds, and identities of bytes that are no key. */
#include <neoncurve/schnorrq.h>

#include "support.h"

TEST_ONCE(seeds_have_every_letter_about_equally_often)
{
    enum { SEEDS = 520, EXPECTED = SEEDS * NCV_QUBIC_SEED_LENGTH / 26 };
    unsigned counts[26] = {0};
    char seed[NCV_QUBIC_SEED_LENGTH + 1];
    for (int i = 0; i < SEEDS; i++) {
        uint8_t secret[32];
        CHECK_OK(ncv_qubic_seed_generate(memset(seed, 1, sizeof seed), &TEST_RNG));
        CHECK_OK(ncv_qubic_secret_from_seed(secret, seed, strlen(seed)));
        for (const char *c = seed; *c != '\0'; c++)
            counts[*c - 'a']++;
    }
    for (size_t i = 0; i < LENGTH(counts); i++) /* 8 standard deviations */
        CHECK(counts[i] > EXPECTED - 260 && counts[i] < EXPECTED + 260);
    CHECK_STATUS(ncv_qubic_seed_generate(seed, &FAILING_RNG), NCV_ERR_RANDOM);
    CHECK_ZERO(seed, sizeof seed);
}

TEST_ONCE(any_bytes_go_to_an_identity_of_either_case_and_back)
{
    for (int i = 0; i < 20; i++) {
        uint8_t bytes[32] = {(uint8_t)i}; /* the address of contract i */
        uint8_t back[32];
        char capitals[61];
        char small[61];
        if (i == 2)
            memset(bytes, 0xff, sizeof bytes);
        if (i > 2)
            test_random_bytes(bytes, sizeof bytes);
        ncv_qubic_identity_from_public(capitals, bytes);
        ncv_qubic_identity_from_digest(small, bytes);
        if (i < 2) /* Qubic's null address, and that of its first contract */
            CHECK(strcmp(capitals + 56, i == 0 ? "FXIB" : "RMID") == 0);
        for (size_t j = 0; j < 60; j++)
            CHECK(small[j] == capitals[j] - 'A' + 'a');
        CHECK_OK(ncv_qubic_public_from_identity(back, capitals, 60));
        CHECK_BYTES(back, bytes, sizeof bytes);
        CHECK_STATUS(ncv_qubic_digest_from_identity(back, capitals, 60), NCV_ERR_FORMAT);
        CHECK_OK(ncv_qubic_digest_from_identity(back, small, 60));
        CHECK_BYTES(back, bytes, sizeof bytes);
        CHECK_STATUS(ncv_qubic_public_from_identity(back, small, 60), NCV_ERR_PUBLIC_KEY);
        small[3 * i] = small[3 * i] == 'a' ? 'b' : 'a';
        CHECK_STATUS(ncv_qubic_digest_from_identity(back, small, 60), NCV_ERR_FORMAT);
    }
}
