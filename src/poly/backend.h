/* What each back end supplies for products of two operands of one length. */
#ifndef NCV_POLY_BACKEND_H
#define NCV_POLY_BACKEND_H

#include <neoncurve/poly.h>

#include "base/choice.h"

/* A product of fixed size. `r` may start at either operand. */
typedef void ncv_poly_kernel(uint64_t *r, const uint64_t *a, const uint64_t *b);

typedef struct {
    ncv_poly_kernel *kernel[NCV_POLY_SMALL_WORDS]; /* For 1, 2, ... words. */
    uint16_t stack[NCV_POLY_SMALL_WORDS];          /* The bytes in which each may leave secrets. */

    /* Any length; `r` overlaps nothing. Each level of halving n takes 4 ceil(n / 2) scratch words.
     */
    void (*mul)(uint64_t *r, const uint64_t *a, const uint64_t *b, size_t n, uint64_t *scratch);
} ncv_poly_backend;

NCV_DECLARE_LIST(ncv_poly_ops, ncv_poly_backend)

#endif
