/* Powers, square roots and comparisons in GF(p) and GF(p^2). */

static const fp REAL_ONE = FP(1, 0);

static inline fp fp_mul(fp a, fp b)
{
    fp_mul_to(&a, &a, &b);
    return a;
}

/* a^(2^n) b. */
static OUT_OF_LINE fp fp_sqr_mul(fp a, int n, fp b)
{
    for (int i = 0; i < n; i++)
        fp_sqr_to(&a, &a);
    return fp_mul(a, b);
}

static OUT_OF_LINE fp_mask fp_equal(const fp *a, const fp *b)
{
    return fp_is_zero(fp_sub(*a, *b));
}

static fp_mask fp2_equal(const fp2 *a, const fp2 *b)
{
    const fp parts[] = {re(a), re(b), im(a), im(b)};
    return fp_equal(&parts[0], &parts[1]) & fp_equal(&parts[2], &parts[3]);
}

static OUT_OF_LINE void fp_take(fp *r, fp_mask mask, const fp *a)
{
    *r = fp_select(mask, *a, *r);
}

/* The functions on arrays take 1 to NCV_BATCH_LANES values, whose squarings then overlap. */

/* r = a^(2^n) b, where r is not b. */
static OUT_OF_LINE void fp_sqr_mul_each(fp *r, const fp *a, int n, const fp *b, size_t count)
{
    if (count == 1) {
        *r = fp_sqr_mul(*a, n, *b);
        return;
    }
    NOT_UNROLLED
    for (size_t i = 0; i < count; i++) {
        fp_weighs(a[i], 2); /* as fp_sqr_four needs */
        r[i] = a[i];
    }
#ifdef fp_sqr_four
    if (count == 4) {
        fp_sqr_four(r, (uint32_t)n);
        n = 0;
    }
#endif
    for (; n > 0; n--) {
        NOT_UNROLLED
        for (size_t i = 0; i < count; i++)
            fp_sqr_to(&r[i], &r[i]);
    }
    NOT_UNROLLED
    for (size_t i = 0; i < count; i++)
        fp_mul_to(&r[i], &r[i], &b[i]);
}

/* c = a^(2^125 - 1), so that c^2 a is 1 for a nonzero square and -1 for a non-square. */
static OUT_OF_LINE void fp_inverse_roots(fp *c, const fp *a, size_t count)
{
    /* With a_k = a^(2^k - 1), a step makes a_(j + k) = a_j^(2^k) a_k. */
    fp a2[NCV_BATCH_LANES], a5[NCV_BATCH_LANES], t[NCV_BATCH_LANES];
    fp_sqr_mul_each(a2, a, 1, a, count);
    fp_sqr_mul_each(t, a2, 1, a, count);
    fp_sqr_mul_each(a5, t, 2, a2, count);
    fp_sqr_mul_each(t, a5, 5, a5, count);
    fp_sqr_mul_each(t, t, 5, a5, count);
    fp_sqr_mul_each(c, t, 15, t, count);
    fp_sqr_mul_each(t, c, 30, c, count);
    fp_sqr_mul_each(c, t, 60, t, count);
    fp_sqr_mul_each(c, c, 5, a5, count);
}

/* r = a b + c. */
static OUT_OF_LINE void fp2_mul_add(fp2 *r, const fp2 *a, const fp2 *b, const fp2 *c)
{
    fp2 product;
    fp2_mul(&product, a, b);
    fp2_add(r, &product, c);
}

static OUT_OF_LINE fp fp2_norm(const fp2 *a)
{
    fp x = re(a), y = im(a);
    fp_mul_to(&x, &x, &x);
    fp_mul_to(&y, &y, &y);
    return fp_add(x, y);
}

/* A square root of v/n, if it has one, where s^2 is the norm of v. The sign of s decides the sign
 * of the root just as in FourQlib's HashToCurve. */
static OUT_OF_LINE void fp2_roots(fp2 *r, const fp2 *v, const fp *n, const fp *s, size_t count)
{
    fp t[NCV_BATCH_LANES], c[NCV_BATCH_LANES];
    size_t i = 0;
    NOT_UNROLLED
    do {
        const fp real = re(&v[i]);
        t[i] = fp_add(real, s[i]);
        fp_mul_to(&t[i], &t[i], &HALF);
        /* The other sign of s, where this one gives nothing. */
        fp_take(&t[i], fp_is_zero(t[i]), &real);
        fp_mul_to(&c[i], &t[i], &n[i]);
        fp_mul_to(&c[i], &c[i], &n[i]);
        fp_mul_to(&c[i], &c[i], &n[i]);
    } while (++i < count);
    fp_inverse_roots(c, c, count);
    NOT_UNROLLED
    for (i = 0; i < count; i++) {
        fp e, q = im(&v[i]), check;
        fp_mul_to(&c[i], &c[i], &n[i]);
        fp_mul_to(&e, &c[i], &t[i]); /* e^2 = +-t/n */
        fp_mul_to(&q, &q, &c[i]);
        fp_mul_to(&q, &q, &HALF);
        fp_mul_to(&check, &e, &e);
        fp_mul_to(&check, &check, &n[i]);
        fp_mask plus = fp_equal(&check, &t[i]);
        fp x = q, y = fp_negate(e);
        fp_take(&x, plus, &e);
        fp_take(&y, plus, &q);
        fp2_join(&r[i], x, y);
    }
}
