/* The inner loops as gen/kernels/fourq generates them for this architecture. kernels.inc has their
 * contracts and their twins in C. */
#ifndef NCV_FOURQ_KERNELS_H
#define NCV_FOURQ_KERNELS_H

#include "fourq/types.h"

NCV_KERNEL void ncv_fourq_fp2_mul(fp2 *r, const fp2 *a, const fp2 *b);
NCV_KERNEL void ncv_fourq_fp2_sqr(fp2 *r, const fp2 *a);
NCV_KERNEL void ncv_fourq_double(point *p);
NCV_KERNEL void ncv_fourq_add_affine(point *p, const affine_entry *q);
NCV_KERNEL void ncv_fourq_add(point *p, const entry *q);
NCV_KERNEL void ncv_fourq_select_affine(affine_entry *r, const affine_entry *table, size_t count,
                                        size_t digit);
NCV_KERNEL void ncv_fourq_select(entry *r, const entry *table, size_t count, size_t digit);

/* On ARM the general registers scan a table while NEON adds. */
#if !NCV_ARCH_X86_64 && !NCV_SMALL_TABLES
_Static_assert(COMB_ENTRIES == 16 && TABLE_ENTRIES == 8, "the scans are generated for these");
NCV_KERNEL void ncv_fourq_add_select_affine(point *p, const affine_entry *q, affine_entry *next,
                                            const affine_entry *table, size_t digit);
NCV_KERNEL void ncv_fourq_add_select(point *p, const entry *q, entry *next, const entry *table,
                                     size_t digit);
#define add_and_select_affine ncv_fourq_add_select_affine
#define add_and_select ncv_fourq_add_select
#endif

#define fp2_mul ncv_fourq_fp2_mul
#define fp2_sqr ncv_fourq_fp2_sqr
#define point_double ncv_fourq_double
#define point_add_affine ncv_fourq_add_affine
#define point_add ncv_fourq_add
#define select_affine ncv_fourq_select_affine
#define select_entry ncv_fourq_select

#endif
