/* GHASH by the method of Câmara, Gouvêa, López and Dahab (2013), sections 3 and 4.3: no tables of
 * the key, three of their 64-bit products for each block, and a reduction by vmull.p8.
 *
 * The paper does not say how it mirrors the bits of each byte; this looks nibbles up in a register.
 * q0 sum so far, q1 H, d4 the sum of H's halves, d5 r(z) in each byte, d6 mirrored nibbles (with
 * d7), q4 0x0f in each byte, d10 to d12 the masks of 48, 32 and 16 bits, q12 to q15 temporaries.
 */
#include "base/asm.h"

#if NCV_ASM_ARMV7

/* t = (a >>> 8 by) b, or with the operands exchanged. `low` is the low half of t. */
.macro turned_product t, low, a, b, by
    vext.8   \low, \a, \a, #\by
    vmull.p8 \t, \low, \b
.endm

/* Algorithm 6, in its printed order: r = a b. `low` is the low half of r. */
.macro multiply r, low, a, b
    turned_product q12, d24, \a, \b, 1  /* F */
    turned_product \r, \low, \b, \a, 1  /* E */
    turned_product q13, d26, \a, \b, 2  /* H */
    turned_product q15, d30, \b, \a, 2  /* G */
    turned_product q14, d28, \a, \b, 3  /* J */
    veor     q12, q12, \r               /* L */
    turned_product \r, \low, \b, \a, 3  /* I */
    veor     q13, q13, q15              /* M */
    turned_product q15, d30, \b, \a, 4  /* K */
    veor     d24, d24, d25
    vand     d25, d25, d10
    veor     d26, d26, d27
    vand     d27, d27, d11
    veor     q14, q14, \r               /* N */
    veor     d24, d24, d25              /* P0 + P1 */
    veor     d26, d26, d27              /* P2 + P3 */
    veor     d28, d28, d29
    vand     d29, d29, d12
    veor     d30, d30, d31
    vmov.i64 d31, #0                    /* P6 + P7 */
    vext.8   q12, q12, q12, #15
    veor     d28, d28, d29              /* P4 + P5 */
    vext.8   q13, q13, q13, #14
    vmull.p8 \r, \a, \b                 /* D */
    vext.8   q14, q14, q14, #13
    vext.8   q15, q15, q15, #12
    veor     q12, q12, q13
    veor     q14, q14, q15
    veor     \r, \r, q12
    veor     \r, \r, q14
.endm

/* Reverses the bits of each byte of q8. */
.macro mirror
    vand     q12, q8, q4
    vshr.u8  q13, q8, #4
    vtbl.8   d24, {d6, d7}, d24
    vtbl.8   d25, {d6, d7}, d25
    vtbl.8   d16, {d6, d7}, d26
    vtbl.8   d17, {d6, d7}, d27
    vsli.8   q8, q12, #4
.endm

ncv_begin camara_ghash
    vpush    {d8-d12}
    adr      r12, 2f
    vld1.8   {d6, d7}, [r12]
    vmov.i8  q4, #0x0f
    vmov.i8  d5, #0x87
    vmov.i64 d10, #0xffffffffffff
    vmov.i64 d11, #0xffffffff
    vmov.i64 d12, #0xffff
    vld1.8   {d16, d17}, [r1]
    mirror
    vmov     q1, q8
    veor     d4, d16, d17
    vmov.i8  q0, #0
1:
    vld1.8   {d16, d17}, [r2]!
    mirror
    veor     q8, q8, q0
    multiply q0, d0, d16, d2
    veor     d16, d16, d17
    multiply q9, d18, d17, d3
    multiply q10, d20, d16, d4
    veor     q11, q0, q9                /* Karatsuba: the product is (q9 : q0) */
    veor     q10, q10, q11
    vmov.i8  q14, #0
    veor     d18, d18, d21
    veor     d1, d1, d20

    vmull.p8 q13, d19, d5               /* z^128 = r(z) */
    vmull.p8 q12, d18, d5
    vuzp.8   q12, q13                   /* the products' low bytes, and their high bytes */
    vshr.u64 d20, d27, #56
    veor     q0, q0, q12
    vmull.p8 q10, d20, d5               /* the byte that passed z^128 again */
    vext.8   q13, q14, q13, #15
    veor     q0, q0, q13
    veor     d0, d0, d20
    subs     r3, r3, #1
    bne      1b

    vmov     q8, q0
    mirror
    vst1.8   {d16, d17}, [r0]
    vpop     {d8-d12}
    bx       lr
2:
    .byte 0, 8, 4, 12, 2, 10, 6, 14, 1, 9, 5, 13, 3, 11, 7, 15
ncv_end camara_ghash

#endif
