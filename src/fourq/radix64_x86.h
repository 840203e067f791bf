/* The carries of radix64.h on x86-64, where compilers take them through memory. Chains of
 * squarings wait for little else. */
#ifndef NCV_FOURQ_RADIX64_X86_H
#define NCV_FOURQ_RADIX64_X86_H

static inline fp fp_add(fp a, fp b)
{
    __asm__("add %[b0], %[a0]\n\t"
            "adc %[b1], %[a1]\n\t"
            "btr $63, %[a1]\n\t"
            "adc $0, %[a0]\n\t"
            "adc $0, %[a1]"
            : [a0] "+&r"(a.low), [a1] "+r"(a.high)
            : [b0] "r"(b.low), [b1] "r"(b.high)
            : "cc");
    return a;
}

/* Reduces low + 2^64 middle + 2^128 high, which is at most p^2. */
static inline fp fp_reduce(uint128 low, uint128 middle, uint128 high)
{
    fp bottom = {(uint64_t)low, (uint64_t)(low >> 64)};
    fp top = {(uint64_t)high, (uint64_t)(high >> 64)};
    __asm__("add %[m0], %[r1]\n\t"
            "adc %[m1], %[r2]\n\t"
            "adc $0, %[r3]\n\t"
            "btr $63, %[r1]\n\t"
            "adc %[r2], %[r2]\n\t"
            "adc %[r3], %[r3]"
            : [r1] "+&r"(bottom.high), [r2] "+r"(top.low), [r3] "+r"(top.high)
            : [m0] "r"((uint64_t)middle), [m1] "r"((uint64_t)(middle >> 64))
            : "cc");
    return fp_add(bottom, top);
}

#endif
