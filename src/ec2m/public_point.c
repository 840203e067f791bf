/* The public interface to points. Any point may be secret, so each computation runs in a frame of
 * its own, which its public function then wipes. */
#include <neoncurve/ec_point.h>

#include "base/args.h"
#include "base/bytes.h"
#include "base/wipe.h"
#include "ec2m/encode.h"
#include "ec2m/keys.h"

typedef struct NCV_MAY_ALIAS {
    const ncv_curve *curve;
    uint64_t x[NCV_FE_WORDS], z[NCV_FE_WORDS], s[NCV_FE_WORDS];
} point_data;
_Static_assert(sizeof(point_data) <= sizeof(ncv_ec_point), "ncv_ec_point is too small");

size_t ncv_ec_point_sizeof(void)
{
    return sizeof(ncv_ec_point);
}

const ncv_curve *ncv_ec_point_curve(const ncv_ec_point *p)
{
    return ((const point_data *)p)->curve;
}

static void load(ncv_xzs *r, const ncv_ec_point *p)
{
    const point_data *data = (const point_data *)p;
    memcpy(r->x, data->x, sizeof r->x);
    memcpy(r->z, data->z, sizeof r->z);
    memcpy(r->s, data->s, sizeof r->s);
}

static void store(ncv_ec_point *r, const ncv_xzs *p, const ncv_curve *curve)
{
    const size_t size = curve->field->vecs * sizeof(vec);
    point_data *data = (point_data *)r;
    memset(r, 0, sizeof *r);
    data->curve = curve;
    memcpy(data->x, p->x, size);
    memcpy(data->z, p->z, size);
    memcpy(data->s, p->s, size);
}

static void store_affine(ncv_ec_point *r, const ncv_affine *p, const ncv_curve *curve)
{
    ncv_xzs point;
    ncv_xzs_from_affine(&point, p, curve);
    store(r, &point, curve);
}

/* Whether the operands are valid and share a curve. If not, `r` becomes invalid. */
static bool usable(ncv_ec_point *r, const ncv_curve *curve, const ncv_curve *other)
{
    if (curve && curve == other)
        return true;
    ncv_wipe(r, sizeof *r);
    return false;
}

static const uint64_t *value_of(const ncv_ec_scalar *k)
{
    return ((const ncv_scalar_data *)k)->value;
}

/* Making points */

void ncv_ec_point_identity(ncv_ec_point *r, const ncv_curve *curve)
{
    ncv_xzs identity;
    ncv_xzs_identity(&identity);
    if (usable(r, curve, curve))
        store(r, &identity, curve);
}

void ncv_ec_point_generator(ncv_ec_point *r, const ncv_curve *curve)
{
    if (usable(r, curve, curve))
        store_affine(r, &curve->generator, curve);
}

void ncv_ec_point_from_public(ncv_ec_point *r, const ncv_ec_public *pub)
{
    const ncv_curve *curve = ncv_ec_public_curve(pub);
    if (usable(r, curve, curve)) {
        ncv_xzs point;
        ncv_ec_public_load(&point, pub);
        store(r, &point, curve);
    }
}

static ncv_status accept(ncv_ec_point *r, ncv_point_fault fault, const ncv_affine *p,
                         const ncv_curve *curve)
{
    if (fault != NCV_POINT_OK) {
        ncv_wipe(r, sizeof *r);
        return NCV_ERR_PUBLIC_KEY;
    }
    store_affine(r, p, curve);
    return NCV_OK;
}

ncv_status ncv_ec_point_decode(ncv_ec_point *r, const ncv_curve *curve, const uint8_t *in,
                               size_t len)
{
    ncv_affine p;
    if (!usable(r, curve, curve))
        return NCV_ERR_ARGUMENT;
    return accept(r, ncv_affine_decode(&p, in, len, curve), &p, curve);
}

ncv_status ncv_ec_point_from_affine(ncv_ec_point *r, const ncv_curve *curve, const uint8_t *x,
                                    const uint8_t *y, size_t len)
{
    ncv_affine p;
    if (!usable(r, curve, curve))
        return NCV_ERR_ARGUMENT;
    if (len != curve->field->bytes)
        return NCV_ERR_LENGTH;
    return accept(r, ncv_affine_from_coordinates(&p, x, y, curve), &p, curve);
}

/* Reading points out */

static NCV_NOINLINE bool normalise(ncv_affine *r, const ncv_ec_point *p)
{
    const ncv_curve *curve = ncv_ec_point_curve(p);
    ncv_xzs point;
    load(&point, p);
    ncv_xzs_to_affine(r, &point, curve);
    return !ncv_declassify_mask(ncv_fe_is_zero(curve->field, point.z)); /* The status reveals it. */
}

NCV_INLINE void wipe_affine(ncv_affine *p, const ncv_curve *curve)
{
    ncv_wipe(p, sizeof *p);
    ncv_wipe_traces(curve ? curve->ops()->stack : 0);
}

ncv_status ncv_ec_point_encode(uint8_t *out, size_t *len, const ncv_ec_point *p,
                               ncv_point_form form)
{
    const ncv_curve *curve = ncv_ec_point_curve(p);
    if (!curve)
        return ncv_fail(out, len, NCV_ERR_PUBLIC_KEY);
    ncv_status status = ncv_affine_encoded_size(len, form, curve);
    if (status != NCV_OK)
        return status;
    NCV_FIXED_TIMING;
    ncv_affine affine;
    if (normalise(&affine, p))
        ncv_affine_encode(out, &affine, form, curve);
    else
        status = ncv_fail(out, len, NCV_ERR_PUBLIC_KEY);
    wipe_affine(&affine, curve);
    return status;
}

ncv_status ncv_ec_point_to_affine(uint8_t *x, uint8_t *y, size_t *len, const ncv_ec_point *p)
{
    const ncv_curve *curve = ncv_ec_point_curve(p);
    if (curve && !ncv_fits(len, curve->field->bytes))
        return NCV_ERR_BUFFER;
    NCV_FIXED_TIMING;
    ncv_affine affine;
    ncv_status status = NCV_OK;
    if (curve && normalise(&affine, p)) {
        ncv_fe_encode(curve->field, x, affine.x);
        ncv_fe_encode(curve->field, y, affine.y);
    } else {
        ncv_wipe(y, *len);
        status = ncv_fail(x, len, NCV_ERR_PUBLIC_KEY);
    }
    wipe_affine(&affine, curve);
    return status;
}

ncv_status ncv_ec_public_from_point(ncv_ec_public *pub, const ncv_ec_point *p)
{
    const ncv_curve *curve = ncv_ec_point_curve(p);
    NCV_FIXED_TIMING;
    ncv_affine affine;
    bool finite = curve && normalise(&affine, p);
    if (finite)
        ncv_ec_public_store(pub, &affine, curve);
    else
        ncv_wipe(pub, sizeof *pub);
    wipe_affine(&affine, curve);
    return finite ? NCV_OK : NCV_ERR_PUBLIC_KEY;
}

/* Comparisons */

static NCV_NOINLINE int compare(const ncv_ec_point *p, const ncv_ec_point *q)
{
    ncv_xzs a, b;
    load(&a, p);
    load(&b, q);
    return (int)(ncv_xzs_equal(&a, &b, ncv_ec_point_curve(p)) & 1);
}

int ncv_ec_point_equal(const ncv_ec_point *p, const ncv_ec_point *q)
{
    if (!ncv_ec_point_curve(p) || ncv_ec_point_curve(p) != ncv_ec_point_curve(q))
        return 0;
    NCV_FIXED_TIMING;
    const ncv_group_ops *ops = ncv_ec_point_curve(p)->ops();
    int equal = compare(p, q);
    ncv_wipe_traces(ops->stack);
    return equal;
}

int ncv_ec_point_is_identity(const ncv_ec_point *p)
{
    ncv_ec_point identity;
    ncv_ec_point_identity(&identity, ncv_ec_point_curve(p));
    return ncv_ec_point_equal(p, &identity);
}

/* The group law */

typedef enum { ADD, NEGATE, DOUBLE } operation;

static NCV_NOINLINE void compute(ncv_ec_point *r, operation op, const ncv_ec_point *p,
                                 const ncv_ec_point *q)
{
    const ncv_curve *curve = ncv_ec_point_curve(p);
    ncv_xzs a, b;
    load(&a, p);
    load(&b, q);
    if (op == ADD)
        ncv_xzs_add(&a, &b, curve);
    else if (op == NEGATE)
        ncv_xzs_negate(&a, &a, curve);
    else
        curve->ops()->double_n(&a, 1, curve);
    store(r, &a, curve);
}

static void apply(ncv_ec_point *r, operation op, const ncv_ec_point *p, const ncv_ec_point *q)
{
    if (usable(r, ncv_ec_point_curve(p), ncv_ec_point_curve(q))) {
        NCV_FIXED_TIMING;
        compute(r, op, p, q);
        ncv_wipe_traces(ncv_ec_point_curve(r)->ops()->stack);
    }
}

void ncv_ec_point_add(ncv_ec_point *r, const ncv_ec_point *p, const ncv_ec_point *q)
{
    apply(r, ADD, p, q);
}

void ncv_ec_point_negate(ncv_ec_point *r, const ncv_ec_point *p)
{
    apply(r, NEGATE, p, p);
}

void ncv_ec_point_double(ncv_ec_point *r, const ncv_ec_point *p)
{
    apply(r, DOUBLE, p, p);
}

/* Multiplications */

/* A NULL `p` stands for the generator. */
static NCV_NOINLINE void multiply(ncv_ec_point *r, const ncv_ec_scalar *k, const ncv_ec_point *p)
{
    const ncv_curve *curve = ncv_ec_scalar_curve(k);
    ncv_xzs point;
    if (p) {
        load(&point, p);
        ncv_xzs_mul(&point, value_of(k), &point, curve);
    } else {
        ncv_xzs_mul_base(&point, value_of(k), curve);
    }
    store(r, &point, curve);
}

void ncv_ec_mul(ncv_ec_point *r, const ncv_ec_scalar *k, const ncv_ec_point *p)
{
    if (usable(r, ncv_ec_scalar_curve(k), ncv_ec_point_curve(p))) {
        NCV_FIXED_TIMING;
        multiply(r, k, p);
        ncv_wipe_traces(ncv_ec_point_curve(r)->ops()->mul_stack);
    }
}

void ncv_ec_mul_base(ncv_ec_point *r, const ncv_ec_scalar *k)
{
    if (usable(r, ncv_ec_scalar_curve(k), ncv_ec_scalar_curve(k))) {
        NCV_FIXED_TIMING;
        multiply(r, k, NULL);
        ncv_wipe_traces(ncv_ec_point_curve(r)->ops()->stack);
    }
}

void ncv_ec_mul_double_vartime(ncv_ec_point *r, const ncv_ec_scalar *k, const ncv_ec_scalar *l,
                               const ncv_ec_point *p)
{
    const ncv_curve *curve = ncv_ec_point_curve(p);
    if (usable(r, curve, ncv_ec_scalar_curve(k)) && usable(r, curve, ncv_ec_scalar_curve(l))) {
        ncv_xzs point;
        load(&point, p);
        ncv_xzs_mul_double_vartime(&point, value_of(k), value_of(l), &point, curve);
        store(r, &point, curve);
    }
}
