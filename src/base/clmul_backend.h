/* The choice of carry-less multiplier, shared by polynomials, binary fields and binary curves. */
#ifndef NCV_BASE_CLMUL_BACKEND_H
#define NCV_BASE_CLMUL_BACKEND_H

#include "base/cpu.h"

/* Evaluates to the argument of the best back end that may run. Those not built are dropped. */
#if NCV_HAVE_AVX2
#define NCV_CLMUL_CHOOSE(portable, neon, pmull, avx2)                                              \
    (ncv_cpu_has(NCV_AVX2_NEEDS) ? (avx2) : (portable))
#elif NCV_HAVE_PMULL
#define NCV_CLMUL_CHOOSE(portable, neon, pmull, avx2)                                              \
    (ncv_cpu_has(NCV_CPU_NEON | NCV_CPU_PMULL) ? (pmull)                                           \
     : ncv_cpu_has(NCV_CPU_NEON)               ? (neon)                                            \
                                               : (portable))
#elif NCV_HAVE_NEON
#define NCV_CLMUL_CHOOSE(portable, neon, pmull, avx2)                                              \
    (ncv_cpu_has(NCV_CPU_NEON) ? (neon) : (portable))
#else
#define NCV_CLMUL_CHOOSE(portable, neon, pmull, avx2) (portable)
#endif

/* The same among name_portable, name_neon, name_pmull and name_avx2. */
#define NCV_CLMUL_DISPATCH(name)                                                                   \
    NCV_CLMUL_CHOOSE(name##_portable, name##_neon, name##_pmull, name##_avx2)

#endif
