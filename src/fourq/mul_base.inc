/* The multiplications that involve the generator (Longa, section 5). */

enum { POINT_NAF_ENTRIES = 1 << (NCV_FOURQ_POINT_NAF_WIDTH - 2) };

#ifndef add_and_select_affine
static void add_and_select_affine(point *p, const affine_entry *q, affine_entry *next,
                                  const affine_entry *table, size_t digit)
{
    select_affine(next, table, COMB_ENTRIES, digit);
    point_add_affine(p, q);
}
#endif

static void mul_base(ncv_fourq_xyz *r, const ncv_fourq_comb *k)
{
    _Alignas(32) affine_entry addend[2];
    point sum;
    size_t now = 0;
    point_identity(&sum);
    select_affine(&addend[0], COMB[0], COMB_ENTRIES, k->digit[COMB_SPACING - 1][0]);
    for (size_t j = COMB_SPACING; j-- > 0;) {
        for (size_t t = 1; t < COMB_TABLES; t++, now ^= 1)
            add_and_select_affine(&sum, &addend[now], &addend[now ^ 1], COMB[t], k->digit[j][t]);
        if (j > 0) {
            add_and_select_affine(&sum, &addend[now], &addend[now ^ 1], COMB[0],
                                  k->digit[j - 1][0]);
            now ^= 1;
            point_double(&sum);
        }
    }
    point_add_affine(&sum, &addend[now]);
    point_store(r, &sum);
}

/* table[i][u] is 2u + 1 times image i of P. */
static void odd_multiples_build(entry table[4][POINT_NAF_ENTRIES], const ncv_fourq_xyz *p)
{
    point image[4], doubled;
    entry step;
    images_load(image, p);
    for (int i = 0; i < 4; i++) {
        doubled = image[i];
        point_double(&doubled);
        entry_from_point(&table[i][0], &image[i]);
        entry_from_point(&step, &doubled);
        for (int u = 1; u < POINT_NAF_ENTRIES; u++) {
            point_add(&image[i], &step);
            entry_from_point(&table[i][u], &image[i]);
        }
    }
}

/* Each adds an odd multiple, or nothing. A table of one entry with the digit 1 gives its negative.
 */
static void add_multiple_vartime(point *sum, const entry *table, int digit)
{
    if (digit > 0) {
        point_add(sum, &table[digit / 2]);
    } else if (digit < 0) {
        entry negative;
        select_entry(&negative, &table[-digit / 2], 1, 1);
        point_add(sum, &negative);
    }
}

static void add_affine_multiple_vartime(point *sum, const affine_entry *table, int digit)
{
    if (digit > 0) {
        point_add_affine(sum, &table[digit / 2]);
    } else if (digit < 0) {
        affine_entry negative;
        select_affine(&negative, &table[-digit / 2], 1, 1);
        point_add_affine(sum, &negative);
    }
}

static void mul_double_vartime(ncv_fourq_xyz *r, const ncv_fourq_nafs *k, const ncv_fourq_nafs *l,
                               const ncv_fourq_xyz *p)
{
    entry table[4][POINT_NAF_ENTRIES];
    point sum;
    odd_multiples_build(table, p);
    point_identity(&sum);
    for (size_t j = k->length > l->length ? k->length : l->length; j-- > 0;) {
        for (int i = 0; i < 4; i++) {
            add_affine_multiple_vartime(&sum, ODD_MULTIPLES[i], k->digit[i][j]);
            add_multiple_vartime(&sum, table[i], l->digit[i][j]);
        }
        if (j > 0)
            point_double(&sum);
    }
    point_store(r, &sum);
}
