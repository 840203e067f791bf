/* The feature test behind every choice of back end. */
#ifndef NCV_BASE_CPU_H
#define NCV_BASE_CPU_H

#include <neoncurve/cpu.h>
#include <stdatomic.h>
#include <stdbool.h>

#include "base/compiler.h"

enum {
    /* What each back end cannot run without, and what else it may use. */
    NCV_NEON_NEEDS = NCV_CPU_NEON,
    NCV_NEON_USES = NCV_NEON_NEEDS | (NCV_ARCH_AARCH64 ? NCV_CPU_WIDE | NCV_CPU_OUT_OF_ORDER : 0),
    NCV_PMULL_NEEDS = NCV_CPU_NEON | NCV_CPU_PMULL | NCV_CPU_AES,
    NCV_PMULL_USES = NCV_NEON_USES | NCV_PMULL_NEEDS | NCV_CPU_SHA2,
    NCV_AVX2_NEEDS = NCV_CPU_AVX2 | NCV_CPU_PCLMUL,
    NCV_AVX2_USES = NCV_AVX2_NEEDS | NCV_CPU_AES | NCV_CPU_SHA2 | NCV_CPU_ADX,

#if NCV_HAVE_PORTABLE
    NCV_CPU_ASSUMED = 0,
#elif NCV_HAVE_AVX2
    NCV_CPU_ASSUMED = NCV_AVX2_NEEDS,
#elif defined(NCV_ASSUME_PMULL)
    NCV_CPU_ASSUMED = NCV_PMULL_NEEDS,
#else
    NCV_CPU_ASSUMED = NCV_NEON_NEEDS,
#endif

    /* A build of the NEON back end alone keeps one variant, which suits every core. */
    NCV_CPU_POSSIBLE = (NCV_HAVE_NEON ? NCV_HAVE_PORTABLE ? NCV_NEON_USES : NCV_NEON_NEEDS : 0) |
                       (NCV_HAVE_PMULL ? NCV_PMULL_USES : 0) | (NCV_HAVE_AVX2 ? NCV_AVX2_USES : 0),

    NCV_CPU_KNOWN = 1 << 30 /* Tells "no features" from "not detected yet". */
};

/* The library's only mutable global: 0, or NCV_CPU_KNOWN and the features in use. */
extern NCV_HIDDEN _Atomic uint32_t ncv_cpu_state;

/* Asks the processor and the system, without caching. */
uint32_t ncv_cpu_detect(void);

/* For tests only: claims features without detection, as valgrind hides some that it runs. */
void ncv_cpu_force(uint32_t features);

/* Whether all of `features` may be used. A constant where the build decides. */
NCV_INLINE bool ncv_cpu_has(uint32_t features)
{
    if (features & ~(uint32_t)NCV_CPU_POSSIBLE)
        return false;
    if (!(features & ~(uint32_t)NCV_CPU_ASSUMED))
        return true;
    uint32_t state = atomic_load_explicit(&ncv_cpu_state, memory_order_relaxed);
    if (__builtin_expect(!state, 0))
        state = ncv_cpu_features();
    return (state & features) == features;
}

#endif
