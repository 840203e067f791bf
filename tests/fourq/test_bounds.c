/* The proof that 26-bit limbs never overflow: the library's own C, run on intervals.
 *
 * No branch there depends on a field element, so one run of an operation covers all its inputs. The
 * C kernels check, and then widen to, the weights for which the generator proves the others.
 */
#include "fourq/interval.h"

#include "fourq/radix26.h"
#include "harness/harness.h"

#include "fourq/kernels.inc"

#include "fourq/group.inc"

/* Each kernel widens the entry that it is given to weight 2, so any table will do. */
const affine_entry COMB[COMB_TABLES][COMB_ENTRIES], ODD_MULTIPLES[4][NAF_ENTRIES],
    KNOWN_BASE[BASE_TABLES][BASE_ENTRIES];

static const ncv_fourq_ops OPS = NCV_FOURQ_OPS;
static const ncv_fourq_ops *volatile opaque = &OPS; /* so that no input looks constant */

TEST_ONCE(no_operation_overflows)
{
    static ncv_fourq_xyz p[NCV_BATCH_CHUNK];
    static const ncv_fourq_digits digits;
    static const ncv_fourq_comb comb;
    static const ncv_fourq_known_digits known = {.of_key = {{1}}};
    static affine_entry tables[KEY_TABLES * KEY_ENTRIES];
    static const ncv_fourq_nafs nafs = {{{1, -1, 0}, {-3, 3, 0}, {5, -5, 0}, {-7, 7, 1}}, 3};
    static const ncv_fourq_nafs ones = {{{1, -1, 0}, {-1, 1, 0}, {1, -1, 0}, {-1, 1, 1}}, 3};
    const ncv_fourq_ops *ops = opaque;
    operations = violations = 0;
    ops->mul(p, &digits, p);
    ops->mul_base(p, &comb);
    ops->mul_double_vartime(p, &ones, &nafs, p);
    ops->known_build_vartime(tables, p);
    ops->mul_known_vartime(p, &known, tables);
    ops->add(p, p, p);
    ops->twice(p, p);
    ops->clear_cofactor(p, p);
    ops->equal(p, p);
    ops->make_affine(p, 1);
    ops->make_affine(p, NCV_BATCH_CHUNK);
    ncv_mask masks[NCV_BATCH_LANES];
    for (size_t count = 1; count <= NCV_BATCH_LANES; count++) {
        ops->reader.solve_x(p, masks, count);
        ops->reader.map(p, count);
    }
    ops->reader.on_curve(masks, p);
    ops->reader.has_order_n(masks, p);
    CHECK(operations > 100000);
    CHECK(violations == 0);
}

TEST_ONCE(the_proof_can_fail)
{
    fp one = fp_weighs(HALF, 1), two = fp_add(one, one), four = fp_add(two, two);
    violations = 0;
    fp_product(four, four);
    CHECK(violations == 0);
    fp_product(fp_add(four, one), one);
    CHECK(violations > 0);

    /* The paper's squaring: 16 times the sum of two limbs of 2^26 + 3. */
    violations = 0;
    limb_times((limb){0, (1 << 27) + 6}, 16);
    CHECK(violations == 1);
}
