/* GHASH's field, GF(2^128), as every back end represents it.
 *
 * A block is read as a big-endian integer, which mirrors the polynomial, so no bits are reversed.
 * The modulus becomes F = z^128 + z^127 + z^126 + z^121 + 1, and a product is a b / z^128 mod F.
 * That is one factor z short of GHASH's product, so keys are stored times z.
 */
#ifndef NCV_GCM_FIELD_H
#define NCV_GCM_FIELD_H

#include "base/bytes.h"
#include "base/ct.h"

#define GHASH_TAPS UINT64_C(0xc200000000000000) /* (z^127 + z^126 + z^121) / z^64 */

/* z h mod F, big-endian. */
NCV_INLINE void ghash_times_z(uint8_t out[16], const uint8_t h[16])
{
    const uint64_t high = ncv_load_be64(h), low = ncv_load_be64(h + 8);
    const ncv_mask overflow = ncv_mask_bit(high >> 63);
    ncv_store_be64(out, (high << 1 | low >> 63) ^ (overflow & GHASH_TAPS));
    ncv_store_be64(out + 8, low << 1 | high >> 63);
}

#endif
