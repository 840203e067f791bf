/* The body of each field's unit: its kernels, unless they are assembly, and its table.
 *
 * Needs: FE_BITS.
 * Gives: the field's ncv_field_ops.
 */
#include "gf2m/fe.h"

#if VEC_HAS_PRODUCTS
void FE_KERNEL(mul)(vec *r, const vec *a, const vec *b)
{
    inline_mul(r, a, b);
}

void FE_KERNEL(mul_sum)(vec *r, const vec *a, const vec *b, const vec *c, const vec *d)
{
    inline_mul_sum(r, a, b, c, d);
}

void FE_KERNEL(sqr)(vec *r, const vec *a)
{
    inline_sqr(r, a);
}

void FE_KERNEL(sqr_n)(vec *r, const vec *a, unsigned times)
{
    fe power;
    fe_copy(power, a);
    do
        inline_sqr(power, power);
    while (--times);
    fe_copy(r, power);
}

#if FE_SHORT_B
void FE_KERNEL(mul_b)(vec *r, const vec *a)
{
    inline_mul_b(r, a);
}
#endif
#endif

#include "gf2m/itoh_tsujii.inc"
#if VEC_HAS_PRODUCTS
#include "gf2m/divsteps.inc"
#endif

static void invert(vec *r, const vec *a)
{
#if VEC_HAS_PRODUCTS
    /* With registers of 32 bits, the steps would take longer than all the squarings. */
    if (VEC_FAST_PRODUCTS && FE_BITS % 64 != 0 && !NCV_ARCH_ARMV7) {
        invert_divsteps(r, a);
        return;
    }
#endif
    invert_itoh_tsujii(r, a);
}

const ncv_field_ops NCV_PER_BACKEND(FE_NAME) = {
    .stack = 2560,
    .product_stack = 704 + 128 * FE_WORDS,
    .mul = FE_KERNEL(mul),
    .sqr_n = FE_KERNEL(sqr_n),
    .invert = invert,
};
