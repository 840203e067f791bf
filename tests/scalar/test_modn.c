/* Arithmetic modulo n. */
#include "harness/harness.h"
#include "moduli.h"

typedef void binary_operation(uint64_t *, const uint64_t *, const uint64_t *, const ncv_modulus *);
typedef void unary_operation(uint64_t *, const uint64_t *, const ncv_modulus *);

static const ncv_modulus *modulus_of(const test_record *record)
{
    const ncv_modulus *m = modulus_named(record_section(record));
    CHECK(m != NULL);
    return m;
}

/* Residues end at an inaccessible page, so that touching a word too many faults. */
static uint64_t *residue(size_t slot, const ncv_modulus *m)
{
    static uint64_t *slots[3];
    if (!slots[slot])
        slots[slot] = (uint64_t *)guarded_end(8 * NCV_MAX_WORDS);
    return slots[slot] + NCV_MAX_WORDS - m->words;
}

static uint64_t *load(size_t slot, const test_record *record, const char *key)
{
    const ncv_modulus *m = modulus_of(record);
    const test_bytes bytes = record_get(record, key);
    ncv_words_load_be(residue(slot, m), m->words, bytes.data, bytes.len);
    return residue(slot, m);
}

static void expect(const test_record *record, const char *key, const uint64_t *value)
{
    const ncv_modulus *m = modulus_of(record);
    uint8_t bytes[8 * NCV_MAX_WORDS];
    const size_t len = record_get(record, key).len;
    CHECK(len >= m->bytes && len <= 8 * (size_t)m->words);
    ncv_words_store_be(bytes, len, value);
    CHECK_RECORD(record, key, bytes, len);
    CHECK(ncv_modn_in_range(value, m) == UINT64_MAX);
}

/* The result goes over a, over b, and elsewhere. */
static void check_binary(const test_record *record, const char *key, binary_operation *operation)
{
    const ncv_modulus *m = modulus_of(record);
    for (size_t slot = 0; slot < 3; slot++) {
        operation(residue(slot, m), load(0, record, "a"), load(1, record, "b"), m);
        expect(record, key, residue(slot, m));
    }
}

static void check_inverse(const test_record *record, unary_operation *invert)
{
    const ncv_modulus *m = modulus_of(record);
    uint64_t *r = residue(2, m);
    invert(r, load(0, record, "a"), m);
    expect(record, "inv", r);
    invert(r, r, m);
    expect(record, "a", r);
}

static void invert_vartime(uint64_t *r, const uint64_t *a, const ncv_modulus *m)
{
    const uint64_t one[NCV_MAX_WORDS] = {1};
    ncv_modn_divide_vartime(r, one, a, m);
}

/* Dividing by 1/a multiplies by a, and both give 0 for a = 0. */
static void check_quotients(const test_record *record)
{
    const ncv_modulus *m = modulus_of(record);
    const uint64_t one[NCV_MAX_WORDS] = {1};
    for (size_t slot = 0; slot < 3; slot++) {
        ncv_modn_divide(residue(slot, m), load(0, record, "b"), load(1, record, "inv"), m);
        expect(record, "mul", residue(slot, m));
    }
    uint64_t *b = load(0, record, "b"), *divisor = load(1, record, "inv");
    ncv_modn_divide_two_vartime(b, divisor, b, one, divisor, m);
    expect(record, "mul", b);
    expect(record, "a", divisor);
}

static void check_reductions(const test_record *record)
{
    const ncv_modulus *m = modulus_of(record);
    const test_bytes wide = record_get(record, "wide");
    uint8_t reversed[256];
    uint64_t r[2][NCV_MAX_WORDS];
    CHECK(wide.len <= sizeof reversed);
    for (size_t i = 0; i < wide.len; i++)
        reversed[i] = wide.data[wide.len - 1 - i];
    ncv_modn_reduce_be(r[0], wide.len ? wide.data : NULL, wide.len, m);
    ncv_modn_reduce_le(r[1], wide.len ? reversed : NULL, wide.len, m);
    expect(record, "reduced", r[0]);
    expect(record, "reduced", r[1]);
}

static void add_negated(uint64_t *r, const uint64_t *a, const uint64_t *b, const ncv_modulus *m)
{
    uint64_t negated[NCV_MAX_WORDS];
    ncv_modn_negate(negated, b, m);
    CHECK(ncv_modn_in_range(negated, m));
    ncv_modn_add(r, a, negated, m);
}

static void check_record(const test_record *record)
{
    check_binary(record, "add", ncv_modn_add);
    check_binary(record, "mul", ncv_modn_mul);
    if (record_has(record, "sub")) {
        check_binary(record, "sub", ncv_modn_sub);
        check_binary(record, "sub", add_negated);
    }
    check_inverse(record, ncv_modn_invert);
    check_inverse(record, invert_vartime);
    check_quotients(record);
    check_reductions(record);
}

TEST(modn_matches_python_integers)
{
    each_model_record("scalar.txt", check_record);
}

TEST(modn_matches_public_vectors)
{
    each_shared_record("scalar.txt", check_record);
}

TEST_ONCE(range_ends_just_below_the_modulus)
{
    for (size_t i = 0; i < NCV_COUNT(MODULI); i++) {
        const ncv_modulus *m = &MODULI[i].modulus;
        uint64_t a[NCV_MAX_WORDS];
        memcpy(a, m->n, sizeof a);
        CHECK(ncv_modn_in_range(a, m) == 0);
        a[0]--;
        CHECK(ncv_modn_in_range(a, m) == UINT64_MAX);
        memset(a, 0xff, sizeof a);
        CHECK(ncv_modn_in_range(a, m) == 0);
    }
}

TEST_ONCE(one_factor_may_be_unreduced)
{
    for (size_t i = 0; i < NCV_COUNT(MODULI); i++) {
        const ncv_modulus *m = &MODULI[i].modulus;
        uint64_t ones[NCV_MAX_WORDS];
        uint64_t minus_one[NCV_MAX_WORDS];
        uint64_t want[NCV_MAX_WORDS];
        uint64_t got[NCV_MAX_WORDS];
        memset(ones, 0xff, sizeof ones);
        memcpy(minus_one, m->n, sizeof minus_one);
        minus_one[0]--;
        ncv_modn_reduce_le(want, (const uint8_t *)ones, 8 * (size_t)m->words, m);
        ncv_modn_negate(want, want, m);
        ncv_modn_mul(got, ones, minus_one, m);
        CHECK_BYTES(got, want, 8 * (size_t)m->words);
        ncv_modn_mul(got, minus_one, ones, m);
        CHECK_BYTES(got, want, 8 * (size_t)m->words);
    }
}

/* Powers of two give the longest runs of even steps, and so the extreme matrices. */
TEST(powers_of_two_have_inverses)
{
    for (size_t i = 0; i < NCV_COUNT(MODULI); i++) {
        const ncv_modulus *m = &MODULI[i].modulus;
        const uint64_t one[NCV_MAX_WORDS] = {1};
        uint64_t a[NCV_MAX_WORDS] = {1};
        uint64_t r[NCV_MAX_WORDS];
        for (size_t bit = 0; bit < m->bits; bit++) {
            test_note("2^%zu modulo %s", bit, MODULI[i].name);
            (bit % 2 ? ncv_modn_invert : invert_vartime)(r, a, m);
            ncv_modn_mul(r, r, a, m);
            CHECK_BYTES(r, one, 8 * (size_t)m->words);
            ncv_modn_add(a, a, a, m);
        }
    }
}
