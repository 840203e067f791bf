/* What comb.inc spends its time in, in C: the portable code, and the twins of the kernels.
 *
 * Needs: field.h or fe64.h.
 */
#ifndef NCV_X25519_EDWARDS_H
#define NCV_X25519_EDWARDS_H

#include "x25519/types.h"

/* The complete addition of Hisil, Wong, Carter and Dawson (2008, section 3.1).
 * p += q in 7M, where z is p's Z times q's scale. z may be &p->z. */
__attribute__((unused)) static void point_add(point *p, const addend *q, const fe *z)
{
    fe_loose e;
    fe_loose f;
    fe_loose g;
    fe_loose h;
    fe_sub(&e, &p->y, &p->x);
    fe_add(&h, &p->y, &p->x);
    fe_mul(&p->x, &e, &q->minus);        /* A */
    fe_mul(&p->y, &h, &q->plus);         /* B */
    fe_sub(&e, &p->y, &p->x);            /* E = B - A */
    fe_add(&h, &p->y, &p->x);            /* H = B + A */
    fe_mul(&p->x, &p->t.loose, &q->dxy); /* C */
    fe_sub(&f, z, &p->x);                /* F = D - C */
    fe_add(&g, z, &p->x);                /* G = D + C */
    fe_mul(&p->z, &f, &g);
    fe_mul(&p->x, &e, &f);
    fe_mul(&p->y, &g, &h);
    fe_mul(&p->t, &e, &h);
}

/* Reads every entry. */
__attribute__((unused)) static void scan(uint64_t entry[COMB_WORDS],
                                         const uint64_t comb[][COMB_WORDS], const uint8_t digits[1])
{
    uint64_t found[COMB_WORDS] = {0};
    for (unsigned e = 0; e < COMB_ENTRIES; e++) {
        const ncv_mask wanted = ncv_mask_equal(e, digits[0] % COMB_ENTRIES);
        NCV_UNROLL
        for (unsigned i = 0; i < COMB_WORDS; i++)
            found[i] |= comb[e][i] & wanted;
    }
    memcpy(entry, found, sizeof found);
}

#endif
