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
    ladder_moves(s.moves, k);
    fe_from_words(&s.x1.loose, u);
    s.q.x = s.x1;
    steps(&s, LADDER_STEPS);
    *result = s.p;
}

static inline void multiply(uint64_t u[4], const uint64_t k[4], ncv_x25519_steps *steps)
{
    xz p;
    ladder(&p, k, u, steps);
    fe_divide(u, &p.x, &p.z);
}

/* fe_divide for each, with one inversion (Montgomery's trick). A Z of 0 would spoil the others, so
 * that fraction becomes 0/1. */
__attribute__((unused)) static NCV_NOINLINE void divide_many(uint64_t (*out)[4], xz *p,
                                                             size_t count)
{
    fe product = {{{1}}};
    for (size_t i = 0; i < count; i++) {
        uint64_t *z = out[i];
        fe_to_words(z, &p[i].z);
        const ncv_mask zero = ncv_mask_zero(z[0] | z[1] | z[2] | z[3]);
        z[0] |= zero & 1;
        fe_from_words(&p[i].z.loose, z);
        for (size_t n = 0; n < ELEMENT_LIMBS; n++)
            p[i].x.loose.v[n] &= (limb)~zero;
        fe_mul(&p[i].x, &p[i].x.loose, &product.loose); /* times the earlier Zs */
        fe_mul(&product, &product.loose, &p[i].z.loose);
    }
    fe_to_words(out[0], &product);
    ncv_modn_invert(out[0], out[0], &ncv_x25519_prime);
    fe_from_words(&product.loose, out[0]);
    for (size_t i = count; i-- > 0;) {
        fe_mul(&p[i].x, &p[i].x.loose, &product.loose);
        fe_mul(&product, &product.loose, &p[i].z.loose);
        fe_to_words(out[i], &p[i].x);
    }
}

/* With LADDER_LANES defined, that function takes all the whole groups of lanes. */
static inline void multiply_many(uint64_t (*u)[4], size_t count, const uint64_t k[4],
                                 ncv_x25519_steps *steps)
{
    xz p[NCV_BATCH_CHUNK];
    size_t i = 0;
#ifdef LADDER_LANES
    for (; i + NCV_BATCH_LANES <= count; i += NCV_BATCH_LANES) {
        uint64_t fractions[NCV_BATCH_LANES][2][4];
        LADDER_LANES(fractions, &u[i], k);
        memcpy(&p[i], fractions, sizeof fractions);
    }
#endif
    for (; i < count; i++)
        ladder(&p[i], k, u[i], steps);
    divide_many(u, p, count);
}

#endif
