/* Radix 2^25.5: the portable C on any machine, and the NEON kernels. */
#define LIMBS 10
#include "x25519/formulas.h"

#define RADIX "radix25"
#define AVAILABLE true
#include "x25519/field_cases.inc"

TEST_ONCE(the_portable_formulas_hold_at_extreme_limbs)
{
    check_steps(ladder_steps);
    check_additions(point_add);
}

/* Most machines never choose this code for themselves. */
static void check_agreement(const test_record *record)
{
    uint64_t k[4];
    uint64_t u[4];
    load_clamped(k, record_get(record, "k").data);
    load_words(u, record_get(record, "u").data);
    ncv_x25519_ladder_radix25.multiply(u, k);
    check_words(record, "out", u);
}

static void check_public(const test_record *record)
{
    uint64_t words[4];
    comb_digits digits;
    load_clamped(words, record_get(record, "k").data);
    ncv_x25519_recode(&digits, words);
    ncv_x25519_base_radix25.multiply(words, &digits);
    check_words(record, "out", words);
}

TEST_ONCE(whole_multiplications_match_the_vectors)
{
    each_model_record("x25519_agreement.txt", check_agreement);
    each_model_record("x25519_public.txt", check_public);
    each_shared_record("x25519.txt", check_agreement);
}

#if NCV_HAVE_NEON
static void require_neon(void)
{
    if (!ncv_cpu_has(NCV_CPU_NEON))
        test_skip("no NEON");
}

static void (*add_pairs)(void *p, const void *q, const void *z);

/* With the same point in both lanes; they must agree. */
static void point_add_in_lanes(point *p, const addend *q, const fe *z)
{
    CHECK(z == &p->z);
    struct {
        point p;
        addend q;
    } operands = {*p, *q};
    limb single[7 * LIMBS];
    limb pairs[7 * LIMBS][2];
    memcpy(single, &operands, sizeof single);
    for (size_t i = 0; i < NCV_COUNT(single); i++)
        pairs[i][0] = pairs[i][1] = single[i];
    add_pairs(pairs, &pairs[(size_t)4 * LIMBS], &pairs[(size_t)2 * LIMBS]);
    for (size_t i = 0; i < NCV_COUNT(single); i++) {
        CHECK(pairs[i][0] == pairs[i][1]);
        single[i] = pairs[i][0];
    }
    memcpy(p, single, sizeof *p);
}

TEST_ONCE(the_neon_formulas_hold_at_extreme_limbs)
{
    require_neon();
    add_pairs = ncv_x25519_point_add_neon;
    check_additions(point_add_in_lanes);
    check_steps(ncv_x25519_steps_neon);
}

#if NCV_ARCH_AARCH64 && !NCV_SMALL_TABLES
static void add_with_scan(void *p, const void *q, const void *z)
{
    static uint32_t turn;
    const uint32_t index[2] = {turn % COMB_ENTRIES, turn / 3 % COMB_ENTRIES};
    uint64_t words[COMB_WORDS][2];
    ncv_x25519_add_and_scan_neon(p, q, z, words, ncv_x25519_combs[1], index[0], index[1]);
    for (size_t i = 0; i < (size_t)2 * COMB_WORDS; i++)
        CHECK(words[i / 2][i % 2] == ncv_x25519_combs[1][index[i % 2]][i / 2]);
    turn++;
}

TEST_ONCE(an_interleaved_scan_and_addition_leave_each_other_alone)
{
    require_neon();
    add_pairs = add_with_scan;
    check_additions(point_add_in_lanes);
}
#endif

/* One lane computes a b and the other a a, each way round. */
static void check_pair(const test_record *record)
{
    const fe a = limbs_of(record, "a");
    const fe b = limbs_of(record, "b");
    for (size_t lane = 0; lane < 2; lane++) {
        uint32_t f[2 * LIMBS];
        uint32_t g[2 * LIMBS];
        uint32_t r[2 * LIMBS];
        for (size_t i = 0; i < NCV_COUNT(f); i++) {
            f[i] = a.loose.v[i / 2];
            g[i] = (i % 2 == lane ? b : a).loose.v[i / 2];
        }
        ncv_x25519_pair_mul(r, f, g);
        fe results[2];
        for (size_t i = 0; i < NCV_COUNT(r); i++)
            results[i % 2].loose.v[i / 2] = r[i];
        CHECK(fe_within(&results[lane].loose, LIMIT_CARRIED));
        check_carried(record, "mul", &results[lane]);
        check_carried(record, "sqr", &results[1 - lane]);
    }
}

TEST_ONCE(the_neon_pair_of_products_holds_at_extreme_limbs)
{
    require_neon();
    each_model_record("x25519_radix25_products.txt", check_pair);
}
#endif
