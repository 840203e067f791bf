/* What the opaque keys and scalars hold. A NULL curve marks each as invalid. */
#ifndef NCV_EC2M_KEYS_H
#define NCV_EC2M_KEYS_H

#include "ec2m/group.h"

/* Both ncv_ec_secret and ncv_ec_scalar. */
typedef struct NCV_MAY_ALIAS {
    const ncv_curve *curve;
    uint64_t value[NCV_MAX_WORDS];
} ncv_scalar_data;

typedef struct NCV_MAY_ALIAS {
    const ncv_curve *curve;
    uint64_t x[NCV_FE_WORDS], y[NCV_FE_WORDS];
    const vec *tables; /* in the caller's memory; NULL unless the key is precomputed */
} ncv_public_data;

NCV_INLINE const ncv_scalar_data *ncv_secret_data(const ncv_ec_secret *secret)
{
    return (const ncv_scalar_data *)secret;
}

/* Reads a scalar of the order's or the field's length into an opaque struct of `size` bytes. */
ncv_status ncv_ec_scalar_read(void *r, size_t size, const ncv_curve *curve, const uint8_t *in,
                              size_t len, bool zero_allowed);
ncv_status ncv_ec_scalar_write(uint8_t *out, size_t *len, const ncv_scalar_data *k);

/* RFC 6979's bits2int: the leftmost bits of a string, at most as many as n has. Not reduced. */
void ncv_ec_leftmost_bits(uint64_t *r, const uint8_t *in, size_t len, const ncv_curve *curve);

/* Whether 0 < k < n. */
ncv_mask ncv_ec_is_private_key(const uint64_t *k, const ncv_curve *curve);

/* For a valid key. */
void ncv_ec_public_load(ncv_xzs *r, const ncv_ec_public *pub);
void ncv_ec_public_store(ncv_ec_public *pub, const ncv_affine *p, const ncv_curve *curve);

/* r = [k]G + [l]pub, with the key's tables if it has any. */
void ncv_ec_public_mul_double_vartime(ncv_xzs *r, const uint64_t *k, const uint64_t *l,
                                      const ncv_ec_public *pub);

#endif
