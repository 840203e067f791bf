/* The endomorphisms phi and psi (Costello and Longa, section 3). Each goes to an isogenous curve by
 * tau, applies a map of that curve, and returns by the dual of tau. Points on that curve have only
 * x, y and z. */

/* r = a b + c. */
static OUT_OF_LINE void fp2_mul_add(fp2 *r, const fp2 *a, const fp2 *b, const fp2 *c)
{
    fp2 product;
    fp2_mul(&product, a, b);
    fp2_add(r, &product, c);
}

typedef struct {
    fp2 s, d, f, u;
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
    fp2_mul(&r->x, &t.u, &t.d);
    fp2_mul(&r->y, &t.f, &t.s);
    fp2_mul(&r->z, &t.s, &t.d);
}

static void tau_dual(point *p)
{
    isogeny_terms t;
    isogeny_prepare(&t, p, &C_TAU_DUAL);
    fp2_mul(&p->x, &t.u, &t.s);
    fp2_mul(&p->y, &t.d, &t.f);
    fp2_mul(&p->z, &t.s, &t.f);
    p->ta = t.u;
    p->tb = t.d;
}

static OUT_OF_LINE void point_conjugate(point *p)
{
    fp2 *const coordinates[] = {&p->x, &p->y, &p->z};
    NOT_UNROLLED
    for (size_t i = 0; i < NCV_COUNT(coordinates); i++)
        fp2_conjugate(coordinates[i], coordinates[i]);
}

/* r = a^2 - b^2. */
static void difference_of_squares(fp2 *r, const fp2 *a, const fp2 *b)
{
    fp2 sum;
    fp2_add(&sum, a, b);
    fp2_sub(r, a, b);
    fp2_mul(r, r, &sum);
}

/* r = phi(P), from p = tau(P). */
static void phi_after_tau(point *r, const point *p)
{
    fp2 yy, zz, yz, a, b, c, k, t, u;
    fp2_sqr(&yy, &p->y);
    fp2_sqr(&zz, &p->z);
    fp2_mul(&yz, &p->y, &p->z);

    fp2_mul(&a, &C_PHI[1], &yz);
    fp2_mul(&b, &C_PHI[3], &yz);
    fp2_mul_add(&t, &C_PHI[2], &zz, &yy);
    fp2_mul_add(&u, &C_PHI[4], &zz, &yy);
    difference_of_squares(&a, &a, &t); /* A = (c1 Y Z)^2 - (Y^2 + c2 Z^2)^2 */
    difference_of_squares(&b, &u, &b);

    fp2_sqr(&yy, &yy);
    fp2_sqr(&zz, &zz);
    fp2_sqr(&yz, &yz);
    fp2_mul_add(&c, &C_PHI[6], &yz, &yy);
    fp2_mul_add(&k, &C_PHI[8], &yz, &yy);
    fp2_mul_add(&c, &C_PHI[7], &zz, &c); /* C = Y^4 + c6 Y^2 Z^2 + c7 Z^4 */
    fp2_mul_add(&k, &C_PHI[9], &zz, &k);
    fp2_mul(&b, &b, &p->z); /* B = Z ((Y^2 + c4 Z^2)^2 - (c3 Y Z)^2) */
    fp2_mul(&k, &k, &p->y); /* K = Y (Y^4 + c8 Y^2 Z^2 + c9 Z^4)     */

    fp2_mul(&t, &C_PHI[0], &p->x);
    fp2_mul(&u, &C_PHI[5], &p->z);
    fp2_mul(&t, &t, &a);
    fp2_mul(&u, &u, &c);
    fp2_mul(&r->z, &b, &k); /* B K      */
    fp2_mul(&r->x, &t, &k); /* c0 X A K */
    fp2_mul(&r->y, &u, &b); /* c5 Z C B */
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
    fp2_mul(&p->x, &p->x, &C_PSI[0]);
    fp2_mul_add(&a, &C_PSI[1], &zz, &xx);
    fp2_mul_add(&c, &C_PSI[2], &zz, &xx);
    fp2_mul_add(&b, &C_PSI[3], &zz, &xx); /* B = X^2 + c4 Z^2     */
    fp2_mul(&a, &a, &p->y);               /* A = Y (X^2 + c2 Z^2) */
    fp2_negate(&c, &c);
    fp2_mul(&p->x, &p->x, &zz);
    fp2_mul(&p->y, &a, &c);    /* -A (X^2 + c3 Z^2) */
    fp2_mul(&p->z, &a, &b);    /* A B               */
    fp2_mul(&p->x, &p->x, &b); /* c1 X Z^2 B        */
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
