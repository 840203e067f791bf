/* Products of 32-bit secrets. Given the plain C, a compiler may widen the factors and multiply in
 * 64 bits, which takes a data-dependent time on the Cortex-A53. */
#ifndef NCV_BASE_PRODUCT32_H
#define NCV_BASE_PRODUCT32_H

#include <stdint.h>

#include "base/ct.h"

NCV_INLINE uint64_t ncv_mul32(uint32_t a, uint32_t b)
{
#if defined(__aarch64__) && !defined(NCV_NO_BARRIER)
    uint64_t product;
    __asm__("umull %0, %w1, %w2" : "=r"(product) : "r"(a), "r"(b));
    return product;
#else
    return (uint64_t)a * b;
#endif
}

/* sum + ab */
NCV_INLINE uint64_t ncv_umul32_add(uint64_t sum, uint32_t a, uint32_t b)
{
#if defined(__aarch64__) && !defined(NCV_NO_BARRIER)
    __asm__("umaddl %0, %w1, %w2, %3" : "=r"(sum) : "r"(a), "r"(b), "r"(sum));
    return sum;
#else
    return sum + (uint64_t)a * b;
#endif
}

NCV_INLINE int64_t ncv_mul32_add(int64_t sum, int32_t a, int32_t b)
{
#if defined(__aarch64__) && !defined(NCV_NO_BARRIER)
    __asm__("smaddl %0, %w1, %w2, %x3" : "=r"(sum) : "r"(a), "r"(b), "rZ"(sum));
    return sum;
#else
    return sum + (int64_t)a * b;
#endif
}

#endif
