/* A fixed-base multiplication with one lane, given the field, point_add and scan. */

enum { LANES = 1 };

typedef uint64_t lanes;

static inline lanes sign_masks(const uint8_t digits[LANES])
{
    return ncv_mask_bit(digits[0] >> COMB_SIGN_BIT);
}

static inline void fe_from_lanes(fe_loose *r, const lanes words[4])
{
    fe_from_words(r, words);
}

#include "x25519/comb.inc"

static inline void multiply_base(uint64_t u[4], const comb_digits *digits)
{
    point p;
    add_combs(&p, digits);
    to_montgomery(&p);
    fe_divide(u, &p.x, &p.y);
}
