/* One field on one back end, for the units that are compiled for each pair.
 * field.h describes the representation, and gen/tables/binary.py checks what this code assumes.
 *
 * Needs: FE_BITS, and a back end's vec.h on the include path.
 * Gives: fe, its operations and its kernels.
 */
#ifndef NCV_GF2M_FE_H
#define NCV_GF2M_FE_H

#ifndef FE_BITS
#error "define FE_BITS first"
#endif

#include "generated/gf2m_parameters.h"
#include "gf2m/field.h"
#include "vec.h" /* The include path picks the back end's. */

#include "arch/batch.h"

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

/* Inlining keeps small elements in registers. For large ones it gains little and bloats loops. */
enum { FE_INLINED = VEC_FAST_PRODUCTS && FE_WORDS <= 5 };

#if VEC_HAS_PRODUCTS
#include "gf2m/mul.inc"
#endif

/* In larger fields, a further product kernel would not fit the instruction cache. */
#define FE_HAS_MUL_SCAN (!VEC_HAS_PRODUCTS && FE_BITS <= 7 * 64)
#if FE_HAS_MUL_SCAN
/* r = ab. Meanwhile the general registers read one element in each of FE_SCAN_ROWS rows, `stride`
 * bytes apart, and copy that of row `index` to `found`. If there is no such row, `found` stays. */
enum { FE_SCAN_ROWS = 16 };
void FE_KERNEL(mul_scan)(vec *r, const vec *a, const vec *b, void *found, const void *rows,
                         size_t stride, uint32_t index);
#endif

/* In the other fields a fold takes eight shifts, which cost as much as the products they save. */
#if defined(VEC_SPREAD_NIBBLES) && defined(__AVX2__) &&                                            \
    (FE_BITS == 233 || FE_BITS == 283 || FE_BITS == 409)
#define FE_HAS_SQR_THREE 1
#include "gf2m/sqr_three_avx2.inc"
#elif !VEC_HAS_PRODUCTS && NCV_ARCH_AARCH64 && defined(FE_K_CURVE) && FE_BITS <= 5 * 64
/* One short chain of squarings leaves an out-of-order core idle, and 32 registers hold three. */
#define FE_HAS_SQR_THREE 1
void FE_KERNEL(sqr_three)(vec *a, vec *b, vec *c, unsigned times);
#define fe_sqr_three FE_KERNEL(sqr_three)
#else
#define FE_HAS_SQR_THREE 0
#endif

#if VEC_HAS_PRODUCTS
#define FE_CALL(name, ...) (FE_INLINED ? inline_##name(__VA_ARGS__) : FE_KERNEL(name)(__VA_ARGS__))
#else
#define FE_CALL(name, ...) FE_KERNEL(name)(__VA_ARGS__)
#endif

#define fe_mul(r, a, b) FE_CALL(mul, r, a, b)
#define fe_sqr(r, a) FE_CALL(sqr, r, a)

/* fe_mul_sum is ab + cd. fe_mul_two is r = ab and s = cd, and fe_sqr_two is r = a^2 and s = b^2;
 * in both, r is no input of s. */
#if VEC_BATCH == 2
#include "gf2m/two.inc"
#else
#define inline_mul reduced_mul
#define inline_mul_sum reduced_mul_sum
#define inline_sqr reduced_sqr
#define inline_mul_b reduced_mul_b
#define fe_mul_sum(r, a, b, c, d) FE_CALL(mul_sum, r, a, b, c, d)
#define fe_mul_two(r, a, b, s, c, d) (fe_mul(r, a, b), fe_mul(s, c, d))
#define fe_sqr_two(r, a, s, b) (fe_sqr(r, a), fe_sqr(s, b))
#endif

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
