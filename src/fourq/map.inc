/* Elligator 2 on the Montgomery form v^2 = u^3 + A u^2 + u, with the signs of FourQlib's
 * HashToCurve. There u = U/D, and none of D, U + D and g(U) can be zero. */

/* g(U) = U D (U^2 + A U D + D^2), which is v^2 D^4. */
static OUT_OF_LINE void montgomery_rhs(fp2 *r, const fp2 *u, const fp2 *d)
{
    fp2 ud, sum;
    fp2_mul(&ud, u, d);
    fp2_sqr(&sum, d);
    fp2_mul_add(&sum, u, u, &sum);
    fp2_mul_add(&sum, &MONTGOMERY_A, &ud, &sum);
    fp2_mul(r, &ud, &sum);
}

static void map(ncv_fourq_xyz *points, size_t count)
{
    fp2 u[NCV_BATCH_LANES], d[NCV_BATCH_LANES], w[NCV_BATCH_LANES], t;
    fp n[NCV_BATCH_LANES], s[NCV_BATCH_LANES];
    size_t i = 0;
    count /= WIDTH;
    NOT_UNROLLED
    do {
        fp2_load(&w[i], &points[WIDTH * i].x);
        fp2_sqr(&w[i], &w[i]);
        fp2_mul(&w[i], &w[i], &NON_SQUARE);
        fp2_add(&d[i], &w[i], &ONE);
        fp2_negate(&u[i], &MONTGOMERY_A);
        montgomery_rhs(&t, &u[i], &d[i]);
        n[i] = fp2_norm(&t);
    } while (++i < count);
    fp_inverse_roots(s, n, count);

    NOT_UNROLLED
    for (i = 0; i < count; i++) {
        /* U = -A if g(-A) is a square, and otherwise -A w. */
        fp_mul_to(&s[i], &s[i], &s[i]);
        fp_mul_to(&s[i], &s[i], &n[i]);
        const fp_mask is_square = fp_equal(&s[i], &REAL_ONE);
        fp2_mul(&t, &w[i], &u[i]);
        fp2_join(&u[i], fp_select(is_square, re(&u[i]), re(&t)),
                 fp_select(is_square, im(&u[i]), im(&t)));

        /* W^2 = g(U). The root of the norm takes its sign from the character of U + D. */
        montgomery_rhs(&w[i], &u[i], &d[i]);
        fp2_add(&t, &u[i], &d[i]);
        s[i] = fp2_norm(&t);
        n[i] = fp2_norm(&w[i]);
        fp_mul_to(&n[i], &n[i], &s[i]);
        fp_mul_to(&s[i], &s[i], &n[i]);
    }
    fp_inverse_roots(s, s, count);
    NOT_UNROLLED
    for (i = 0; i < count; i++) {
        fp_mul_to(&s[i], &s[i], &n[i]);
        n[i] = REAL_ONE;
    }
    fp2_roots(w, w, n, s, count);

    NOT_UNROLLED
    for (i = 0; i < count; i++) {
        point p;
        fp2_add(&t, &u[i], &d[i]);
        fp2_mul(&p.x, &C_TAU_DUAL, &u[i]);
        fp2_mul(&p.x, &p.x, &d[i]);
        fp2_mul(&p.x, &p.x, &t); /* x = c U D/W */
        fp2_sub(&p.y, &u[i], &d[i]);
        fp2_mul(&p.y, &p.y, &w[i]); /* y = (U - D)/(U + D) */
        fp2_mul(&p.z, &t, &w[i]);
        point_store(&points[WIDTH * i], &p);
    }
}

/* The ncv_fourq_reader of this file and validate.inc. */
#define READER {solve_x, on_curve, has_order_n, map}
