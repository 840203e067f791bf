/* 128-bit values as two 64-bit lanes, low first, in the vector dialect of GCC and Clang.
 *
 * The operators ^, &, << and >> work on each lane. The compiler picks NEON, AVX or plain integer
 * instructions, so this file serves every back end; arch/<back end>/vec.h adds the products.
 *
 * Each vec.h needs its back end's compiler flags, and gives:
 *   - VEC_HAS_PRODUCTS: 1 with vec_mul_ll, _lh, _hh, vec_sqr and VEC_KARATSUBA, or 0 if products
 * are whole generated kernels.
 *   - VEC_FAST_PRODUCTS: whether a product is one instruction.
 *   - VEC_HAS_POINT_KERNELS, if the point formulas are generated too.
 */
#ifndef NCV_ARCH_LANES_H
#define NCV_ARCH_LANES_H

#include <stdint.h>

#include "base/compiler.h"

typedef uint64_t vec __attribute__((vector_size(16), aligned(16)));

/* The widest vector of the unit being compiled, for reading through tables of `vec`. */
#ifdef __AVX2__
enum { VECS_IN_WIDE = 2 };
typedef uint64_t vec_wide __attribute__((vector_size(32), aligned(16), may_alias));
#else
enum { VECS_IN_WIDE = 1 };
typedef vec vec_wide;
#endif

/* Copies the bits of `value` under `mask` into `kept`, where they must be zero so far. */
NCV_INLINE void vec_keep(vec_wide *kept, const vec_wide *value, const vec_wide *mask)
{
#if defined(__ARM_NEON) && NCV_ARCH_AARCH64 && !defined(__clang__)
    /* From C or intrinsics, GCC makes this a select and a move. */
    __asm__("bit %0.16b, %1.16b, %2.16b" : "+w"(*kept) : "w"(*value), "w"(*mask));
#elif defined(__ARM_NEON) && !defined(__clang__)
    __asm__("vbit %q0, %q1, %q2" : "+w"(*kept) : "w"(*value), "w"(*mask));
#else
    *kept |= *value & *mask;
#endif
}

#define VEC_ZERO ((vec){0, 0})

/* Lanes i and j of a, b, numbered 0 to 3. Unlike intrinsics, this folds when an operand is zero. */
#ifdef __clang__
#define VEC_SHUFFLE(a, b, i, j) __builtin_shufflevector(a, b, i, j)
#else
#define VEC_SHUFFLE(a, b, i, j) __builtin_shuffle(a, b, (vec){i, j})
#endif

#define vec_lows(a, b) VEC_SHUFFLE(a, b, 0, 2)
#define vec_highs(a, b) VEC_SHUFFLE(a, b, 1, 3)
#define vec_low_only(a) ((a) & (vec){UINT64_MAX, 0})
#define vec_middle(a, b) VEC_SHUFFLE(a, b, 1, 2) /* (a + b z^128) / z^64 */

#endif
