/* What the formulas need beyond linear.h, where a value belongs to one point. lanes.c has the same
 * for four. */

enum { WIDTH = 1 };

typedef ncv_mask fp_mask;

static inline void mask_store(ncv_mask r[WIDTH], fp_mask mask)
{
    *r = mask;
}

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

static OUT_OF_LINE void fp_mul_to(fp *r, const fp *a, const fp *b)
{
    *r = fp_product(*a, *b);
}

static inline void fp_sqr_to(fp *r, const fp *a)
{
    *r = fp_square(*a);
}

static fp_mask fp_is_zero(fp a)
{
    uint64_t w[2];
    fp_canonical(w, a);
    return ncv_mask_zero(w[0] | w[1]);
}

/* 1/a, or 0 for 0. */
static fp fp_invert(fp a)
{
    uint64_t w[2];
    fp_canonical(w, a);
    ncv_modn_invert(w, w, &ncv_fourq_prime);
    return fp_load(w);
}
