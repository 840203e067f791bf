/* FourQ points from bytes and to bytes, for the protocols. Of a point that is decoded, only the
 * verdict is public. */
#ifndef NCV_FOURQ_ENCODE_H
#define NCV_FOURQ_ENCODE_H

#include <neoncurve/fourq.h>
#include <stdbool.h>

#include "fourq/group.h"

static inline bool ncv_fourq_is_length(size_t len)
{
    return len == NCV_FOURQ_COMPRESSED_SIZE || len == NCV_FOURQ_UNCOMPRESSED_SIZE;
}

extern const ncv_fourq_xyz ncv_fourq_identity;

ncv_mask ncv_fourq_is_identity(const ncv_fourq_xyz *p);
void ncv_fourq_negate(ncv_fourq_element *a);

void ncv_fourq_encode_element(uint8_t out[32], const ncv_fourq_element *a);
void ncv_fourq_encode(uint8_t *out, size_t len, const ncv_fourq_xyz *affine);

/* Writes the encoding of [k]G. */
void ncv_fourq_encode_base_multiple(uint8_t *out, size_t len, const uint8_t k[32]);

/* r = [k]G + [l]p. */
void ncv_fourq_combine_vartime(ncv_fourq_xyz *r, const uint8_t k[32], const uint8_t l[32],
                               const ncv_fourq_xyz *p);

/* Makes a member of the group from `len` bytes, a length that suits `input`, or returns false. */
bool ncv_fourq_read(ncv_fourq_xyz *r, ncv_fourq_input input, const uint8_t *in, size_t len);

/* The same for as many of `count` inputs as go together; it returns that number, at least 1. It
 * leaves it to the caller to clear the cofactor, as all but NCV_FOURQ_DECODE need. */
size_t ncv_fourq_read_uncleared(ncv_fourq_xyz *r, bool *good, ncv_fourq_input input,
                                const uint8_t *in, size_t len, size_t count,
                                const ncv_fourq_ops *group);

#endif
