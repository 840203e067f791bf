/* ncv_x25519_batch gives the bytes and statuses of single calls. */
#include <neoncurve/x25519.h>

#include "base/batch.h"
#include "harness/harness.h"

/* Emulated processors have no lanes, and are slow. */
enum { MOST = 2 * NCV_BATCH_CHUNK + 3, STRIDE = NCV_ARCH_X86_64 ? 1 : 17 };

static uint8_t secret[32], peers[MOST][32], wanted[MOST][32];

static void prepare(void)
{
    test_random_bytes(secret, sizeof secret);
    test_random_bytes((uint8_t *)peers, sizeof peers);
    memset(peers[1], 0xff, 32); /* not reduced, and with the top bit set */
    for (size_t i = 0; i < MOST; i++)
        CHECK_OK(ncv_x25519(wanted[i], secret, peers[i]));
}

TEST(every_count_matches_single_calls)
{
    prepare();
    for (size_t count = 0; count <= MOST; count += STRIDE) {
        uint8_t *out = guarded_end(32 * count);
        test_note("%zu peers", count);
        CHECK_OK(ncv_x25519_batch(out, NULL, secret, (const uint8_t *)peers, count));
        CHECK_BYTES(out, wanted, 32 * count);
    }
}

TEST(a_bad_peer_in_any_lane_fails_alone_and_in_place)
{
    enum { COUNT = NCV_BATCH_CHUNK + NCV_BATCH_LANES + 1 };
    prepare();
    for (size_t bad = 0; bad < COUNT; bad += STRIDE) {
        uint8_t both[COUNT][32], *bytes = (uint8_t *)both;
        ncv_status each[COUNT];
        test_note("peer %zu", bad);
        memcpy(both, peers, sizeof both);
        memset(both[bad], 0, 32);
        both[bad][0] = bad % 2; /* 0 and 1 have small order */
        CHECK_STATUS(ncv_x25519_batch(bytes, each, secret, bytes, COUNT), NCV_ERR_PUBLIC_KEY);
        CHECK_ZERO(both[bad], 32);
        for (size_t i = 0; i < COUNT; i++) {
            CHECK_STATUS(each[i], i == bad ? NCV_ERR_PUBLIC_KEY : NCV_OK);
            CHECK(i == bad || memcmp(both[i], wanted[i], 32) == 0);
        }
    }
}

static void check_in_each_lane(const test_record *record)
{
    uint8_t both[NCV_BATCH_LANES][32], *bytes = (uint8_t *)both;
    for (size_t i = 0; i < NCV_BATCH_LANES; i++)
        memcpy(both[i], record_get(record, "u").data, 32);
    CHECK_STATUS(
        ncv_x25519_batch(bytes, NULL, record_get(record, "k").data, bytes, NCV_BATCH_LANES),
        record_flag(record, "ok") ? NCV_OK : NCV_ERR_PUBLIC_KEY);
    for (size_t i = 0; i < NCV_BATCH_LANES; i++)
        CHECK_RECORD(record, "out", both[i], 32);
}

TEST_ONCE(the_vectors_hold_in_each_lane)
{
    each_model_record("x25519_agreement.txt", check_in_each_lane);
    if (NCV_ARCH_X86_64)
        each_shared_record("x25519.txt", check_in_each_lane);
}

TEST_ONCE(a_count_that_no_array_can_hold_is_refused)
{
    uint8_t out[32] = {0};
    CHECK_STATUS(ncv_x25519_batch(out, NULL, out, out, SIZE_MAX / 32 + 1), NCV_ERR_LENGTH);
    CHECK_OK(ncv_x25519_batch(NULL, NULL, out, NULL, 0));
    CHECK_ZERO(out, sizeof out);
}
