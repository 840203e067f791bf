/* The body of each field's group unit.
 *
 * Needs: FE_BITS.
 * Gives: the operations of its Koblitz curve (k_) and of its other curve (b_), where it has them.
 */
#define WANT_BATCH
#include "gf2m/fe.h"

#ifdef VEC_HAS_POINT_KERNELS
#include "ec2m/kernels.h"
#include "ec2m/point.inc"
#else
#include "ec2m/formulas.inc"
#endif

/* A small build has other combs, and wants no further code. */
#define STEP(name) (NCV_SMALL_TABLES ? NULL : STEP_KERNEL(name))

/* The deepest that tests/ct measures on any back end, and at least 700 bytes for other compilers.
 */
#ifdef VEC_BATCH
enum { WIDE_SPILLS = FE_WORDS > 5 ? 2048 : 0 }; /* Pairs of long elements spill most at -O1. */
#else
enum { WIDE_SPILLS = 0 };
#endif
enum {
    MUL_STACK = 8512 + 192 * FE_WORDS + WIDE_SPILLS,
    STACK = 3904 + 192 * FE_WORDS + WIDE_SPILLS,
};

NCV_INLINE const void *z_of(const vec *q, bool fixed)
{
    return fixed ? NULL : (const uint8_t *)q + (size_t)8 * Z_WORD;
}

#ifdef FE_K_CURVE
static void k_load(ncv_xzs *r, const vec *q, int sign, bool fixed, const ncv_curve *curve)
{
    load_entry(r, q, sign, t_of(q, fixed, 2), fixed, curve);
}

static void k_add(ncv_xzs *p, unsigned places, const vec *q, int sign, bool fixed,
                  const ncv_curve *curve)
{
    POINT_KERNEL(add)(p, places, q, sign, t_of(q, fixed, 2), z_of(q, fixed), curve->a);
}

static void k_shift(ncv_xzs *p, unsigned times, const ncv_curve *curve)
{
    (void)curve;
    frobenius_n(p, times);
}

static void k_double(ncv_xzs *p, unsigned times, const ncv_curve *curve)
{
    double_n(p, times, false, curve);
}

static void k_lookup(vec *r, const vec *table, unsigned count, int digit, bool fixed)
{
    lookup(r, table, count, digit, fixed, 2);
}

const ncv_group_ops NCV_PER_BACKEND(FE_K_CURVE) = {
    .mul_stack = MUL_STACK,
    .stack = STACK,
    .prepare = prepare,
    .load = k_load,
    .add = k_add,
    .shift = k_shift,
    .double_n = k_double,
    .lookup = k_lookup,
    .comb_step = STEP(k_comb_step),
    .window_step = STEP(k_window_step),
};
#endif

#ifdef FE_B_CURVE
static void b_add(ncv_xzs *p, unsigned places, const vec *q, int sign, bool fixed,
                  const ncv_curve *curve)
{
    if (places)
        POINT_KERNEL(b_double)(p, places, curve);
    POINT_KERNEL(add)(p, 0, q, sign, t_of(q, fixed, B_ELEMENTS), z_of(q, fixed), curve->a);
}

/* A full entry's Z has the factor sqrt(b), which an addition to the identity takes out. */
static void b_load(ncv_xzs *r, const vec *q, int sign, bool fixed, const ncv_curve *curve)
{
    if (fixed) {
        load_entry(r, q, sign, t_of(q, true, B_ELEMENTS), true, curve);
        return;
    }
    fe_set_word(r->x, 1);
    fe_set_word(r->z, 0);
    fe_set_word(r->s, 1);
    b_add(r, 0, q, sign, false, curve);
}

static void b_lookup(vec *r, const vec *table, unsigned count, int digit, bool fixed)
{
    lookup(r, table, count, digit, fixed, B_ELEMENTS);
}

const ncv_group_ops NCV_PER_BACKEND(FE_B_CURVE) = {
    .mul_stack = MUL_STACK,
    .stack = STACK,
    .prepare = prepare,
    .load = b_load,
    .add = b_add,
    .shift = POINT_KERNEL(b_double),
    .double_n = POINT_KERNEL(b_double),
    .lookup = b_lookup,
    .comb_step = STEP(b_comb_step),
    .ladder = POINT_KERNEL(b_ladder),
};
#endif
