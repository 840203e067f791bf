/* Scalars below n as digits in base tau, lowest first, on Koblitz curves. */
#ifndef NCV_EC2M_TAU_H
#define NCV_EC2M_TAU_H

#include "ec2m/recode.h"

/* window->regular_digits odd digits, which stand width - 1 places apart. */
void ncv_tau_recode_regular(int8_t digits[NCV_MAX_REGULAR_DIGITS], const uint64_t *k,
                            const ncv_tau_window *window, const ncv_curve *curve);

/* Fills all the digits, and returns the position of the highest that is not 0, plus one. */
unsigned ncv_tau_recode_naf_vartime(int8_t digits[NCV_MAX_NAF_DIGITS], const uint64_t *k,
                                    const ncv_tau_digits *set, const ncv_curve *curve);

#endif
