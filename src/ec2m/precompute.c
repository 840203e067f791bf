/* Precomputed public keys: two tables of fixed entries, in the caller's memory.
 *
 * On Koblitz curves they hold the digits of a NAF, like the generator's; on the others, a comb. No
 * entry is the identity, which the generator checks. Entries are the same on every back end.
 */
#include "base/bytes.h"
#include "ec2m/keys.h"

enum { BATCH = 16 }; /* points that share an inversion; more would not fit the stack */

static unsigned entries_in_table(const ncv_curve *curve)
{
    return 1U << (curve->koblitz ? curve->naf_width - 2 : NCV_KEY_TEETH - 1);
}

/* Writes up to BATCH points as fixed entries, by Montgomery's trick. */
static NCV_NOINLINE void normalise(vec *entries, const ncv_xzs *points, size_t count,
                                   const ncv_curve *curve)
{
    const ncv_gf2m *field = curve->field;
    const ncv_field_ops *ops = field->ops();
    const size_t size = 8 * (size_t)field->words;
    ncv_fe products[BATCH], rest, scale, parts[3];
    memcpy(products[0], points[0].z, sizeof products[0]);
    for (size_t i = 1; i < count; i++)
        ops->mul(products[i], products[i - 1], points[i].z);
    ncv_fe_invert(field, rest, products[count - 1]);
    ops->mul(rest, rest, curve->entry_z);

    memset(entries, 0, count * curve->entry_vecs * sizeof(vec));
    for (size_t i = count; i-- > 0;) {
        if (i) {
            ops->mul(scale, rest, products[i - 1]); /* entry_z / Z */
            ops->mul(rest, rest, points[i].z);
        }
        ops->mul(parts[0], points[i].x, i ? scale : rest);
        ops->sqr_n(scale, i ? scale : rest, 1);
        ops->mul(parts[1], points[i].s, scale);
        if (curve->dense_b)
            ops->mul(parts[2], parts[0], curve->entry_z);
        for (size_t j = 0; j < 2U + curve->dense_b; j++)
            memcpy((uint8_t *)(entries + i * curve->entry_vecs) + j * size, parts[j], size);
    }
}

/* Entry i is alpha_(2i + 1) p = tau([a1]p) + [a0]p. */
static void build_naf_table(vec *table, const ncv_xzs *p, const ncv_curve *curve)
{
    const ncv_group_ops *ops = curve->ops();
    const size_t count = entries_in_table(curve), batch = count < BATCH ? count : BATCH;
    ncv_addend multiples[NCV_MAX_ALPHA + 1];
    ncv_xzs points[BATCH], sum;
    ncv_xzs_identity(&sum);
    ops->prepare(multiples[0], &sum, curve);
    ops->prepare(multiples[1], p, curve);
    sum = *p;
    for (size_t i = 2; i <= NCV_MAX_ALPHA; i++) {
        ops->add(&sum, 0, multiples[1], 1, false, curve);
        ops->prepare(multiples[i], &sum, curve);
    }
    for (size_t done = 0; done < count; done += batch) {
        for (size_t i = 0; i < batch; i++) {
            const int8_t *alpha = curve->koblitz->fixed.alpha[done + i];
            ops->load(&points[i], multiples[__builtin_abs(alpha[1])], alpha[1], false, curve);
            ops->add(&points[i], 1, multiples[__builtin_abs(alpha[0])], alpha[0], false, curve);
        }
        normalise(table + done * curve->entry_vecs, points, batch, curve);
    }
}

/* Entry i is the last tooth, with each other one added or subtracted as the bits of i say. In the
 * order of a Gray code, each entry differs from the one before by twice a tooth. */
static void build_comb_table(vec *table, const ncv_xzs teeth[NCV_KEY_TEETH], const ncv_curve *curve)
{
    const ncv_group_ops *ops = curve->ops();
    ncv_addend twice[NCV_KEY_TEETH - 1];
    ncv_xzs points[BATCH], sum = teeth[NCV_KEY_TEETH - 1];
    for (size_t i = 0; i < NCV_COUNT(twice); i++) {
        ncv_xzs tooth = teeth[i];
        ops->prepare(twice[i], &tooth, curve);
        ops->add(&sum, 0, twice[i], -1, false, curve);
        ops->double_n(&tooth, 1, curve);
        ops->prepare(twice[i], &tooth, curve);
    }
    for (size_t i = 0; i < entries_in_table(curve); i++) {
        const size_t entry = i ^ i >> 1;
        if (i) {
            const int changed = __builtin_ctz((unsigned)i);
            ops->add(&sum, 0, twice[changed], entry >> changed & 1 ? 1 : -1, false, curve);
        }
        points[entry % BATCH] = sum;
        if (i % BATCH == BATCH - 1)
            normalise(table + (entry - entry % BATCH) * curve->entry_vecs, points, BATCH, curve);
    }
}

static size_t table_vecs(const ncv_curve *curve)
{
    return (size_t)entries_in_table(curve) * curve->entry_vecs;
}

static NCV_NOINLINE void build_nafs(vec *tables, ncv_xzs *p, const ncv_curve *curve)
{
    build_naf_table(tables, p, curve);
    curve->ops()->shift(p, curve->koblitz->cut, curve);
    build_naf_table(tables + table_vecs(curve), p, curve);
}

/* Tooth u of table j is p doubled u columns + j spacing times. */
static NCV_NOINLINE void build_combs(vec *tables, ncv_xzs *p, const ncv_curve *curve)
{
    ncv_xzs teeth[NCV_KEY_TABLES][NCV_KEY_TEETH];
    for (unsigned u = 0, doubled = 0; u < NCV_KEY_TEETH; u++) {
        for (unsigned j = 0; j < NCV_KEY_TABLES; j++) {
            const unsigned wanted = u * curve->key_comb.columns + j * curve->key_comb.spacing;
            if (wanted)
                curve->ops()->double_n(p, wanted - doubled, curve);
            doubled = wanted;
            teeth[j][u] = *p;
        }
    }
    for (size_t j = 0; j < NCV_KEY_TABLES; j++)
        build_comb_table(tables + j * table_vecs(curve), teeth[j], curve);
}

size_t ncv_ec_table_size(const ncv_curve *curve)
{
    /* The last term is room to align them. */
    return curve ? NCV_KEY_TABLES * table_vecs(curve) * sizeof(vec) + (sizeof(vec) - 1) : 0;
}

ncv_status ncv_ec_public_precompute(ncv_ec_public *pub, void *table, size_t table_len)
{
    const ncv_curve *curve = ncv_ec_public_curve(pub);
    if (!curve)
        return NCV_ERR_PUBLIC_KEY;
    if (table_len < ncv_ec_table_size(curve))
        return NCV_ERR_BUFFER;

    void *tables = (uint8_t *)table + (0 - (uintptr_t)table) % sizeof(vec);
    ncv_xzs point;
    ncv_ec_public_load(&point, pub);
    (curve->koblitz ? build_nafs : build_combs)(tables, &point, curve);
    ((ncv_public_data *)pub)->tables = tables;
    return NCV_OK;
}

void ncv_ec_public_mul_double_vartime(ncv_xzs *r, const uint64_t *k, const uint64_t *l,
                                      const ncv_ec_public *pub)
{
    const ncv_public_data *key = (const ncv_public_data *)pub;
    if (!key->tables) {
        ncv_ec_public_load(r, pub);
        ncv_xzs_mul_double_vartime(r, k, l, r, key->curve);
    } else if (key->curve->koblitz) {
        ncv_xzs_mul_nafs_vartime(r, k, l, key->tables, key->curve);
    } else {
        ncv_xzs_mul_combs_vartime(r, k, l, key->tables, key->curve);
    }
}
