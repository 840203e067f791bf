/* The choice of X25519 code, and what both public calls do around it. */
#ifndef NCV_X25519_DISPATCH_H
#define NCV_X25519_DISPATCH_H

#include "x25519/backend.h"

/* These are macros so that even an unoptimised build drops calls to code that it lacks. */

/* Small builds keep one ladder for every AArch64 core with NEON. */
#define CORE_IS(kind) (NCV_ARCH_AARCH64 && !NCV_SMALL_TABLES && ncv_cpu_has(kind))

#define USE_ADX (NCV_HAVE_AVX2 && ncv_cpu_has(NCV_AVX2_NEEDS | NCV_CPU_ADX))

/* Other AArch64 cores may multiply 64-bit words in a time that depends on them. */
#define USE_RADIX51 (NCV_X25519_RADIX51 && (!NCV_ARCH_AARCH64 || CORE_IS(NCV_CPU_WIDE)))

#define USE_NEON (NCV_HAVE_NEON && !USE_RADIX51 && ncv_cpu_has(NCV_NEON_NEEDS))

NCV_INLINE void load_words(uint64_t w[4], const uint8_t in[32])
{
    for (size_t i = 0; i < 4; i++)
        w[i] = ncv_load_le64(in + 8 * i);
    w[3] &= UINT64_MAX >> 1;
}

NCV_INLINE void store_words(uint8_t out[32], const uint64_t w[4])
{
    for (size_t i = 0; i < 4; i++)
        ncv_store_le64(out + 8 * i, w[i]);
}

/* RFC 7748, section 5. */
NCV_INLINE void load_clamped(uint64_t k[4], const uint8_t secret[32])
{
    load_words(k, secret);
    k[0] &= ~(uint64_t)7;
    k[3] |= (uint64_t)1 << 62;
}

/* How far below a public call its work reaches, given the depth in an optimised build. Other
 * builds have far larger frames. */
#if defined(__OPTIMIZE__) && !defined(NCV_CHECKING)
#define STACK_DEPTH(bytes) (bytes)
#else
#define STACK_DEPTH(bytes) (4 * (bytes))
#endif

#endif
