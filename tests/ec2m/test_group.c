/* Points, scalars and the three multiplications. */
#include "ec2m/recode.h"
#include "ec2m/support.h"

static ncv_ec_point point_of(const test_record *record)
{
    ncv_ec_point p;
    test_bytes x = record_get(record, "px"), y = record_get(record, "py");
    CHECK_OK(ncv_ec_point_from_affine(&p, curve_of(record), x.data, y.data, x.len));
    return p;
}

static void expect_point(const test_record *record, const ncv_ec_point *p)
{
    uint8_t x[NCV_EC_MAX_FIELD_SIZE], y[NCV_EC_MAX_FIELD_SIZE];
    size_t len = sizeof x;
    bool identity = record_flag(record, "inf");
    CHECK(ncv_ec_point_is_identity(p) == identity);
    CHECK_STATUS(ncv_ec_point_to_affine(x, y, &len, p), identity ? NCV_ERR_PUBLIC_KEY : NCV_OK);
    if (!identity) {
        CHECK_RECORD(record, "x", x, len);
        CHECK_RECORD(record, "y", y, len);
    }
}

static void check_mul_base(const test_record *record)
{
    ncv_ec_scalar k = scalar_of(record, "k");
    ncv_ec_point r;
    ncv_ec_mul_base(&r, &k);
    expect_point(record, &r);
}

static void check_mul(const test_record *record)
{
    ncv_ec_scalar k = scalar_of(record, "k");
    ncv_ec_point p = point_of(record);
    ncv_ec_mul(&p, &k, &p);
    expect_point(record, &p);
}

static void check_mul_double(const test_record *record)
{
    ncv_ec_scalar k = scalar_of(record, "k"), l = scalar_of(record, "l");
    ncv_ec_point p = point_of(record);
    ncv_ec_mul_double_vartime(&p, &k, &l, &p);
    expect_point(record, &p);
}

TEST(multiplications_match_public_vectors)
{
    each_shared_record("ec_mul_base.txt", check_mul_base);
    each_shared_record("ec_mul.txt", check_mul);
    each_shared_record("ec_mul_double.txt", check_mul_double);
}

TEST(multiplications_match_the_model)
{
    each_model_record("ec_mul_base.txt", check_mul_base);
    each_model_record("ec_mul.txt", check_mul);
    each_model_record("ec_mul_double.txt", check_mul_double);
}

static void expect_scalar(const test_record *record, const char *key, const ncv_ec_scalar *k)
{
    uint8_t out[NCV_EC_MAX_SCALAR_SIZE];
    size_t len = sizeof out;
    CHECK_OK(ncv_ec_scalar_encode(out, &len, k));
    CHECK_RECORD(record, key, out, len);
}

static void check_scalars(const test_record *record)
{
    if (strcmp(record_section(record), "FourQ") == 0)
        return;
    ncv_ec_scalar a = scalar_of(record, "a"), b = scalar_of(record, "b"), r;
    ncv_ec_scalar_mul(&r, &a, &b);
    expect_scalar(record, "mul", &r);
    ncv_ec_scalar_invert(&r, &a);
    expect_scalar(record, "inv", &r);
    ncv_ec_scalar_add(&r, &a, &b);
    expect_scalar(record, "add", &r);
    ncv_ec_scalar_negate(&b, &b);
    ncv_ec_scalar_add(&r, &r, &b);
    CHECK_BYTES(&r, &a, sizeof r);
    r = scalar_of(record, "wide");
    expect_scalar(record, "reduced", &r);
}

TEST_ONCE(scalars_match_public_vectors)
{
    each_shared_record("scalar.txt", check_scalars);
}

TEST_ONCE(scalars_match_the_model)
{
    each_model_record("ec_scalar.txt", check_scalars);
}

static ncv_ec_scalar random_scalar(const ncv_curve *curve)
{
    uint8_t bytes[80];
    ncv_ec_scalar k;
    test_random_bytes(bytes, sizeof bytes);
    CHECK_OK(ncv_ec_scalar_reduce(&k, curve, bytes, sizeof bytes));
    return k;
}

TEST(addition_is_complete)
{
    const ncv_curve *curve;
    EACH_CURVE(curve) {
        ncv_ec_scalar k = random_scalar(curve);
        ncv_ec_point p, minus, twice, zero, r;
        ncv_ec_mul_base(&p, &k);
        ncv_ec_point_negate(&minus, &p);
        ncv_ec_point_double(&twice, &p);
        ncv_ec_point_identity(&zero, curve);
        CHECK(!ncv_ec_point_equal(&p, &minus) && !ncv_ec_point_is_identity(&p));

        ncv_ec_point_add(&r, &p, &p);
        CHECK(ncv_ec_point_equal(&r, &twice) && !ncv_ec_point_equal(&r, &p));
        ncv_ec_point_add(&r, &r, &minus);
        CHECK(ncv_ec_point_equal(&r, &p));
        ncv_ec_point_add(&r, &minus, &r);
        CHECK(ncv_ec_point_is_identity(&r));
        ncv_ec_point_double(&r, &r);
        ncv_ec_point_negate(&r, &r);
        ncv_ec_point_add(&r, &r, &zero);
        ncv_ec_mul(&r, &k, &r);
        CHECK(ncv_ec_point_is_identity(&r));
        ncv_ec_point_add(&r, &r, &p);
        CHECK(ncv_ec_point_equal(&r, &p));
    }
}

/* Each multiplication has its own recoding and tables, so each checks the others. Emulated
 * processors get few rounds; the recodings are the same code there. */
TEST_ONCE(multiplications_agree_on_random_scalars)
{
    const ncv_curve *curve;
    EACH_CURVE(curve) {
        ncv_ec_point g, a, b;
        ncv_ec_point_generator(&g, curve);
        for (int i = 0; i < (NCV_ARCH_X86_64 ? 300 : 2); i++) {
            ncv_ec_scalar k = random_scalar(curve), l = random_scalar(curve), sum;
            ncv_ec_scalar_add(&sum, &k, &l);
            ncv_ec_mul_base(&a, &sum);
            ncv_ec_mul(&b, &sum, &g);
            CHECK(ncv_ec_point_equal(&a, &b));
            ncv_ec_mul_double_vartime(&b, &k, &l, &g);
            CHECK(ncv_ec_point_equal(&a, &b));
        }
    }
}

TEST_ONCE(points_and_public_keys_convert)
{
    const ncv_curve *curve;
    EACH_CURVE(curve) {
        ncv_ec_secret secret;
        ncv_ec_public pub, again;
        ncv_ec_scalar d;
        ncv_ec_point p, q;
        uint8_t bytes[NCV_EC_MAX_POINT_SIZE];
        size_t len = sizeof bytes;
        CHECK_OK(ncv_ec_keygen(&pub, &secret, curve, &TEST_RNG));
        CHECK_OK(ncv_ec_secret_export(bytes, &len, &secret));
        CHECK_OK(ncv_ec_scalar_decode(&d, curve, bytes, len));
        ncv_ec_mul_base(&p, &d);
        ncv_ec_point_from_public(&q, &pub);
        CHECK(ncv_ec_point_equal(&p, &q) && ncv_ec_point_curve(&q) == curve);
        CHECK_OK(ncv_ec_public_from_point(&again, &p));
        CHECK_BYTES(&again, &pub, sizeof pub);

        for (int form = NCV_UNCOMPRESSED; form <= NCV_COMPRESSED; form++) {
            len = sizeof bytes;
            CHECK_OK(ncv_ec_point_encode(bytes, &len, &p, (ncv_point_form)form));
            CHECK_OK(ncv_ec_point_decode(&q, curve, bytes, len));
            CHECK(ncv_ec_point_equal(&p, &q));
        }
    }
}

/* 1 = 2^(count - 1) less every lower power. A comb on the largest curves may span over 576 bits. */
TEST_ONCE(a_comb_is_recoded_beyond_the_scalars_words)
{
    const uint64_t one[NCV_MAX_WORDS] = {1};
    const ncv_comb comb = {.teeth = 7, .columns = 85, .spacing = 1};
    int8_t digits[NCV_MAX_COLUMNS];
    ncv_ec_recode_comb(digits, one, comb, ncv_curve_b571());
    CHECK(all_bytes(digits, 84, (uint8_t)-127) && digits[84] == 1);
}
