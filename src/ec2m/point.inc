/* Complete addition and doubling, restated from Pornin (ePrint 2022/1325) for x = X/Z.
 * T = XZ is formed where it is needed, since the Frobenius map would otherwise have to square it.
 */

/* r = sqrt(b) a */
NCV_INLINE void mul_sqrt_b(vec *r, const vec *a, const ncv_curve *curve)
{
    if (curve->koblitz)
        fe_copy(r, a);
    else
        FE_KERNEL(mul)(r, a, curve->sqrt_b);
}

static void point_prepare(ncv_addend *r, const ncv_xzs *p, const ncv_curve *curve)
{
    FE_KERNEL(mul)(r->t, p->x, p->z);
    mul_sqrt_b(r->z, p->z, curve);
    fe_copy(r->x, p->x);
    fe_copy(r->s, p->s);
}

/* The part of an addition that follows G = b (Z1 Z2)^2: 6M + 1S, and 1M more if a = 1. */
NCV_INLINE void add_given_g(ncv_xzs *r, const ncv_xzs *p, const ncv_addend *q, const vec *g,
                            const ncv_curve *curve)
{
    fe t, f, a, d, u;
    fe_mul(t, p->x, p->z); /* T1 */
    fe_mul(f, p->x, q->x);
    fe_mul(a, p->s, q->s); /* A = S1 S2 */
    fe_sqr(f, f);          /* F = (X1 X2)^2 */
    fe_add(d, p->s, t);
    fe_add(u, q->s, q->t);
    fe_mul(d, d, u);    /* D = (S1 + T1)(S2 + T2) */
    fe_add(r->x, f, g); /* X3 = F + G */
    fe_add(r->z, a, d); /* Z3 = A + D */
    if (curve->a) {
        fe_mul(t, t, q->t); /* E = a T1 T2 */
        fe_add(a, a, t);
        fe_add(d, d, t);
    }
    fe_mul_sum(r->s, f, a, g, d); /* S3 = F (A + E) + G (D + E) */
}

static NCV_NOINLINE void add_shared(ncv_xzs *r, const ncv_xzs *p, const ncv_addend *q, bool fixed,
                                    const ncv_curve *curve)
{
    fe g;
    if (fixed) {
        fe_sqr(g, p->z);
        fe_mul_b(g, g);
    } else {
        fe_mul(g, p->z, q->z);
        fe_sqr(g, g);
    }
    add_given_g(r, p, q, g, curve);
}

static void point_add(ncv_xzs *r, const ncv_xzs *p, const ncv_addend *q, const ncv_curve *curve)
{
    add_shared(r, p, q, false, curve);
}

static void point_add_fixed(ncv_xzs *r, const ncv_xzs *p, const ncv_addend *q,
                            const ncv_curve *curve)
{
    add_shared(r, p, q, true, curve);
}

/* 4M + 5S, for any b. */
NCV_INLINE void double_dense(vec *x, vec *z, vec *s, const ncv_curve *curve)
{
    fe t, v, w, xx;
    fe_sqr(v, z);
    fe_mul(t, x, z);
    fe_sqr(xx, x);
    fe_mul(v, v, curve->sqrt_b); /* V = sqrt(b) Z^2 */
    fe_sqr(z, t);                /* Z3 = T^2 */
    fe_add(w, xx, v);            /* W = X^2 + V */
    fe_mul_sum(s, w, s, xx, t);  /* Every curve with a dense b has a = 1. */
    fe_sqr(x, w);                /* X3 = W^2 */
    fe_sqr(s, s);                /* S3 = (W S + (V + aW) T)^2 */
}

/* The same with the last square multiplied out, which needs only b itself: 3M + 6S. */
NCV_INLINE void double_short(vec *x, vec *z, vec *s, const ncv_curve *curve)
{
    fe t, x4, g;
    fe_mul(t, x, z);
    fe_sqr_twice(g, z);
    fe_sqr_twice(x4, x);
    fe_sqr(s, s);
    fe_mul_b(g, g);   /* G = b Z^4 */
    fe_sqr(z, t);     /* Z3 = T^2 */
    fe_add(x, x4, g); /* X3 = X^4 + G */
    if (curve->a)
        fe_copy(g, x4);
    fe_mul_sum(s, x, s, z, g); /* S3 = X3 S^2 + Z3 (G + a X3) */
}

static void point_double_n(ncv_xzs *r, const ncv_xzs *p, unsigned times, const ncv_curve *curve)
{
    fe x, z, s;
    fe_copy(x, p->x);
    fe_copy(z, p->z);
    fe_copy(s, p->s);
    if (!FE_SHORT_B && curve->dense_b)
        while (times--)
            double_dense(x, z, s, curve);
    else
        while (times--)
            double_short(x, z, s, curve);
    fe_copy(r->x, x);
    fe_copy(r->z, z);
    fe_copy(r->s, s);
}

/* times >= 1 */
static void point_frobenius_n(ncv_xzs *r, const ncv_xzs *p, unsigned times, const ncv_curve *curve)
{
    (void)curve;
#if FE_HAS_SQR_THREE
    fe_sqr_three((vec *[]){r->x, r->z, r->s}, (const vec *[]){p->x, p->z, p->s}, times);
#else
    if (!FE_INLINED) {
        FE_KERNEL(sqr_n)(r->x, p->x, times);
        FE_KERNEL(sqr_n)(r->z, p->z, times);
        FE_KERNEL(sqr_n)(r->s, p->s, times);
        return;
    }
    /* Three chains side by side hide each other's latency. */
    fe x, z, s;
    fe_copy(x, p->x);
    fe_copy(z, p->z);
    fe_copy(s, p->s);
    do {
        fe_sqr(x, x);
        fe_sqr(z, z);
        fe_sqr(s, s);
    } while (--times);
    fe_copy(r->x, x);
    fe_copy(r->z, z);
    fe_copy(r->s, s);
#endif
}
