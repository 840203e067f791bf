/* The layout of 255 bits in unsaturated limbs. Needs: the type `limb`, and LIMBS of them. */
#ifndef NCV_X25519_RADIX_H
#define NCV_X25519_RADIX_H

#include "base/compiler.h"

_Static_assert(LIMBS * sizeof(limb) == 40, "a value is ten 32-bit limbs, or five 64-bit ones");

/* Limb i has the weight 2^limb_offset(i). */
NCV_INLINE unsigned limb_offset(unsigned i)
{
    return (i * (510 / LIMBS) + 1) >> 1;
}

NCV_INLINE unsigned limb_bits(unsigned i)
{
    return limb_offset(i + 1) - limb_offset(i);
}

NCV_INLINE limb limb_mask(unsigned i)
{
    return ((limb)1 << limb_bits(i)) - 1;
}

/* Limb i of the low 255 bits of w. */
NCV_INLINE limb limb_of(const uint64_t w[4], unsigned i)
{
    const unsigned word = limb_offset(i) / 64;
    const unsigned shift = limb_offset(i) % 64;
    uint64_t bits = w[word] >> shift;
    if (shift + limb_bits(i) > 64)
        bits |= w[word + 1] << (64 - shift);
    return (limb)bits & limb_mask(i);
}

/* Limb i of 2p, which is at least that of any carried element. */
NCV_INLINE limb twice_p(unsigned i)
{
    return 2 * (limb_mask(i) - (i ? 0 : 18));
}

#endif
