/* Feature detection on x86-64: CPUID works on every system. */
#include <cpuid.h>

#include "base/cpu.h"

/* MemorySanitizer cannot see what the ADX kernels write, since they are assembly. */
#ifdef __has_feature
#if __has_feature(memory_sanitizer)
#define USABLE_ADX 0
#endif
#endif
#ifndef USABLE_ADX
#define USABLE_ADX bit_ADX
#endif

static bool system_saves_ymm(void)
{
    uint32_t low, high;
    __asm__("xgetbv" : "=a"(low), "=d"(high) : "c"(0));
    return (low & 6) == 6;
}

uint32_t ncv_cpu_detect(void)
{
    const unsigned avx = bit_AVX | bit_OSXSAVE, avx2 = bit_AVX2 | bit_BMI | bit_BMI2;
    unsigned a, b, c, d, basic, extended;
    if (!__get_cpuid(1, &a, &b, &basic, &d) || !__get_cpuid_count(7, 0, &a, &extended, &c, &d))
        return 0;
    /* Every accelerated unit is compiled with AVX2, so no feature is of use without it. */
    if ((basic & avx) != avx || (extended & avx2) != avx2 || !system_saves_ymm())
        return 0;
    return NCV_CPU_AVX2 | (basic & bit_PCLMUL ? NCV_CPU_PCLMUL : 0) |
           (basic & bit_AES ? NCV_CPU_AES : 0) | (extended & USABLE_ADX ? NCV_CPU_ADX : 0) |
           (extended & bit_SHA ? NCV_CPU_SHA2 : 0);
}
