/* The prime-order subgroup of a binary curve and its scalars, for building other protocols.
 *
 * Points and scalars remember their curve. An invalid argument, or arguments from different curves,
 * leave the result invalid, so a chain of operations needs one check: that of the final encoding.
 * An invalid point is NCV_ERR_PUBLIC_KEY and an invalid scalar NCV_ERR_SECRET_KEY.
 */
#ifndef NEONCURVE_EC_POINT_H
#define NEONCURVE_EC_POINT_H

#include "ec.h"

NCV_BEGIN_DECLS

/* Scalars */

/** An integer modulo the order n, zero included. */
typedef struct {
    uint64_t opaque[16];
} ncv_ec_scalar;

NCV_API size_t ncv_ec_scalar_sizeof(void);

/** The curve of a scalar, or NULL if the scalar is invalid. */
NCV_API const ncv_curve *ncv_ec_scalar_curve(const ncv_ec_scalar *k);

/** Reduces a big-endian integer of any length modulo n. */
NCV_API NCV_MUST_CHECK ncv_status ncv_ec_scalar_reduce(ncv_ec_scalar *r, const ncv_curve *curve,
                                                       const uint8_t *in, size_t len);

/** Reads a scalar of the order's length or the field's.
 *
 * @retval NCV_ERR_SECRET_KEY  It is not below n.
 */
NCV_API NCV_MUST_CHECK ncv_status ncv_ec_scalar_decode(ncv_ec_scalar *r, const ncv_curve *curve,
                                                       const uint8_t *in, size_t len);

/** Writes a scalar in ncv_curve_scalar_size() bytes. */
NCV_API NCV_MUST_CHECK ncv_status ncv_ec_scalar_encode(uint8_t *out, size_t *len,
                                                       const ncv_ec_scalar *k);

NCV_API void ncv_ec_scalar_add(ncv_ec_scalar *r, const ncv_ec_scalar *a, const ncv_ec_scalar *b);
NCV_API void ncv_ec_scalar_negate(ncv_ec_scalar *r, const ncv_ec_scalar *a);
NCV_API void ncv_ec_scalar_mul(ncv_ec_scalar *r, const ncv_ec_scalar *a, const ncv_ec_scalar *b);

/** r = 1/a, or 0 if a is 0. */
NCV_API void ncv_ec_scalar_invert(ncv_ec_scalar *r, const ncv_ec_scalar *a);

/* Points */

/** A point of order n, or the identity. Compare with ncv_ec_point_equal(), never by bytes. */
typedef struct {
    uint64_t opaque[48];
} ncv_ec_point;

NCV_API size_t ncv_ec_point_sizeof(void);

/** The curve of a point, or NULL if the point is invalid. */
NCV_API const ncv_curve *ncv_ec_point_curve(const ncv_ec_point *p);

NCV_API void ncv_ec_point_identity(ncv_ec_point *r, const ncv_curve *curve);
NCV_API void ncv_ec_point_generator(ncv_ec_point *r, const ncv_curve *curve);

/** Reads what ncv_ec_public_import() reads, and refuses what it refuses. The input is public. */
NCV_API NCV_MUST_CHECK ncv_status ncv_ec_point_decode(ncv_ec_point *r, const ncv_curve *curve,
                                                      const uint8_t *in, size_t len);

/** Writes a point as in SEC 1.
 *
 * @retval NCV_ERR_PUBLIC_KEY  `p` is the identity, which has no encoding here.
 */
NCV_API NCV_MUST_CHECK ncv_status ncv_ec_point_encode(uint8_t *out, size_t *len,
                                                      const ncv_ec_point *p, ncv_point_form form);

/** Validates public coordinates of `len` bytes each, as ncv_ec_point_decode() does.
 *
 * @retval NCV_ERR_LENGTH  `len` is not ncv_curve_field_size().
 */
NCV_API NCV_MUST_CHECK ncv_status ncv_ec_point_from_affine(ncv_ec_point *r, const ncv_curve *curve,
                                                           const uint8_t *x, const uint8_t *y,
                                                           size_t len);

/** Writes both coordinates; `*len` applies to each.
 *
 * @retval NCV_ERR_PUBLIC_KEY  `p` is the identity.
 */
NCV_API NCV_MUST_CHECK ncv_status ncv_ec_point_to_affine(uint8_t *x, uint8_t *y, size_t *len,
                                                         const ncv_ec_point *p);

NCV_API void ncv_ec_point_from_public(ncv_ec_point *r, const ncv_ec_public *pub);

/** @retval NCV_ERR_PUBLIC_KEY  `p` is the identity. */
NCV_API NCV_MUST_CHECK ncv_status ncv_ec_public_from_point(ncv_ec_public *pub,
                                                           const ncv_ec_point *p);

/** 1 or 0. An invalid point is not the identity and equals nothing. */
NCV_API int ncv_ec_point_is_identity(const ncv_ec_point *p);
NCV_API int ncv_ec_point_equal(const ncv_ec_point *p, const ncv_ec_point *q);

/** r = p + q, for any two points: equal, opposite or the identity. */
NCV_API void ncv_ec_point_add(ncv_ec_point *r, const ncv_ec_point *p, const ncv_ec_point *q);
NCV_API void ncv_ec_point_negate(ncv_ec_point *r, const ncv_ec_point *p);
NCV_API void ncv_ec_point_double(ncv_ec_point *r, const ncv_ec_point *p);

/** r = [k]p. Both may be secret. */
NCV_API void ncv_ec_mul(ncv_ec_point *r, const ncv_ec_scalar *k, const ncv_ec_point *p);

/** r = [k]G. */
NCV_API void ncv_ec_mul_base(ncv_ec_point *r, const ncv_ec_scalar *k);

/** r = [k]G + [l]p, for public arguments only. */
NCV_API void ncv_ec_mul_double_vartime(ncv_ec_point *r, const ncv_ec_scalar *k,
                                       const ncv_ec_scalar *l, const ncv_ec_point *p);

NCV_END_DECLS

#endif
