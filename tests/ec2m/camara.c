/* The benchmark's copies of the Câmara paper's methods agree with the library. */
#include <neoncurve/cpu.h>

#include "camara_method.h"
#include "ec2m/group.h"
#include "harness/harness.h"

static const char *const CURVES[] = {"B-251", "B-283", "K-283", "B-571", "K-571"};

/* Runs `check` on each curve of the paper, with its methods and with its baselines. */
static void each_method(void (*check)(const camara_field *, const ncv_curve *))
{
    if (!(ncv_cpu_features() & NCV_CPU_NEON))
        test_skip("the methods need NEON");
    for (size_t i = 0; i < NCV_COUNT(CURVES); i++) {
        const ncv_curve *curve = ncv_curve_by_name(CURVES[i]);
        for (camara_kind kind = CAMARA_VMULL; kind <= CAMARA_TABLES; kind++) {
            test_note("%s by %s", CURVES[i], kind == CAMARA_VMULL ? "vmull.p8" : "tables");
            check(camara_field_of(curve->field->degree, kind), curve);
        }
    }
}

static void reduce_fully(const ncv_gf2m *field, vec *a)
{
    uint64_t words[NCV_FE_WORDS];
    ncv_fe_to_words(field, words, a);
    ncv_fe_from_words(field, a, words);
}

/* Also checks that `got` is fully reduced, and padded with zeros. */
static void expect(const ncv_gf2m *field, const vec *got, vec *want)
{
    reduce_fully(field, want);
    CHECK_BYTES(got, want, sizeof(vec) * field->vecs);
}

/* Inputs 0 to 3 are zero, one, the top bit alone and all ones; the others are random. */
static void element(const ncv_gf2m *field, vec *r, unsigned input)
{
    uint64_t words[NCV_FE_WORDS] = {input == 1};
    const uint64_t top = (uint64_t)1 << (field->degree - 1) % 64;
    for (unsigned i = 0; input >= 3 && i < field->words; i++)
        words[i] = input == 3 ? UINT64_MAX : test_random();
    words[field->words - 1] = input == 2 ? top : words[field->words - 1] & (2 * top - 1);
    ncv_fe_from_words(field, r, words);
}

/* Inputs 0 to 2 are 1, 2 and n - 1; the others are random. */
static void scalar(const ncv_modulus *n, uint64_t *r, unsigned input)
{
    uint8_t bytes[8 * NCV_MAX_WORDS] = {input == 1 ? 2 : 1};
    if (input > 2)
        test_random_bytes(bytes, sizeof bytes);
    ncv_modn_reduce_le(r, bytes, sizeof bytes, n);
    if (input == 2)
        ncv_modn_negate(r, r, n);
}

static void check_field(const camara_field *f, const ncv_curve *curve)
{
    const ncv_gf2m *field = curve->field;
    ncv_fe a, b, want;
    for (unsigned i = 0; i < 100; i++) {
        element(field, a, i / 10);
        element(field, b, i % 10);
        ncv_fe_mul(field, want, a, b);
        f->mul(i % 2 ? a : b, a, b);
        expect(field, i % 2 ? a : b, want);
    }
    for (unsigned i = 0; i < 8; i++) {
        element(field, a, i);
        ncv_fe_sqr(field, want, a);
        f->sqr(b, a);
        expect(field, b, want);
        field->ops()->sqr_n(want, a, i + 1);
        f->sqr_n(b, a, i + 1);
        expect(field, b, want);
        ncv_fe_invert(field, want, a);
        camara_invert(f, a, a);
        expect(field, a, want);
    }
}

TEST_ONCE(field_operations_match_the_library)
{
    each_method(check_field);
}

static void check_ladder(const camara_field *f, const ncv_curve *curve)
{
    for (unsigned input = test_full() ? 0 : 2; input < 4; input++) {
        uint64_t k[NCV_MAX_WORDS];
        ncv_xzs product;
        ncv_fe got, want;
        scalar(&curve->order, k, input);
        ncv_xzs_mul_base(&product, k, curve);
        ncv_xzs_to_x(want, &product, curve);
        camara_ladder(f, got, k, curve->generator.x, curve);
        expect(curve->field, got, want);
    }
}

TEST_ONCE(ladders_match_the_library)
{
    each_method(check_ladder);
}

/* A random point of y^2 + xy = x^3 + ax^2 + 1, where (y/x)^2 + y/x = x + a + 1/x^2. */
static void koblitz_point(const ncv_gf2m *field, ncv_affine *p, bool a)
{
    ncv_fe t;
    do {
        element(field, p->x, 4);
        ncv_fe_invert(field, t, p->x);
        ncv_fe_sqr(field, t, t);
        ncv_fe_add(field, t, t, p->x);
        t[0][0] ^= a;
    } while (ncv_fe_trace(field, t));
    ncv_fe_half_trace(field, t, t);
    ncv_fe_mul(field, p->y, t, p->x);
}

/* With slope = x + y/x: x' = slope^2 + slope + a, and y' = x^2 + (slope + 1) x'. */
static void affine_double(const ncv_gf2m *field, ncv_affine *p, bool a)
{
    ncv_fe slope;
    ncv_fe_invert(field, slope, p->x);
    ncv_fe_mul(field, slope, slope, p->y);
    ncv_fe_add(field, slope, slope, p->x);
    ncv_fe_sqr(field, p->y, p->x);
    ncv_fe_sqr(field, p->x, slope);
    ncv_fe_add(field, p->x, p->x, slope);
    p->x[0][0] ^= a;
    slope[0][0] ^= 1;
    ncv_fe_mul(field, slope, slope, p->x);
    ncv_fe_add(field, p->y, p->y, slope);
}

static void project(const ncv_gf2m *field, camara_point *r, const ncv_affine *p)
{
    ncv_fe_mul(field, r->x, p->x, r->z);
    ncv_fe_mul(field, r->y, p->y, r->z);
    ncv_fe_mul(field, r->y, r->y, r->z);
    reduce_fully(field, r->x);
    reduce_fully(field, r->y);
}

static void check_doubling(const camara_field *f, const ncv_curve *curve)
{
    const ncv_gf2m *field = curve->field;
    for (unsigned i = 0; i < 4; i++) {
        const bool a = i % 2;
        ncv_affine affine;
        camara_point got = {0};
        koblitz_point(field, &affine, a);
        element(field, got.z, 4);
        project(field, &got, &affine);
        (i / 2 ? camara_double : camara_double_usual)(f, &got, a);
        CHECK(!ncv_fe_is_zero(field, got.z));

        camara_point want = got;
        affine_double(field, &affine, a);
        project(field, &want, &affine);
        expect(field, got.x, want.x);
        expect(field, got.y, want.y);
    }
}

TEST_ONCE(koblitz_doublings_match_the_affine_formula)
{
    each_method(check_doubling);
}

TEST_ONCE(mollers_inversion_matches_the_library)
{
    for (size_t i = 0; i < NCV_COUNT(CURVES); i++) {
        const ncv_modulus *n = &ncv_curve_by_name(CURVES[i])->order;
        for (unsigned input = 0; input < 16; input++) {
            uint64_t x[NCV_MAX_WORDS], want[NCV_MAX_WORDS];
            test_note("%s, input %u", CURVES[i], input);
            scalar(n, x, input);
            ncv_modn_invert(want, x, n);
            camara_moller(x, x, n);
            CHECK_BYTES(x, want, sizeof *x * n->words);
        }
    }
}
