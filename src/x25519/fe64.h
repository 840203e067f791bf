/* The field in four full words, on the MULX and ADX kernels.
 *
 * An `fe` is at most 2^255 + 2^210 and an `fe_loose` any 256-bit value;
 * gen/kernels/x25519/radix64.py proves that the kernels keep to that.
 */
#ifndef NCV_X25519_FE64_H
#define NCV_X25519_FE64_H

#include "x25519/backend.h"

typedef uint64_t limb;
#define LIMBS 4
#define ELEMENT_LIMBS LIMBS
#include "x25519/types.h"

static inline void fe_add(fe_loose *r, const fe *a, const fe *b)
{
    ncv_x25519_add_adx(r->v, a->loose.v, b->loose.v);
}

static inline void fe_sub(fe_loose *r, const fe *a, const fe *b)
{
    ncv_x25519_sub_adx(r->v, a->loose.v, b->loose.v);
}

static inline void fe_mul(fe *r, const fe_loose *f, const fe_loose *g)
{
    ncv_x25519_mul_adx(r->loose.v, f->v, g->v);
}

/* Bit 255 must be clear. */
static inline void fe_from_words(fe_loose *r, const uint64_t w[4])
{
    for (unsigned i = 0; i < 4; i++)
        r->v[i] = w[i];
}

/* The representative below p. a >= p exactly when a + 19 reaches 2^255. */
static inline void fe_to_words(uint64_t w[4], const fe *a)
{
    static const fe nineteen = {{{19}}};
    fe_loose raised;
    fe_add(&raised, a, &nineteen);
    const ncv_mask large = ncv_mask_bit(raised.v[3] >> 63);
    for (unsigned i = 0; i < 4; i++)
        w[i] = ncv_select(large, raised.v[i], a->loose.v[i]);
    w[3] &= UINT64_MAX >> 1;
}

#endif
