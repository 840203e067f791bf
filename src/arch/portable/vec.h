/* Carry-less products from integer ones. A suffix names the lane taken from each operand.
 *
 * Only 32 x 32-bit products are used: wider ones take a data-dependent time on the Cortex-A53.
 */
#ifndef NCV_ARCH_VEC_H
#define NCV_ARCH_VEC_H

#include "arch/lanes.h"
#include "base/product32.h"

#define VEC_HAS_PRODUCTS 1
enum { VEC_FAST_PRODUCTS = 0, VEC_KARATSUBA = 1 };

/* Each operand is split into four classes of bits, four places apart (as in BearSSL). A class has 8
 * bits, so a column of a product of two classes sums to at most 8. That fits the 4 bits up to the
 * next column: no carry reaches it, and the column's lowest bit is the XOR that is wanted. */
NCV_INLINE uint64_t clmul32(uint32_t a, uint32_t b)
{
    const uint64_t class_bits = 0x1111111111111111;
    uint64_t product = 0;
    NCV_UNROLL
    for (int k = 0; k < 4; k++) {
        uint64_t sum = 0;
        NCV_UNROLL
        for (int i = 0; i < 4; i++)
            sum ^=
                ncv_mul32(a & (uint32_t)class_bits << i, b & (uint32_t)class_bits << ((k - i) & 3));
        product |= sum & class_bits << k;
    }
    return product;
}

static NCV_NOINLINE __attribute__((unused)) void clmul64(vec *r, uint64_t a, uint64_t b)
{
    uint32_t a0 = (uint32_t)a, a1 = (uint32_t)(a >> 32), b0 = (uint32_t)b, b1 = (uint32_t)(b >> 32);
    uint64_t low = clmul32(a0, b0), high = clmul32(a1, b1);
    uint64_t middle = clmul32(a0 ^ a1, b0 ^ b1) ^ low ^ high;
    *r = (vec){low ^ middle << 32, high ^ middle >> 32};
}

NCV_INLINE vec vec_mul_words(uint64_t a, uint64_t b)
{
    vec r;
    clmul64(&r, a, b);
    return r;
}

#define vec_mul_ll(a, b) vec_mul_words((a)[0], (b)[0])
#define vec_mul_hh(a, b) vec_mul_words((a)[1], (b)[1])
#define vec_mul_lh(a, b) vec_mul_words((a)[0], (b)[1])

/* Moves bit i of each lane to bit 2i, for i < 32. */
NCV_INLINE vec vec_spread(vec a)
{
    a = (a | a << 16) & 0x0000ffff0000ffff;
    a = (a | a << 8) & 0x00ff00ff00ff00ff;
    a = (a | a << 4) & 0x0f0f0f0f0f0f0f0f;
    a = (a | a << 2) & 0x3333333333333333;
    return (a | a << 1) & 0x5555555555555555;
}

NCV_INLINE void vec_sqr(vec *low, vec *high, vec a)
{
    *low = vec_spread((vec){(uint32_t)a[0], a[0] >> 32});
    *high = vec_spread((vec){(uint32_t)a[1], a[1] >> 32});
}

#endif
