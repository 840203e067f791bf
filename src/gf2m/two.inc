/* Two independent products or squares in one batch, and single ones in the same way.
 *
 * Needs: mul.inc with VEC_BATCH 2, as in fe.h, which alone includes it.
 * Gives: fe_mul_two, fe_sqr_two, fe_mul_sum, inline_mul, inline_sqr and inline_mul_b.
 */
#if !defined(NCV_GF2M_FE_H) || VEC_BATCH != 2
#error "include fe.h instead"
#endif

typedef batch fe_batch[FE_VECS];

NCV_INLINE void join(batch *r, const vec *first, const vec *second)
{
    FE_EACH(i)
        r[i] = batch_of(first[i], second[i]);
}

NCV_INLINE void separate(vec *first, vec *second, const batch *a)
{
    FE_EACH(i) {
        first[i] = batch_first(a[i]);
        second[i] = batch_second(a[i]);
    }
}

/* Inlined even in large fields, where a call would pass both halves through memory. */
NCV_INLINE void fe_mul_two(vec *r, const vec *a, const vec *b, vec *s, const vec *c, const vec *d)
{
    fe_batch x, y;
    join(x, a, c);
    join(y, b, d);
    reduced_mul(x, x, y);
    separate(r, s, x);
}

NCV_INLINE void fe_sqr_two(vec *r, const vec *a, vec *s, const vec *b)
{
    fe_batch x;
    join(x, a, b);
    reduced_sqr(x, x);
    separate(r, s, x);
}

NCV_INLINE void fe_mul_sum(vec *r, const vec *a, const vec *b, const vec *c, const vec *d)
{
    fe ab, cd;
    fe_mul_two(ab, a, b, cd, c, d);
    FE_EACH(i)
        r[i] = ab[i] ^ cd[i];
}

NCV_INLINE void inline_mul(vec *r, const vec *a, const vec *b)
{
    fe same;
    fe_mul_two(r, a, b, same, a, b);
}

NCV_INLINE void inline_sqr(vec *r, const vec *a)
{
    fe same;
    fe_sqr_two(r, a, same, a);
}

NCV_INLINE void inline_mul_b(vec *r, const vec *a)
{
    fe same;
    fe_batch x;
    join(x, a, a);
    reduced_mul_b(x, x);
    separate(r, same, x);
}
