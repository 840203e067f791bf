/* Stands in for src/fourq/limb.h, with the range of each value in place of the value. */
#ifndef NCV_FOURQ_LIMB_H
#define NCV_FOURQ_LIMB_H

#include "base/ct.h"

typedef struct {
    int64_t least, most;
} limb, wide;

static unsigned long operations, violations;

#define LIMB_BITS(word, bits, otherwise)                                                           \
    (int64_t)((__builtin_constant_p(word) ? (word) : (otherwise)) & ((1U << (bits)) - 1))
#define LIMB(word, bits) {LIMB_BITS(word, bits, 0), LIMB_BITS(word, bits, UINT64_MAX)}

static inline limb within(limb a, int64_t least, int64_t most)
{
    operations++;
    violations += a.least < least || a.most > most;
    return a;
}

static inline limb hull(limb a, limb b)
{
    return (limb){a.least < b.least ? a.least : b.least, a.most > b.most ? a.most : b.most};
}

/* Goes on with all that the bound allows, so that what follows is proved for any such value. */
static inline limb limb_bounded(limb a, int32_t bound)
{
    within(a, -bound, bound);
    return (limb){-bound, bound};
}

static inline wide wide_add(wide a, wide b)
{
    violations += __builtin_add_overflow(a.least, b.least, &a.least);
    violations += __builtin_add_overflow(a.most, b.most, &a.most);
    return a;
}

static inline limb wide_narrow(wide a)
{
    return within(a, INT32_MIN, INT32_MAX);
}
static inline wide wide_of(limb a)
{
    return a;
}
static inline wide wide_carry(wide a, int bits)
{
    return (wide){a.least >> bits, a.most >> bits};
}

static inline limb wide_low(wide a, int bits)
{
    (void)a;
    return (limb){0, (1 << bits) - 1};
}

static inline wide scaled(limb a, int64_t factor)
{
    return hull((wide){a.least * factor, a.least * factor},
                (wide){a.most * factor, a.most * factor});
}

static inline wide wide_mul_add(wide sum, limb a, limb b)
{
    return wide_add(sum, hull(scaled(a, b.least), scaled(a, b.most)));
}

static inline limb limb_add(limb a, limb b)
{
    return wide_narrow(wide_add(a, b));
}
static inline limb limb_sub(limb a, limb b)
{
    return limb_add(a, scaled(b, -1));
}
static inline limb limb_times(limb a, int32_t factor)
{
    return wide_narrow(scaled(a, factor));
}

static inline limb limb_select(ncv_mask mask, limb a, limb b)
{
    (void)mask;
    return hull(a, b);
}

static inline uint64_t limb_word(limb a)
{
    return (uint64_t)within(a, 0, INT32_MAX).least;
}

#endif
