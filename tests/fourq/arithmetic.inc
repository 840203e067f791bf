/* The field, the endomorphisms and the kernels of one representation.
 *
 * The includer supplies the radix header, HAS_KERNELS if this architecture has generated kernels
 * for it, KERNELS_OF, the operations that use them, and extreme_fp, which returns a value of the
 * given weight with limbs at their limits.
 */
#include "base/bytes.h"
#include "fourq/support.h"

#include "fourq/kernels.inc"

typedef struct {
    void (*mul)(fp2 *, const fp2 *, const fp2 *);
    void (*sqr)(fp2 *, const fp2 *);
    void (*twice)(point *);
    void (*add_affine)(point *, const affine_entry *);
    void (*add)(point *, const entry *);
    void (*scan_affine)(affine_entry *, const affine_entry *, size_t, size_t);
    void (*scan)(entry *, const entry *, size_t, size_t);
} kernels;

/* Through wrappers, since on Windows the generated kernels have another calling convention. */
#define KERNELS(set)                                                                               \
    static void set##_mul(fp2 *r, const fp2 *a, const fp2 *b)                                      \
    {                                                                                              \
        fp2_mul(r, a, b);                                                                          \
    }                                                                                              \
    static void set##_sqr(fp2 *r, const fp2 *a)                                                    \
    {                                                                                              \
        fp2_sqr(r, a);                                                                             \
    }                                                                                              \
    static void set##_twice(point *p)                                                              \
    {                                                                                              \
        point_double(p);                                                                           \
    }                                                                                              \
    static void set##_add_affine(point *p, const affine_entry *q)                                  \
    {                                                                                              \
        point_add_affine(p, q);                                                                    \
    }                                                                                              \
    static void set##_add(point *p, const entry *q)                                                \
    {                                                                                              \
        point_add(p, q);                                                                           \
    }                                                                                              \
    static void set##_scan_affine(affine_entry *r, const affine_entry *table, size_t n, size_t i)  \
    {                                                                                              \
        select_affine(r, table, n, i);                                                             \
    }                                                                                              \
    static void set##_scan(entry *r, const entry *table, size_t n, size_t i)                       \
    {                                                                                              \
        select_entry(r, table, n, i);                                                              \
    }                                                                                              \
    static const kernels set = {set##_mul, set##_sqr,         set##_twice, set##_add_affine,       \
                                set##_add, set##_scan_affine, set##_scan}

KERNELS(TWINS);
#if HAS_KERNELS
#include "fourq/kernels.h"
KERNELS(GENERATED);
#endif

static const kernels *current(void)
{
#if HAS_KERNELS
    if (ncv_fourq_group() == &KERNELS_OF)
        return &GENERATED;
#endif
    return &TWINS;
}

#undef fp2_mul
#undef fp2_sqr
#define fp2_mul current()->mul
#define fp2_sqr current()->sqr

#pragma GCC diagnostic ignored "-Wunused-function"
#include "fourq/group.inc"

static fp2 element_at(const uint8_t *in)
{
    ncv_fourq_element words = {{ncv_load_le64(in), ncv_load_le64(in + 8)},
                               {ncv_load_le64(in + 16), ncv_load_le64(in + 24)}};
    fp2 r;
    fp2_load(&r, &words);
    return r;
}

/* Compares `count` elements as canonical words. */
static void check_same(const void *got, const void *want, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        ncv_fourq_element a, b;
        fp2_store(&a, (const fp2 *)got + i);
        fp2_store(&b, (const fp2 *)want + i);
        CHECK_BYTES(&a, &b, sizeof a);
    }
}

static void check_element(const test_record *record, const char *key, const fp2 *got)
{
    ncv_fourq_element words;
    uint8_t bytes[32];
    fp2_store(&words, got);
    ncv_words_store_le(bytes, 16, words.re);
    ncv_words_store_le(bytes + 16, 16, words.im);
    CHECK_RECORD(record, key, bytes, sizeof bytes);
}

static void check_field(const test_record *record)
{
    fp2 a = element_at(value(record, "a")), b = element_at(value(record, "b")), r;
    fp2_add(&r, &a, &b);
    check_element(record, "add", &r);
    fp2_sub(&r, &a, &b);
    check_element(record, "sub", &r);
    fp2_mul(&b, &a, &b);
    check_element(record, "mul", &b);
    fp2_conjugate(&r, &a);
    fp2_scale(&r, &r, fp_invert(fp2_norm(&a)));
    check_element(record, "inv", &r);
    fp2_sqr(&a, &a);
    check_element(record, "sqr", &a);
}
TEST_FILES(TEST, field, "fourq_field.txt", check_field)

static void check_image(const test_record *record, const char *key, const point *got)
{
    fp2 want[2] = {element_at(value(record, key)), element_at(value(record, key) + 32)};
    CHECK(!fp_is_zero(fp2_norm(&got->z)));
    fp2_mul(&want[0], &want[0], &got->z);
    fp2_mul(&want[1], &want[1], &got->z);
    check_same(&got->x, &want[0], 1);
    check_same(&got->y, &want[1], 1);
}

static void check_endomorphisms(const test_record *record)
{
    point p = {.x = element_at(value(record, "p")), .y = element_at(value(record, "p") + 32)};
    point image[4];
    ncv_fourq_xyz words;
    p.z = ONE;
    tau(&image[0], &p);
    check_image(record, "tau", &image[0]);
    point_store(&words, &p);
    images_load(image, &words);
    check_image(record, "phi", &image[1]);
    check_image(record, "psi", &image[2]);
    check_image(record, "psiphi", &image[3]);
}
TEST_FILES(TEST, endomorphisms, "fourq_endo.txt", check_endomorphisms)

static fp2 extreme(int weight)
{
    fp2 r;
    fp2_join(&r, extreme_fp(weight), extreme_fp(weight));
    return r;
}

static fp2 canonical(const fp2 *a)
{
    ncv_fourq_element words;
    fp2 r;
    fp2_store(&words, a);
    fp2_load(&r, &words);
    return r;
}

TEST(products_of_extreme_limbs_equal_those_of_their_residues)
{
    for (int i = 0; i < 2000; i++) {
        fp2 a = extreme(4), b = extreme(4), c = extreme(2), got[3], want[3];
        fp2 x = canonical(&a), y = canonical(&b), z = canonical(&c);
        fp2_mul(&got[0], &a, &b);
        fp2_sqr(&got[1], &c);
        fp2_join(&got[2], fp_square(re(&a)), fp_product(re(&a), re(&b)));
        TWINS.mul(&want[0], &x, &y);
        TWINS.mul(&want[1], &z, &z);
        fp2_join(&want[2], fp_product(re(&x), re(&x)), fp_product(re(&x), re(&y)));
        check_same(got, want, 3);
    }
}

#if HAS_KERNELS
static entry extreme_entry(void)
{
    return (entry){{extreme(2), extreme(2), extreme(2)}, extreme(2)};
}

TEST(point_kernels_match_their_twins_on_extreme_limbs)
{
    for (int i = 0; i < 900; i++) {
        point got = {extreme(1), extreme(1), extreme(1), extreme(4), extreme(4)}, want = got;
        entry q = extreme_entry();
        const kernels *sides[2] = {current(), &TWINS};
        for (int side = 0; side < 2; side++) {
            point *p = side ? &want : &got;
            if (i % 3 == 0)
                sides[side]->twice(p);
            else if (i % 3 == 1)
                sides[side]->add(p, &q);
            else
                sides[side]->add_affine(p, &q.numerators);
        }
        check_same(&got, &want, 5);
    }
}

TEST(scans_find_every_entry_and_stay_inside_the_table)
{
    enum { MOST = 16 };
    entry *table = (entry *)guarded_end(MOST * sizeof(entry));
    affine_entry *affine = (affine_entry *)guarded_end(MOST * sizeof(affine_entry));
    for (size_t i = 0; i < MOST; i++) {
        table[i] = extreme_entry();
        affine[i] = table[i].numerators;
    }
    for (size_t count = 1; count <= MOST; count *= 2) {
        for (size_t digit = 0; digit < 2 * count; digit++) {
            entry got, want = table[MOST - count + digit / 2];
            if (digit % 2) {
                affine_entry e = want.numerators;
                fp2_negate(&e.t, &e.t);
                want.numerators = (affine_entry){e.difference, e.sum, e.t};
            }
            current()->scan(&got, table + MOST - count, count, digit);
            check_same(&got, &want, 4);
            memset(&got, 0x11, sizeof got);
            current()->scan_affine(&got.numerators, affine + MOST - count, count, digit);
            check_same(&got, &want, 3);
        }
    }
}

#if NCV_ARCH_AARCH64 && defined(NCV_FOURQ_RADIX26_H)
TEST(three_products_at_once_match_their_twins_on_extreme_limbs)
{
    for (int i = 0; i < 500; i++) {
        const fp2 a = extreme(4), b = extreme(4), c = extreme(4);
        fp2 got[3] = {extreme(4), extreme(4)}, want[3];
        TWINS.mul(&want[0], &got[0], &a);
        TWINS.mul(&want[1], &b, &got[1]);
        TWINS.mul(&want[2], &a, &c);
        fp2_mul_three(&got[0], &got[0], &a, &got[1], &b, &got[1], &got[2], &a, &c);
        check_same(got, want, 3);
    }
}
#endif

#ifdef add_and_select
TEST(fused_kernels_add_and_find_every_entry)
{
    entry *table = (entry *)guarded_end(TABLE_ENTRIES * sizeof(entry));
    affine_entry *affine = (affine_entry *)guarded_end(COMB_ENTRIES * sizeof(affine_entry));
    if (current() != &GENERATED)
        test_skip("this tier has no fused kernels");
    for (size_t i = 0; i < COMB_ENTRIES; i++) {
        table[i % TABLE_ENTRIES] = extreme_entry();
        affine[i] = extreme_entry().numerators;
    }
    for (size_t i = 0; i < 320; i++) {
        point got = {extreme(1), extreme(1), extreme(1), extreme(4), extreme(4)}, want = got;
        entry q = extreme_entry(), found, wanted;
        add_and_select(&got, &q, &found, table, i % (2 * TABLE_ENTRIES));
        TWINS.add(&want, &q);
        TWINS.scan(&wanted, table, TABLE_ENTRIES, i % (2 * TABLE_ENTRIES));
        check_same(&got, &want, 5);
        check_same(&found, &wanted, 4);

        got = want = (point){extreme(1), extreme(1), extreme(1), extreme(4), extreme(4)};
        add_and_select_affine(&got, &q.numerators, &found.numerators, affine, i % 32);
        TWINS.add_affine(&want, &q.numerators);
        TWINS.scan_affine(&wanted.numerators, affine, COMB_ENTRIES, i % 32);
        check_same(&got, &want, 5);
        check_same(&found, &wanted, 3);
    }
}
#endif
#endif
