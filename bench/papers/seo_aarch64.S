/* The listings of Seo, Liu, Nogami, Choi and Kim, "Binary Field Multiplication on ARMv8", in their
 * printed order and registers; the numbers in comments are their steps. Macro arguments are
 * register numbers. The listings overwrite v8 to v15, so each function here saves what it uses.
 */
#include "base/asm.h"

#if NCV_ASM_AARCH64
.arch armv8-a+crypto

/* Saves d8 upwards: 2 or 4 pairs. */
.macro enter name, pairs
    ncv_begin \name
    stp     d8, d9, [sp, #-16 * \pairs]!
    NCV_CFI(.cfi_def_cfa_offset 16 * \pairs)
    stp     d10, d11, [sp, #16]
.if \pairs == 4
    stp     d12, d13, [sp, #32]
    stp     d14, d15, [sp, #48]
.endif
.endm

.macro leave name, pairs
.if \pairs == 4
    ldp     d14, d15, [sp, #48]
    ldp     d12, d13, [sp, #32]
.endif
    ldp     d10, d11, [sp, #16]
    ldp     d8, d9, [sp], #16 * \pairs
    NCV_CFI(.cfi_def_cfa_offset 0)
    ret
    ncv_end \name
.endm

.macro xor r, a, b
    eor     v\r\().16b, v\a\().16b, v\b\().16b
.endm

/* r = the high word of a, then the low word of b. */
.macro middle r, a, b
    ext     v\r\().16b, v\a\().16b, v\b\().16b, #8
.endm

.macro lows r, a, b
    pmull   v\r\().1q, v\a\().1d, v\b\().1d
.endm

.macro highs r, a, b
    pmull2  v\r\().1q, v\a\().2d, v\b\().2d
.endm

/* r += a product by `kind`, which is lows or highs. */
.macro accumulate kind, r, a, b, t
    \kind   \t, \a, \b
    xor     \r, \r, \t
.endm

/* (r1 : r0) += m z^64 */
.macro add_middle r0, r1, m, t, zero
    middle  \t, \zero, \m
    xor     \r0, \r0, \t
    middle  \t, \m, \zero
    xor     \r1, \r1, \t
.endm

/* (r2 : r1 : r0) += (high : low) z^64 */
.macro add_middles r0, r1, r2, low, high, t
    movi    v\t\().16b, #0
    middle  \t, \t, \low
    middle  \low, \low, \high
    middle  \high, \high, \t
    xor     \r0, \r0, \t
    xor     \r1, \r1, \low
    xor     \r2, \r2, \high
.endm

/* Algorithm 1, steps 4 to 13. */
.macro mul128_p64 r0, r1, a, b, t0, t1, zero
    lows    \r0, \a, \b
    highs   \r1, \a, \b
    middle  \t0, \b, \b
    lows    \t1, \a, \t0
    highs   \t0, \a, \t0
    xor     \t0, \t0, \t1
    add_middle \r0, \r1, \t0, \t1, \zero
.endm

/* Algorithm 2, steps 3, 4 and 6 to 14. */
.macro mul256_p64 r0, r1, r2, r3, m0, m1, a0, a1, a, b0, b1, b, t0, t1, zero
    xor     \a, \a0, \a1
    xor     \b, \b0, \b1
    mul128_p64 \r0, \r1, \a0, \b0, \t0, \t1, \zero
    mul128_p64 \r2, \r3, \a1, \b1, \t0, \t1, \zero
    mul128_p64 \m0, \m1, \a, \b, \t0, \t1, \zero
    xor     \m0, \m0, \r0
    xor     \m1, \m1, \r1
    xor     \m0, \m0, \r2
    xor     \m1, \m1, \r3
    xor     \r1, \r1, \m0
    xor     \r2, \r2, \m1
.endm

/* Algorithm 4, steps 3 to 22. */
.macro mul192_p64 a0, a1, a2, b0, b1, b2, low, high, t, r0, r1, r2
    lows    \r0, \a0, \b0
    lows    \low, \a0, \b1
    lows    \r1, \a0, \b2
    accumulate lows, \low, \a1, \b0, \t
    accumulate lows, \r1, \a1, \b1, \t
    lows    \high, \a1, \b2
    accumulate lows, \r1, \a2, \b0, \t
    accumulate lows, \high, \a2, \b1, \t
    lows    \r2, \a2, \b2
    add_middles \r0, \r1, \r2, \low, \high, \t
.endm

/* Algorithm 2 up to its store, leaving the product in v0 to v3 and zero in v14. */
.macro load_and_mul256
    ld1     {v6.16b, v7.16b}, [x2]
    ld1     {v9.16b, v10.16b}, [x1]
    movi    v14.16b, #0
    mul256_p64 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14
.endm

/* Algorithm 1 */
ncv_begin seo_mul128
    ld1     {v2.16b}, [x2]
    ld1     {v3.16b}, [x1]
    movi    v6.16b, #0
    mul128_p64 0, 1, 2, 3, 4, 5, 6
    st1     {v0.16b, v1.16b}, [x0]
    ret
ncv_end seo_mul128

/* Algorithm 2 */
enter seo_mul256, 4
    load_and_mul256
    st1     {v0.16b - v3.16b}, [x0]
leave seo_mul256, 4

/* Algorithm 3 */
enter seo_mul512, 4
    ld1     {v0.16b - v3.16b}, [x2]
    ld1     {v6.16b - v9.16b}, [x1]
    xor     4, 0, 2
    xor     5, 1, 3
    xor     10, 6, 8
    xor     11, 7, 9
    movi    v16.16b, #0
    mul256_p64 18, 19, 20, 21, 30, 31, 0, 1, 12, 6, 7, 13, 14, 15, 16
    mul256_p64 22, 23, 24, 25, 30, 31, 2, 3, 12, 8, 9, 13, 14, 15, 16
    mul256_p64 26, 27, 28, 29, 30, 31, 4, 5, 12, 10, 11, 13, 14, 15, 16
    xor     26, 26, 18              /* 11: the middle product gains the low one, */
    xor     27, 27, 19
    xor     28, 28, 20
    xor     29, 29, 21
    xor     26, 26, 22              /* 15: and the high one */
    xor     27, 27, 23
    xor     28, 28, 24
    xor     29, 29, 25
    xor     20, 20, 26              /* 19 */
    xor     21, 21, 27
    xor     22, 22, 28
    xor     23, 23, 29
    st1     {v18.16b - v21.16b}, [x0], #64
    st1     {v22.16b - v25.16b}, [x0], #64
leave seo_mul512, 4

/* Algorithm 4 */
enter seo_mul192, 2
    ld1     {v0.8b - v2.8b}, [x2]
    ld1     {v3.8b - v5.8b}, [x1]
    mul192_p64 0, 1, 2, 3, 4, 5, 9, 10, 11, 6, 7, 8
    st1     {v6.16b - v8.16b}, [x0]
leave seo_mul192, 2

/* Algorithm 5 */
enter seo_mul384, 4
    ld1     {v0.8b - v2.8b}, [x2], #24
    ld1     {v3.8b - v5.8b}, [x2], #24
    ld1     {v9.8b - v11.8b}, [x1], #24
    ld1     {v12.8b - v14.8b}, [x1], #24
    xor     6, 0, 3
    xor     7, 1, 4
    xor     8, 2, 5
    xor     15, 9, 12
    xor     16, 10, 13
    xor     17, 11, 14
    movi    v18.16b, #0
    mul192_p64 0, 1, 2, 9, 10, 11, 19, 20, 21, 25, 26, 27
    mul192_p64 3, 4, 5, 12, 13, 14, 19, 20, 21, 28, 29, 30
    mul192_p64 6, 7, 8, 15, 16, 17, 19, 20, 21, 0, 1, 2
    xor     0, 0, 25                /* 15 */
    xor     1, 1, 26
    xor     2, 2, 27
    xor     0, 0, 28
    xor     1, 1, 29
    xor     2, 2, 30
    middle  4, 18, 0                /* 21 */
    middle  5, 0, 1
    middle  6, 1, 2
    middle  7, 2, 18
    xor     26, 26, 4               /* 25 */
    xor     27, 27, 5
    xor     28, 28, 6
    xor     29, 29, 7
    st1     {v25.16b - v27.16b}, [x0], #48
    st1     {v28.16b - v30.16b}, [x0], #48
leave seo_mul384, 4

/* Algorithm 2, then Algorithm 6. As printed, steps 4, 5, 30 and 31 clear bits 251 to 255 by shifting
 * both lanes, which loses bits 187 to 191 too; a mask takes their place. */
enter seo_f251_mul, 4
    ldr     q24, 1f
    load_and_mul256
    ushr    v4.2d, v1.2d, #59       /* 1 */
    ushr    v5.2d, v2.2d, #59
    ushr    v6.2d, v3.2d, #59
    and     v1.16b, v1.16b, v24.16b
    shl     v7.2d, v2.2d, #5        /* 6 */
    shl     v8.2d, v3.2d, #5
    middle  4, 4, 5
    middle  5, 5, 6
    middle  6, 6, 14
    xor     4, 4, 7
    xor     5, 5, 8
    movi    v15.16b, #0x95          /* 13: r(z) */
    ushr    v15.2d, v15.2d, #56
    lows    16, 4, 15
    highs   17, 4, 15
    lows    18, 5, 15
    highs   19, 5, 15
    lows    20, 6, 15
    middle  21, 14, 17              /* 20 */
    middle  22, 17, 19
    middle  23, 19, 14
    xor     16, 16, 21
    xor     18, 18, 22
    xor     2, 20, 23
    xor     0, 0, 16
    xor     1, 1, 18
    ushr    v4.2d, v1.2d, #59       /* 28: the second round */
    ushr    v5.2d, v2.2d, #59
    and     v1.16b, v1.16b, v24.16b
    shl     v7.2d, v2.2d, #5        /* 32 */
    middle  4, 4, 5
    xor     4, 4, 7
    lows    16, 4, 15
    highs   17, 4, 15
    middle  21, 14, 17
    middle  22, 17, 14
    xor     0, 0, 16
    xor     0, 0, 21
    xor     1, 1, 22
    st1     {v0.16b, v1.16b}, [x0]
    .subsection 1
    .p2align 4
1:  .quad   -1, (1 << 59) - 1
    .subsection 0
leave seo_f251_mul, 4

/* The alternatives that section 3.1 rejects and does not print. Each saves the same registers as the
 * listing that it is compared with. */

ncv_begin seo_karatsuba128
    ld1     {v2.16b}, [x2]
    ld1     {v3.16b}, [x1]
    movi    v6.16b, #0
    middle  4, 2, 2
    middle  5, 3, 3
    lows    0, 2, 3
    highs   1, 2, 3
    xor     4, 4, 2
    xor     5, 5, 3
    lows    4, 4, 5
    xor     5, 0, 1
    xor     4, 4, 5
    add_middle 0, 1, 4, 5, 6
    st1     {v0.16b, v1.16b}, [x0]
    ret
ncv_end seo_karatsuba128

enter seo_karatsuba192, 2
    ld1     {v0.8b - v2.8b}, [x2]
    ld1     {v3.8b - v5.8b}, [x1]
    lows    6, 0, 3
    lows    11, 1, 4
    lows    8, 2, 5
    xor     16, 0, 1
    xor     17, 3, 4
    xor     18, 0, 2
    xor     19, 3, 5
    xor     20, 1, 2
    xor     21, 4, 5
    lows    9, 16, 17
    lows    7, 18, 19
    lows    10, 20, 21
    xor     16, 6, 11
    xor     17, 8, 11
    xor     9, 9, 16
    xor     7, 7, 16
    xor     10, 10, 17
    xor     7, 7, 8
    add_middles 6, 7, 8, 9, 10, 11
    st1     {v6.16b - v8.16b}, [x0]
leave seo_karatsuba192, 2

/* As Algorithm 4 does, this gathers the products at odd words and aligns them once. */
enter seo_ordinary256, 4
    ld1     {v6.16b, v7.16b}, [x2]
    ld1     {v9.16b, v10.16b}, [x1]
    movi    v14.16b, #0
    middle  11, 9, 9
    middle  12, 10, 10
    lows    0, 6, 9
    highs   1, 6, 9
    lows    2, 7, 10
    highs   3, 7, 10
    lows    4, 6, 11
    lows    5, 6, 12
    lows    8, 7, 12
    accumulate highs, 4, 6, 11, 13
    accumulate highs, 5, 6, 12, 13
    accumulate highs, 8, 7, 12, 13
    accumulate lows, 5, 7, 11, 13
    accumulate lows, 1, 6, 10, 13
    accumulate highs, 5, 7, 11, 13
    accumulate highs, 2, 6, 10, 13
    accumulate lows, 1, 7, 9, 13
    accumulate highs, 2, 7, 9, 13
    middle  13, 14, 4
    middle  4, 4, 5
    middle  5, 5, 8
    middle  8, 8, 14
    xor     0, 0, 13
    xor     1, 1, 4
    xor     2, 2, 5
    xor     3, 3, 8
    st1     {v0.16b - v3.16b}, [x0]
leave seo_ordinary256, 4

#endif
