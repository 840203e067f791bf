/* Full words: the best kernels of this architecture, or those that TIER names. */
#include "harness/harness.h"
#include "x25519/backend.h"

#if defined(TIER)
#elif NCV_HAVE_AVX2
#define TIER(name) ncv_x25519_##name##_adx
#define AVAILABLE ncv_cpu_has(NCV_AVX2_NEEDS | NCV_CPU_ADX)
#elif NCV_HAVE_NEON && NCV_ARCH_AARCH64
#define TIER(name) ncv_x25519_##name##_wide
#define AVAILABLE ncv_cpu_has(NCV_NEON_NEEDS)
#elif NCV_ARCH_ARMV6
#define TIER(name) ncv_x25519_##name##_umaal
#define AVAILABLE true
#endif

#ifdef TIER
#include "x25519/fe64.h"

#include "x25519/edwards.h"

/* The squaring kernel exists only inside the ladder step, which the last case covers. */
static void fe_sqr(fe *r, const fe_loose *f)
{
    fe_mul(r, f, f);
}

#if NCV_ARCH_ARMV6
#define RADIX "radix32"
#else
#define RADIX "radix64"
#endif
#include "x25519/field_cases.inc"

TEST_ONCE(the_formulas_hold_at_extreme_limbs)
{
    check_steps(TIER(steps));
    check_additions(point_add);
}

#if !NCV_ARCH_ARMV6
static void point_add_kernel(point *p, const addend *q, const fe *z)
{
    TIER(point_add)(p, q, z);
}

TEST_ONCE(the_addition_kernel_holds_at_extreme_limbs)
{
    check_additions(point_add_kernel);
}
#endif

#if !NCV_ARCH_ARMV6 && !NCV_SMALL_TABLES
static void point_add_with_scan(point *p, const addend *q, const fe *z)
{
    static uint32_t index;
    _Alignas(32) uint64_t entry[COMB_WORDS];
    index = (index + 1) % COMB_ENTRIES;
    TIER(add_and_scan)(p, q, z, entry, ncv_x25519_combs[1], index);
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
    test_skip("this build has no kernels in full words");
}
#endif
