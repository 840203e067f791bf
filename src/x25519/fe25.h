/* The field in ten limbs of 26 and 25 bits, with 32-bit products only. */
#ifndef NCV_X25519_FE25_H
#define NCV_X25519_FE25_H

#include "x25519/backend.h"

typedef uint32_t limb;
typedef uint64_t wide;
enum { LIMBS = 10 };

NCV_INLINE wide mul_add(wide sum, limb a, limb b)
{
#if NCV_ARCH_AARCH64 && !defined(NCV_NO_BARRIER)
    /* A compiler may widen the factors, and 64-bit products take variable time on Cortex-A53. */
    __asm__("umaddl %0, %w1, %w2, %3" : "=r"(sum) : "r"(a), "r"(b), "r"(sum));
    return sum;
#else
    return sum + (wide)a * b;
#endif
}

#include "x25519/field.inc"

#endif
