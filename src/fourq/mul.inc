/* The three scalar multiplications (Longa, Algorithm 1 and section 5). */

enum { TABLE_ENTRIES = 8, POINT_NAF_ENTRIES = 1 << (NCV_FOURQ_POINT_NAF_WIDTH - 2) };

/* table[u] = P + [u0]phi(P) + [u1]psi(P) + [u2]psi(phi(P)). */
static void table_build(entry table[TABLE_ENTRIES], const ncv_fourq_xyz *p)
{
    point image[4];
    images_load(image, p);
    entry_from_point(&table[0], &image[0]);
    for (int i = 1, filled = 1; i < 4; i++, filled *= 2) {
        for (int u = 0; u < filled; u++) {
            image[0] = image[i];
            point_add(&image[0], &table[u]);
            entry_from_point(&table[filled + u], &image[0]);
        }
    }
}

static void mul(ncv_fourq_xyz *r, const ncv_fourq_digits *k, const ncv_fourq_xyz *p)
{
    _Alignas(32) entry table[TABLE_ENTRIES], addend;
    point sum;
    table_build(table, p);
    point_identity(&sum);
    for (int j = NCV_FOURQ_DIGITS - 1; j >= 0; j--) {
        select_entry(&addend, table, TABLE_ENTRIES, k->digit[j]);
        if (j < NCV_FOURQ_DIGITS - 1)
            point_double(&sum);
        point_add(&sum, &addend);
    }
    point_store(r, &sum);
}

static void mul_base(ncv_fourq_xyz *r, const ncv_fourq_comb *k)
{
    _Alignas(32) affine_entry addend;
    point sum;
    point_identity(&sum);
    for (int j = COMB_SPACING - 1; j >= 0; j--) {
        for (int t = 0; t < COMB_TABLES; t++) {
            select_affine(&addend, COMB[t], COMB_ENTRIES, k->digit[j][t]);
            point_add_affine(&sum, &addend);
        }
        if (j > 0)
            point_double(&sum);
    }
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
