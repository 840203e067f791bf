/* SEC 1 points, and their validation. */
#include "ec2m/encode.h"

#include "base/args.h"

enum { PREFIX_COMPRESSED = 2, PREFIX_UNCOMPRESSED = 4 };

static bool on_curve(const ncv_affine *p, const ncv_curve *curve)
{
    const ncv_gf2m *field = curve->field;
    ncv_fe left = {0}, right, square;
    ncv_fe_add(field, left, p->x, p->y);
    ncv_fe_mul(field, left, left, p->y); /* y^2 + xy */
    ncv_fe_sqr(field, square, p->x);
    ncv_fe_mul(field, right, square, p->x);
    if (curve->a)
        ncv_fe_add(field, right, right, square);
    ncv_fe_add(field, right, right, curve->b); /* x^3 + ax^2 + b */
    return ncv_fe_equal(field, left, right);
}

/* The subgroup is the points that can be halved once (cofactor 2) or twice (cofactor 4). A point
 * can be halved if Tr(x) = Tr(a), and with a = 0 its halves can if Tr(y + x H(x)) = 0. */
static ncv_point_fault check_subgroup(const ncv_affine *p, const ncv_curve *curve)
{
    const ncv_gf2m *field = curve->field;
    if (ncv_fe_trace(field, p->x) != curve->a)
        return NCV_POINT_OUTSIDE_SUBGROUP;
    if (curve->cofactor == 2)
        return NCV_POINT_OK;
    ncv_fe t;
    ncv_fe_half_trace(field, t, p->x);
    ncv_fe_mul(field, t, t, p->x);
    ncv_fe_add(field, t, t, p->y);
    return ncv_fe_trace(field, t) ? NCV_POINT_OUTSIDE_SUBGROUP : NCV_POINT_OK;
}

ncv_point_fault ncv_affine_from_coordinates(ncv_affine *r, const uint8_t *x, const uint8_t *y,
                                            const ncv_curve *curve)
{
    if (!ncv_fe_decode(curve->field, r->x, x) || !ncv_fe_decode(curve->field, r->y, y))
        return NCV_POINT_UNREDUCED;
    return on_curve(r, curve) ? check_subgroup(r, curve) : NCV_POINT_OFF_CURVE;
}

/* w = y/x solves w^2 + w = x + a + b/x^2, and `bit` picks one of the two solutions. */
static ncv_point_fault decompress(ncv_affine *r, const uint8_t *x, unsigned bit,
                                  const ncv_curve *curve)
{
    const ncv_gf2m *field = curve->field;
    if (!ncv_fe_decode(field, r->x, x))
        return NCV_POINT_UNREDUCED;
    if (ncv_fe_is_zero(field, r->x)) /* The point of order 2, whose bit is 0. */
        return bit ? NCV_POINT_BAD_ENCODING : NCV_POINT_OUTSIDE_SUBGROUP;

    ncv_fe w;
    ncv_fe_invert(field, w, r->x);
    ncv_fe_sqr(field, w, w);
    ncv_fe_mul(field, w, w, curve->b);
    ncv_fe_add(field, w, w, r->x);
    w[0][0] ^= curve->a;
    if (ncv_fe_trace(field, w))
        return NCV_POINT_OFF_CURVE;
    ncv_fe_half_trace(field, w, w);
    w[0][0] ^= ncv_fe_low_bit(field, w) ^ bit;
    ncv_fe_mul(field, r->y, r->x, w);
    return check_subgroup(r, curve);
}

ncv_point_fault ncv_affine_decode(ncv_affine *r, const uint8_t *in, size_t len,
                                  const ncv_curve *curve)
{
    const size_t size = curve->field->bytes;
    if (len == 1 + 2 * size && in[0] == PREFIX_UNCOMPRESSED)
        return ncv_affine_from_coordinates(r, in + 1, in + 1 + size, curve);
    if (len == 1 + size && (in[0] & ~1) == PREFIX_COMPRESSED)
        return decompress(r, in + 1, in[0] & 1, curve);
    return NCV_POINT_BAD_ENCODING;
}

ncv_status ncv_affine_encoded_size(size_t *len, ncv_point_form form, const ncv_curve *curve)
{
    if (form != NCV_UNCOMPRESSED && form != NCV_COMPRESSED)
        return NCV_ERR_ARGUMENT;
    size_t coordinates = form == NCV_COMPRESSED ? 1 : 2;
    return ncv_fits(len, 1 + coordinates * curve->field->bytes) ? NCV_OK : NCV_ERR_BUFFER;
}

void ncv_affine_encode(uint8_t *out, const ncv_affine *p, ncv_point_form form,
                       const ncv_curve *curve)
{
    const ncv_gf2m *field = curve->field;
    ncv_fe_encode(field, out + 1, p->x);
    if (form == NCV_UNCOMPRESSED) {
        out[0] = PREFIX_UNCOMPRESSED;
        ncv_fe_encode(field, out + 1 + field->bytes, p->y);
        return;
    }
    ncv_fe w;
    ncv_fe_invert(field, w, p->x);
    ncv_fe_mul(field, w, w, p->y);
    out[0] = (uint8_t)(PREFIX_COMPRESSED | ncv_fe_low_bit(field, w));
}
