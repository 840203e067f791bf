/* Whether a point lies on the curve -x^2 + y^2 = 1 + d x^2 y^2, and in the group of order N. */

/* The curve equation says that x^2 = u/v, and v is never 0. */
static void equation_terms(fp2 *u, fp2 *v, const ncv_fourq_element *y)
{
    fp2_load(u, y);
    fp2_sqr(u, u);
    fp2_mul(v, &CURVE_D, u);
    fp2_add(v, v, &ONE); /* d y^2 + 1 */
    fp2_sub(u, u, &ONE); /* y^2 - 1   */
}

static fp_mask equation_holds(const fp2 *x, const fp2 *u, const fp2 *v)
{
    fp2 left;
    fp2_sqr(&left, x);
    fp2_mul(&left, &left, v);
    return fp2_equal(&left, u);
}

static void on_curve(ncv_mask r[WIDTH], const ncv_fourq_xyz *p)
{
    fp2 x, u, v;
    equation_terms(&u, &v, &p->y);
    fp2_load(&x, &p->x);
    mask_store(r, equation_holds(&x, &u, &v));
}

/* Two powers and no inversion: u/v = u conj(v)/norm(v). */
static void solve_x(ncv_fourq_xyz *points, ncv_mask *solved, size_t count)
{
    fp2 u[NCV_BATCH_LANES], v[NCV_BATCH_LANES], w[NCV_BATCH_LANES];
    fp n[NCV_BATCH_LANES], s[NCV_BATCH_LANES], one[NCV_BATCH_LANES];
    size_t i = 0;
    count /= WIDTH;
    NOT_UNROLLED
    do {
        equation_terms(&u[i], &v[i], &points[WIDTH * i].y);
        fp2_conjugate(&w[i], &v[i]);
        fp2_mul(&w[i], &w[i], &u[i]);
        n[i] = fp2_norm(&v[i]);
        s[i] = fp2_norm(&w[i]);
        one[i] = REAL_ONE;
    } while (++i < count);
    fp_sqr_mul_each(s, s, 125, one, count);
    fp2_roots(w, w, n, s, count);
    NOT_UNROLLED
    for (i = 0; i < count; i++) {
        fp2_store(&points[WIDTH * i].x, &w[i]);
        mask_store(&solved[WIDTH * i], equation_holds(&w[i], &u[i], &v[i]));
    }
}

/* The norm of x ((y + h0)(y^2 + h1) + h2) + (y + h3)(h4 y^2 + h5) + h6: over x (1 - y)^3, that is
 * the Miller function of a point of order 7. */
static fp miller7_norm(const fp2 *x, const fp2 *y, const fp2 *yy, const fp2 h[7])
{
    fp2 a, b, c;
    fp2_add(&a, y, &h[0]);
    fp2_add(&b, yy, &h[1]);
    fp2_mul_add(&a, &a, &b, &h[2]);
    fp2_mul_add(&a, &a, x, &h[6]);
    fp2_add(&b, y, &h[3]);
    fp2_mul_add(&c, &h[4], yy, &h[5]);
    fp2_mul_add(&a, &b, &c, &a);
    return fp2_norm(&a);
}

/* ((2 + i) (L y)^2 x (x - i))^2 (1 + y) conj(1 - y), for L = 1 + y + x (k y - i): the Miller
 * function of a point of order 8, up to eighth powers and factors in GF(p). */
static void miller8(fp2 *f, const fp2 *x, const fp2 *y)
{
    fp2 above, t;
    fp2_add(&above, &ONE, y);
    fp2_mul(f, &PAIRING_K, y);
    fp2_sub(f, f, &IMAGINARY_UNIT);
    fp2_mul_add(f, f, x, &above); /* L */
    fp2_mul(f, f, y);
    fp2_sub(&t, x, &IMAGINARY_UNIT);
    fp2_mul(&t, &t, x);
    fp2_sqr(f, f);
    fp2_mul(&t, &t, &NON_SQUARE);
    fp2_mul(f, f, &t);
    fp2_sub(&t, &ONE, y);
    fp2_conjugate(&t, &t);
    fp2_sqr(f, f);
    fp2_mul(&t, &t, &above);
    fp2_mul(f, f, &t);
}

static fp fp_sixth_power(fp a)
{
    fp aa = fp_mul(a, a);
    return fp_sqr_mul(aa, 1, aa);
}

/* Two chains side by side take little longer than one. */
typedef struct {
    fp first, second;
} fp_pair;

/* a^(2^n) b. */
static OUT_OF_LINE fp_pair pair_sqr_mul(fp_pair a, int n, fp_pair b)
{
    for (int i = 0; i < n; i++) {
        fp_sqr_to(&a.first, &a.first);
        fp_sqr_to(&a.second, &a.second);
    }
    return (fp_pair){fp_mul(a.first, b.first), fp_mul(a.second, b.second)};
}

/* Sets w = z^(e - 1), for e = (2^126 - 1)/7, and tells whether both are seventh powers: z^e = +-1.
 */
static fp_mask are_seventh_powers(fp_pair *w, fp_pair z)
{
    /* c_j = z^((8^j - 1)/7) */
    const fp_pair one = {REAL_ONE, REAL_ONE};
    fp_pair c2 = pair_sqr_mul(z, 3, z);
    fp_pair c5 = pair_sqr_mul(pair_sqr_mul(c2, 6, c2), 3, z);
    fp_pair c10 = pair_sqr_mul(c5, 15, c5);
    fp_pair c20 = pair_sqr_mul(c10, 30, c10);
    fp_pair c41 = pair_sqr_mul(pair_sqr_mul(c20, 60, c20), 3, z);
    *w = pair_sqr_mul(c41, 3, one);
    fp_pair squares = pair_sqr_mul(pair_sqr_mul(*w, 0, z), 1, one);
    return fp_equal(&squares.first, &one.first) & fp_equal(&squares.second, &one.second);
}

/* Koshelev's test. 56 divides p^2 - 1, so P is in the subgroup exactly when its Tate pairings with
 * two independent points of order 7 and one of order 8 are all 1. At the points of small order, the
 * identity included, some factor vanishes and the test fails. */
static void has_order_n(ncv_mask r[WIDTH], const ncv_fourq_xyz *p)
{
    fp2 x, y, yy, f8, below;
    fp2_load(&x, &p->x);
    fp2_load(&y, &p->y);
    fp2_sqr(&yy, &y);
    fp2_sub(&below, &ONE, &y);
    miller8(&f8, &x, &y);

    /* m stands for the denominator x (1 - y)^3, modulo seventh powers. */
    fp m = fp_sqr_mul(fp2_norm(&below), 2, fp_sixth_power(fp2_norm(&x)));
    fp n = fp2_norm(&f8);
    fp q = fp_mul(fp_mul(miller7_norm(&x, &y, &yy, PAIRING_H[0]), m), fp_sixth_power(n));
    fp_pair z = {fp_mul(q, n), fp_mul(miller7_norm(&x, &y, &yy, PAIRING_H[1]), m)}, w;
    fp_mask trivial = are_seventh_powers(&w, z); /* and then q w.first = +-1/n */

    /* The last pairing is (conj(f8)/f8)^(2^124); v follows the trace of the squares. */
    fp two = fp_add(REAL_ONE, REAL_ONE);
    fp2_sqr(&f8, &f8);
    fp v = fp_mul(fp_add(re(&f8), re(&f8)), fp_mul(q, w.first));
    for (int i = 0; i < 124; i++) {
        fp_sqr_to(&v, &v);
        v = fp_sub(v, two);
    }
    mask_store(r, trivial & fp_equal(&v, &two));
}
