/* The benchmark's copy of Lenngren's method gives the right answers. */
#include "harness/harness.h"
#include "lenngren_method.h"
#include "x25519/backend.h"

#if NCV_ARCH_AARCH64 && NCV_HAVE_NEON
static void check_agreement(const test_record *record)
{
    uint8_t shared[32];
    lenngren_x25519(shared, record_get(record, "k").data, record_get(record, "u").data);
    CHECK_RECORD(record, "out", shared, sizeof shared);
}

TEST_ONCE(the_ladder_with_fermat_inversion_matches_the_model)
{
    each_model_record("x25519_agreement.txt", check_agreement);
}

TEST_ONCE(fermat_inversion_matches_divsteps)
{
    for (unsigned round = 0; round < 100; round++) {
        uint64_t a[4] = {round};
        uint64_t want[4];
        if (round > 2)
            test_random_bytes(a, sizeof a);
        a[3] >>= 1;
        ncv_modn_invert(want, a, &ncv_x25519_prime);
        lenngren_invert(a, a);
        CHECK_BYTES(a, want, sizeof want);
    }
}
#else
TEST_ONCE(lenngren)
{
    test_skip("the paper's method is for AArch64");
}
#endif
