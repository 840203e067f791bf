/* The Lopez-Dahab ladder on x alone: 6M + 4S a bit, or 5M + 5S where b fits a word. */

typedef struct {
    fe x, z;
} xz;

NCV_INLINE void xz_select(xz *r, ncv_mask mask, const xz *a, const xz *b)
{
    fe_select(r->x, mask, a->x, b->x);
    fe_select(r->z, mask, a->z, b->z);
}

/* r = 2p; p is overwritten. */
NCV_INLINE void xz_double(xz *r, xz *p, const ncv_curve *curve)
{
    fe_mul(r->z, p->x, p->z);
    if (FE_SHORT_B) {
        fe_sqr_twice(p->z, p->z);
        fe_sqr_twice(p->x, p->x);
        fe_mul_b(p->z, p->z);
        fe_add(r->x, p->x, p->z); /* X' = X^4 + b Z^4 */
    } else {
        fe_mul(p->z, p->z, curve->fourth_root_b);
        fe_add(p->x, p->x, p->z);
        fe_sqr_twice(r->x, p->x); /* X' = (X + b^(1/4) Z)^4 */
    }
    fe_sqr(r->z, r->z); /* Z' = (XZ)^2 */
}

/* The pair is ([j]P, [j + 1]P) in some order, and starts at j = 0 so that leading zeros do no harm.
 * Addition is symmetric, so only the input of the doubling is selected; nothing is swapped. */
static NCV_SCHEDULE_EARLY void ladder(ncv_xzs *r, const uint64_t *k, const vec *x,
                                      const ncv_curve *curve)
{
    xz doubled, sum, chosen;
    fe_set_word(doubled.x, 1);
    fe_set_word(doubled.z, 0);
    fe_copy(sum.x, x);
    fe_set_word(sum.z, 1);

    uint32_t previous = 0; /* If set, `sum` is [j]P. */
    for (int i = curve->order.bits - 1; i >= 0; i--) {
        uint32_t bit = (uint32_t)(k[i / 64] >> (i & 32)) >> (i & 31) & 1;
        xz_select(&chosen, ncv_mask_bit(bit ^ previous), &sum, &doubled);
        previous = bit;

        fe u, v;
        fe_mul(u, doubled.x, sum.z);
        fe_mul(v, sum.x, doubled.z);
        fe_add(sum.z, u, v);
        fe_sqr(sum.z, sum.z); /* Z' = (U + V)^2 */
        xz_double(&doubled, &chosen, curve);
        fe_mul_sum(sum.x, u, v, x, sum.z); /* X' = UV + x Z' */
    }
    xz_select(&chosen, ncv_mask_bit(previous), &sum, &doubled);
    fe_copy(r->x, chosen.x);
    fe_copy(r->z, chosen.z);
}
