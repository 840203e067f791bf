/* Multiplications by signed combs: of the generator, and of it together with a precomputed key. */
#include "ec2m/group.h"
#include "ec2m/recode.h"

static size_t table_vecs(ncv_comb comb, const ncv_curve *curve)
{
    return (size_t)curve->entry_vecs << (comb.teeth - 1);
}

/* A column, and its table. Each round takes one column of every table, from the highest down. */
typedef struct {
    unsigned round, column;
    const vec *table;
} cursor;

NCV_INLINE cursor following(cursor at, ncv_comb comb, const vec *tables, size_t stride)
{
    if (at.column + comb.spacing >= comb.columns)
        return (cursor){at.round - 1, at.round - 1, tables};
    return (cursor){at.round, at.column + comb.spacing, at.table + stride};
}

void ncv_xzs_mul_base(ncv_xzs *r, const uint64_t *k, const ncv_curve *curve)
{
    const ncv_group_ops *ops = curve->ops();
    const ncv_comb comb = curve->comb;
    const size_t stride = table_vecs(comb, curve);
    const unsigned count = 1U << (comb.teeth - 1);
    int8_t digits[NCV_MAX_COLUMNS];
    ncv_addend entries[2];
    ncv_ec_recode_comb(digits, k, comb, curve);

    cursor at = {comb.spacing - 1U, comb.spacing - 1U, curve->comb_tables};
    ops->lookup(entries[0], at.table, count, digits[at.column], true);
    ops->load(r, entries[0], digits[at.column], true, curve);
    at = following(at, comb, curve->comb_tables, stride);
    ops->lookup(entries[1], at.table, count, digits[at.column], true);

    for (unsigned i = 1; i < comb.columns; i++) {
        const int sign = (int)digits[at.column];
        const bool more = i + 1 < comb.columns;
        vec *entry = entries[i % 2], *next = entries[1 - i % 2];
        if (at.column == at.round)
            ops->double_n(r, 1, curve);
        if (more) /* The last step looks up its own entry again. */
            at = following(at, comb, curve->comb_tables, stride);
        if (ops->comb_step) {
            ops->comb_step(r, entry, sign, next, at.table, digits[at.column]);
        } else {
            if (more)
                ops->lookup(next, at.table, count, digits[at.column], true);
            ops->add(r, 0, entry, sign, true, curve);
        }
    }
}

/* The two combs share their doublings, and the one with fewer rounds joins late. So the generator
 * needs only some of its tables, each for more columns, which leaves room in the cache. */
void ncv_xzs_mul_combs_vartime(ncv_xzs *r, const uint64_t *k, const uint64_t *l, const vec *tables,
                               const ncv_curve *curve)
{
    const ncv_group_ops *ops = curve->ops();
    const ncv_comb key = curve->key_comb, base = curve->comb;
    const unsigned skip = curve->comb_skip;
    int8_t digits[2][NCV_MAX_COLUMNS];
    const struct {
        unsigned columns, spacing;
        const vec *tables;
        size_t stride;
    } combs[2] = {
        {base.columns, skip * base.spacing, curve->comb_tables, skip * table_vecs(base, curve)},
        {key.columns, key.spacing, tables, table_vecs(key, curve)},
    };
    ncv_ec_recode_comb(digits[0], k, base, curve);
    ncv_ec_recode_comb(digits[1], l, key, curve);

    bool empty = true;
    for (unsigned round = combs[combs[1].spacing > combs[0].spacing].spacing; round-- > 0;) {
        if (!empty)
            ops->double_n(r, 1, curve);
        for (size_t i = 0; i < NCV_COUNT(combs); i++) {
            if (round >= combs[i].spacing)
                continue;
            size_t table = 0;
            for (unsigned at = round; at < combs[i].columns; at += combs[i].spacing) {
                const int digit = (int)digits[i][at];
                const vec *q =
                    ncv_addend_vartime(combs[i].tables + table, curve->entry_vecs, digit);
                if (empty)
                    ops->load(r, q, digit, true, curve);
                else
                    ops->add(r, 0, q, digit, true, curve);
                empty = false;
                table += combs[i].stride;
            }
        }
    }
}
