/* The complete addition of Hisil, Wong, Carter and Dawson (2008, section 3.1). */
#include "x25519/edwards.h"

/* p += q in 7M, where z is p's Z times q's scale. z may be &p->z. */
static void point_add(point *p, const addend *q, const fe *z)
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
