/* The endomorphisms phi and psi (Costello and Longa, section 3). Each goes to an isogenous curve by
 * tau, applies a map of that curve, and returns by the dual of tau. Points on that curve have only
 * x, y and z. */

#ifndef fp2_mul_three
/* Some back ends make these at once. So r0 and r1 may be factors only of their own products, and r2
 * of none. */
NCV_INLINE void fp2_mul_three(fp2 *r0, const fp2 *a0, const fp2 *b0, fp2 *r1, const fp2 *a1,
                              const fp2 *b1, fp2 *r2, const fp2 *a2, const fp2 *b2)
{
    fp2_mul(r0, a0, b0);
    fp2_mul(r1, a1, b1);
    fp2_mul(r2, a2, b2);
}
#endif

typedef struct {
    fp2 s, u, d, f;
} isogeny_terms;

/* S = X^2 + Y^2, D = Y^2 - X^2, F = 2 Z^2 - D and U = c X Y. */
static OUT_OF_LINE void isogeny_prepare(isogeny_terms *t, const point *p, const fp2 *c)
{
    fp2 xx, yy;
    fp2_mul(&t->u, &p->x, &p->y);
    fp2_sqr(&xx, &p->x);
    fp2_sqr(&yy, &p->y);
    fp2_sqr(&t->f, &p->z);
    fp2_mul(&t->u, &t->u, c);
    fp2_add(&t->s, &xx, &yy);
    fp2_sub(&t->d, &yy, &xx);
    fp2_add(&t->f, &t->f, &t->f);
    fp2_sub(&t->f, &t->f, &t->d);
}

static OUT_OF_LINE void tau(point *r, const point *p)
{
    isogeny_terms t;
    isogeny_prepare(&t, p, &C_TAU);
    fp2_mul_three(&r->x, &t.u, &t.d,  /* U D */
                  &r->y, &t.f, &t.s,  /* F S */
                  &r->z, &t.s, &t.d); /* S D */
}

static OUT_OF_LINE void tau_dual(point *p)
{
    isogeny_terms t;
    isogeny_prepare(&t, p, &C_TAU_DUAL);
    fp2_mul_three(&p->x, &t.u, &t.s,  /* U S */
                  &p->y, &t.d, &t.f,  /* D F */
                  &p->z, &t.s, &t.f); /* S F */
    p->ta = t.u;
    p->tb = t.d;
}

static OUT_OF_LINE void point_conjugate(point *p)
{
    fp2_conjugate(&p->x, &p->x);
    fp2_conjugate(&p->y, &p->y);
    fp2_conjugate(&p->z, &p->z);
}

/* r = phi(P), from p = tau(P). */
static OUT_OF_LINE void phi_after_tau(point *r, const point *p)
{
    fp2 yy, zz, yz, a, b, c, k, t, u;
    fp2_sqr(&yy, &p->y);
    fp2_sqr(&zz, &p->z);
    fp2_mul_three(&yz, &p->y, &p->z,        /* Y Z */
                  &t, &C_PHI[2], &zz,       /* c2 Z^2 */
                  &u, &C_PHI[4], &zz);      /* c4 Z^2 */
    fp2_mul_three(&a, &C_PHI[1], &yz,       /* c1 Y Z */
                  &b, &C_PHI[3], &yz,       /* c3 Y Z */
                  &r->x, &C_PHI[0], &p->x); /* c0 X */
    fp2_add(&t, &t, &yy);
    fp2_add(&u, &u, &yy);
    fp2_add(&c, &a, &t);
    fp2_sub(&a, &a, &t);
    fp2_add(&k, &u, &b);
    fp2_sub(&b, &u, &b);
    fp2_mul_three(&a, &a, &c,               /* A = (c1 Y Z)^2 - (Y^2 + c2 Z^2)^2 */
                  &b, &b, &k,               /* (Y^2 + c4 Z^2)^2 - (c3 Y Z)^2 */
                  &r->y, &C_PHI[5], &p->z); /* c5 Z */

    fp2_sqr(&yy, &yy);
    fp2_sqr(&zz, &zz);
    fp2_sqr(&yz, &yz);
    fp2_mul_three(&b, &b, &p->z,       /* B = Z ((Y^2 + c4 Z^2)^2 - (c3 Y Z)^2) */
                  &c, &C_PHI[6], &yz,  /* c6 Y^2 Z^2 */
                  &t, &C_PHI[7], &zz); /* c7 Z^4 */
    fp2_mul_three(&a, &a, &r->x,       /* c0 X A */
                  &k, &C_PHI[8], &yz,  /* c8 Y^2 Z^2 */
                  &u, &C_PHI[9], &zz); /* c9 Z^4 */
    fp2_add(&c, &c, &yy);
    fp2_add(&c, &c, &t); /* C = Y^4 + c6 Y^2 Z^2 + c7 Z^4 */
    fp2_add(&k, &k, &yy);
    fp2_add(&k, &k, &u);
    fp2_mul(&k, &k, &p->y); /* K = Y (Y^4 + c8 Y^2 Z^2 + c9 Z^4) */
    fp2_mul(&c, &c, &r->y);
    fp2_mul_three(&r->x, &a, &k,  /* c0 X A K */
                  &r->y, &c, &b,  /* c5 Z C B */
                  &r->z, &b, &k); /* B K */
    point_conjugate(r);
    tau_dual(r);
}

/* p = psi(P), from p = tau(P). */
static void psi_after_tau(point *p)
{
    fp2 xx, zz, a, b, c;
    point_conjugate(p);
    fp2_sqr(&zz, &p->z);
    fp2_sqr(&xx, &p->x);
    fp2_mul_three(&p->x, &p->x, &C_PSI[0], /* c1 X */
                  &a, &C_PSI[1], &zz,      /* c2 Z^2 */
                  &c, &C_PSI[2], &zz);     /* c3 Z^2 */
    fp2_add(&a, &a, &xx);
    fp2_add(&c, &c, &xx);
    fp2_negate(&c, &c);
    fp2_mul_three(&p->x, &p->x, &zz,   /* c1 X Z^2 */
                  &a, &a, &p->y,       /* A = Y (X^2 + c2 Z^2) */
                  &b, &C_PSI[3], &zz); /* c4 Z^2 */
    fp2_add(&b, &b, &xx);              /* B = X^2 + c4 Z^2 */
    fp2_mul_three(&p->x, &p->x, &b,    /* c1 X Z^2 B */
                  &p->y, &a, &c,       /* -A (X^2 + c3 Z^2) */
                  &p->z, &a, &b);      /* A B */
    tau_dual(p);
}

/* P, phi(P), psi(P) and psi(phi(P)), with all five coordinates. */
static void images_load(point image[4], const ncv_fourq_xyz *p)
{
    point_load(&image[0], p);
    tau(&image[2], &image[0]);
    point_extend(&image[0]);
    phi_after_tau(&image[1], &image[2]);
    psi_after_tau(&image[2]);
    tau(&image[3], &image[1]);
    psi_after_tau(&image[3]);
}
