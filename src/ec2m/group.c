/* Single point operations, and conversions between (x, y) and (X : Z : S). */
#include "ec2m/group.h"

#include "base/bytes.h"

void ncv_xzs_identity(ncv_xzs *r)
{
    memset(r, 0, sizeof *r);
    r->x[0][0] = r->s[0][0] = 1;
}

/* r = v + x^2 + ax, which turns y into s and s into y. */
static void exchange_y_and_s(vec *r, const vec *v, const vec *x, const ncv_curve *curve)
{
    ncv_fe t;
    ncv_fe_sqr(curve->field, t, x);
    if (curve->a)
        ncv_fe_add(curve->field, t, t, x);
    ncv_fe_add(curve->field, r, v, t);
}

void ncv_xzs_from_affine(ncv_xzs *r, const ncv_affine *p, const ncv_curve *curve)
{
    memset(r, 0, sizeof *r);
    memcpy(r->x, p->x, curve->field->vecs * sizeof(vec));
    r->z[0][0] = 1;
    exchange_y_and_s(r->s, p->y, p->x, curve);
}

void ncv_xzs_to_affine(ncv_affine *r, const ncv_xzs *p, const ncv_curve *curve)
{
    const ncv_gf2m *field = curve->field;
    ncv_fe inverse;
    ncv_fe_invert(field, inverse, p->z);
    ncv_fe_mul(field, r->x, p->x, inverse);
    ncv_fe_sqr(field, inverse, inverse);
    ncv_fe_mul(field, r->y, p->s, inverse);
    exchange_y_and_s(r->y, r->y, r->x, curve);
}

void ncv_xzs_to_x(vec *x, const ncv_xzs *p, const ncv_curve *curve)
{
    ncv_fe inverse;
    ncv_fe_invert(curve->field, inverse, p->z);
    ncv_fe_mul(curve->field, x, p->x, inverse);
}

void ncv_xzs_negate(ncv_xzs *r, const ncv_xzs *p, const ncv_curve *curve)
{
    ncv_fe t;
    ncv_fe_mul(curve->field, t, p->x, p->z);
    memmove(r, p, sizeof *r);
    ncv_fe_add(curve->field, r->s, r->s, t);
}

void ncv_xzs_add(ncv_xzs *p, const ncv_xzs *q, const ncv_curve *curve)
{
    const ncv_group_ops *ops = curve->ops();
    ncv_addend entry;
    ops->prepare(entry, q, curve);
    ops->add(p, 0, entry, 1, false, curve);
}

ncv_mask ncv_xzs_equal(const ncv_xzs *p, const ncv_xzs *q, const ncv_curve *curve)
{
    ncv_xzs difference;
    ncv_xzs_negate(&difference, q, curve);
    ncv_xzs_add(&difference, p, curve);
    return ncv_fe_is_zero(curve->field, difference.z);
}
