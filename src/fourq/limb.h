/* The integer operations of radix26.h: signed 32-bit limbs and 64-bit accumulators.
 *
 * tests/fourq/interval.h gives the same names to intervals. Running a back end on those proves that
 * no operation here overflows, for any input, and that every limb_bounded holds.
 */
#ifndef NCV_FOURQ_LIMB_H
#define NCV_FOURQ_LIMB_H

#include "base/product32.h"

typedef int32_t limb;
typedef int64_t wide;

/* A constant, and a value of at most `bits` bits taken from a word. */
#define LIMB(word, bits) ((limb)((word) & ((UINT32_C(1) << (bits)) - 1)))

/* States that |a| <= bound. */
static inline limb limb_bounded(limb a, int32_t bound)
{
    (void)bound;
    return a;
}

static inline limb limb_add(limb a, limb b)
{
    return a + b;
}
static inline limb limb_sub(limb a, limb b)
{
    return a - b;
}
static inline limb limb_times(limb a, int32_t power_of_two)
{
    return a * power_of_two;
}

static inline limb limb_select(ncv_mask mask, limb a, limb b)
{
    return (limb)((uint32_t)b ^ (((uint32_t)a ^ (uint32_t)b) & (uint32_t)mask));
}

/* For a >= 0. */
static inline uint64_t limb_word(limb a)
{
    return (uint32_t)a;
}

static inline wide wide_of(limb a)
{
    return a;
}
static inline wide wide_add(wide a, wide b)
{
    return a + b;
}
static inline wide wide_carry(wide a, int bits)
{
    return a >> bits;
}
static inline limb wide_low(wide a, int bits)
{
    return LIMB((uint32_t)a, bits);
}
static inline limb wide_narrow(wide a)
{
    return (limb)a;
}

/* sum + a b. */
static inline wide wide_mul_add(wide sum, limb a, limb b)
{
    return ncv_mul32_add(sum, a, b);
}

#endif
