/* A variable-base multiplication from words to words, around any implementation of the steps.
 *
 * Needs: field.h or fe64.h.
 */
#ifndef NCV_X25519_MULTIPLY_H
#define NCV_X25519_MULTIPLY_H

#include "x25519/types.h"

/* out = x / z, or 0 if z = 0. Overwrites z. */
__attribute__((unused)) static void fe_divide(uint64_t out[4], const fe *x, fe *z)
{
    fe_to_words(out, z);
    ncv_modn_invert(out, out, &ncv_x25519_prime);
    fe_from_words(&z->loose, out);
    fe_mul(z, &x->loose, &z->loose);
    fe_to_words(out, z);
}

/* Its frame is gone before the inversion starts, which keeps the stack shallow. */
__attribute__((unused)) static NCV_NOINLINE void
ladder(xz *result, const uint64_t k[4], const uint64_t u[4], ncv_x25519_steps *steps)
{
    ladder_state s = {.p.x.loose.v = {1}, .q.z.loose.v = {1}};
    for (unsigned i = 0; i < 4; i++) /* step i takes bit i - 1 of k, after bit i */
        s.moves[i] = k[i] ^ (k[i] << 1 | (i ? k[i - 1] >> 63 : 0));
    fe_from_words(&s.x1.loose, u);
    s.q.x = s.x1;
    steps(&s, 255);
    *result = s.p; /* k is even, so no move is outstanding */
}

static inline void multiply(uint64_t u[4], const uint64_t k[4], ncv_x25519_steps *steps)
{
    xz p;
    ladder(&p, k, u, steps);
    fe_divide(u, &p.x, &p.z);
}

#endif
