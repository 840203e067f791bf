/* Signed combs of public points, for verifying with a known key. They are read by index. */

enum { KNOWN_RUN_BITS = 4, KNOWN_RUN = 1 << KNOWN_RUN_BITS }; /* entries that share an inversion */

static void addends_store(affine_entry r[KNOWN_RUN], const point points[KNOWN_RUN])
{
    fp2 prefix[KNOWN_RUN], inverse = points[0].z;
    for (size_t i = 1; i < KNOWN_RUN; i++) {
        prefix[i] = inverse;
        fp2_mul(&inverse, &inverse, &points[i].z);
    }
    const fp factor = fp_mul(fp_invert(fp2_norm(&inverse)), HALF);
    fp2_conjugate(&inverse, &inverse);
    fp2_scale(&inverse, &inverse, factor);

    for (size_t i = KNOWN_RUN; i-- > 0;) {
        fp2 half_over_z = inverse, x, y;
        if (i > 0) {
            fp2_mul(&half_over_z, &inverse, &prefix[i]);
            fp2_mul(&inverse, &inverse, &points[i].z);
        }
        fp2_mul(&x, &points[i].x, &half_over_z);
        fp2_mul(&y, &points[i].y, &half_over_z);
        fp2_add(&r[i].sum, &y, &x);
        fp2_sub(&r[i].difference, &y, &x);
        fp2_add(&x, &x, &x);
        fp2_mul(&x, &x, &y);
        fp2_mul(&r[i].t, &x, &CURVE_2D);
    }
}

/* One table: `top` is the sum of all its teeth, and steps[l] is twice tooth l. */
static void known_table_build(affine_entry *table, const point *top, const entry *steps)
{
    point run[KNOWN_RUN], high = *top;
    for (size_t end = KEY_ENTRIES; end > 0; end -= KNOWN_RUN) {
        /* Counting down clears the lowest set bit, and sets those below it. */
        for (size_t l = KNOWN_RUN_BITS, changed = end < KEY_ENTRIES ? end ^ (end - 1) : 0;
             changed >> l; l++)
            add_multiple_vartime(&high, &steps[l], end >> l & 1 ? -1 : 1);
        run[KNOWN_RUN - 1] = high;
        for (size_t l = 0, filled = 1; l < KNOWN_RUN_BITS; l++, filled *= 2) {
            for (size_t i = KNOWN_RUN - filled; i < KNOWN_RUN; i++) {
                run[i - filled] = run[i];
                add_multiple_vartime(&run[i - filled], &steps[l], -1);
            }
        }
        addends_store(&table[end - KNOWN_RUN], run);
    }
}

static void known_build_vartime(void *tables, const ncv_fourq_xyz *p)
{
    point tooth, sum;
    entry steps[KEY_TEETH];
    point_load(&tooth, p);
    point_extend(&tooth);
    for (size_t t = 0; t < KEY_TABLES; t++) {
        point_identity(&sum);
        for (size_t l = 0; l < KEY_TEETH; l++) {
            entry_from_point(&steps[l], &tooth);
            point_add(&sum, &steps[l]);
            point_double(&tooth);
            entry_from_point(&steps[l], &tooth);
            for (size_t i = 1; i < KEY_SPACING; i++)
                point_double(&tooth);
        }
        known_table_build((affine_entry *)tables + t * KEY_ENTRIES, &sum, steps);
    }
}

static inline void add_known_vartime(point *sum, const affine_entry *table, unsigned digit)
{
    const affine_entry *chosen = &table[digit / 2];
    affine_entry negative;
    if (digit & 1) {
        negative.sum = chosen->difference;
        negative.difference = chosen->sum;
        fp2_negate(&negative.t, &chosen->t);
        chosen = &negative;
    }
    point_add_affine(sum, chosen);
}

/* The combs share their doublings; the one with the shorter spacing joins late. */
static void mul_known_vartime(ncv_fourq_xyz *r, const ncv_fourq_known_digits *digits,
                              const void *of_key)
{
    _Static_assert(BASE_SPACING - KEY_SPACING >= 0, "the generator's comb starts first");
    point sum;
    point_identity(&sum);
    for (size_t j = BASE_SPACING; j-- > 0;) {
        for (size_t t = 0; t < BASE_TABLES; t++)
            add_known_vartime(&sum, KNOWN_BASE[t], digits->of_base[j][t]);
        for (size_t t = 0; t < KEY_TABLES && j < KEY_SPACING; t++)
            add_known_vartime(&sum, (const affine_entry *)of_key + t * KEY_ENTRIES,
                              digits->of_key[j][t]);
        if (j > 0)
            point_double(&sum);
    }
    point_store(r, &sum);
}
