/* Longa's Algorithms 2 and 3, one call for each line, under the library's scalar multiplications.
 * It is compiled once for each VARIANT, which sets the paper's two flags. */
#include "longa_method.h"

#include "fourq/radix26.h"

#include "fourq/kernels.h"
#include "fourq/linear.h"

#ifndef VARIANT
#define VARIANT both
#define INTERLEAVE 1
#define MIX_ARM_NEON 1
#endif

#if INTERLEAVE
#define FORM(name) longa_##name##_interleaved
#else
#define FORM(name) longa_##name##_apart
#endif

/* A NEON product, then the results of the ARM core, then its two operands. */
void FORM(mul)(fp2 *r, const fp2 *a, const fp2 *b);
void FORM(sqr)(fp2 *r, const fp2 *a);
void FORM(mul_sub)(fp2 *r, const fp2 *a, const fp2 *b, fp2 *sub, const fp2 *c, const fp2 *d);
void FORM(mul_dblsub)(fp2 *r, const fp2 *a, const fp2 *b, fp2 *sub, const fp2 *c, const fp2 *d);
void FORM(mul_add_sub)(fp2 *r, const fp2 *a, const fp2 *b, fp2 *add, fp2 *sub, const fp2 *c,
                       const fp2 *d);
void FORM(sqr_add)(fp2 *r, const fp2 *a, fp2 *add, const fp2 *c, const fp2 *d);
void FORM(sqr_add_sub)(fp2 *r, const fp2 *a, fp2 *add, fp2 *sub, const fp2 *c, const fp2 *d);
void longa_add(fp2 *r, const fp2 *a, const fp2 *b);
void longa_sub(fp2 *r, const fp2 *a, const fp2 *b);

/* Of the library's kernels, only the NEON table scans remain. */
#undef fp2_mul
#undef fp2_sqr
#undef point_double
#undef point_add
#undef point_add_affine
#undef add_and_select
#undef add_and_select_affine
#define fp2_mul FORM(mul)
#define fp2_sqr FORM(sqr)

static void point_double(point *p)
{
    fp2 t1, t2;
    if (MIX_ARM_NEON) {
        FORM(sqr_add)(&t1, &p->x, &p->ta, &p->x, &p->y);
        fp2_sqr(&t2, &p->y);
        FORM(sqr_add_sub)(&p->z, &p->z, &p->tb, &t1, &t2, &t1);
        fp2_sqr(&p->ta, &p->ta);
        FORM(mul_dblsub)(&p->y, &t1, &p->tb, &t2, &p->z, &t1);
        FORM(mul_sub)(&p->z, &t1, &t2, &p->ta, &p->ta, &p->tb);
        fp2_mul(&p->x, &t2, &p->ta);
        return;
    }
    fp2_sqr(&t1, &p->x);
    fp2_sqr(&t2, &p->y);
    longa_add(&p->x, &p->x, &p->y);
    longa_add(&p->tb, &t1, &t2);
    longa_sub(&t1, &t2, &t1);
    fp2_sqr(&t2, &p->z);
    fp2_sqr(&p->ta, &p->x);
    longa_add(&t2, &t2, &t2);
    longa_sub(&t2, &t2, &t1);
    longa_sub(&p->ta, &p->ta, &p->tb);
    fp2_mul(&p->y, &t1, &p->tb);
    fp2_mul(&p->x, &t2, &p->ta);
    fp2_mul(&p->z, &t1, &t2);
}

/* Lines 20 and 21 are printed with t1 in place of t4. */
static void point_add_affine(point *p, const affine_entry *q)
{
    fp2 t1, t2, t3, c;
    if (MIX_ARM_NEON) {
        FORM(mul_add_sub)(&p->ta, &p->ta, &p->tb, &t3, &p->y, &p->y, &p->x);
        fp2_mul(&c, &q->t, &p->ta);
        FORM(mul_add_sub)(&p->x, &q->sum, &t3, &t1, &t2, &p->z, &c);
        fp2_mul(&p->y, &q->difference, &p->y);
        FORM(mul_add_sub)(&p->z, &t1, &t2, &p->ta, &p->tb, &p->x, &p->y);
        fp2_mul(&p->x, &p->tb, &t2);
        fp2_mul(&p->y, &p->ta, &t1);
        return;
    }
    longa_add(&t1, &p->x, &p->y);
    longa_sub(&t2, &p->y, &p->x);
    fp2_mul(&t3, &p->ta, &p->tb);
    fp2_mul(&c, &q->t, &t3);
    fp2_mul(&p->x, &q->sum, &t1);
    fp2_mul(&p->y, &q->difference, &t2);
    longa_add(&p->ta, &p->x, &p->y);
    longa_sub(&p->tb, &p->x, &p->y);
    longa_sub(&t3, &p->z, &c);
    longa_add(&t1, &p->z, &c);
    fp2_mul(&p->x, &p->tb, &t3);
    fp2_mul(&p->z, &t3, &t1);
    fp2_mul(&p->y, &p->ta, &t1);
}

static void point_add(point *p, const entry *q)
{
    fp2_mul(&p->z, &q->z, &p->z);
    point_add_affine(p, &q->numerators);
}

#pragma GCC diagnostic ignored "-Wunused-function"
#include "fourq/group.inc"

const ncv_fourq_ops NCV_PASTE(longa, VARIANT) = {.mul = mul,
                                                 .mul_base = mul_base,
                                                 .mul_double_vartime = mul_double_vartime,
                                                 .make_affine = make_affine};
