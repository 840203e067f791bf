/* GF(p) and GF(p^2), p = 2^127 - 1, in two 64-bit words. Every value lies in [0, p], so zero has
 * two forms and there are no weights to track.
 *
 * `make proofs` shows that no step overflows.
 */
#ifndef NCV_FOURQ_RADIX64_H
#define NCV_FOURQ_RADIX64_H

#include "base/config.h"
#include "fourq/group.h"

#define COMB ncv_fourq_comb64
#define ODD_MULTIPLES ncv_fourq_odd_multiples64
#define KNOWN_BASE ncv_fourq_known_base64
#define FP_RADIX 64

__extension__ typedef unsigned __int128 uint128;

typedef struct {
    uint64_t low, high;
} fp;

typedef struct {
    fp part[2];
} fp2;

#define FP(low, high) {low, high}
#define FP2(a, b, c, d)                                                                            \
    {                                                                                              \
        {                                                                                          \
            FP(a, b), FP(c, d)                                                                     \
        }                                                                                          \
    }

static inline fp fp_weighs(fp a, int weight)
{
    (void)weight;
    return a;
}

/* For a value below 2^127. */
static inline fp fp_load(const uint64_t w[2])
{
    return (fp){w[0], w[1]};
}

/* Writes the residue below p. */
static inline void fp_store(uint64_t w[2], fp a)
{
    w[0] = a.low;
    w[1] = a.high;
    ncv_fourq_canonical(w);
}

static inline fp fp_negate(fp a)
{
    return (fp){~a.low, a.high ^ NCV_FOURQ_TOP_WORD};
}
#ifdef NCV_FOURQ_CARRY_FLAG
#include "fourq/radix64_x86.h"
#else
/* Takes [0, 2p] to [0, p]. */
static inline fp fp_fold(uint128 v)
{
    v = (v << 1 >> 1) + (uint64_t)(v >> 127);
    return (fp){(uint64_t)v, (uint64_t)(v >> 64)};
}

static inline uint128 fp_value(fp a)
{
    return (uint128)a.high << 64 | a.low;
}

static inline fp fp_add(fp a, fp b)
{
    return fp_fold(fp_value(a) + fp_value(b));
}

/* Reduces low + 2^64 middle + 2^128 high, which is at most p^2. */
static inline fp fp_reduce(uint128 low, uint128 middle, uint128 high)
{
    middle += (uint64_t)(low >> 64);
    high += (uint64_t)(middle >> 64);
    fp bottom = {(uint64_t)low, (uint64_t)middle & NCV_FOURQ_TOP_WORD};
    return fp_fold(fp_value(bottom) + (high << 1 | (uint64_t)middle >> 63));
}
#endif

static inline fp fp_sub(fp a, fp b)
{
    return fp_add(a, fp_negate(b));
}

/* mask ? a : b. */
static inline fp fp_select(ncv_mask mask, fp a, fp b)
{
    return (fp){ncv_select(mask, a.low, b.low), ncv_select(mask, a.high, b.high)};
}

static inline fp fp_product(fp a, fp b)
{
    return fp_reduce((uint128)a.low * b.low, (uint128)a.low * b.high + (uint128)a.high * b.low,
                     (uint128)a.high * b.high);
}

static inline fp fp_square(fp a)
{
    return fp_reduce((uint128)a.low * a.low, (uint128)a.low * (a.high << 1),
                     (uint128)a.high * a.high);
}

/* a b + c d. */
static inline fp fp_dot(fp a, fp b, fp c, fp d)
{
    return fp_add(fp_product(a, b), fp_product(c, d));
}

/* Part 0 is the real one. */
static inline fp fp2_part(const fp2 *a, int part)
{
    return a->part[part];
}

static inline void fp2_join(fp2 *r, fp re, fp im)
{
    r->part[0] = re;
    r->part[1] = im;
}

#endif
