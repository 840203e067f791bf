/* The inner loops in C: the whole of the portable back ends, and the twins of the generated ones.
 */
#include "fourq/types.h"

/* The includer may bring its own GF(p^2), with the operations of linear.h and these two. */
#ifndef fp2_mul
#include "fourq/linear.h"

static void fp2_mul(fp2 *r, const fp2 *a, const fp2 *b)
{
    fp2_join(r, fp_dot(re(a), re(b), im(a), fp_negate(im(b))), fp_dot(re(a), im(b), im(a), re(b)));
}

static void fp2_sqr(fp2 *r, const fp2 *a)
{
    fp x = fp_weighs(re(a), 2), y = fp_weighs(im(a), 2);
    fp2_join(r, fp_product(fp_sub(x, y), fp_add(x, y)), fp_product(x, fp_add(y, y)));
}
#endif

static inline void point_weighs(point *p)
{
    fp2_weighs(&p->x, 1);
    fp2_weighs(&p->y, 1);
    fp2_weighs(&p->z, 1);
    fp2_weighs(&p->ta, 4);
    fp2_weighs(&p->tb, 4);
}

/* Longa's Algorithm 2: 3M + 4S. Reads only x, y and z. */
static void point_double(point *p)
{
    fp2 xx, yy, d, f;
    fp2_weighs(&p->x, 1);
    fp2_weighs(&p->y, 1);
    fp2_weighs(&p->z, 1);
    fp2_sqr(&xx, &p->x);
    fp2_sqr(&yy, &p->y);
    fp2_sqr(&f, &p->z);
    fp2_add(&p->ta, &p->x, &p->y);
    fp2_sqr(&p->ta, &p->ta);
    fp2_add(&p->tb, &xx, &yy);       /* S = X^2 + Y^2     */
    fp2_sub(&d, &yy, &xx);           /* D = Y^2 - X^2     */
    fp2_sub(&p->ta, &p->ta, &p->tb); /* U = (X + Y)^2 - S */
    fp2_add(&f, &f, &f);
    fp2_sub(&f, &f, &d); /* F = 2 Z^2 - D */
    fp2_mul(&p->x, &p->ta, &f);
    fp2_mul(&p->y, &d, &p->tb);
    fp2_mul(&p->z, &d, &f);
    point_weighs(p);
}

/* Longa's Algorithm 3, for D = Z: 7M. The law is complete, since d is not a square. */
static void point_add_affine(point *p, const affine_entry *q)
{
    affine_entry e = *q;
    fp2 a, b, c, f, g;
    point_weighs(p);
    fp2_weighs(&e.sum, 2);
    fp2_weighs(&e.difference, 2);
    fp2_weighs(&e.t, 2);
    fp2_mul(&c, &p->ta, &p->tb);
    fp2_add(&a, &p->y, &p->x);
    fp2_sub(&b, &p->y, &p->x);
    fp2_mul(&a, &a, &e.sum);
    fp2_mul(&b, &b, &e.difference);
    fp2_mul(&c, &c, &e.t);
    fp2_add(&p->ta, &a, &b);
    fp2_sub(&p->tb, &a, &b);
    fp2_sub(&f, &p->z, &c);
    fp2_add(&g, &p->z, &c);
    fp2_mul(&p->x, &p->tb, &f); /* (A - B)(D - C) */
    fp2_mul(&p->y, &p->ta, &g); /* (A + B)(D + C) */
    fp2_mul(&p->z, &f, &g);     /* (D - C)(D + C) */
    point_weighs(p);
}

/* 8M. */
static void point_add(point *p, const entry *q)
{
    fp2 z = q->z;
    fp2_weighs(&z, 2);
    fp2_weighs(&p->z, 1);
    fp2_mul(&p->z, &p->z, &z);
    point_add_affine(p, &q->numerators);
}

static inline void affine_entry_take(affine_entry *r, ncv_mask mask, const affine_entry *e)
{
    fp2_select(&r->sum, mask, &e->sum, &r->sum);
    fp2_select(&r->difference, mask, &e->difference, &r->difference);
    fp2_select(&r->t, mask, &e->t, &r->t);
}

static inline void affine_entry_sign(affine_entry *r, size_t digit)
{
    affine_entry negative = {r->difference, r->sum, r->t};
    fp2_negate(&negative.t, &negative.t);
    affine_entry_take(r, ncv_mask_bit(digit & 1), &negative);
}

/* Each reads all `count` entries, and gives entry digit/2, negated if the digit is odd. */
__attribute__((unused)) static void select_affine(affine_entry *r, const affine_entry *table,
                                                  size_t count, size_t digit)
{
    affine_entry found = table[0];
    for (size_t i = 1; i < count; i++)
        affine_entry_take(&found, ncv_mask_equal(i, digit >> 1), &table[i]);
    affine_entry_sign(&found, digit);
    *r = found;
}

static void select_entry(entry *r, const entry *table, size_t count, size_t digit)
{
    entry found = table[0];
    for (size_t i = 1; i < count; i++) {
        ncv_mask wanted = ncv_mask_equal(i, digit >> 1);
        affine_entry_take(&found.numerators, wanted, &table[i].numerators);
        fp2_select(&found.z, wanted, &table[i].z, &found.z);
    }
    affine_entry_sign(&found.numerators, digit);
    *r = found;
}
