/* Each back end's group operations against the portable formulas. The operands are any words, not
 * points of the curve, since the formulas are polynomials. */
#include <neoncurve/cpu.h>

#include "ec2m/group.h"
#include "ec2m/support.h"

enum { ROUNDS = 4, COMB_ENTRIES = 1 << (NCV_STEP_TEETH - 1) };

static const ncv_curve *curve;
static const ncv_group_ops *ops, *twin;
static int round_number;

/* Round 0 has every bit set. */
static void fill(void *words, size_t count)
{
    if (round_number)
        test_random_bytes(words, 8 * count);
    else
        memset(words, 0xff, 8 * count);
}

static void fill_elements(ncv_fe *elements, size_t count)
{
    memset(elements, 0, count * sizeof *elements);
    for (size_t i = 0; i < count; i++)
        fill(elements[i], curve->field->words);
}

static ncv_xzs any_point(void)
{
    ncv_xzs p;
    fill_elements(&p.x, 1);
    fill_elements(&p.z, 1);
    fill_elements(&p.s, 1);
    return p;
}

static void expect_element(const vec *got, const vec *want)
{
    CHECK(ncv_fe_equal(curve->field, got, want));
    CHECK(curve->field->words % 2 == 0 || got[curve->field->vecs - 1][1] == 0);
}

static void expect_point(const ncv_xzs *got, const ncv_xzs *want)
{
    expect_element(got->x, want->x);
    expect_element(got->z, want->z);
    expect_element(got->s, want->s);
}

static void each_round(void (*check)(void))
{
    EACH_CURVE(curve) {
        const uint32_t features = ncv_cpu_features();
        ops = curve->ops();
        CHECK_OK(ncv_cpu_restrict(0));
        twin = curve->ops();
        CHECK_OK(ncv_cpu_restrict(features));
        for (round_number = 0; round_number < ROUNDS; round_number++)
            check();
    }
}

static void check_additions(void)
{
    for (int form = 0; form < 4; form++) {
        const int sign = form / 2 ? -63 : 63;
        ncv_addend q;
        fill(q, sizeof q / 8);
        ncv_xzs got = any_point(), want = got;
        ops->add(&got, (unsigned)round_number, q, sign, form % 2, curve);
        twin->add(&want, (unsigned)round_number, q, sign, form % 2, curve);
        expect_point(&got, &want);
        ops->load(&got, q, sign, form % 2, curve);
        twin->load(&want, q, sign, form % 2, curve);
        expect_point(&got, &want);
    }
}

static void check_doublings(void)
{
    ncv_xzs got = any_point(), want = got;
    ops->double_n(&got, 1U + (unsigned)round_number, curve);
    twin->double_n(&want, 1U + (unsigned)round_number, curve);
    expect_point(&got, &want);
}

static void check_ladder(void)
{
    static const unsigned counts[ROUNDS] = {1, 2, 33, 66};
    ncv_fe got[4], want[4], x;
    uint64_t swaps[2];
    if (curve->koblitz)
        return;
    fill_elements(got, 4);
    fill_elements(&x, 1);
    fill(swaps, 2);
    memcpy(want, got, sizeof got);
    ops->ladder(got, x, swaps, counts[round_number], curve);
    twin->ladder(want, x, swaps, counts[round_number], curve);
    for (size_t i = 0; i < 4; i++)
        expect_element(got[i], want[i]);
}

/* T = XZ, in a fixed entry that has it. */
static void set_t(vec *q)
{
    const size_t size = 8 * (size_t)curve->field->words;
    ncv_fe t = {0};
    memcpy(t, q, size);
    ncv_fe_mul(curve->field, t, t, curve->entry_z);
    memcpy(q + curve->field->words, t, size);
}

/* The rounds together take every digit. */
static void check_step(ncv_step *step, unsigned places, int count, bool fixed)
{
    static ncv_addend table[COMB_ENTRIES];
    const size_t words = curve->field->words, elements = fixed ? 2U + curve->dense_b : 4;
    test_random_bytes(table, sizeof table);
    for (int digit = 1 - 2 * count + 2 * round_number; digit < 2 * count; digit += 2 * ROUNDS) {
        const vec *wanted = ncv_addend_vartime(table[0], (elements * words + 1) / 2, digit);
        const int sign = test_random() % 2 ? -1 : 1;
        ncv_addend q, next;
        fill(q, sizeof q / 8);
        fill(next, sizeof next / 8);
        ops->lookup(next, table[0], (unsigned)count, digit, fixed);
        CHECK_BYTES(next, wanted, 8 * elements * words);
        if (!step)
            continue;
        if (elements == 3)
            set_t(q);
        ncv_xzs got = any_point(), want = got;
        fill(next, sizeof next / 8);
        step(&got, q, sign, next, table[0], digit);
        twin->add(&want, places, q, sign, fixed, curve);
        expect_point(&got, &want);
        CHECK_BYTES(next, wanted, 8 * (fixed ? 2 : elements) * words);
    }
}

static void check_steps(void)
{
    check_step(ops->comb_step, 0, COMB_ENTRIES, true);
    check_step(ops->window_step, NCV_MAX_WINDOW - 1, NCV_MAX_ENTRIES, false);
}

TEST(additions_match_their_twin)
{
    each_round(check_additions);
}

TEST(doublings_match_their_twin)
{
    each_round(check_doublings);
}

TEST(ladders_match_their_twin)
{
    each_round(check_ladder);
}

TEST(lookups_find_every_entry_alone_and_beside_an_addition)
{
    each_round(check_steps);
}
