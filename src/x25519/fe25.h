/* The field in ten limbs of 26 and 25 bits, with 32-bit products only. */
#ifndef NCV_X25519_FE25_H
#define NCV_X25519_FE25_H

#include "x25519/backend.h"

typedef uint32_t limb;
typedef uint64_t wide;
enum { LIMBS = 10 };

NCV_INLINE wide mul_wide(limb a, limb b)
{
    return (wide)a * b;
}

#include "x25519/field.inc"

#endif
