/* The Lopez-Dahab ladder on x alone: 6M + 4S a bit, or 5M + 5S where b fits a word.
 *
 * Needs: FE_BITS.
 * Gives: b_ladder.
 */
#include "ec2m/curve.h"
#include "gf2m/fe.h"

typedef struct {
    fe x, z;
} xz;

NCV_INLINE void xz_select(xz *r, ncv_mask mask, const xz *a, const xz *b)
{
    fe_select(r->x, mask, a->x, b->x);
    fe_select(r->z, mask, a->z, b->z);
}

/* r = 2p, and `also` is squared, in a batch if there is room. p is overwritten. */
NCV_INLINE void xz_double(xz *r, xz *p, vec *also, const ncv_curve *curve)
{
    const bool batched = VEC_BATCH == 2 && !FE_SHORT_B;
    if (!batched)
        fe_sqr(also, also);
    if (FE_SHORT_B) {
        fe_mul(r->z, p->x, p->z);
        fe_sqr_twice(p->z, p->z);
        fe_sqr_twice(p->x, p->x);
        fe_mul_b(p->z, p->z);
        fe_add(r->x, p->x, p->z); /* X' = X^4 + b Z^4 */
    } else {
        fe_mul_two(r->z, p->x, p->z, p->z, p->z, curve->fourth_root_b);
        fe_add(p->x, p->x, p->z);
        if (batched) {
            fe_sqr_two(also, also, r->x, p->x);
            fe_sqr_two(r->z, r->z, r->x, r->x);
            return;
        }
        fe_sqr_twice(r->x, p->x); /* X' = (X + b^(1/4) Z)^4 */
    }
    fe_sqr(r->z, r->z); /* Z' = (XZ)^2 */
}

/* Addition is symmetric, so only the input of the doubling is selected; nothing is moved. */
static __attribute__((unused)) NCV_SCHEDULE_EARLY void b_ladder(ncv_fe pair[4], const vec *x,
                                                                const uint64_t *swaps,
                                                                unsigned count,
                                                                const ncv_curve *curve)
{
    xz doubled, sum, chosen;
    fe_copy(doubled.x, pair[0]);
    fe_copy(doubled.z, pair[1]);
    fe_copy(sum.x, pair[2]);
    fe_copy(sum.z, pair[3]);
    for (unsigned i = count; i-- > 0;) {
        const uint32_t swap = (uint32_t)(swaps[i / 64] >> (i & 32)) >> (i & 31);
        xz_select(&chosen, ncv_mask_bit(swap), &sum, &doubled);

        fe u, v;
        fe_mul_two(u, doubled.x, sum.z, v, sum.x, doubled.z);
        fe_add(sum.z, u, v);
        xz_double(&doubled, &chosen, sum.z, curve); /* Z' = (U + V)^2 */
        fe_mul_sum(sum.x, u, v, x, sum.z);          /* X' = UV + x Z' */
    }
    fe_copy(pair[0], doubled.x);
    fe_copy(pair[1], doubled.z);
    fe_copy(pair[2], sum.x);
    fe_copy(pair[3], sum.z);
}
