/* The group law on whole points, and their passage from and to the canonical form. */

/* Sets x, y and z only. */
static OUT_OF_LINE void point_load(point *r, const ncv_fourq_xyz *p)
{
    fp2_load(&r->x, &p->x);
    fp2_load(&r->y, &p->y);
    fp2_load(&r->z, &p->z);
}

static OUT_OF_LINE void point_store(ncv_fourq_xyz *r, const point *p)
{
    fp2_store(&r->x, &p->x);
    fp2_store(&r->y, &p->y);
    fp2_store(&r->z, &p->z);
}

/* Supplies ta and tb, by scaling to (X Z : Y Z : Z^2). */
static OUT_OF_LINE void point_extend(point *p)
{
    p->ta = p->x;
    p->tb = p->y;
    fp2_mul(&p->x, &p->x, &p->z);
    fp2_mul(&p->y, &p->y, &p->z);
    fp2_sqr(&p->z, &p->z);
}

static void point_identity(point *r)
{
    static const fp2 ZERO = FP2(0, 0, 0, 0);
    r->x = r->ta = r->tb = ZERO;
    r->y = r->z = ONE;
}

static OUT_OF_LINE void entry_from_point(entry *r, const point *p)
{
    fp2_mul(&r->numerators.t, &p->ta, &p->tb);
    fp2_add(&r->numerators.sum, &p->y, &p->x);
    fp2_sub(&r->numerators.difference, &p->y, &p->x);
    fp2_add(&r->z, &p->z, &p->z);
    fp2_mul(&r->numerators.t, &r->numerators.t, &CURVE_2D);
}

static void entry_load(entry *r, const ncv_fourq_xyz *p)
{
    point extended;
    point_load(&extended, p);
    point_extend(&extended);
    entry_from_point(r, &extended);
}

/* 392 is 110001000 in binary. */
static void clear_cofactor(ncv_fourq_xyz *r, const ncv_fourq_xyz *p)
{
    enum { COFACTOR = 392 };
    point result;
    entry addend;
    entry_load(&addend, p);
    point_load(&result, p);
    for (int bit = 7; bit >= 0; bit--) {
        point_double(&result);
        if (COFACTOR >> bit & 1)
            point_add(&result, &addend);
    }
    point_store(r, &result);
}
