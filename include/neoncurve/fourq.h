/* FourQ (Costello and Longa): key agreement, and the group of prime order N that it runs in.
 *
 * Everything is little-endian, as in FourQlib. A scalar is any 32 bytes and need not be below N.
 * An encoded point has 32 bytes (y, and the sign of x) or 64 (x, then y); `len` says which, and any
 * other length is refused. The curve has 392 N points.
 */
#ifndef NEONCURVE_FOURQ_H
#define NEONCURVE_FOURQ_H

#include "common.h"
#include "random.h"

NCV_BEGIN_DECLS

#define NCV_FOURQ_SCALAR_SIZE 32
#define NCV_FOURQ_SHARED_SIZE 32
#define NCV_FOURQ_COMPRESSED_SIZE 32
#define NCV_FOURQ_UNCOMPRESSED_SIZE 64

/* Key agreement */

/** Draws a secret and computes its public key. */
NCV_API NCV_MUST_CHECK ncv_status ncv_fourq_dh_keygen(uint8_t *pub, size_t len, uint8_t secret[32],
                                                      const ncv_rng *rng);

/** Computes the public key [secret]G. A multiple of N gives the identity, which peers refuse. */
NCV_API NCV_MUST_CHECK ncv_status ncv_fourq_dh_public(uint8_t *pub, size_t len,
                                                      const uint8_t secret[32]);

/** Computes the shared secret: the y coordinate of [secret][392]peer.
 *
 * Pass `shared` through a key derivation function before using it as a key.
 *
 * @retval NCV_ERR_PUBLIC_KEY  `peer` is no canonical encoding of a point of the curve, or the
 *                             result is the identity: `peer` has small order, or `secret` is a
 *                             multiple of N. `shared` is zeroed.
 */
NCV_API NCV_MUST_CHECK ncv_status ncv_fourq_dh(uint8_t shared[32], const uint8_t secret[32],
                                               const uint8_t *peer, size_t len);

/** Does ncv_fourq_dh for `count` peers of `len` bytes each, writing 32 bytes for each.
 *
 * A bad peer fails alone: its output is zeroed, the others are computed, and the call returns
 * NCV_ERR_PUBLIC_KEY. Unless it is NULL, `each` receives the `count` separate statuses.
 */
NCV_API NCV_MUST_CHECK ncv_status ncv_fourq_dh_batch(uint8_t *shared, ncv_status *each,
                                                     const uint8_t secret[32], const uint8_t *peers,
                                                     size_t len, size_t count);

/* Points */

/** A point of order N, or the identity. It may be copied, but compare with ncv_fourq_point_equal.
 *
 * A zeroed struct is invalid, and so is every point computed from an invalid one.
 */
typedef struct {
    uint64_t opaque[20];
} ncv_fourq_point;

NCV_API size_t ncv_fourq_point_sizeof(void);

/** What an encoding holds. */
typedef enum {
    NCV_FOURQ_ORDER_N = 0,  /**< A point of order N: fit for every use. */
    NCV_FOURQ_IDENTITY,     /**< The identity: a member of the group, but no public key. */
    NCV_FOURQ_SMALL_ORDER,  /**< Another point whose order divides 392. */
    NCV_FOURQ_MIXED_ORDER,  /**< A point of order N plus one of small order. */
    NCV_FOURQ_OFF_CURVE,    /**< No point of the curve. */
    NCV_FOURQ_NONCANONICAL, /**< A component is not below 2^127 - 1, or x = 0 has a sign. */
    NCV_FOURQ_BAD_LENGTH    /**< Neither 32 nor 64 bytes. */
} ncv_fourq_point_kind;

/** Tells why an encoding is refused, or would be.
 *
 * A SchnorrQ public key must be NCV_FOURQ_ORDER_N. ncv_fourq_point_decode also takes
 * NCV_FOURQ_IDENTITY, and ncv_fourq_dh also takes NCV_FOURQ_MIXED_ORDER.
 */
NCV_API ncv_fourq_point_kind ncv_fourq_point_classify(const uint8_t *in, size_t len);

/** Decodes a point of order N, or the identity.
 *
 * @retval NCV_ERR_PUBLIC_KEY  `in` holds anything else; `r` is zeroed.
 */
NCV_API NCV_MUST_CHECK ncv_status ncv_fourq_point_decode(ncv_fourq_point *r, const uint8_t *in,
                                                         size_t len);

/** Decodes any point P of the curve and clears the cofactor: r = [392]P.
 *
 * A point of small order gives the identity.
 *
 * @retval NCV_ERR_PUBLIC_KEY  `in` is no canonical encoding of a point; `r` is zeroed.
 */
NCV_API NCV_MUST_CHECK ncv_status ncv_fourq_point_decode_cleared(ncv_fourq_point *r,
                                                                 const uint8_t *in, size_t len);

/** Maps any 32 bytes, normally a digest, to the group, as FourQlib's HashToCurve does.
 *
 * This is one Elligator 2 map, and no suite of RFC 9380: the result is not uniformly distributed.
 * A few hundred inputs give the identity.
 */
NCV_API void ncv_fourq_point_map(ncv_fourq_point *r, const uint8_t in[32]);

/** Writes the `len` bytes of a point.
 *
 * @retval NCV_ERR_PUBLIC_KEY  `p` is invalid; `out` is zeroed.
 */
NCV_API NCV_MUST_CHECK ncv_status ncv_fourq_point_encode(uint8_t *out, size_t len,
                                                         const ncv_fourq_point *p);

/** Writes the affine coordinates, each as 16 bytes of real and 16 of imaginary part.
 *
 * `x` or `y` may be NULL.
 *
 * @retval NCV_ERR_PUBLIC_KEY  `p` is invalid; the outputs are zeroed.
 */
NCV_API NCV_MUST_CHECK ncv_status ncv_fourq_point_to_affine(uint8_t x[32], uint8_t y[32],
                                                            const ncv_fourq_point *p);

NCV_API void ncv_fourq_point_identity(ncv_fourq_point *r);
NCV_API void ncv_fourq_point_generator(ncv_fourq_point *r);

/** Each returns 1 or 0. An invalid point equals nothing, not even itself. */
NCV_API int ncv_fourq_point_equal(const ncv_fourq_point *p, const ncv_fourq_point *q);
NCV_API int ncv_fourq_point_is_identity(const ncv_fourq_point *p);

NCV_API void ncv_fourq_point_add(ncv_fourq_point *r, const ncv_fourq_point *p,
                                 const ncv_fourq_point *q);
NCV_API void ncv_fourq_point_negate(ncv_fourq_point *r, const ncv_fourq_point *p);
NCV_API void ncv_fourq_point_double(ncv_fourq_point *r, const ncv_fourq_point *p);

/** r = [k]p. */
NCV_API void ncv_fourq_mul(ncv_fourq_point *r, const uint8_t k[32], const ncv_fourq_point *p);

/** r = [k]G. */
NCV_API void ncv_fourq_mul_base(ncv_fourq_point *r, const uint8_t k[32]);

/** r = [k]G + [l]p. The time taken reveals `k` and `l`. */
NCV_API void ncv_fourq_mul_double_vartime(ncv_fourq_point *r, const uint8_t k[32],
                                          const uint8_t l[32], const ncv_fourq_point *p);

/** How ncv_fourq_mul_batch turns each input into a point. */
typedef enum {
    NCV_FOURQ_DECODE = 1,     /**< As ncv_fourq_point_decode. */
    NCV_FOURQ_DECODE_CLEARED, /**< As ncv_fourq_point_decode_cleared. */
    NCV_FOURQ_MAP             /**< As ncv_fourq_point_map; `len` must be 32. */
} ncv_fourq_input;

/** Multiplies `count` points by one scalar. Each input and each output has `len` bytes.
 *
 * A bad point fails alone: its output is zeroed, the others are computed, and the call returns
 * NCV_ERR_PUBLIC_KEY. Unless it is NULL, `each` receives the `count` separate statuses.
 */
NCV_API NCV_MUST_CHECK ncv_status ncv_fourq_mul_batch(uint8_t *out, ncv_status *each,
                                                      const uint8_t k[32], ncv_fourq_input input,
                                                      const uint8_t *in, size_t len, size_t count);

/* Scalars. Every result is below N. */

/** Draws a scalar from 1 to N - 1. */
NCV_API NCV_MUST_CHECK ncv_status ncv_fourq_scalar_random(uint8_t r[32], const ncv_rng *rng);

/** Reduces an integer of any length modulo N. */
NCV_API void ncv_fourq_scalar_reduce(uint8_t r[32], const uint8_t *in, size_t len);

NCV_API void ncv_fourq_scalar_add(uint8_t r[32], const uint8_t a[32], const uint8_t b[32]);
NCV_API void ncv_fourq_scalar_sub(uint8_t r[32], const uint8_t a[32], const uint8_t b[32]);
NCV_API void ncv_fourq_scalar_mul(uint8_t r[32], const uint8_t a[32], const uint8_t b[32]);

/** r = 1/a.
 *
 * @retval NCV_ERR_SECRET_KEY  `a` is a multiple of N; `r` is zeroed.
 */
NCV_API NCV_MUST_CHECK ncv_status ncv_fourq_scalar_invert(uint8_t r[32], const uint8_t a[32]);

NCV_END_DECLS

#endif
