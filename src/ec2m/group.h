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
void ncv_xzs_add(ncv_xzs *r, const ncv_xzs *p, const ncv_xzs *q, const ncv_curve *curve);

void ncv_xzs_mul(ncv_xzs *r, const uint64_t *k, const ncv_xzs *p, const ncv_curve *curve);
void ncv_xzs_mul_base(ncv_xzs *r, const uint64_t *k, const ncv_curve *curve);

/* r = [k]G + [l]p */
void ncv_xzs_mul_double_vartime(ncv_xzs *r, const uint64_t *k, const uint64_t *l, const ncv_xzs *p,
                                const ncv_curve *curve);

#endif
