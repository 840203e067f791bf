/* The field in five limbs of 51 bits, for compilers with a 128-bit type. */
#ifndef NCV_X25519_FE51_H
#define NCV_X25519_FE51_H

#include "x25519/backend.h"

typedef uint64_t limb;
__extension__ typedef unsigned __int128 wide;
enum { LIMBS = 5 };

NCV_INLINE wide mul_add(wide sum, limb a, limb b)
{
    return sum + (wide)a * b;
}

#include "x25519/field.inc"

#endif
