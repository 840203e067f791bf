/* Fixed-base multiplication by Hamburg's signed multi-table comb (2012). */
#include "base/bytes.h"
#include "ec2m/group.h"
#include "ec2m/recode.h"

void ncv_xzs_mul_base(ncv_xzs *r, const uint64_t *k, const ncv_curve *curve)
{
    const ncv_group_ops *ops = curve->ops();
    const unsigned teeth = curve->comb_teeth, spacing = curve->comb_spacing;
    const unsigned entries = 1U << (teeth - 1), span = teeth * spacing;
    uint8_t signs[NCV_SIGN_BYTES];
    ncv_ec_recode_signs(signs, k, curve->comb_tables * span, curve);

    ncv_addend entry;
    for (unsigned round = spacing; round-- > 0;) {
        for (unsigned t = 0; t < curve->comb_tables; t++) {
            int digit = ncv_ec_sign_digit(signs, t * span + round, spacing, teeth);
            ops->lookup_fixed(&entry, curve->comb + (size_t)t * entries * curve->entry_vecs,
                              entries, digit, curve);
            if (t == 0 && round == spacing - 1) {
                memcpy(r->x, entry.x, sizeof r->x);
                memcpy(r->z, curve->entry_z, sizeof r->z);
                memcpy(r->s, entry.s, sizeof r->s);
            } else {
                ops->add_fixed(r, r, &entry, curve);
            }
        }
        if (round)
            ops->double_n(r, r, 1, curve);
    }
}
