/* The inner loops as gen/kernels/fourq generates them for this architecture. kernels.inc has their
 * contracts and their twins in C.
 *
 * TIER(name) may be defined as the symbol of the kernel `name`, to choose a further tier.
 */
#ifndef NCV_FOURQ_KERNELS_H
#define NCV_FOURQ_KERNELS_H

#include "fourq/types.h"

#ifndef TIER
#define TIER(name) ncv_fourq_##name
#endif

NCV_KERNEL void TIER(fp2_mul)(fp2 *r, const fp2 *a, const fp2 *b);
NCV_KERNEL void TIER(fp2_sqr)(fp2 *r, const fp2 *a);
NCV_KERNEL void TIER(double)(point *p);
NCV_KERNEL void TIER(add_affine)(point *p, const affine_entry *q);
NCV_KERNEL void TIER(add)(point *p, const entry *q);
NCV_KERNEL void TIER(select_affine)(affine_entry *r, const affine_entry *table, size_t count,
                                    size_t digit);
NCV_KERNEL void TIER(select)(entry *r, const entry *table, size_t count, size_t digit);

/* In 26-bit limbs the general registers scan a table while NEON adds. */
#if defined(NCV_FOURQ_RADIX26_H) && !NCV_SMALL_TABLES
_Static_assert(COMB_ENTRIES == 16 && TABLE_ENTRIES == 8, "the scans are generated for these");
NCV_KERNEL void TIER(add_select_affine)(point *p, const affine_entry *q, affine_entry *next,
                                        const affine_entry *table, size_t digit);
NCV_KERNEL void TIER(add_select)(point *p, const entry *q, entry *next, const entry *table,
                                 size_t digit);
#define add_and_select_affine TIER(add_select_affine)
#define add_and_select TIER(add_select)
#endif

#if NCV_ARCH_AARCH64 && defined(NCV_FOURQ_RADIX26_H)
NCV_KERNEL void TIER(fp_sqr_four)(fp *a, uint32_t n);
NCV_KERNEL void TIER(fp2_mul_three)(fp2 *r0, const fp2 *a0, const fp2 *b0, fp2 *r1, const fp2 *a1,
                                    const fp2 *b1, fp2 *r2, const fp2 *a2, const fp2 *b2);
#define fp_sqr_four TIER(fp_sqr_four)
#define fp2_mul_three TIER(fp2_mul_three)
#endif

#define fp2_mul TIER(fp2_mul)
#define fp2_sqr TIER(fp2_sqr)
#define point_double TIER(double)
#define point_add_affine TIER(add_affine)
#define point_add TIER(add)
#define select_affine TIER(select_affine)
#define select_entry TIER(select)

#endif
