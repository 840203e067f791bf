/* The widest integers that this machine multiplies in constant time.
 *
 * The time of a 64-bit product depends on its operands on Cortex-A53 and A55, and a thread can move
 * between cores, so AArch64 uses 32-bit limbs like the 32-bit machines. Its products are written in
 * assembly, since a compiler may widen them.
 */
#ifndef NCV_SCALAR_LIMB_H
#define NCV_SCALAR_LIMB_H

#include <stddef.h>
#include <stdint.h>

#if defined(__SIZEOF_INT128__) && !defined(__aarch64__) && SIZE_MAX > UINT32_MAX
typedef uint64_t __attribute__((may_alias)) limb;
typedef int64_t signed_limb;
__extension__ typedef unsigned __int128 double_limb;
__extension__ typedef __int128 signed_double_limb;
#else
typedef uint32_t __attribute__((may_alias)) limb;
typedef int32_t signed_limb;
typedef uint64_t double_limb;
typedef int64_t signed_double_limb;
#endif

enum {
    LIMB_BITS = 8 * sizeof(limb),
    LIMBS_PER_WORD = 64 / LIMB_BITS,
    LIMB_ORDER = __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__ ? LIMBS_PER_WORD - 1 : 0
};

/* Limb i of an array of words. */
static inline limb limb_get(const uint64_t *a, size_t i)
{
    return ((const limb *)a)[i ^ LIMB_ORDER];
}

static inline void limb_set(uint64_t *a, size_t i, limb value)
{
    ((limb *)a)[i ^ LIMB_ORDER] = value;
}

/* Returns the low limb of a b + c + *carry, which cannot overflow, and leaves the high in *carry.
 */
static inline limb limb_mul_add(limb a, limb b, limb c, limb *carry)
{
#if defined(__arm__) && __ARM_ARCH >= 6 && defined(__ARM_FEATURE_DSP)
    limb high = *carry;
    __asm__("umaal %0, %1, %2, %3" : "+r"(c), "+r"(high) : "r"(a), "r"(b));
    *carry = high;
    return c;
#elif defined(__aarch64__)
    double_limb sum = c;
    __asm__("umaddl %0, %w1, %w2, %0" : "+r"(sum) : "r"(a), "r"(b));
    sum += *carry;
    *carry = (limb)(sum >> LIMB_BITS);
    return (limb)sum;
#else
    double_limb sum = (double_limb)a * b + c + *carry;
    *carry = (limb)(sum >> LIMB_BITS);
    return (limb)sum;
#endif
}

/* Returns a + b + *carry and leaves the new carry, 0 or 1. */
static inline limb limb_add(limb a, limb b, limb *carry)
{
    double_limb sum = (double_limb)a + b + *carry;
    *carry = (limb)(sum >> LIMB_BITS);
    return (limb)sum;
}

#endif
