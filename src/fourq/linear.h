/* The operations on GF(p^2) that need no multiplier, in the representation of the radix header that
 * was included first. An output may be exactly an input. */
#ifndef NCV_FOURQ_LINEAR_H
#define NCV_FOURQ_LINEAR_H

#include "fourq/group.h"

static inline fp re(const fp2 *a)
{
    return fp2_part(a, 0);
}
static inline fp im(const fp2 *a)
{
    return fp2_part(a, 1);
}

/* States a bound for the interval proof; it compiles to nothing. */
static inline void fp2_weighs(fp2 *a, int weight)
{
    fp2_join(a, fp_weighs(re(a), weight), fp_weighs(im(a), weight));
}

static inline void fp2_add(fp2 *r, const fp2 *a, const fp2 *b)
{
    fp2_join(r, fp_add(re(a), re(b)), fp_add(im(a), im(b)));
}

static inline void fp2_sub(fp2 *r, const fp2 *a, const fp2 *b)
{
    fp2_join(r, fp_sub(re(a), re(b)), fp_sub(im(a), im(b)));
}

static inline void fp2_negate(fp2 *r, const fp2 *a)
{
    fp2_join(r, fp_negate(re(a)), fp_negate(im(a)));
}

__attribute__((unused)) static OUT_OF_LINE void fp2_conjugate(fp2 *r, const fp2 *a)
{
    fp2_join(r, re(a), fp_negate(im(a)));
}

/* r = mask ? a : b. */
static inline void fp2_select(fp2 *r, ncv_mask mask, const fp2 *a, const fp2 *b)
{
    fp2_join(r, fp_select(mask, re(a), re(b)), fp_select(mask, im(a), im(b)));
}

#endif
