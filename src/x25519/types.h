/* Elements, points and the ladder's state, in any representation.
 *
 * Needs: the type `limb`, and ELEMENT_LIMBS of them in an element.
 *
 * Products take any `fe_loose` and give an `fe`, which is carried. Sums and differences take only
 * `fe` and give an `fe_loose`. So the compiler holds every formula to the proved limb bounds.
 */
#ifndef NCV_X25519_TYPES_H
#define NCV_X25519_TYPES_H

#include "base/compiler.h"

#ifndef ELEMENT_LIMBS
#error "define limb and ELEMENT_LIMBS first"
#endif

typedef struct {
    NCV_ALIGNED(sizeof(limb) > 8 ? sizeof(limb) : 8) limb v[ELEMENT_LIMBS];
} fe_loose;

typedef struct {
    fe_loose loose;
} fe;

/* On the Edwards form -x^2 + y^2 = 1 + d x^2 y^2: x = X/Z, y = Y/Z and xy = T/Z. */
typedef struct {
    fe x, y, z, t;
} point;

/* (y + x)/2, (y - x)/2 and dxy, all times one scale. Halving saves doubling Z in each addition. */
typedef struct {
    fe_loose plus, minus, dxy;
} addend;

typedef struct {
    fe x, z;
} xz;

/* The kernels rely on this layout (gen/kernels/x25519/state.py). */
typedef struct {
    NCV_ALIGNED(16) uint64_t moves[4]; /* step i doubles q if bit i is set, and otherwise p */
    fe x1;
    xz p, q;
} ladder_state;

enum { LADDER_STEPS = 255 };

/* Step i takes bit i - 1 of k, after bit i. A clamped k is even, so no move is left at the end. */
static inline void ladder_moves(uint64_t moves[4], const uint64_t k[4])
{
    for (unsigned i = 0; i < 4; i++)
        moves[i] = k[i] ^ (k[i] << 1 | (i ? k[i - 1] >> 63 : 0));
}

#endif
