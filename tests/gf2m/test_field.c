/* The public field interface, against vectors and on bad input. */
#include <neoncurve/cpu.h>
#include <neoncurve/gf2m.h>
#include <stdlib.h>

#include "gf2m/field.h"
#include "harness/harness.h"

static const ncv_gf2m *field_of(const test_record *record)
{
    const ncv_gf2m *field = ncv_gf2m_by_degree((unsigned)strtoul(record_section(record), NULL, 10));
    CHECK(field);
    return field;
}

static ncv_gf2m_elem element(const test_record *record, const char *key)
{
    ncv_gf2m_elem a;
    test_bytes bytes = record_get(record, key);
    CHECK_OK(ncv_gf2m_decode(field_of(record), &a, bytes.data, bytes.len));
    return a;
}

static void expect(const test_record *record, const char *key, const ncv_gf2m_elem *a)
{
    uint8_t out[72];
    size_t len = sizeof out;
    CHECK_OK(ncv_gf2m_encode(field_of(record), out, &len, a));
    CHECK_RECORD(record, key, out, len);
}

/* Checks a function of one element, into another and in place. */
static void expect_of(const test_record *record, const char *key,
                      void (*function)(const ncv_gf2m *, ncv_gf2m_elem *, const ncv_gf2m_elem *))
{
    ncv_gf2m_elem a = element(record, "a"), r;
    function(field_of(record), &r, &a);
    expect(record, key, &r);
    function(field_of(record), &a, &a);
    expect(record, key, &a);
}

static void check_operations(const test_record *record)
{
    const ncv_gf2m *field = field_of(record);
    unsigned m = ncv_gf2m_degree(field);
    ncv_gf2m_elem a = element(record, "a"), b = element(record, "b"), r;

    expect_of(record, "sqr", ncv_gf2m_sqr);
    expect_of(record, "inv", ncv_gf2m_invert);
    expect_of(record, "sqrt", ncv_gf2m_sqrt);
    if (m % 2)
        expect_of(record, "htrace", ncv_gf2m_half_trace);
    CHECK(ncv_gf2m_trace(field, &a) == record_flag(record, "trace"));

    ncv_gf2m_sqr_n(field, &r, &a, 0);
    expect(record, "a", &r);
    ncv_gf2m_sqr_n(field, &r, &a, 1000 * m - 1);
    expect(record, "sqrt", &r);

    bool same = !memcmp(record_get(record, "a").data, record_get(record, "b").data, (m + 7) / 8);
    CHECK(ncv_gf2m_equal(field, &a, &b) == same);
    ncv_gf2m_add(field, &r, &a, &b);
    ncv_gf2m_add(field, &r, &r, &a);
    expect(record, "b", &r);
    ncv_gf2m_mul(field, &b, &a, &b);
    expect(record, "mul", &b);
    ncv_gf2m_mul(field, &a, &a, &a);
    expect(record, "sqr", &a);
}

static void check_reduction(const test_record *record)
{
    ncv_gf2m_elem r;
    test_bytes a = record_get(record, "a");
    CHECK_OK(ncv_gf2m_reduce(field_of(record), &r, a.data, a.len));
    expect(record, "r", &r);

    /* An unreduced representation must not show in any result. */
    ncv_gf2m_elem reduced = element(record, "r"), x, y;
    CHECK(ncv_gf2m_equal(field_of(record), &r, &reduced));
    CHECK(ncv_gf2m_trace(field_of(record), &r) == ncv_gf2m_trace(field_of(record), &reduced));
    ncv_gf2m_invert(field_of(record), &x, &r);
    ncv_gf2m_invert(field_of(record), &y, &reduced);
    CHECK(ncv_gf2m_equal(field_of(record), &x, &y));
    ncv_gf2m_mul(field_of(record), &x, &r, &r);
    ncv_gf2m_sqr(field_of(record), &y, &reduced);
    CHECK(ncv_gf2m_equal(field_of(record), &x, &y));
    ncv_gf2m_sqr(field_of(record), &x, &r);
    CHECK(ncv_gf2m_equal(field_of(record), &x, &y));
    ncv_gf2m_sqrt(field_of(record), &x, &r);
    ncv_gf2m_sqr(field_of(record), &x, &x);
    expect(record, "r", &x);
}

TEST(operations_match_public_vectors)
{
    each_shared_record("field.txt", check_operations);
    each_shared_record("field_reduce.txt", check_reduction);
}

TEST(operations_match_the_model)
{
    each_model_record("field.txt", check_operations);
    each_model_record("field_reduce.txt", check_reduction);
}

TEST_ONCE(bad_encodings_are_refused)
{
    const ncv_gf2m *field = ncv_gf2m_by_degree(283);
    uint8_t bytes[37] = {0x08};
    ncv_gf2m_elem a;
    memset(&a, 0xaa, sizeof a);
    CHECK(!ncv_gf2m_by_degree(284) && ncv_gf2m_size(field) == 36 && ncv_gf2m_size(NULL) == 0);
    CHECK_STATUS(ncv_gf2m_decode(field, &a, bytes, 35), NCV_ERR_LENGTH);
    CHECK_STATUS(ncv_gf2m_decode(field, &a, bytes, 37), NCV_ERR_LENGTH);
    CHECK(all_bytes(&a, sizeof a, 0xaa));
    CHECK_STATUS(ncv_gf2m_decode(field, &a, bytes, 36), NCV_ERR_FORMAT);
    CHECK_ZERO(&a, sizeof a);
    CHECK_STATUS(ncv_gf2m_reduce(NULL, &a, bytes, 36), NCV_ERR_ARGUMENT);

    size_t len = 35;
    CHECK_OK(ncv_gf2m_reduce(field, &a, NULL, 0));
    CHECK_STATUS(ncv_gf2m_encode(field, bytes, &len, &a), NCV_ERR_BUFFER);
    CHECK(len == 36 && bytes[0] == 0x08);
}

TEST_ONCE(invalid_elements_stay_invalid)
{
    const ncv_gf2m *field = ncv_gf2m_by_degree(233), *even = ncv_gf2m_by_degree(128);
    ncv_gf2m_elem one, foreign, wiped = {{0}}, r;
    CHECK_OK(ncv_gf2m_reduce(field, &one, (const uint8_t *)"\1", 1));
    CHECK_OK(ncv_gf2m_reduce(even, &foreign, (const uint8_t *)"\1", 1));

    r = one;
    ncv_gf2m_mul(field, &r, &one, &wiped);
    CHECK_ZERO(&r, sizeof r);
    r = one;
    ncv_gf2m_add(field, &r, &foreign, &one);
    CHECK_ZERO(&r, sizeof r);
    r = one;
    ncv_gf2m_half_trace(even, &r, &foreign);
    CHECK_ZERO(&r, sizeof r);
    CHECK(!ncv_gf2m_equal(field, &wiped, &wiped) && ncv_gf2m_trace(field, &wiped) == -1);

    uint8_t out[30] = {1};
    size_t len = sizeof out;
    CHECK_STATUS(ncv_gf2m_encode(field, out, &len, &wiped), NCV_ERR_ARGUMENT);
    CHECK(len == 0 && out[0] == 0);
}

TEST_ONCE(storage_beyond_an_element_does_not_reach_its_words)
{
    const ncv_gf2m *field = ncv_gf2m_by_degree(233);
    ncv_fe a;
    uint64_t words[NCV_FE_WORDS];
    memset(a, 0xff, sizeof a);
    ncv_fe_to_words(field, words, a);
    CHECK_ZERO(words + field->words, 8 * (size_t)(NCV_FE_WORDS - field->words));
}

TEST_ONCE(no_field_makes_a_valid_element_invalid)
{
    ncv_gf2m_elem a;
    CHECK_OK(ncv_gf2m_reduce(ncv_gf2m_by_degree(163), &a, (const uint8_t[]){5}, 1));
    ncv_gf2m_sqr(NULL, &a, &a);
    CHECK_ZERO(&a, sizeof a);
}
