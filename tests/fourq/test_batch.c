/* Batches of every length, with a bad point at every place. test_group.c has the kinds of input. */
#include "base/batch.h"
#include "fourq/support.h"

/* Emulated processors have no lanes, and are slow. */
enum { MOST = 2 * NCV_BATCH_CHUNK + 3, STRIDE = NCV_ARCH_X86_64 ? 1 : 17 };
enum { PLACES = NCV_ARCH_X86_64 ? NCV_BATCH_LANES : 1 };

static uint8_t secret[32], peers[MOST][32], wanted[MOST][32];

static void prepare(void)
{
    test_random_bytes(secret, sizeof secret);
    for (size_t i = 0; i < MOST; i++) {
        const ncv_fourq_point p = random_point();
        CHECK_OK(ncv_fourq_point_encode(peers[i], 32, &p));
        CHECK_OK(ncv_fourq_dh(wanted[i], secret, peers[i], 32));
    }
}

TEST(every_count_matches_single_calls)
{
    prepare();
    for (size_t count = 0; count <= MOST; count += STRIDE) {
        uint8_t *out = guarded_end(32 * count);
        test_note("%zu peers", count);
        CHECK_OK(ncv_fourq_dh_batch(out, NULL, secret, (const uint8_t *)peers, 32, count));
        CHECK_BYTES(out, wanted, 32 * count);
    }
}

/* A point of small order takes a lane and becomes the identity; a false encoding takes none. */
TEST(a_bad_peer_in_any_lane_fails_alone)
{
    enum { COUNT = NCV_BATCH_CHUNK + NCV_BATCH_LANES + 1 };
    prepare();
    for (size_t n = 0; n < (size_t)2 * COUNT; n += STRIDE) {
        const size_t bad = n / 2;
        uint8_t both[COUNT][32], *bytes = (uint8_t *)both;
        ncv_status each[COUNT];
        test_note("peer %zu, %s", bad, n % 2 ? "not canonical" : "of order 4");
        memcpy(both, peers, sizeof both);
        memset(both[bad], n % 2 ? 0xff : 0, 32);
        CHECK_STATUS(ncv_fourq_dh_batch(bytes, each, secret, bytes, 32, COUNT), NCV_ERR_PUBLIC_KEY);
        CHECK_ZERO(both[bad], 32);
        for (size_t i = 0; i < COUNT; i++) {
            CHECK_STATUS(each[i], i == bad ? NCV_ERR_PUBLIC_KEY : NCV_OK);
            CHECK(i == bad || memcmp(both[i], wanted[i], 32) == 0);
        }
    }
}

static void check_in_each_lane(const test_record *record)
{
    uint8_t both[NCV_BATCH_LANES][64], *bytes = (uint8_t *)both;
    for (size_t i = 0; i < NCV_BATCH_LANES; i++)
        memcpy(both[i], value(record, "p"), 64);
    CHECK_OK(ncv_fourq_mul_batch(bytes, NULL, value(record, "k"), NCV_FOURQ_DECODE, bytes, 64,
                                 NCV_BATCH_LANES));
    for (size_t i = 0; i < NCV_BATCH_LANES; i++)
        CHECK_RECORD(record, "out", both[i], 64);
}
TEST_FILES(TEST_ONCE, lanes, "fourq_mul.txt", check_in_each_lane)

/* The input stands at the next place among ordinary points: two groups, the fewest that AVX2
 * decodes in lanes. Every result must be that of a batch of one. */
static void check_among_others(ncv_fourq_input input, const uint8_t *special, size_t len)
{
    enum { COUNT = (NCV_ARCH_X86_64 ? 2 : 1) * NCV_BATCH_LANES };
    static size_t turn;
    uint8_t in[COUNT * 64], out[COUNT * 64], want[64];
    ncv_status each[COUNT], overall = NCV_OK;
    for (size_t i = 0; i < COUNT; i++) {
        const ncv_fourq_point p = random_point();
        CHECK_OK(ncv_fourq_point_encode(in + i * len, len, &p));
    }
    memcpy(in + turn++ % COUNT * len, special, len);
    test_random_bytes(secret, sizeof secret);
    const ncv_status status = ncv_fourq_mul_batch(out, each, secret, input, in, len, COUNT);
    for (size_t i = 0; i < COUNT; i++) {
        CHECK_STATUS(ncv_fourq_mul_batch(want, NULL, secret, input, in + i * len, len, 1), each[i]);
        CHECK_BYTES(out + i * len, want, len);
        overall = each[i] == NCV_OK ? overall : each[i];
    }
    CHECK_STATUS(status, overall);
}

static void check_decoding(const test_record *record)
{
    const test_bytes in = record_get(record, "encoded");
    for (size_t i = 0; i < PLACES; i++)
        check_among_others(NCV_FOURQ_DECODE_CLEARED, in.data, in.len);
    for (size_t i = 0; i < PLACES; i++)
        check_among_others(NCV_FOURQ_DECODE, in.data, in.len);
}
TEST_FILES(TEST_ONCE, decoding_among_others, "fourq_point.txt", check_decoding)

static void check_map(const test_record *record)
{
    for (size_t i = 0; i < PLACES; i++)
        check_among_others(NCV_FOURQ_MAP, value(record, "r"), 32);
}
TEST_FILES(TEST_ONCE, map_among_others, "fourq_map.txt", check_map)
