/* Sums and products of 64-bit words, from the instructions that take constant time.
 *
 * The time of a 64-bit product depends on its operands on Cortex-A53 and A55, and a thread can move
 * between cores, so AArch64 builds it from four 32-bit products, like the 32-bit machines. They are
 * written in assembly, since a compiler may widen them.
 */
#ifndef NCV_SCALAR_PRODUCT_H
#define NCV_SCALAR_PRODUCT_H

#include "base/ct.h"

#if defined(__SIZEOF_INT128__) && SIZE_MAX > UINT32_MAX && !defined(__aarch64__)
#define NCV_WIDE_PRODUCTS 1
#else
#define NCV_WIDE_PRODUCTS 0
#endif

/* gcc's code for 128-bit sums takes twice as long. */
#if NCV_ARCH_X86_64 && !defined(NCV_NO_BARRIER)
#define X86_ASSEMBLY 1
#else
#define X86_ASSEMBLY 0
#endif

#ifdef __SIZEOF_INT128__
__extension__ typedef unsigned __int128 double_word;
#endif

/* Returns a + b + *carry and leaves the new carry, 0 or 1. */
static inline uint64_t word_add(uint64_t a, uint64_t b, uint64_t *carry)
{
#if X86_ASSEMBLY
    __asm__("neg %[carry]\n"
            "adc %[b], %[a]\n"
            "sbb %[carry], %[carry]\n"
            "neg %[carry]\n"
            : [a] "+r"(a), [carry] "+&r"(*carry)
            : [b] "r"(b)
            : "cc");
    return a;
#elif defined(__SIZEOF_INT128__)
    const double_word sum = (double_word)a + b + *carry;
    *carry = (uint64_t)(sum >> 64);
    return (uint64_t)sum;
#else
    const uint64_t low = (uint64_t)(uint32_t)a + (uint32_t)b + (uint32_t)*carry;
    const uint64_t high = (a >> 32) + (b >> 32) + (low >> 32);
    *carry = high >> 32;
    return high << 32 | (uint32_t)low;
#endif
}

/* (*high : *low) = a b + *low + *high, which cannot overflow. */
static inline void half_mul_add(uint32_t *low, uint32_t *high, uint32_t a, uint32_t b)
{
#if defined(__arm__) && __ARM_ARCH >= 6 && defined(__ARM_FEATURE_DSP)
    __asm__("umaal %0, %1, %2, %3" : "+r"(*low), "+r"(*high) : "r"(a), "r"(b));
#else
    const uint64_t sum = (uint64_t)a * b + *low + *high;
    *low = (uint32_t)sum;
    *high = (uint32_t)(sum >> 32);
#endif
}

/* Returns the low word of a b + c + *carry, and leaves the high word in *carry. */
static inline uint64_t word_mul_add(uint64_t a, uint64_t b, uint64_t c, uint64_t *carry)
{
#if X86_ASSEMBLY
    uint64_t high;
    __asm__("mulq %[b]\n"
            "add  %[c], %[low]\n"
            "adc  $0, %[high]\n"
            "add  %[carry], %[low]\n"
            "adc  $0, %[high]\n"
            : [low] "+&a"(a), [high] "=&d"(high)
            : [b] "r"(b), [c] "r"(c), [carry] "r"(*carry)
            : "cc");
    *carry = high;
    return a;
#elif NCV_WIDE_PRODUCTS
    const double_word sum = (double_word)a * b + c + *carry;
    *carry = (uint64_t)(sum >> 64);
    return (uint64_t)sum;
#elif defined(__aarch64__)
    /* The additions of c and *carry fill the time that Cortex-A53 takes to multiply. */
    uint64_t low, cross, high, spare;
    __asm__("umull %[cross], %w[a1], %w[b0]\n"
            "lsr   %[spare], %[b0], #32\n"
            "umull %[low], %w[a0], %w[b0]\n"
            "adds  %[c], %[c], %[carry]\n"
            "umull %[high], %w[a1], %w[spare]\n"
            "umull %[spare], %w[a0], %w[spare]\n"
            "lsr   %[carry], %[cross], #32\n"
            "lsl   %[cross], %[cross], #32\n"
            "adc   %[high], %[high], %[carry]\n"
            "adds  %[c], %[c], %[low]\n"
            "lsr   %[carry], %[spare], #32\n"
            "lsl   %[spare], %[spare], #32\n"
            "adc   %[high], %[high], xzr\n"
            "adds  %[c], %[c], %[cross]\n"
            "adc   %[high], %[high], %[carry]\n"
            "adds  %[c], %[c], %[spare]\n"
            "adc   %[carry], %[high], xzr\n"
            : [c] "+&r"(c), [carry] "+&r"(*carry), [low] "=&r"(low), [cross] "=&r"(cross),
              [high] "=&r"(high), [spare] "=&r"(spare)
            : [a0] "r"(a), [a1] "r"(a >> 32), [b0] "r"(b)
            : "cc");
    return c;
#else
    uint32_t sum[4] = {(uint32_t)c, (uint32_t)(c >> 32), (uint32_t)*carry,
                       (uint32_t)(*carry >> 32)};
    half_mul_add(&sum[0], &sum[2], (uint32_t)a, (uint32_t)b);
    half_mul_add(&sum[1], &sum[3], (uint32_t)(a >> 32), (uint32_t)b);
    half_mul_add(&sum[1], &sum[2], (uint32_t)a, (uint32_t)(b >> 32));
    half_mul_add(&sum[2], &sum[3], (uint32_t)(a >> 32), (uint32_t)(b >> 32));
    *carry = (uint64_t)sum[3] << 32 | sum[2];
    return (uint64_t)sum[1] << 32 | sum[0];
#endif
}

/* r += factor * b, over `words` words. Returns the word carried out. */
static inline uint64_t add_multiple(uint64_t *r, uint64_t factor, const uint64_t *b, size_t words)
{
    uint64_t carry = 0;
    for (const uint64_t *end = b + words; b < end; r++, b++)
        *r = word_mul_add(factor, *b, *r, &carry);
    return carry;
}

#endif
