/* The behaviour of the group interface, key agreement and batches. */
#include <neoncurve/cpu.h>

#include "fourq/support.h"

static const ncv_fourq_point INVALID;
static const size_t LENGTHS[] = {32, 64};

TEST_ONCE(the_size_of_a_point_is_reported)
{
    CHECK(ncv_fourq_point_sizeof() == sizeof INVALID && sizeof INVALID <= 160);
}

TEST(group_law_agrees_with_scalar_arithmetic)
{
    uint8_t a[32], b[32], c[32];
    ncv_fourq_point g, p, q, got, want;
    test_random_bytes(a, 32);
    test_random_bytes(b, 32);
    ncv_fourq_point_generator(&g);
    ncv_fourq_mul(&p, a, &g);
    ncv_fourq_mul_base(&q, b);
    CHECK(!ncv_fourq_point_equal(&p, &q));

    ncv_fourq_point_add(&got, &p, &q);
    ncv_fourq_scalar_add(c, a, b);
    ncv_fourq_mul_base(&want, c);
    CHECK(ncv_fourq_point_equal(&got, &want));

    got = p;
    ncv_fourq_point_add(&got, &got, &p);
    ncv_fourq_point_double(&want, &p);
    CHECK(ncv_fourq_point_equal(&got, &want));

    ncv_fourq_point_negate(&got, &p);
    CHECK(!ncv_fourq_point_equal(&got, &p) && !ncv_fourq_point_is_identity(&got));
    ncv_fourq_point_add(&got, &p, &got);
    CHECK(ncv_fourq_point_is_identity(&got));
    ncv_fourq_point_negate(&got, &got);
    ncv_fourq_point_add(&got, &got, &q);
    CHECK(ncv_fourq_point_equal(&got, &q));

    CHECK_OK(ncv_fourq_scalar_invert(c, a));
    ncv_fourq_mul(&got, c, &p);
    CHECK(ncv_fourq_point_equal(&got, &g));
}

TEST(three_multiplications_agree_on_random_scalars)
{
    for (int i = 0; i < (test_full() ? 2000 : 20); i++) {
        uint8_t k[32], l[32];
        ncv_fourq_point p = random_point(), sum, term;
        test_random_bytes(k, 32);
        test_random_bytes(l, 32);
        ncv_fourq_mul_base(&sum, k);
        ncv_fourq_mul(&term, l, &p);
        ncv_fourq_point_add(&sum, &sum, &term);
        ncv_fourq_mul_double_vartime(&term, k, l, &p);
        CHECK(ncv_fourq_point_equal(&sum, &term));
    }
}

TEST(affine_coordinates_are_the_halves_of_the_long_encoding)
{
    ncv_fourq_point p = random_point();
    uint8_t want[64], got[64];
    CHECK_OK(ncv_fourq_point_encode(want, 64, &p));
    CHECK_OK(ncv_fourq_point_to_affine(got, NULL, &p));
    CHECK_OK(ncv_fourq_point_to_affine(NULL, got + 32, &p));
    CHECK_BYTES(got, want, 64);
}

TEST(invalid_points_stay_invalid)
{
    static const uint8_t ZERO[32], ONE[32] = {1};
    ncv_fourq_point good = random_point(), r[7];
    memset(r, 0xaa, sizeof r);
    ncv_fourq_point_add(&r[0], &good, &INVALID);
    ncv_fourq_point_add(&r[1], &INVALID, &good);
    ncv_fourq_point_double(&r[2], &INVALID);
    ncv_fourq_point_negate(&r[3], &INVALID);
    ncv_fourq_mul(&r[4], ZERO, &INVALID);
    ncv_fourq_mul(&r[5], ONE, &INVALID);
    ncv_fourq_mul_double_vartime(&r[6], ONE, ZERO, &INVALID);
    CHECK_ZERO(r, sizeof r);
    CHECK(!ncv_fourq_point_equal(&INVALID, &INVALID) && !ncv_fourq_point_equal(&good, &INVALID));
    CHECK(!ncv_fourq_point_is_identity(&INVALID));

    uint8_t out[128];
    memset(out, 0xaa, sizeof out);
    CHECK_STATUS(ncv_fourq_point_encode(out, 64, &INVALID), NCV_ERR_PUBLIC_KEY);
    CHECK_STATUS(ncv_fourq_point_to_affine(out + 64, out + 96, &INVALID), NCV_ERR_PUBLIC_KEY);
    CHECK_ZERO(out, sizeof out);
}

TEST(each_refusal_has_its_cause)
{
    static const struct {
        const char *hex;
        ncv_fourq_point_kind kind;
    } CASES[] = {
        {"0100000000000000000000000000000000000000000000000000000000000000", NCV_FOURQ_IDENTITY},
        /* The identity with a sign; y = p; y with bit 127 set. */
        {"0100000000000000000000000000000000000000000000000000000000000080",
         NCV_FOURQ_NONCANONICAL},
        {"ffffffffffffffffffffffffffffff7f00000000000000000000000000000000",
         NCV_FOURQ_NONCANONICAL},
        {"0000000000000000000000000000008000000000000000000000000000000000",
         NCV_FOURQ_NONCANONICAL},
        /* y = -1 has order 2, and y = 0 has order 4. */
        {"feffffffffffffffffffffffffffff7f00000000000000000000000000000000", NCV_FOURQ_SMALL_ORDER},
        {"0000000000000000000000000000000000000000000000000000000000000000", NCV_FOURQ_SMALL_ORDER},
        {"01", NCV_FOURQ_BAD_LENGTH},
    };
    uint8_t in[64];
    for (size_t i = 0; i < sizeof CASES / sizeof *CASES; i++) {
        test_note("%s", CASES[i].hex);
        CHECK(ncv_fourq_point_classify(in, from_hex(in, CASES[i].hex)) == CASES[i].kind);
    }
    ncv_fourq_point p = random_point();
    CHECK_OK(ncv_fourq_point_encode(in, 64, &p));
    in[0] ^= 1;
    CHECK(ncv_fourq_point_classify(in, 64) == NCV_FOURQ_OFF_CURVE);
}

TEST_ONCE(refused_lengths_and_options_write_nothing)
{
    static const size_t BAD[] = {0, 31, 33, 63, 65};
    struct {
        uint8_t bytes[128], secret[32];
        ncv_fourq_point p;
        ncv_status each;
    } o;
    uint8_t in[128] = {1};
    ncv_fourq_point good = random_point();
    memset(&o, 0xaa, sizeof o);
    for (size_t i = 0; i < sizeof BAD / sizeof *BAD; i++) {
        CHECK_STATUS(ncv_fourq_point_decode(&o.p, in, BAD[i]), NCV_ERR_LENGTH);
        CHECK_STATUS(ncv_fourq_point_decode_cleared(&o.p, in, BAD[i]), NCV_ERR_LENGTH);
        CHECK_STATUS(ncv_fourq_point_encode(o.bytes, BAD[i], &good), NCV_ERR_LENGTH);
        CHECK_STATUS(ncv_fourq_dh_public(o.bytes, BAD[i], in), NCV_ERR_LENGTH);
        CHECK_STATUS(ncv_fourq_dh_keygen(o.bytes, BAD[i], o.secret, NULL), NCV_ERR_LENGTH);
        CHECK_STATUS(ncv_fourq_dh(o.bytes, in, in, BAD[i]), NCV_ERR_LENGTH);
    }
    CHECK_STATUS(ncv_fourq_mul_batch(o.bytes, &o.each, in, NCV_FOURQ_MAP, in, 64, 1),
                 NCV_ERR_LENGTH);
    CHECK_STATUS(ncv_fourq_mul_batch(o.bytes, &o.each, in, 0, in, 32, 1), NCV_ERR_ARGUMENT);
    CHECK_STATUS(ncv_fourq_dh_batch(o.bytes, &o.each, in, in, 32, SIZE_MAX), NCV_ERR_LENGTH);
    CHECK_OK(ncv_fourq_dh_batch(NULL, NULL, in, NULL, 32, 0));
    CHECK(all_bytes(&o, sizeof o, 0xaa));
}

TEST(generated_keys_agree_in_place_and_at_any_alignment)
{
    uint8_t *page = guarded_end(256), their_secret[32], their_pub[64], want[32];
    for (size_t offset = 0; offset < 16; offset++) {
        size_t len = LENGTHS[offset % 2];
        uint8_t *secret = page + offset, *pub = page + 256 - len - offset;
        CHECK_OK(ncv_fourq_dh_keygen(pub, len, secret, &TEST_RNG));
        CHECK_OK(ncv_fourq_dh_keygen(their_pub, len, their_secret, &TEST_RNG));
        CHECK_OK(ncv_fourq_dh(want, secret, their_pub, len));
        CHECK_OK(ncv_fourq_dh(pub, their_secret, pub, len));
        CHECK_OK(ncv_fourq_dh(secret, secret, their_pub, len));
        CHECK_BYTES(pub, want, 32);
        CHECK_BYTES(secret, want, 32);
    }
    CHECK_STATUS(ncv_fourq_dh_keygen(their_pub, 64, their_secret, &FAILING_RNG), NCV_ERR_RANDOM);
    CHECK_ZERO(their_pub, 64);
    CHECK_ZERO(their_secret, 32);
}

/* Batches */

enum { POINTS = 19, DH = 0 }; /* more than share one inversion */

static ncv_status single(uint8_t *out, const uint8_t k[32], int input, const uint8_t *in,
                         size_t len)
{
    ncv_fourq_point p;
    ncv_status status = NCV_OK;
    if (input == DH)
        return ncv_fourq_dh(out, k, in, len);
    if (input == NCV_FOURQ_MAP)
        ncv_fourq_point_map(&p, in);
    else if (input == NCV_FOURQ_DECODE)
        status = ncv_fourq_point_decode(&p, in, len);
    else
        status = ncv_fourq_point_decode_cleared(&p, in, len);
    ncv_fourq_mul(&p, k, &p);
    CHECK_STATUS(ncv_fourq_point_encode(out, len, &p), status);
    return status;
}

static void check_batch(int input, size_t len, bool spoiled)
{
    uint8_t k[32], in[POINTS * 64], *out = guarded_end(POINTS * len), want[64];
    ncv_status each[POINTS];
    test_note("input %d, %zu bytes", input, len);
    test_random_bytes(k, sizeof k);
    for (size_t i = 0; i < POINTS; i++) {
        ncv_fourq_point p = random_point();
        CHECK_OK(ncv_fourq_point_encode(in + i * len, len, &p));
    }
    if (spoiled) {
        memset(in, 0xff, len);             /* not canonical */
        memset(in + 15 * len, 0, 2 * len); /* of small order, or off the curve */
    }

    memcpy(out, in, POINTS * len);
    CHECK_STATUS(input == DH ? ncv_fourq_dh_batch(out, each, k, out, len, POINTS)
                             : ncv_fourq_mul_batch(out, each, k, input, out, len, POINTS),
                 spoiled && input != NCV_FOURQ_MAP ? NCV_ERR_PUBLIC_KEY : NCV_OK);
    size_t size = input == DH ? 32 : len;
    for (size_t i = 0; i < POINTS; i++) {
        CHECK_STATUS(each[i], single(want, k, input, in + i * len, len));
        CHECK(each[i] == NCV_OK || i == 0 || i == 15 || i == 16);
        CHECK_BYTES(out + i * size, want, size);
    }
}

TEST(batches_equal_single_calls_and_bad_points_fail_alone)
{
    for (int input = DH; input <= NCV_FOURQ_MAP; input++)
        for (size_t i = 0; i < (input == NCV_FOURQ_MAP ? 1 : 2); i++)
            check_batch(input, LENGTHS[i], true);
    check_batch(NCV_FOURQ_DECODE, 32, false);
}
