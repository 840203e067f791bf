/* The generated point kernels of one field, from gen/kernels/ec2m/.
 *
 * formulas.inc has their twins in C, and curve.h their contracts. They write only the words of an
 * element, not its padding, and take each curve's constants from their own data.
 *
 * Needs: FE_BITS.
 * Gives: POINT_KERNEL and STEP_KERNEL.
 */
#ifndef NCV_EC2M_KERNELS_H
#define NCV_EC2M_KERNELS_H

#include "ec2m/curve.h"
#include "gf2m/fe.h"

/* Applies `maps` Frobenius maps and adds +-q, whose T and Z are at `t` and `z`. A fixed entry has
 * NULL for `z`. `a` is the curve's. */
void FE_KERNEL(add)(ncv_xzs *p, unsigned maps, const vec *q, int sign, const void *t, const void *z,
                    unsigned a);
ncv_step FE_KERNEL(k_comb_step), FE_KERNEL(k_window_step), FE_KERNEL(b_comb_step);
void FE_KERNEL(b_double)(ncv_xzs *p, unsigned times, const ncv_curve *curve);
void FE_KERNEL(b_ladder)(ncv_fe pair[4], const vec *x, const uint64_t *swaps, unsigned count,
                         const ncv_curve *curve);

#define POINT_KERNEL(name) FE_KERNEL(name)
#if NCV_ARCH_AARCH64
#define STEP_KERNEL(name) FE_KERNEL(name)
#else /* General registers of 32 bits could not keep up. */
#define STEP_KERNEL(name) NULL
#endif

#endif
