/* The binary fields GF(2^m) = GF(2)[z]/f, in constant time.
 *
 *     m    f                            m    f
 *     128  z^128 + z^7 + z^2 + z + 1    283  z^283 + z^12 + z^7 + z^5 + 1
 *     163  z^163 + z^7 + z^6 + z^3 + 1  409  z^409 + z^87 + 1
 *     233  z^233 + z^74 + 1             571  z^571 + z^10 + z^5 + z^2 + 1
 *     251  z^251 + z^7 + z^4 + z^2 + 1
 *
 * An element is encoded as the big-endian integer of ceil(m/8) bytes whose bit i is the coefficient
 * of z^i. (GHASH orders its bits differently: see gcm.h.) An element of another field is invalid.
 */
#ifndef NEONCURVE_GF2M_H
#define NEONCURVE_GF2M_H

#include "common.h"

NCV_BEGIN_DECLS

typedef struct ncv_gf2m ncv_gf2m;

typedef struct {
    uint64_t opaque[12];
} ncv_gf2m_elem;

NCV_API size_t ncv_gf2m_elem_sizeof(void);

/** The field with 2^m elements; NULL if it is not listed above or not in this build. */
NCV_API const ncv_gf2m *ncv_gf2m_by_degree(unsigned m);

/** m, or 0 for NULL. */
NCV_API unsigned ncv_gf2m_degree(const ncv_gf2m *field);

/** The bytes in an encoded element, or 0 for NULL. */
NCV_API size_t ncv_gf2m_size(const ncv_gf2m *field);

/** Reads an element.
 *
 * @retval NCV_ERR_LENGTH  `len` is not ncv_gf2m_size().
 * @retval NCV_ERR_FORMAT  A bit at position m or above is set.
 */
NCV_API NCV_MUST_CHECK ncv_status ncv_gf2m_decode(const ncv_gf2m *field, ncv_gf2m_elem *r,
                                                  const uint8_t *in, size_t len);

/** Reduces a big-endian polynomial of any length modulo f. */
NCV_API NCV_MUST_CHECK ncv_status ncv_gf2m_reduce(const ncv_gf2m *field, ncv_gf2m_elem *r,
                                                  const uint8_t *in, size_t len);

/** Writes an element.
 *
 * @retval NCV_ERR_ARGUMENT  `a` is invalid.
 */
NCV_API NCV_MUST_CHECK ncv_status ncv_gf2m_encode(const ncv_gf2m *field, uint8_t *out, size_t *len,
                                                  const ncv_gf2m_elem *a);

/** 1 if both elements are valid and equal, otherwise 0. */
NCV_API int ncv_gf2m_equal(const ncv_gf2m *field, const ncv_gf2m_elem *a, const ncv_gf2m_elem *b);

NCV_API void ncv_gf2m_add(const ncv_gf2m *field, ncv_gf2m_elem *r, const ncv_gf2m_elem *a,
                          const ncv_gf2m_elem *b);
NCV_API void ncv_gf2m_mul(const ncv_gf2m *field, ncv_gf2m_elem *r, const ncv_gf2m_elem *a,
                          const ncv_gf2m_elem *b);
NCV_API void ncv_gf2m_sqr(const ncv_gf2m *field, ncv_gf2m_elem *r, const ncv_gf2m_elem *a);

/** r = a^(2^times). `times` is public, and may be 0. */
NCV_API void ncv_gf2m_sqr_n(const ncv_gf2m *field, ncv_gf2m_elem *r, const ncv_gf2m_elem *a,
                            unsigned times);

/** r = 1/a, or 0 if a is 0. */
NCV_API void ncv_gf2m_invert(const ncv_gf2m *field, ncv_gf2m_elem *r, const ncv_gf2m_elem *a);

/** The only r with r^2 = a. */
NCV_API void ncv_gf2m_sqrt(const ncv_gf2m *field, ncv_gf2m_elem *r, const ncv_gf2m_elem *a);

/** a + a^2 + a^4 + ... + a^(2^(m-1)), which is 0 or 1; -1 if `a` is invalid. */
NCV_API int ncv_gf2m_trace(const ncv_gf2m *field, const ncv_gf2m_elem *a);

/** r = a + a^4 + a^16 + ... + a^(4^((m-1)/2)), so that r^2 + r = a + trace(a).
 *
 * The half-trace exists only for odd m: with m = 128, `r` is left invalid.
 */
NCV_API void ncv_gf2m_half_trace(const ncv_gf2m *field, ncv_gf2m_elem *r, const ncv_gf2m_elem *a);

NCV_END_DECLS

#endif
