/* Radix 2^64: the MULX and ADX kernels. */
#include "harness/harness.h"
#include "x25519/backend.h"

#if NCV_HAVE_AVX2
#include "x25519/fe64.h"

/* The squaring kernel exists only inside the ladder step, which the last case covers. */
static void fe_sqr(fe *r, const fe_loose *f)
{
    fe_mul(r, f, f);
}

#define RADIX "radix64"
#define AVAILABLE ncv_cpu_has(NCV_AVX2_NEEDS | NCV_CPU_ADX)
#include "x25519/field_cases.inc"

static void point_add(point *p, const addend *q, const fe *z)
{
    ncv_x25519_point_add_adx(p, q, z);
}

TEST_ONCE(the_formulas_hold_at_extreme_limbs)
{
    check_steps(ncv_x25519_steps_adx);
    check_additions(point_add);
}

#if !NCV_SMALL_TABLES
static void point_add_with_scan(point *p, const addend *q, const fe *z)
{
    static uint32_t index;
    _Alignas(32) uint64_t entry[COMB_WORDS];
    index = (index + 1) % COMB_ENTRIES;
    ncv_x25519_add_and_scan_adx(p, q, z, entry, ncv_x25519_combs[1], index);
    CHECK_BYTES(entry, ncv_x25519_combs[1][index], sizeof entry);
}

TEST_ONCE(an_interleaved_scan_and_addition_leave_each_other_alone)
{
    check_additions(point_add_with_scan);
}
#endif
#else
TEST_ONCE(radix64)
{
    test_skip("this build has no x86-64 kernels");
}
#endif
