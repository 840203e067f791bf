/* Multiplications of a variable point, by Horner's rule over a table of its odd digits. Koblitz
 * curves step by the Frobenius map where the others double. */
#include "base/bytes.h"
#include "ec2m/group.h"
#include "ec2m/recode.h"

static unsigned entry_count(const ncv_curve *curve)
{
    return 1U << (curve->window - 2);
}

/* Only on Koblitz curves, where sqrt(b) = 1. */
static void point_of(ncv_xzs *r, const ncv_addend *p)
{
    memcpy(r->x, p->x, sizeof r->x);
    memcpy(r->z, p->z, sizeof r->z);
    memcpy(r->s, p->s, sizeof r->s);
}

/* The index of a public digit, and that digit's sign as a digit of a one-entry table. */
static unsigned index_vartime(int digit)
{
    return (unsigned)(digit < 0 ? -digit : digit) / 2;
}

static int sign_vartime(int digit)
{
    return digit < 0 ? -1 : 1;
}

/* Entry i is alpha_(2i + 1) p. The steps are constants of the curve. */
static void build_tau_table(ncv_addend *table, const ncv_group_ops *ops, const ncv_curve *curve)
{
    ncv_xzs sum;
    ncv_addend term;
    for (unsigned i = 0; i + 1 < entry_count(curve); i++) {
        const ncv_tau_step *step = &curve->koblitz->steps[i];
        ncv_addend *entry = &table[step->to];
        point_of(&sum, &table[step->from]);
        ops->frobenius_n(&sum, &sum, step->power, curve);
        ops->lookup(&term, &table[index_vartime(step->digit)], 1, sign_vartime(step->digit));
        ops->add(&sum, &sum, &term, curve);
        ops->prepare(entry, &sum, curve);
        if (step->negated)
            ncv_fe_add(curve->field, entry->s, entry->s, entry->t);
    }
}

/* Entry i is [2i + 1]p. */
static void build_odd_table(ncv_addend *table, const ncv_xzs *p, const ncv_group_ops *ops,
                            const ncv_curve *curve)
{
    ncv_xzs sum;
    ncv_addend twice;
    ops->double_n(&sum, p, 1, curve);
    ops->prepare(&twice, &sum, curve);
    for (unsigned i = 1; i < entry_count(curve); i++) {
        ops->add(&sum, i == 1 ? p : &sum, &twice, curve);
        ops->prepare(&table[i], &sum, curve);
    }
}

static NCV_NOINLINE void build_table(ncv_addend *table, const ncv_xzs *p, const ncv_group_ops *ops,
                                     const ncv_curve *curve)
{
    ops->prepare(&table[0], p, curve);
    if (curve->koblitz)
        build_tau_table(table, ops, curve);
    else
        build_odd_table(table, p, ops, curve);
}

/* Moves r up by `places` >= 1 digits. */
static void shift(ncv_xzs *r, unsigned places, const ncv_group_ops *ops, const ncv_curve *curve)
{
    (curve->koblitz ? ops->frobenius_n : ops->double_n)(r, r, places, curve);
}

void ncv_xzs_mul(ncv_xzs *r, const uint64_t *k, const ncv_xzs *p, const ncv_curve *curve)
{
    const ncv_group_ops *ops = curve->ops();
    int8_t digits[NCV_MAX_REGULAR_DIGITS];
    ncv_addend table[NCV_MAX_ENTRIES], entry;
    unsigned i = ncv_ec_recode_regular(digits, k, curve) - 1;
    build_table(table, p, ops, curve);

    ops->lookup(&entry, table, entry_count(curve), digits[i]);
    if (curve->koblitz) {
        point_of(r, &entry);
    } else {
        ncv_xzs_identity(r);
        ops->add(r, r, &entry, curve);
    }
    while (i--) {
        ops->lookup(&entry, table, entry_count(curve), digits[i]);
        shift(r, curve->window - 1U, ops, curve);
        ops->add(r, r, &entry, curve);
    }
}

/* Interleaves the two NAFs (Moller 2001), so that they share their doublings or Frobenius maps. */
void ncv_xzs_mul_double_vartime(ncv_xzs *r, const uint64_t *k, const uint64_t *l, const ncv_xzs *p,
                                const ncv_curve *curve)
{
    const ncv_group_ops *ops = curve->ops();
    int8_t fixed[NCV_MAX_NAF_DIGITS], variable[NCV_MAX_NAF_DIGITS];
    ncv_addend table[NCV_MAX_ENTRIES], entry;
    unsigned fixed_length = ncv_ec_recode_naf_vartime(fixed, k, true, curve);
    unsigned variable_length = ncv_ec_recode_naf_vartime(variable, l, false, curve);
    build_table(table, p, ops, curve);

    ncv_xzs_identity(r);
    for (unsigned i = fixed_length > variable_length ? fixed_length : variable_length; i-- > 0;) {
        if (fixed[i]) {
            const vec *packed =
                curve->naf_table + (size_t)index_vartime(fixed[i]) * curve->entry_vecs;
            ops->lookup_fixed(&entry, packed, 1, sign_vartime(fixed[i]), curve);
            ops->add_fixed(r, r, &entry, curve);
        }
        if (variable[i]) {
            ops->lookup(&entry, &table[index_vartime(variable[i])], 1, sign_vartime(variable[i]));
            ops->add(r, r, &entry, curve);
        }
        if (i == 0)
            break;
        unsigned places = 1;
        for (; i > 1 && !(fixed[i - 1] | variable[i - 1]); i--)
            places++;
        shift(r, places, ops, curve);
    }
}
