/* Conversions, powers, inverses, square roots and comparisons in GF(p) and GF(p^2). */

static OUT_OF_LINE void fp2_load(fp2 *r, const ncv_fourq_element *a)
{
    fp2_join(r, fp_load(a->re), fp_load(a->im));
}

static OUT_OF_LINE void fp_canonical(uint64_t w[2], fp a)
{
    fp_store(w, a);
}

static OUT_OF_LINE void fp2_store(ncv_fourq_element *r, const fp2 *a)
{
    fp_canonical(r->re, re(a));
    fp_canonical(r->im, im(a));
}

static OUT_OF_LINE fp fp_mul(fp a, fp b)
{
    return fp_product(a, b);
}

/* a^(2^n) b. */
static OUT_OF_LINE fp fp_sqr_mul(fp a, int n, fp b)
{
    for (int i = 0; i < n; i++)
        a = fp_square(a);
    return fp_mul(a, b);
}

static ncv_mask fp_is_zero(fp a)
{
    uint64_t w[2];
    fp_canonical(w, a);
    return ncv_mask_zero(w[0] | w[1]);
}

static OUT_OF_LINE ncv_mask fp_equal(fp a, fp b)
{
    return fp_is_zero(fp_sub(a, b));
}

static ncv_mask fp2_equal(const fp2 *a, const fp2 *b)
{
    return fp_equal(re(a), re(b)) & fp_equal(im(a), im(b));
}

/* c = a^(2^125 - 1), so that c^2 a is 1 for a nonzero square and -1 for a non-square. */
static fp fp_inverse_root(fp a)
{
    /* a_k = a^(2^k - 1) */
    fp a2 = fp_sqr_mul(a, 1, a);
    fp a3 = fp_sqr_mul(a2, 1, a);
    fp a5 = fp_sqr_mul(a3, 2, a2);
    fp a10 = fp_sqr_mul(a5, 5, a5);
    fp a15 = fp_sqr_mul(a10, 5, a5);
    fp a30 = fp_sqr_mul(a15, 15, a15);
    fp a60 = fp_sqr_mul(a30, 30, a30);
    return fp_sqr_mul(fp_sqr_mul(a60, 60, a60), 5, a5);
}

/* 1/a, or 0 for 0. */
static fp fp_invert(fp a)
{
    uint64_t w[2];
    fp_canonical(w, a);
    ncv_modn_invert(w, w, &ncv_fourq_prime);
    return fp_load(w);
}

static OUT_OF_LINE fp fp2_norm(const fp2 *a)
{
    return fp_add(fp_mul(re(a), re(a)), fp_mul(im(a), im(a)));
}

static void fp2_scale(fp2 *r, const fp2 *a, fp factor)
{
    fp2_join(r, fp_mul(re(a), factor), fp_mul(im(a), factor));
}

/* A square root of v/n, if it has one, where s^2 is the norm of v. The sign of s decides the sign
 * of the root just as in FourQlib's HashToCurve. */
static void fp2_root(fp2 *r, const fp2 *v, fp n, fp s)
{
    fp t = fp_mul(fp_add(re(v), s), HALF);
    t = fp_select(fp_is_zero(t), re(v), t); /* the other sign of s, where this one gives nothing */
    fp cn = fp_mul(fp_inverse_root(fp_sqr_mul(n, 1, fp_mul(t, n))), n);
    fp e = fp_mul(cn, t); /* e^2 = +-t/n */
    fp q = fp_mul(fp_mul(cn, im(v)), HALF);
    ncv_mask plus = fp_equal(fp_sqr_mul(e, 1, n), t);
    fp2_join(r, fp_select(plus, e, q), fp_select(plus, q, fp_negate(e)));
}
