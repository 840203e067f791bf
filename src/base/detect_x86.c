/* Feature detection on x86-64: CPUID works on every system. */
#include <cpuid.h>

#include "base/core_type.h"
#include "base/cpu.h"

/* MemorySanitizer cannot see what the AVX2 back end's kernels write, since they are assembly. */
#ifdef __has_feature
#if __has_feature(memory_sanitizer)
#define USABLE_AVX2 0
#endif
#endif
#ifndef USABLE_AVX2
#define USABLE_AVX2 (bit_AVX2 | bit_BMI | bit_BMI2)
#endif

enum { SAVES_YMM = 0x06, SAVES_ZMM = 0xe6 }; /* in XCR0 */

static uint32_t if_all(unsigned bits, unsigned wanted, uint32_t feature)
{
    return wanted && (bits & wanted) == wanted ? feature : 0;
}

/* Intel's cores from Ice Lake to Rocket Lake take twice as long for a 256-bit carry-less product as
 * for a 128-bit one. SERIALIZE came with the next. */
uint32_t ncv_core_type(void)
{
    enum { SERIALIZE = 1 << 14 };
    unsigned a, b, c, vendor = 0, newest = 0;
    __get_cpuid_max(0, &vendor);
    __get_cpuid_count(7, 0, &a, &b, &c, &newest);
    return vendor != signature_INTEL_ebx || newest & SERIALIZE ? NCV_CPU_WIDE : 0;
}

uint32_t ncv_cpu_detect(void)
{
    unsigned a, b, d, basic = 0, extended = 0, newer = 0, saved = 0;
    __get_cpuid(1, &a, &b, &basic, &d);
    __get_cpuid_count(7, 0, &a, &extended, &newer, &d);
    if (basic & bit_OSXSAVE)
        __asm__ volatile("xgetbv" : "=a"(saved), "=d"(d) : "c"(0));

    /* Every accelerated unit may use these, and only virtual machines hide them. */
    if (!if_all(basic, bit_SSSE3 | bit_SSE4_1, 1))
        return 0;
    uint32_t found = if_all(basic, bit_PCLMUL, NCV_CPU_PCLMUL) |
                     if_all(basic, bit_AES, NCV_CPU_AES) | if_all(extended, bit_SHA, NCV_CPU_SHA2);
    if (!(basic & bit_AVX) || !if_all(saved, SAVES_YMM, 1))
        return found;
    found |= NCV_CPU_MORE_REGISTERS;
#ifndef __APPLE__ /* macOS saves these registers only once a thread has used them. */
    if (if_all(saved, SAVES_ZMM, 1))
#endif
        found |= if_all(extended, bit_AVX512F | bit_AVX512VL, NCV_CPU_MOST_REGISTERS);
    if (!if_all(extended, USABLE_AVX2, 1))
        return found;
    found |= NCV_CPU_AVX2 | if_all(extended, bit_ADX, NCV_CPU_ADX);
    if (!if_all(newer, bit_VAES | bit_VPCLMULQDQ, 1))
        return found;
    return found | NCV_CPU_VAES | ncv_core_type();
}
