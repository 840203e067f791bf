/* Sums, differences and choices in unsaturated limbs, or in vectors of them.
 *
 * Needs: radix.h and types.h.
 */
#ifndef NCV_X25519_LINEAR_H
#define NCV_X25519_LINEAR_H

#include "base/ct.h"

static inline void fe_add(fe_loose *r, const fe *a, const fe *b)
{
    NCV_UNROLL
    for (unsigned i = 0; i < LIMBS; i++)
        r->v[i] = a->loose.v[i] + b->loose.v[i];
}

/* Adding 2p first keeps every limb non-negative. */
static inline void fe_sub(fe_loose *r, const fe *a, const fe *b)
{
    NCV_UNROLL
    for (unsigned i = 0; i < LIMBS; i++)
        r->v[i] = a->loose.v[i] + twice_p(i) - b->loose.v[i];
}

/* r = mask ? a : b. */
static inline void fe_select(fe_loose *r, const fe_loose *a, const fe_loose *b, ncv_mask mask)
{
    NCV_UNROLL
    for (unsigned i = 0; i < LIMBS; i++)
        r->v[i] = b->v[i] ^ ((limb)mask & (a->v[i] ^ b->v[i]));
}

#endif
