/* A fixed-base multiplication with one lane, given the field, point_add and scan. */

enum { LANES = 1 };

static inline void fe_from_lanes(fe_loose *r, const uint64_t *w, size_t stride)
{
    (void)stride;
    fe_from_words(r, w);
}

#include "x25519/comb.inc"

static inline void multiply_base(uint64_t u[4], const comb_digits *digits)
{
    point p;
    add_combs(&p, digits);
    to_montgomery(&p);
    fe_divide(u, &p.x, &p.y);
}
