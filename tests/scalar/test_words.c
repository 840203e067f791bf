/* Multi-word integers, and the divstep kernels against the definition. */
#include "harness/harness.h"
#include "scalar/divsteps.h"
#include "scalar/words.h"

static size_t load(uint64_t *r, const test_record *record, const char *key)
{
    const test_bytes bytes = record_get(record, key);
    ncv_words_load_be(r, bytes.len / 8, bytes.data, bytes.len);
    return bytes.len / 8;
}

static void check_product(const test_record *record)
{
    uint64_t a[NCV_MAX_WORDS];
    uint64_t b[NCV_MAX_WORDS];
    uint64_t want[2 * NCV_MAX_WORDS + 1] = {0};
    const size_t a_words = load(a, record, "a");
    const size_t b_words = load(b, record, "b");
    const size_t whole = load(want, record, "mul");
    for (size_t words = 1; words <= whole + 1; words++) {
        uint64_t got[2 * NCV_MAX_WORDS + 2];
        memset(got, 0xff, sizeof got);
        ncv_words_mul(got, words, a, a_words, b, b_words);
        CHECK_BYTES(got, want, 8 * words);
        CHECK(got[words] == UINT64_MAX);
    }
}

TEST_ONCE(products_match_python_at_every_truncation)
{
    each_model_record("words_mul.txt", check_product);
}

static void check_naf(const test_record *record)
{
    uint64_t k[NCV_MAX_WORDS];
    const size_t words = load(k, record, "k");
    const size_t count = 64 * words + 1;
    int8_t digits[64 * NCV_MAX_WORDS + 2];
    memset(digits, 1, sizeof digits);
    const size_t length =
        ncv_words_naf_vartime(digits, count, k, words, record_get(record, "w").data[0]);
    CHECK_RECORD(record, "digits", digits, length);
    CHECK_ZERO(digits + length, count - length);
    CHECK(digits[count] == 1);
}

TEST_ONCE(naf_matches_definition)
{
    each_model_record("naf.txt", check_naf);
}

TEST_ONCE(bytes_load_and_store_in_both_orders)
{
    enum { WORDS = 3, SIZE = 8 * WORDS };
    uint8_t *end = guarded_end(SIZE) + SIZE;
    for (size_t len = 0; len <= SIZE; len++) {
        uint8_t bytes[SIZE];
        uint64_t big[WORDS];
        uint64_t little[WORDS];
        test_random_bytes(bytes, len);
        memcpy(end - len, bytes, len);
        ncv_words_load_be(big, WORDS, end - len, len);
        ncv_words_load_le(little, WORDS, end - len, len);
        for (size_t i = 0; i < SIZE; i++) {
            CHECK((uint8_t)(little[i / 8] >> 8 * (i % 8)) == (i < len ? bytes[i] : 0));
            CHECK((uint8_t)(big[i / 8] >> 8 * (i % 8)) == (i < len ? bytes[len - 1 - i] : 0));
        }
        memset(end - len, 0, len);
        ncv_words_store_be(end - len, len, big);
        CHECK_BYTES(end - len, bytes, len);
        memset(end - len, 0, len);
        ncv_words_store_le(end - len, len, little);
        CHECK_BYTES(end - len, bytes, len);
    }
}

TEST_ONCE(comparisons_and_shifts_see_every_bit)
{
    const uint64_t zero[3] = {0};
    CHECK(ncv_words_is_zero(zero, 3) == UINT64_MAX);
    for (unsigned bit = 0; bit < 192; bit++) {
        uint64_t a[3] = {0};
        a[bit / 64] = UINT64_C(1) << bit % 64;
        CHECK(ncv_words_is_zero(a, 3) == 0);
        CHECK(ncv_words_equal(a, zero, 3) == 0 && ncv_words_equal(a, a, 3) == UINT64_MAX);
        for (unsigned shift = 0; shift < 64; shift++) {
            uint64_t got[3] = {a[0], a[1], a[2]};
            uint64_t want[3] = {0};
            if (shift <= bit)
                want[(bit - shift) / 64] = UINT64_C(1) << (bit - shift) % 64;
            ncv_words_shift_right(got, got, 3, shift);
            CHECK_BYTES(got, want, sizeof got);
        }
    }
}

TEST_ONCE(carries_cross_every_word)
{
    const uint64_t one[3] = {1};
    uint64_t a[3] = {0};
    CHECK(ncv_words_sub(a, a, one, 3) == 1 && all_bytes(a, sizeof a, 0xff));
    CHECK(ncv_words_add(a, a, one, 3) == 1 && all_bytes(a, sizeof a, 0));
    CHECK(ncv_words_add(a, a, one, 3) == 0 && ncv_words_sub(a, a, one, 3) == 0);
}

static int32_t divsteps_by_definition(transition *t, int32_t k, int64_t f, int64_t g)
{
    *t = (transition){1, 0, 0, 1};
    for (int i = 0; i < DIVSTEPS; i++) {
        const int odd = (int)(g & 1);
        if (odd && k >= 0) {
            const int64_t old_f = f;
            f = g;
            g = (g - old_f) / 2;
            *t = (transition){2 * t->q, 2 * t->r, t->q - t->u, t->r - t->v};
            k = -k;
        } else {
            g = (g + odd * f) / 2;
            *t = (transition){2 * t->u, 2 * t->v, t->q + odd * t->u, t->r + odd * t->v};
            k++;
        }
    }
    return k;
}

/* Inversions alone would not show a wrong k: they would still converge, but outside the bound. */
TEST_ONCE(divsteps_match_definition)
{
    for (int i = 0; i < 20000; i++) {
        /* Long runs of equal bits, at either end, give the extreme matrices. */
        const uint32_t f = (uint32_t)((int64_t)test_random() >> test_random() % 64) | 1;
        const uint64_t bits = i % 3 ? test_random() : UINT64_MAX;
        const uint32_t g = (uint32_t)(bits << test_random() % 33);
        const int32_t k = (int32_t)(test_random() % 81) - 40;
        transition want;
        transition got[2];
        test_note("k = %d, f = %#x, g = %#x", (int)k, (unsigned)f, (unsigned)g);
        const int32_t next = divsteps_by_definition(&want, k, f, g);
        CHECK(divsteps(&got[0], k, f, g) == next);
        CHECK(divsteps32(&got[1], k, f, g) == next);
        CHECK_BYTES(&got[0], &want, sizeof want);
        CHECK_BYTES(&got[1], &want, sizeof want);
    }
}

TEST_ONCE(stores_read_only_the_words_that_they_need)
{
    uint64_t *end = (uint64_t *)(guarded_end(16) + 16);
    end[-2] = end[-1] = 0x5a5a5a5a5a5a5a5a;
    for (size_t len = 0; len <= 16; len++) {
        uint8_t little[17] = {0}, big[17] = {0};
        ncv_words_store_le(little, len, end - (len + 7) / 8);
        ncv_words_store_be(big, len, end - (len + 7) / 8);
        CHECK(all_bytes(little, len, 0x5a) && !little[len]);
        CHECK_BYTES(big, little, sizeof big);
    }
}
