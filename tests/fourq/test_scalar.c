/* Decomposition, recoding and the public arithmetic modulo N. */
#include "base/bytes.h"
#include "fourq/group.h"
#include "fourq/support.h"

static void check_recoding(const test_record *record)
{
    uint64_t a[4];
    ncv_fourq_digits digits;
    ncv_fourq_decompose(a, value(record, "k"));
    for (size_t i = 0; i < 4; i++)
        CHECK(a[i] == ncv_load_le64(value(record, "a") + 8 * i));
    ncv_fourq_recode(&digits, value(record, "k"));
    for (size_t j = 0; j < NCV_FOURQ_DIGITS; j++)
        CHECK(digits.digit[j] == 2 * value(record, "index")[j] + !value(record, "sign")[j]);
}
TEST_FILES(TEST_ONCE, recoding, "fourq_decompose.txt", check_recoding)

/* These files are big-endian. */
typedef struct {
    uint8_t bytes[128];
} integer;

static integer reversed(const test_record *record, const char *key)
{
    test_bytes in = record_get(record, key);
    integer r = {{0}};
    CHECK(in.len <= sizeof r.bytes);
    for (size_t i = 0; i < in.len; i++)
        r.bytes[i] = in.data[in.len - 1 - i];
    return r;
}

static void check_arithmetic(const test_record *record)
{
    if (strcmp(record_section(record), "FourQ") != 0)
        return;
    integer a = reversed(record, "a"), b = reversed(record, "b");
    uint8_t r[32];
    ncv_fourq_scalar_add(r, a.bytes, b.bytes);
    CHECK_BYTES(r, reversed(record, "add").bytes, 32);
    ncv_fourq_scalar_sub(r, r, b.bytes);
    CHECK_BYTES(r, a.bytes, 32);
    ncv_fourq_scalar_mul(r, a.bytes, b.bytes);
    CHECK_BYTES(r, reversed(record, "mul").bytes, 32);
    CHECK_STATUS(ncv_fourq_scalar_invert(r, a.bytes),
                 all_bytes(a.bytes, 32, 0) ? NCV_ERR_SECRET_KEY : NCV_OK);
    CHECK_BYTES(r, reversed(record, "inv").bytes, 32);
    ncv_fourq_scalar_reduce(r, reversed(record, "wide").bytes, record_get(record, "wide").len);
    CHECK_BYTES(r, reversed(record, "reduced").bytes, 32);
}

TEST_ONCE(arithmetic_public_vectors)
{
    each_shared_record("scalar.txt", check_arithmetic);
}

TEST_ONCE(arithmetic_model_vectors)
{
    each_model_record("fourq_scalar.txt", check_arithmetic);
}

TEST_ONCE(operands_need_not_be_reduced)
{
    uint8_t ones[32], reduced[32], got[32], want[32], n[32];
    memset(ones, 0xff, sizeof ones);
    ncv_fourq_scalar_reduce(reduced, ones, sizeof ones);
    ncv_fourq_scalar_mul(got, ones, ones);
    ncv_fourq_scalar_mul(want, reduced, reduced);
    CHECK_BYTES(got, want, 32);
    ncv_fourq_scalar_sub(got, ones, reduced);
    CHECK_ZERO(got, 32);

    ncv_words_store_le(n, sizeof n, ncv_fourq_order.n);
    CHECK_STATUS(ncv_fourq_scalar_invert(want, n), NCV_ERR_SECRET_KEY);
    CHECK_ZERO(want, 32);
    ncv_fourq_scalar_reduce(ones, NULL, 0);
    CHECK_ZERO(ones, 32);
}

static int fill_zeros(void *user, uint8_t *out, size_t len)
{
    (void)user;
    memset(out, 0, len);
    return 0;
}

TEST_ONCE(random_scalars_are_reduced_and_not_zero)
{
    uint8_t a[32], b[32];
    CHECK_OK(ncv_fourq_scalar_random(a, &TEST_RNG));
    ncv_fourq_scalar_reduce(b, a, sizeof a);
    CHECK_BYTES(a, b, 32);
    CHECK_OK(ncv_fourq_scalar_random(b, NULL));
    CHECK(memcmp(a, b, 32) != 0);
    CHECK_STATUS(ncv_fourq_scalar_random(a, &FAILING_RNG), NCV_ERR_RANDOM);
    CHECK_ZERO(a, 32);
    CHECK_STATUS(ncv_fourq_scalar_random(b, &(ncv_rng){fill_zeros, NULL}), NCV_ERR_RANDOM);
}
