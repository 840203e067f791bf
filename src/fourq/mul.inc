/* Variable-base multiplication (Longa, Algorithm 1). */

/* table[u] = P + [u0]phi(P) + [u1]psi(P) + [u2]psi(phi(P)). */
static void table_build(entry table[TABLE_ENTRIES], const ncv_fourq_xyz *p)
{
    point image[4];
    images_load(image, p);
    entry_from_point(&table[0], &image[0]);
    NOT_UNROLLED
    for (int i = 1, filled = 1; i < 4; i++, filled *= 2) {
        NOT_UNROLLED
        for (int u = 0; u < filled; u++) {
            image[0] = image[i];
            point_add(&image[0], &table[u]);
            entry_from_point(&table[filled + u], &image[0]);
        }
    }
}

#ifndef add_and_select
/* Adds q and fetches the next addend, which some back ends do at once. */
static void add_and_select(point *p, const entry *q, entry *next, const entry *table, size_t digit)
{
    select_entry(next, table, TABLE_ENTRIES, digit);
    point_add(p, q);
}
#endif

static void mul(ncv_fourq_xyz *r, const ncv_fourq_digits *k, const ncv_fourq_xyz *p)
{
    _Alignas(32) entry table[TABLE_ENTRIES], addend[2];
    point sum;
    table_build(table, p);
    point_identity(&sum);
    select_entry(&addend[0], table, TABLE_ENTRIES, k->digit[NCV_FOURQ_DIGITS - 1]);
    for (size_t j = NCV_FOURQ_DIGITS - 1; j > 0; j--) {
        add_and_select(&sum, &addend[j % 2], &addend[1 - j % 2], table, k->digit[j - 1]);
        point_double(&sum);
    }
    point_add(&sum, &addend[0]);
    point_store(r, &sum);
}
