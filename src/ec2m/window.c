/* Multiplications of a variable point, by Horner's rule over a table of its odd digits. Koblitz
 * curves step by the Frobenius map where the others double. */
#include "base/bytes.h"
#include "ec2m/group.h"
#include "ec2m/recode.h"

enum { TABLE_VECS = NCV_MAX_ENTRIES * 2 * NCV_MAX_WORDS };

static unsigned entry_vecs(const ncv_curve *curve)
{
    return 2U * curve->field->words;
}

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

/* Reads only the entry of a digit that is public, as the one entry of a shorter table. */
static const vec *entry_vartime(const vec *table, unsigned stride, int digit)
{
    return table + (size_t)(digit < 0 ? -digit : digit) / 2 * stride;
}

static int sign_vartime(int digit)
{
    return digit < 0 ? -1 : 1;
}

static void fetch_vartime(ncv_addend *r, const vec *table, int digit, const ncv_group_ops *ops,
                          const ncv_curve *curve)
{
    ops->lookup(r, entry_vartime(table, entry_vecs(curve), digit), 1, sign_vartime(digit));
}

/* Entry i is alpha_(2i + 1) p. The steps, and so the digits, are constants of the curve. */
static void build_tau_table(vec *table, const ncv_group_ops *ops, const ncv_curve *curve)
{
    ncv_xzs sum;
    ncv_addend term;
    for (unsigned i = 0; i + 1 < entry_count(curve); i++) {
        const ncv_tau_step *step = &curve->koblitz->steps[i];
        fetch_vartime(&term, table, step->shifted, ops, curve);
        point_of(&sum, &term);
        ops->frobenius_n(&sum, &sum, step->power, curve);
        fetch_vartime(&term, table, step->added, ops, curve);
        ops->add(&sum, &sum, &term, curve);
        ops->prepare(&term, &sum, curve);
        ops->pack(table + step->entry * entry_vecs(curve), &term);
    }
}

/* Entry i is [2i + 1]p. */
static void build_odd_table(vec *table, const ncv_xzs *p, const ncv_group_ops *ops,
                            const ncv_curve *curve)
{
    ncv_xzs sum;
    ncv_addend twice, term;
    ops->double_n(&sum, p, 1, curve);
    ops->prepare(&twice, &sum, curve);
    for (size_t i = 1; i < entry_count(curve); i++) {
        ops->add(&sum, i == 1 ? p : &sum, &twice, curve);
        ops->prepare(&term, &sum, curve);
        ops->pack(table + i * entry_vecs(curve), &term);
    }
}

static NCV_NOINLINE void build_table(vec *table, const ncv_xzs *p, const ncv_group_ops *ops,
                                     const ncv_curve *curve)
{
    ncv_addend first;
    ops->prepare(&first, p, curve);
    ops->pack(table, &first);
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
    vec table[TABLE_VECS];
    ncv_addend entry;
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
    vec table[TABLE_VECS];
    ncv_addend entry;
    unsigned fixed_length = ncv_ec_recode_naf_vartime(fixed, k, true, curve);
    unsigned variable_length = ncv_ec_recode_naf_vartime(variable, l, false, curve);
    build_table(table, p, ops, curve);

    ncv_xzs_identity(r);
    for (unsigned i = fixed_length > variable_length ? fixed_length : variable_length; i-- > 0;) {
        if (fixed[i]) {
            const vec *packed = entry_vartime(curve->naf_table, curve->entry_vecs, fixed[i]);
            ops->lookup_fixed(&entry, packed, 1, sign_vartime(fixed[i]), curve);
            ops->add_fixed(r, r, &entry, curve);
        }
        if (variable[i]) {
            fetch_vartime(&entry, table, variable[i], ops, curve);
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
