/* One field on one back end, for the units that are compiled for each pair. Define FE_BITS first.
 * field.h describes the representation. */
#ifndef NCV_GF2M_FE_H
#define NCV_GF2M_FE_H

#include "generated/gf2m_parameters.h"
#include "gf2m/field.h"
#include "vec.h" /* The include path picks the back end's. */

enum { FE_WORDS = (FE_BITS + 63) / 64, FE_VECS = (FE_WORDS + 1) / 2 };
typedef vec fe[FE_VECS];

#define FE_EACH(i)                                                                                 \
    NCV_UNROLL                                                                                     \
    for (int i = 0; i < FE_VECS; i++) /* NOLINT(bugprone-macro-*) */

/* The kernels, such as ncv_f283_mul_neon: generated assembly on NEON, otherwise unit.inc. */
#define FE_KERNEL(name) NCV_PER_BACKEND(NCV_PASTE(FE_NAME, name))
void FE_KERNEL(mul)(vec *r, const vec *a, const vec *b);
void FE_KERNEL(mul_sum)(vec *r, const vec *a, const vec *b, const vec *c, const vec *d);
void FE_KERNEL(sqr)(vec *r, const vec *a);
void FE_KERNEL(sqr_n)(vec *r, const vec *a, unsigned times);
void FE_KERNEL(mul_b)(vec *r, const vec *a); /* Where FE_SHORT_B is not 0. */

#if VEC_HAS_PRODUCTS
#include "gf2m/mul.inc"
#endif

/* In the other fields a fold takes eight shifts, which cost as much as the products they save. */
#if defined(VEC_SPREAD_NIBBLES) && (FE_BITS == 233 || FE_BITS == 283 || FE_BITS == 409)
#define FE_HAS_SQR_THREE 1
#include "gf2m/sqr_three_avx2.inc"
#else
#define FE_HAS_SQR_THREE 0
#endif

/* Inlining keeps small elements in registers. For large ones it gains little and bloats loops. */
enum { FE_INLINED = VEC_FAST_PRODUCTS && FE_WORDS <= 5 };
#if VEC_HAS_PRODUCTS
#define FE_CALL(name, ...) (FE_INLINED ? inline_##name(__VA_ARGS__) : FE_KERNEL(name)(__VA_ARGS__))
#else
#define FE_CALL(name, ...) FE_KERNEL(name)(__VA_ARGS__)
#endif

#define fe_mul(r, a, b) FE_CALL(mul, r, a, b)
#define fe_mul_sum(r, a, b, c, d) FE_CALL(mul_sum, r, a, b, c, d) /* ab + cd, reduced once */
#define fe_sqr(r, a) FE_CALL(sqr, r, a)

NCV_INLINE void fe_copy(vec *r, const vec *a)
{
    FE_EACH(i)
        r[i] = a[i];
}

NCV_INLINE void fe_set_word(vec *r, uint64_t word)
{
    FE_EACH(i)
        r[i] = (vec){i ? 0 : word, 0};
}

NCV_INLINE void fe_add(vec *r, const vec *a, const vec *b)
{
    FE_EACH(i)
        r[i] = a[i] ^ b[i];
}

/* r = mask ? a : b */
NCV_INLINE void fe_select(vec *r, ncv_mask mask, const vec *a, const vec *b)
{
    FE_EACH(i)
        r[i] = b[i] ^ ((a[i] ^ b[i]) & mask);
}

/* r = a^4 */
NCV_INLINE void fe_sqr_twice(vec *r, const vec *a)
{
    if (FE_INLINED) {
        fe_sqr(r, a);
        fe_sqr(r, r);
    } else {
        FE_KERNEL(sqr_n)(r, a, 2);
    }
}

/* r = ab, where the curve constant b is FE_SHORT_B if the field has one, and otherwise 1. */
NCV_INLINE void fe_mul_b(vec *r, const vec *a)
{
#if FE_SHORT_B
    FE_CALL(mul_b, r, a);
#else
    fe_copy(r, a);
#endif
}

#endif
