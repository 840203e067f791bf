/* Carry-less products: multiplication of polynomials over GF(2), of any length.
 *
 * A polynomial is an array of 64-bit words, least significant first. Bit j of word i is the
 * coefficient of z^(64 i + j).
 */
#ifndef NEONCURVE_POLY_H
#define NEONCURVE_POLY_H

#include "common.h"

NCV_BEGIN_DECLS

/** Operands of at most this many words need no scratch space. */
#define NCV_POLY_SMALL_WORDS 8

/** The bytes of scratch space that ncv_poly_mul() needs, on every back end.
 *
 * It is linear in the lengths: 0 for small operands, and SIZE_MAX for lengths that ncv_poly_mul()
 * refuses.
 */
NCV_API size_t ncv_poly_mul_scratch_size(size_t a_words, size_t b_words);

/** Writes the `a_words + b_words` words of the product of `a` and `b` to `r`.
 *
 * The time depends only on the lengths. For lengths n >= m it grows as n m^0.5 or so, and for
 * very long operands as n log m.
 * `r` may start at `a`, at `b` or at both. `scratch` may have any alignment and overlaps nothing
 * else; no data is left in it.
 *
 * @retval NCV_ERR_LENGTH  An operand has more than SIZE_MAX / 128 words.
 * @retval NCV_ERR_BUFFER  `scratch_len` is less than ncv_poly_mul_scratch_size().
 */
NCV_API NCV_MUST_CHECK ncv_status ncv_poly_mul(uint64_t *r, const uint64_t *a, size_t a_words,
                                               const uint64_t *b, size_t b_words, void *scratch,
                                               size_t scratch_len);

NCV_END_DECLS

#endif
