/* The point kernels of kernels.h in C, for back ends that have no generated ones.
 *
 * Needs: FE_BITS.
 * Gives: POINT_KERNEL and STEP_KERNEL.
 */
#include "ec2m/ladder.inc"
#include "ec2m/point.inc"

#define POINT_KERNEL(name) name
#define STEP_KERNEL(name) (FE_HAS_MUL_SCAN ? (name) : NULL)

static NCV_NOINLINE NCV_SCHEDULE_EARLY void add(ncv_xzs *p, unsigned maps, const vec *q, int sign,
                                                const void *t, const void *z, unsigned a)
{
    if (!FE_SHORT_B && maps)
        frobenius_n(p, maps);
    add_formula(p, q, sign, t, !z, a, NULL);
}

static __attribute__((unused)) NCV_SCHEDULE_EARLY void b_double(ncv_xzs *p, unsigned times,
                                                                const ncv_curve *curve)
{
    double_n(p, times, !FE_SHORT_B, curve);
}

static __attribute__((unused)) void k_window_step(ncv_xzs *p, const vec *q, int sign, vec *next,
                                                  const vec *table, int digit)
{
    lookup_ahead ahead = {next, table, entry_index(digit), 4, 4};
    frobenius_n(p, NCV_MAX_WINDOW - 1);
    add_formula(p, q, sign, q + T_VEC, false, FE_K_A, &ahead);
}

static __attribute__((unused)) void k_comb_step(ncv_xzs *p, const vec *q, int sign, vec *next,
                                                const vec *table, int digit)
{
    lookup_ahead ahead = {next, table, entry_index(digit), 2, 4};
    add_formula(p, q, sign, q, true, FE_K_A, &ahead);
}

static __attribute__((unused)) void b_comb_step(ncv_xzs *p, const vec *q, int sign, vec *next,
                                                const vec *table, int digit)
{
    lookup_ahead ahead = {next, table, entry_index(digit), B_ELEMENTS, 2 * B_ELEMENTS};
    add_formula(p, q, sign, t_of(q, true, B_ELEMENTS), true, !FE_SHORT_B, &ahead);
}
