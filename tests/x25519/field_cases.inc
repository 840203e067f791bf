/* One radix against big integers, with limbs at their extremes.
 *
 * The including file supplies the field, RADIX (its name in model.py) and AVAILABLE.
 */
#include "harness/harness.h"
#include "x25519/multiply.h"

static fe limbs_of(const test_record *record, const char *key)
{
    const test_bytes raw = record_get(record, key);
    fe a;
    CHECK(raw.len == sizeof a);
    for (size_t i = 0; i < LIMBS; i++) {
        const uint8_t *at = raw.data + i * sizeof(limb);
        a.loose.v[i] = (limb)(sizeof(limb) == 4 ? ncv_load_le32(at) : ncv_load_le64(at));
    }
    return a;
}

static fe value_of(const test_record *record, const char *key)
{
    uint64_t words[4];
    fe a;
    load_words(words, record_get(record, key).data);
    fe_from_words(&a.loose, words);
    return a;
}

static void check_words(const test_record *record, const char *key, const uint64_t words[4])
{
    uint8_t bytes[32];
    store_words(bytes, words);
    CHECK_RECORD(record, key, bytes, sizeof bytes);
}

static void check_carried(const test_record *record, const char *key, const fe *a)
{
    uint64_t words[4];
    fe_to_words(words, a);
    check_words(record, key, words);
}

static void check_loose(const test_record *record, const char *key, const fe_loose *a)
{
    fe carried;
    fe_mul(&carried, a, &(fe_loose){{1}});
    check_carried(record, key, &carried);
}

static void check_sums_of(const test_record *record, fe a, fe b)
{
    fe_loose r;
    fe_add(&r, &a, &b);
    check_loose(record, "add", &r);
    fe_sub(&a.loose, &a, &b);
    check_loose(record, "sub", &a.loose);
}

static void check_products_of(const test_record *record, fe a, fe b)
{
    fe_mul(&b, &a.loose, &b.loose);
    check_carried(record, "mul", &b);
    fe_sqr(&a, &a.loose);
    check_carried(record, "sqr", &a);
}

static void check_sums(const test_record *record)
{
    const fe a = limbs_of(record, "a");
    check_carried(record, "reduced", &a);
    check_sums_of(record, a, limbs_of(record, "b"));
}

static void check_products(const test_record *record)
{
    check_products_of(record, limbs_of(record, "a"), limbs_of(record, "b"));
}

static void check_public_vector(const test_record *record)
{
    fe a = value_of(record, "a");
    check_sums_of(record, a, value_of(record, "b"));
    check_products_of(record, a, value_of(record, "b"));
    uint64_t inverse[4];
    fe_divide(inverse, &(fe){{{1}}}, &a);
    check_words(record, "inv", inverse);
}

static ncv_x25519_steps *steps_under_test;

static void check_step(const test_record *record)
{
    for (uint64_t move = 0; move < 2; move++) {
        ladder_state s = {
            .moves = {move << 1 | (1 - move) * ~(uint64_t)2},
            .x1 = limbs_of(record, "x1"),
            .p = {limbs_of(record, "x2"), limbs_of(record, "z2")},
            .q = {limbs_of(record, "x3"), limbs_of(record, "z3")},
        };
        steps_under_test(&s, 1);
        check_carried(record, move ? "x4_1" : "x4_0", &s.p.x);
        check_carried(record, move ? "z4_1" : "z4_0", &s.p.z);
        check_carried(record, "x5", &s.q.x);
        check_carried(record, "z5", &s.q.z);
    }
}

static void (*addition_under_test)(point *p, const addend *q, const fe *z);

static void check_addition(const test_record *record)
{
    point p = {limbs_of(record, "x"), limbs_of(record, "y"), limbs_of(record, "z"),
               limbs_of(record, "t")};
    const addend q = {limbs_of(record, "plus").loose, limbs_of(record, "minus").loose,
                      limbs_of(record, "dxy").loose};
    addition_under_test(&p, &q, &p.z);
    check_carried(record, "x3", &p.x);
    check_carried(record, "y3", &p.y);
    check_carried(record, "z3", &p.z);
    check_carried(record, "t3", &p.t);
}

static void require_radix(void)
{
    if (!(AVAILABLE))
        test_skip("this processor or build cannot run " RADIX);
}

static void check_steps(ncv_x25519_steps *steps)
{
    require_radix();
    steps_under_test = steps;
    each_model_record("x25519_" RADIX "_steps.txt", check_step);
}

static void check_additions(void (*add)(point *p, const addend *q, const fe *z))
{
    require_radix();
    addition_under_test = add;
    each_model_record("x25519_" RADIX "_additions.txt", check_addition);
}

TEST_ONCE(sums_and_reduction_hold_at_extreme_limbs)
{
    require_radix();
    each_model_record("x25519_" RADIX "_sums.txt", check_sums);
}

TEST_ONCE(products_hold_at_extreme_limbs)
{
    require_radix();
    each_model_record("x25519_" RADIX "_products.txt", check_products);
}

TEST_ONCE(the_field_matches_the_public_vectors)
{
    require_radix();
    each_shared_record("x25519_field.txt", check_public_vector);
}
