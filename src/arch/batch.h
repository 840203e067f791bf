/* A batch is VEC_BATCH values of type vec in one register, for independent products. Its operations
 * are those of vec, on each value. Unless the back end's vec.h says otherwise, it is one vec.
 *
 * Needs: vec.h.
 */
#ifndef NCV_ARCH_BATCH_H
#define NCV_ARCH_BATCH_H

#ifndef NCV_ARCH_VEC_H
#error "include vec.h first"
#endif

#ifndef VEC_BATCH
#define VEC_BATCH 1
typedef vec batch;
#define batch_lows vec_lows
#define batch_highs vec_highs
#define batch_middle vec_middle
#define batch_low_only vec_low_only
#define batch_mul_ll vec_mul_ll
#define batch_mul_hh vec_mul_hh
#define batch_mul_lh vec_mul_lh
#define batch_sqr vec_sqr
#define batch_of(first, second) (first)
#define batch_first(a) (a)
#define batch_second(a) (a)
#endif

#define BATCH_ZERO ((batch){0})

#endif
