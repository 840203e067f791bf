/* SEC 1 points, and their validation. */
#ifndef NCV_EC2M_ENCODE_H
#define NCV_EC2M_ENCODE_H

#include "ec2m/curve.h"

typedef enum {
    NCV_POINT_OK,
    NCV_POINT_BAD_ENCODING, /* the length or the prefix */
    NCV_POINT_UNREDUCED,    /* a coordinate has a bit at z^m or above */
    NCV_POINT_OFF_CURVE,    /* compressed: no point has this x */
    NCV_POINT_OUTSIDE_SUBGROUP
} ncv_point_fault;

/* Each accepts exactly the points of order n. The input is public. */
ncv_point_fault ncv_affine_decode(ncv_affine *r, const uint8_t *in, size_t len,
                                  const ncv_curve *curve);
ncv_point_fault ncv_affine_from_coordinates(ncv_affine *r, const uint8_t *x, const uint8_t *y,
                                            const ncv_curve *curve);

/* Checks `form` and the capacity, and sets `*len`. */
ncv_status ncv_affine_encoded_size(size_t *len, ncv_point_form form, const ncv_curve *curve);
void ncv_affine_encode(uint8_t *out, const ncv_affine *p, ncv_point_form form,
                       const ncv_curve *curve);

/* ncv_ec_public_import() for a curve that is not NULL, with the cause of a refusal. */
ncv_point_fault ncv_ec_public_parse(ncv_ec_public *pub, const ncv_curve *curve,
                                    const uint8_t *point, size_t len);

#endif
