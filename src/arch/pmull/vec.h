/* Carry-less products by the 64-bit PMULL. A suffix names the lane taken from each operand. */
#ifndef NCV_ARCH_VEC_H
#define NCV_ARCH_VEC_H

#include <arm_neon.h>

#include "arch/lanes.h"

#define VEC_HAS_PRODUCTS 1
#define VEC_HAS_POINT_KERNELS
enum {
    VEC_FAST_PRODUCTS = 1,
    VEC_KARATSUBA = 0, /* A product costs no more than an XOR (Seo et al., section 3). */
};

#if NCV_ARCH_AARCH64
NCV_INLINE vec vec_mul_ll(vec a, vec b)
{
    poly64_t x = vgetq_lane_p64((poly64x2_t)a, 0), y = vgetq_lane_p64((poly64x2_t)b, 0);
    return (vec)vreinterpretq_u64_p128(vmull_p64(x, y));
}

NCV_INLINE vec vec_mul_hh(vec a, vec b)
{
    return (vec)vreinterpretq_u64_p128(vmull_high_p64((poly64x2_t)a, (poly64x2_t)b));
}
#else
/* Clang has no intrinsic for this on 32-bit ARM. */
NCV_INLINE vec mul_halves(uint64x1_t a, uint64x1_t b)
{
    vec r;
    __asm__("vmull.p64 %q0, %P1, %P2" : "=w"(r) : "w"(a), "w"(b));
    return r;
}

NCV_INLINE vec vec_mul_ll(vec a, vec b)
{
    return mul_halves(vget_low_u64((uint64x2_t)a), vget_low_u64((uint64x2_t)b));
}

NCV_INLINE vec vec_mul_hh(vec a, vec b)
{
    return mul_halves(vget_high_u64((uint64x2_t)a), vget_high_u64((uint64x2_t)b));
}
#endif

NCV_INLINE vec vec_mul_lh(vec a, vec b)
{
    return vec_mul_ll(a, vec_middle(b, b));
}

NCV_INLINE void vec_sqr(vec *low, vec *high, vec a)
{
    *low = vec_mul_ll(a, a);
    *high = vec_mul_hh(a, a);
}

#endif
