/* The ladder in C: the portable code, and the twin of the kernels. Its field is that of field.h,
 * which brings edwards.h, unless the includer has defined another. */
#ifndef NCV_X25519_FORMULAS_H
#define NCV_X25519_FORMULAS_H

#ifndef ELEMENT_LIMBS
#include "x25519/field.h"

#include "x25519/edwards.h"
#endif

/* A step of the Montgomery ladder with conditional moves (Lenngren, Algorithm 1).
 * (p, q) = (2p, p + q), or (2q, p + q) if `other`; x1 is the u-coordinate of q - p.
 * The sum does not depend on the order of p and q, so nothing is swapped. */
static inline void ladder_step(xz *p, xz *q, const fe *x1, ncv_mask other)
{
    fe_loose a;
    fe_loose b;
    fe_loose c;
    fe_loose d;
    fe_add(&a, &p->x, &p->z);
    fe_sub(&b, &p->x, &p->z);
    fe_add(&c, &q->x, &q->z);
    fe_sub(&d, &q->x, &q->z);
    fe_mul(&q->x, &d, &a);                   /* DA                         */
    fe_mul(&q->z, &c, &b);                   /* CB                         */
    fe_select(&a, &c, &a, other);            /* F                          */
    fe_select(&b, &d, &b, other);            /* G                          */
    fe_sqr(&p->x, &a);                       /* AA = F^2                   */
    fe_sqr(&p->z, &b);                       /* BB = G^2                   */
    fe_add(&c, &q->x, &q->z);                /* T1 = DA + CB               */
    fe_sub(&d, &q->x, &q->z);                /* T2 = DA - CB               */
    fe_sub(&a, &p->x, &p->z);                /* E = AA - BB                */
    fe_sqr(&q->z, &d);                       /* T3 = T2^2                  */
    fe_mul(&p->x, &p->x.loose, &p->z.loose); /* X4 = AA BB                */
    fe_add_a24(&p->z, &p->z, &a);
    fe_sqr(&q->x, &c);                      /* X5 = T1^2                  */
    fe_mul(&q->z, &q->z.loose, &x1->loose); /* Z5 = X1 T3                 */
    fe_mul(&p->z, &p->z.loose, &a);         /* Z4 = E (BB + 121666 E)     */
}

__attribute__((unused)) static NCV_KERNEL void ladder_steps(void *state, uint32_t count)
{
    ladder_state *s = state;
    for (; count; count--) {
        const ncv_mask other = ncv_mask_bit(s->moves[count / 64] >> count % 64);
        ladder_step(&s->p, &s->q, &s->x1, other);
    }
}

#endif
