/* The group law and the scalar multiplications. Scalars are curve->order.words words, below n, and
 * points lie in the subgroup. Temporaries stay on the stack, for the public call to wipe. */
#ifndef NCV_EC2M_GROUP_H
#define NCV_EC2M_GROUP_H

#include "ec2m/curve.h"

void ncv_xzs_identity(ncv_xzs *r);
void ncv_xzs_from_affine(ncv_xzs *r, const ncv_affine *p, const ncv_curve *curve);

/* The identity gives meaningless coordinates. */
void ncv_xzs_to_affine(ncv_affine *r, const ncv_xzs *p, const ncv_curve *curve);
void ncv_xzs_to_x(vec *x, const ncv_xzs *p, const ncv_curve *curve);

ncv_mask ncv_xzs_equal(const ncv_xzs *p, const ncv_xzs *q, const ncv_curve *curve);
void ncv_xzs_negate(ncv_xzs *r, const ncv_xzs *p, const ncv_curve *curve);
void ncv_xzs_add(ncv_xzs *p, const ncv_xzs *q, const ncv_curve *curve); /* p += q */

void ncv_xzs_mul(ncv_xzs *r, const uint64_t *k, const ncv_xzs *p, const ncv_curve *curve);
void ncv_xzs_mul_base(ncv_xzs *r, const uint64_t *k, const ncv_curve *curve);

/* r = [k]G + [l]p */
void ncv_xzs_mul_double_vartime(ncv_xzs *r, const uint64_t *k, const uint64_t *l, const ncv_xzs *p,
                                const ncv_curve *curve);

/* The same with the tables that precompute.c makes for p: on Koblitz curves, and on the others. */
void ncv_xzs_mul_nafs_vartime(ncv_xzs *r, const uint64_t *k, const uint64_t *l, const vec *tables,
                              const ncv_curve *curve);
void ncv_xzs_mul_combs_vartime(ncv_xzs *r, const uint64_t *k, const uint64_t *l, const vec *tables,
                               const ncv_curve *curve);

/* The entry of a digit that is public. */
NCV_INLINE const vec *ncv_addend_vartime(const vec *table, size_t stride, int digit)
{
    return table + (size_t)(digit < 0 ? -digit : digit) / 2 * stride;
}

#endif
