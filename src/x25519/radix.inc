/* The layout of 255 bits in LIMBS limbs of type `limb`. */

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

/* Limb i of 2p, which is at least that of any carried element. */
NCV_INLINE limb twice_p(unsigned i)
{
    return 2 * (limb_mask(i) - (i ? 0 : 18));
}
