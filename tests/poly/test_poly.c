/* Carry-less products of any length. */
#include <neoncurve/poly.h>

#include "harness/harness.h"
#include "poly/backend.h"

enum { MAX_WORDS = 280, MAX_SCRATCH = 80 * MAX_WORDS, UNTOUCHED = 0xa5 };

/* Buffers whose last word or byte touches an inaccessible page. */
static uint64_t *ending_at_guard(int which, size_t words)
{
    static void *ends[3];
    const size_t size = sizeof(uint64_t[2 * MAX_WORDS]);
    if (!ends[which])
        ends[which] = guarded_end(size) + size;
    return (uint64_t *)ends[which] - words;
}

static uint8_t *scratch_at_guard(size_t len)
{
    static uint8_t *page;
    if (!page)
        page = guarded_end(MAX_SCRATCH);
    CHECK(len <= MAX_SCRATCH);
    return memset(page + MAX_SCRATCH - len, 0, len);
}

static void read_words(uint64_t *words, test_bytes big_endian)
{
    memset(words, 0, big_endian.len);
    for (size_t i = 0; i < big_endian.len; i++)
        words[i / 8] |= (uint64_t)big_endian.data[big_endian.len - 1 - i] << (i % 8 * 8);
}

static void multiply(uint64_t *r, const uint64_t *a, size_t a_words, const uint64_t *b,
                     size_t b_words)
{
    size_t len = ncv_poly_mul_scratch_size(a_words, b_words);
    uint8_t *scratch = scratch_at_guard(len);
    CHECK_OK(ncv_poly_mul(r, a, a_words, b, b_words, len ? scratch : NULL, len));
    CHECK_ZERO(scratch, len);
}

static void check_product(const test_record *record)
{
    size_t a_words = record_get(record, "a").len / 8, b_words = record_get(record, "b").len / 8;
    size_t words = a_words + b_words;
    uint64_t *a = ending_at_guard(0, a_words), *b = ending_at_guard(1, b_words);
    uint64_t *r = ending_at_guard(2, words), want[2 * MAX_WORDS];
    read_words(a, record_get(record, "a"));
    read_words(b, record_get(record, "b"));
    read_words(want, record_get(record, "c"));

    memset(r, UNTOUCHED, 8 * words);
    multiply(r, a, a_words, b, b_words);
    CHECK_BYTES(r, want, 8 * words);
    multiply(r, memcpy(r, a, 8 * a_words), a_words, b, b_words);
    CHECK_BYTES(r, want, 8 * words);
    multiply(r, a, a_words, memcpy(r, b, 8 * b_words), b_words);
    CHECK_BYTES(r, want, 8 * words);
}

TEST(poly_mul_matches_the_public_vectors)
{
    each_shared_record("poly_mul.txt", check_product);
}

TEST(poly_mul_matches_the_model)
{
    each_model_record("poly_mul.txt", check_product);
}

TEST(poly_mul_may_overwrite_both_operands)
{
    uint64_t a[40], r[80], want[80];
    test_random_bytes(a, sizeof a);
    for (size_t n = 1; n <= 40; n += n < 10 ? 1 : 10)
        for (size_t m = 1; m <= 40; m += m < 10 ? 1 : 10) {
            test_note("%zu by %zu words", n, m);
            multiply(want, a, n, a, m);
            multiply(r, memcpy(r, a, sizeof a), n, r, m);
            CHECK_BYTES(r, want, 8 * (n + m));
        }
}

/* Row by row, from the one-word kernel. */
static void schoolbook(uint64_t *r, const uint64_t *a, size_t a_words, const uint64_t *b,
                       size_t b_words)
{
    ncv_poly_kernel *kernel = ncv_poly_ops()->kernel[0];
    memset(r, 0, 8 * (a_words + b_words));
    for (size_t i = 0; i < a_words; i++) {
        for (size_t j = 0; j < b_words; j++) {
            uint64_t product[2];
            kernel(product, &a[i], &b[j]);
            r[i + j] ^= product[0];
            r[i + j + 1] ^= product[1];
        }
    }
}

/* The residue modulo z^64 + z^4 + z^3 + z + 1, which every wrong product but one in 2^64 changes.
 */
static uint64_t residue(const uint64_t *a, size_t words)
{
    uint64_t sum = 0;
    while (words--) {
        const uint64_t t = sum ^ sum >> 63 ^ sum >> 61 ^ sum >> 60;
        sum = a[words] ^ t ^ t << 1 ^ t << 3 ^ t << 4;
    }
    return sum;
}

static void check_residues(const uint64_t *r, const uint64_t *a, size_t a_words, const uint64_t *b,
                           size_t b_words)
{
    uint64_t want[2];
    schoolbook(want, &(uint64_t){residue(a, a_words)}, 1, &(uint64_t){residue(b, b_words)}, 1);
    CHECK(residue(r, a_words + b_words) == residue(want, 2));
}

static uint64_t *random_words(size_t words)
{
    void *bytes = guarded_end(8 * words);
    test_random_bytes(bytes, 8 * words);
    return bytes;
}

static void check_lengths(size_t a_words, size_t b_words)
{
    test_note("%zu by %zu words", a_words, b_words);
    const size_t words = a_words + b_words, len = ncv_poly_mul_scratch_size(a_words, b_words);
    const uint64_t *a = random_words(a_words), *b = random_words(b_words);
    uint64_t *r = random_words(words);
    uint8_t *scratch = guarded_end(len);
    CHECK(len < 8 * (10 * words + 40));
    memcpy(r, a, 8 * a_words); /* In place, it takes the most scratch. */
    CHECK_OK(ncv_poly_mul(r, r, a_words, b, b_words, scratch, len));
    check_residues(r, a, a_words, b, b_words);
    CHECK_ZERO(scratch, len);
}

TEST(every_length_splits_within_its_scratch)
{
    for (size_t n = 9; n < 700; n += n < 70 || test_full() ? 1 : 37)
        check_lengths(n, n);
}

TEST(the_fft_matches_the_schoolbook_however_it_is_truncated)
{
    static const size_t LENGTHS[][2] = {{1, 1},     {64, 64},  {65, 64},   {3, 300},
                                        {190, 190}, {400, 17}, {300, 330}, {129, 700}};
    static _Alignas(32) uint64_t scratch[4096], r[1024], want[1024];
    for (size_t i = 0; i < NCV_COUNT(LENGTHS); i++) {
        const size_t m = LENGTHS[i][0], n = LENGTHS[i][1];
        const uint64_t *a = random_words(m), *b = random_words(n);
        test_note("%zu by %zu words", m, n);
        test_random_bytes(scratch, sizeof scratch);
        ncv_poly_ops()->fft(r, a, m, b, n, scratch);
        schoolbook(want, a, m, b, n);
        CHECK_BYTES(r, want, 8 * (m + n));
    }
}

TEST(long_products_are_right_on_both_sides_of_the_fft)
{
    const size_t n = ncv_poly_ops()->fft_words;
    const bool is_quick = NCV_ARCH_X86_64 && ncv_cpu_features();
    check_lengths(n + 1, n);
    if (is_quick || test_full()) {
        check_lengths(n - 1, n - 1);
        check_lengths(n, n);
        check_lengths(n, 2 * n);
        check_lengths(3 * n + 5, n);
        check_lengths(20 * n, 7);
    }
    if (is_quick)
        check_lengths(70001, 70001);
}

TEST(poly_mul_takes_scratch_at_any_alignment)
{
    uint64_t a[21], r[42], want[42];
    test_random_bytes(a, sizeof a);
    multiply(want, a, 21, a, 20);
    size_t len = ncv_poly_mul_scratch_size(21, 20);
    for (size_t spare = 0; spare < 32; spare++) {
        uint8_t *scratch = scratch_at_guard(len + spare);
        memset(scratch + len, UNTOUCHED, spare);
        CHECK_OK(ncv_poly_mul(r, memcpy(r, a, sizeof a), 21, a, 20, scratch, len));
        CHECK_BYTES(r, want, sizeof(uint64_t[41]));
        CHECK(all_bytes(scratch + len, spare, UNTOUCHED));
    }
}

TEST(poly_mul_by_an_empty_operand_is_zero)
{
    uint64_t a[20], r[21];
    test_random_bytes(a, sizeof a);
    for (int swap = 0; swap < 2; swap++) {
        memset(r, UNTOUCHED, sizeof r);
        CHECK_OK(swap ? ncv_poly_mul(r, NULL, 0, a, 20, NULL, 0)
                      : ncv_poly_mul(r, a, 20, NULL, 0, NULL, 0));
        CHECK_ZERO(r, sizeof a);
        CHECK(all_bytes(r + 20, 8, UNTOUCHED));
    }
    CHECK_OK(ncv_poly_mul(NULL, NULL, 0, NULL, 0, NULL, 0));
}

TEST_ONCE(poly_mul_refuses_bad_lengths_and_writes_nothing)
{
    const size_t limit = SIZE_MAX / 128;
    uint64_t a[9] = {1}, r[18];
    size_t len = ncv_poly_mul_scratch_size(9, 9);
    uint8_t *scratch = scratch_at_guard(len);
    memset(r, UNTOUCHED, sizeof r);
    CHECK_STATUS(ncv_poly_mul(r, a, 9, a, 9, scratch, len - 1), NCV_ERR_BUFFER);
    CHECK_STATUS(ncv_poly_mul(r, a, 1, a, 9, NULL, 0), NCV_ERR_BUFFER);
    CHECK_STATUS(ncv_poly_mul(r, a, limit, a, limit, scratch, len), NCV_ERR_BUFFER);
    CHECK_STATUS(ncv_poly_mul(r, a, limit + 1, a, 9, scratch, SIZE_MAX), NCV_ERR_LENGTH);
    CHECK_STATUS(ncv_poly_mul(r, a, 1, a, SIZE_MAX, scratch, SIZE_MAX), NCV_ERR_LENGTH);
    CHECK(all_bytes(r, sizeof r, UNTOUCHED));
    CHECK(ncv_poly_mul_scratch_size(NCV_POLY_SMALL_WORDS, NCV_POLY_SMALL_WORDS) == 0);
    CHECK(ncv_poly_mul_scratch_size(limit, limit) > 8 * limit);
    CHECK(ncv_poly_mul_scratch_size(limit + 1, 1) == SIZE_MAX);
}
