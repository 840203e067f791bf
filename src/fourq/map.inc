/* Elligator 2 on the Montgomery form v^2 = u^3 + A u^2 + u, with the signs of FourQlib's
 * HashToCurve. There u = U/D, and none of D, U + D and g(U) can be zero. */

/* g(U) = U D (U^2 + A U D + D^2), which is v^2 D^4. */
static void montgomery_rhs(fp2 *r, const fp2 *u, const fp2 *d)
{
    fp2 ud, sum;
    fp2_mul(&ud, u, d);
    fp2_sqr(&sum, d);
    fp2_mul_add(&sum, u, u, &sum);
    fp2_mul_add(&sum, &MONTGOMERY_A, &ud, &sum);
    fp2_mul(r, &ud, &sum);
}

static void map(ncv_fourq_xyz *r, const ncv_fourq_element *in)
{
    fp2 w, d, u, v, sum;
    fp2_load(&w, in);
    fp2_sqr(&w, &w);
    fp2_mul(&w, &w, &NON_SQUARE);
    fp2_add(&d, &w, &ONE);

    /* U = -A if g(-A) is a square, and otherwise -A w. */
    fp2_negate(&u, &MONTGOMERY_A);
    montgomery_rhs(&v, &u, &d);
    fp n = fp2_norm(&v);
    ncv_mask is_square = fp_equal(fp_sqr_mul(fp_inverse_root(n), 1, n), re(&ONE));
    fp2_mul(&w, &w, &u);
    fp2_select(&u, is_square, &u, &w);

    /* W^2 = g(U). The root of the norm takes its sign from the character of U + D. */
    montgomery_rhs(&v, &u, &d);
    fp2_add(&sum, &u, &d);
    fp k = fp2_norm(&sum), kn = fp_mul(k, fp2_norm(&v));
    const fp one = re(&ONE), s = fp_mul(kn, fp_inverse_root(fp_mul(k, kn)));
    fp2_roots(&w, &v, &one, &s, 1);

    point p;
    fp2_mul(&p.x, &C_TAU_DUAL, &u);
    fp2_mul(&p.x, &p.x, &d);
    fp2_mul(&p.x, &p.x, &sum); /* x = c U D/W */
    fp2_sub(&p.y, &u, &d);
    fp2_mul(&p.y, &p.y, &w); /* y = (U - D)/(U + D) */
    fp2_mul(&p.z, &sum, &w);
    point_store(r, &p);
}
