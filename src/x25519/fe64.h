/* The field in four full words, on one tier of generated kernels.
 *
 * Needs: TIER(name), the symbol of that tier's kernel `name`.
 *
 * An `fe` is at most 2^255 + 2^210, or 2^255 + 2^242 where the kernels work in 32 bits, and an
 * `fe_loose` any 256-bit value; `make proofs` shows that they keep to that.
 */
#ifndef NCV_X25519_FE64_H
#define NCV_X25519_FE64_H

#include "x25519/backend.h"

#ifndef TIER
#error "define TIER first"
#endif

/* Their contracts stand in src/generated/. The 32-bit tier lacks the last two. */
ncv_x25519_steps TIER(steps);
NCV_KERNEL void TIER(mul)(uint64_t *r, const uint64_t *f, const uint64_t *g);
NCV_KERNEL void TIER(add)(uint64_t *r, const uint64_t *f, const uint64_t *g);
NCV_KERNEL void TIER(sub)(uint64_t *r, const uint64_t *f, const uint64_t *g);
NCV_KERNEL void TIER(point_add)(void *p, const void *q, const void *z);
NCV_KERNEL void TIER(add_and_scan)(void *p, const void *q, const void *z, void *entry,
                                   const void *comb, uint32_t index);

typedef uint64_t limb;
#define LIMBS 4
#define ELEMENT_LIMBS LIMBS
#include "x25519/types.h"

static inline void fe_add(fe_loose *r, const fe *a, const fe *b)
{
    TIER(add)(r->v, a->loose.v, b->loose.v);
}

static inline void fe_sub(fe_loose *r, const fe *a, const fe *b)
{
    TIER(sub)(r->v, a->loose.v, b->loose.v);
}

static inline void fe_mul(fe *r, const fe_loose *f, const fe_loose *g)
{
    TIER(mul)(r->loose.v, f->v, g->v);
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
