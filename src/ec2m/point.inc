/* Complete addition and doubling, restated from Pornin (ePrint 2022/1325) for x = X/Z.
 * T = XZ is formed where it is needed, since the Frobenius map would otherwise have to square it.
 *
 * Needs: FE_BITS.
 * Gives: add_formula, double_n and frobenius_n.
 */
#include "ec2m/beside.inc"

/* p += +-q, where T2 is at `t2`: 7M + 2S, 1M less for a fixed entry and 1M more if a = 1. */
NCV_INLINE void add_formula(ncv_xzs *p, const vec *q, int sign, const vec *t2, bool fixed, bool a1,
                            lookup_ahead *ahead)
{
    fe t, f, g, a, d, u, qs, room;
    if (!fixed)
        mul_beside(g, p->z, factor_at(g, q, Z_WORD), ahead);
    else if (FE_INLINED) /* A choice of pointers would keep it out of registers. */
        fe_copy(g, p->z);
    mul_two_beside(t, p->x, p->z, f, p->x, factor_at(f, q, 0), ahead); /* T1, X1 X2 */
    fe_sqr_two(f, f, g, FE_INLINED || !fixed ? g : p->z); /* F = (X1 X2)^2, G = b (Z1 Z2)^2 */
    if (fixed)
        fe_mul_b(g, g);
    const vec *qt = factor_at(room, t2, 0);
    unpack_signed_s(qs, q, sign, qt);
    fe_add(u, qs, qt);
    fe_add(d, p->s, t);
    mul_two_beside(a, p->s, qs, d, d, u, ahead); /* A = S1 S2, D = (S1 + T1)(S2 + T2) */
    if (a1)
        mul_beside(t, t, qt, ahead); /* E = a T1 T2 */
    fe_add(p->x, f, g);              /* X3 = F + G */
    fe_add(p->z, a, d);              /* Z3 = A + D */
    if (a1) {
        fe_add(a, a, t);
        fe_add(d, d, t);
    }
    if (ahead && ahead->shares) { /* Entries of three elements have a sixth share. */
        mul_two_beside(f, f, a, g, g, d, ahead);
        fe_add(p->s, f, g);
    } else {
        fe_mul_sum(p->s, f, a, g, d); /* S3 = F (A + E) + G (D + E) */
    }
}

/* 4M + 5S, for any b. */
NCV_INLINE void double_dense(vec *x, vec *z, vec *s, const ncv_curve *curve)
{
    fe t, v, w, xx;
    fe_sqr_two(v, z, xx, x);
    fe_mul_two(t, x, z, v, v, curve->sqrt_b); /* T, V = sqrt(b) Z^2 */
    fe_add(w, xx, v);                         /* W = X^2 + V */
    fe_mul_sum(s, w, s, xx, t);               /* Every curve with a dense b has a = 1. */
    fe_sqr_two(x, w, z, t);                   /* X3 = W^2, Z3 = T^2 */
    fe_sqr(s, s);                             /* S3 = (W S + (V + aW) T)^2 */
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

NCV_INLINE void double_n(ncv_xzs *p, unsigned times, bool dense, const ncv_curve *curve)
{
    fe x, z, s;
    fe_copy(x, p->x);
    fe_copy(z, p->z);
    fe_copy(s, p->s);
    while (times--) {
        if (dense)
            double_dense(x, z, s, curve);
        else
            double_short(x, z, s, curve);
    }
    fe_copy(p->x, x);
    fe_copy(p->z, z);
    fe_copy(p->s, s);
}

/* times >= 1 */
static NCV_NOINLINE __attribute__((unused)) void frobenius_n(ncv_xzs *p, unsigned times)
{
#if FE_HAS_SQR_THREE
    fe_sqr_three(p->x, p->z, p->s, times);
#else
    if (!FE_INLINED && VEC_BATCH == 1) {
        FE_KERNEL(sqr_n)(p->x, p->x, times);
        FE_KERNEL(sqr_n)(p->z, p->z, times);
        FE_KERNEL(sqr_n)(p->s, p->s, times);
        return;
    }
    /* Three chains side by side hide each other's latency. */
    fe x, z, s;
    fe_copy(x, p->x);
    fe_copy(z, p->z);
    fe_copy(s, p->s);
    do {
        fe_sqr_two(x, x, z, z);
        fe_sqr(s, s);
    } while (--times);
    fe_copy(p->x, x);
    fe_copy(p->z, z);
    fe_copy(p->s, s);
#endif
}
