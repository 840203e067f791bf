/* The processor's features, as far as this build and any restriction allow them. */
#ifndef NCV_BASE_CPU_H
#define NCV_BASE_CPU_H

#include <neoncurve/cpu.h>
#include <stdatomic.h>
#include <stdbool.h>

#include "base/compiler.h"

#define NCV_AND_NEEDS(name, NAME, unused) &(NCV_HAVE_##NAME == 1 ? NCV_##NAME##_NEEDS : NCV_CPU_ALL)
#define NCV_OR_USES(name, NAME, unused) | (NCV_HAVE_##NAME ? NCV_##NAME##_USES : 0)

enum {
    /* These describe the kind of core. What they choose runs on any core with the other features.
     */
    NCV_CPU_HINTS = NCV_CPU_WIDE | NCV_CPU_OUT_OF_ORDER,

    NCV_CPU_ASSUMED = NCV_CPU_ALL NCV_EACH_BACKEND(NCV_AND_NEEDS, ),
    NCV_CPU_USED = 0 NCV_EACH_BACKEND(NCV_OR_USES, ),

    /* A small build, and one with nothing else to choose, keeps the code that suits every core. */
    NCV_CPU_POSSIBLE = NCV_SMALL_TABLES || (NCV_CPU_USED & ~NCV_CPU_HINTS) == NCV_CPU_ASSUMED
                           ? NCV_CPU_USED & ~NCV_CPU_HINTS
                           : NCV_CPU_USED,

    /* Traits protect secrets whichever code runs, the C library's included, so no restriction
     * removes them. clear_registers.S knows the values of the first two. */
    NCV_CPU_MORE_REGISTERS = 1 << 24, /* x86-64: AVX. ARMv7: d16 to d31, with NEON. */
    NCV_CPU_MOST_REGISTERS = 1 << 25, /* x86-64: AVX-512. */
    NCV_CPU_DIT = 1 << 26,            /* AArch64: a bit asks for data-independent timing. */
    NCV_CPU_TRAITS = NCV_CPU_MORE_REGISTERS | NCV_CPU_MOST_REGISTERS | NCV_CPU_DIT,

    NCV_CPU_KNOWN = 1 << 30 /* Tells "no features" from "not detected yet". */
};

/* The library's only mutable global: 0, or NCV_CPU_KNOWN, the traits and the features in use. */
extern NCV_HIDDEN _Atomic uint32_t ncv_cpu_state;

/* Asks the processor and the system for features and traits, without caching. */
uint32_t ncv_cpu_detect(void);

/* Detects, unless another thread has, and returns the state. */
uint32_t ncv_cpu_start(void);

/* For tests only: claims features without detection, as valgrind hides some that it runs. */
void ncv_cpu_force(uint32_t features);

NCV_INLINE uint32_t ncv_cpu_now(void)
{
    const uint32_t state = atomic_load_explicit(&ncv_cpu_state, memory_order_relaxed);
    return __builtin_expect(state != 0, 1) ? state : ncv_cpu_start();
}

/* Whether all of `features` may be used. A constant where the build decides. */
NCV_INLINE bool ncv_cpu_has(uint32_t features)
{
    if (features & ~(uint32_t)NCV_CPU_POSSIBLE)
        return false;
    return !(features & ~(uint32_t)NCV_CPU_ASSUMED) || (ncv_cpu_now() & features) == features;
}

#endif
