/* Scalars below n as digits, lowest first, in base 2 or on Koblitz curves in base tau. */
#ifndef NCV_EC2M_RECODE_H
#define NCV_EC2M_RECODE_H

#include "ec2m/curve.h"

enum {
    NCV_MAX_REGULAR_DIGITS = 128,
    NCV_MAX_NAF_DIGITS = 640,
    NCV_SIGN_BYTES = 8 * (NCV_MAX_WORDS + 1),
};

/* r = k or k + n, whichever is odd. No order fills its top word, so the sum fits. */
void ncv_ec_make_odd(uint64_t *r, const uint64_t *k, const ncv_curve *curve);

/* Writes bits e_i, lowest first, with k = the sum of (2 e_i - 1) 2^i over i < count, modulo n
 * (Hamburg 2012). `count` exceeds the bits of n. */
void ncv_ec_recode_signs(uint8_t signs[NCV_SIGN_BYTES], const uint64_t *k, unsigned count,
                         const ncv_curve *curve);

/* The odd digit that `count` of those bits, `stride` apart, stand for. */
NCV_INLINE int ncv_ec_sign_digit(const uint8_t *signs, unsigned first, unsigned stride,
                                 unsigned count)
{
    unsigned bits = 0;
    for (unsigned i = 0, at = first; i < count; i++, at += stride)
        bits |= (signs[at / 8] >> at % 8 & 1U) << i;
    return (int)(2 * bits) - ((1 << count) - 1);
}

/* Odd digits that stand curve->window - 1 places apart. Their count depends only on the curve. */
unsigned ncv_ec_recode_regular(int8_t digits[NCV_MAX_REGULAR_DIGITS], const uint64_t *k,
                               const ncv_curve *curve);

/* The NAF for the generator's table, or for a variable-base one. Fills all the digits and returns
 * the position of the highest that is not 0, plus one. */
unsigned ncv_ec_recode_naf_vartime(int8_t digits[NCV_MAX_NAF_DIGITS], const uint64_t *k, bool fixed,
                                   const ncv_curve *curve);

/* The last two for Koblitz curves. */
unsigned ncv_tau_recode_regular(int8_t *digits, const uint64_t *k, const ncv_curve *curve);
unsigned ncv_tau_recode_naf_vartime(int8_t *digits, const uint64_t *k, const ncv_tau_digits *set,
                                    const ncv_curve *curve);

#endif
