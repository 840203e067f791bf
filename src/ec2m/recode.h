/* Scalars below n as odd digits in base 2, lowest first. */
#ifndef NCV_EC2M_RECODE_H
#define NCV_EC2M_RECODE_H

#include "ec2m/curve.h"

enum { NCV_MAX_REGULAR_DIGITS = 128, NCV_MAX_COLUMNS = 144, NCV_MAX_NAF_DIGITS = 640 };

/* r = k or k + n, whichever is odd. No order fills its top word, so the sum fits. */
void ncv_ec_make_odd(uint64_t *r, const uint64_t *k, const ncv_curve *curve);

/* curve->regular_digits digits, which stand curve->window - 1 places apart. */
void ncv_ec_recode_regular(int8_t digits[NCV_MAX_REGULAR_DIGITS], const uint64_t *k,
                           const ncv_curve *curve);

/* A digit for each column c, in which +-2^u stands for +-2^(u columns + c). */
void ncv_ec_recode_comb(int8_t digits[NCV_MAX_COLUMNS], const uint64_t *k, ncv_comb comb,
                        const ncv_curve *curve);

#endif
