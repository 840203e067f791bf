/* Applies a batch of divsteps to the four long integers of an inversion.
 *
 * They are held in signed radix 2^RADIX: the top digit carries the sign, and the others lie in
 * [0, 2^RADIX). transform() updates all of d and e and at least the low `fg_digits` of f and g. It
 * needs two spare columns before x[0] and one after x[digits - 1].
 */
#ifndef NCV_SCALAR_TRANSFORM_H
#define NCV_SCALAR_TRANSFORM_H

#include "base/choice.h"
#include "scalar/modn.h"
#include "scalar/product.h"

#if NCV_WIDE_PRODUCTS
typedef uint64_t limb;
typedef int64_t signed_limb;
__extension__ typedef __int128 signed_double_limb;
#else
typedef uint32_t limb;
typedef int32_t signed_limb;
typedef int64_t signed_double_limb;
#endif

enum { LIMB_BITS = 8 * sizeof(limb) };

enum { SPAN = LIMB_BITS / 32, RADIX = 30 * SPAN, MAX_DIGITS = NCV_MAX_LIMBS30 / SPAN };

#define DIGIT_MASK (((signed_limb)1 << RADIX) - 1)

/* One digit of each integer. */
typedef struct {
    signed_limb f, g, d, e;
} column;

/* (f, g) <- (u f + v g, q f + r g) / 2^RADIX
 * (d, e) <- (u d + v e + nd n, q d + r e + ne n) / 2^RADIX, both divisions being exact. */
typedef struct {
    signed_limb u, v, q, r, nd, ne;
} batch;

static inline signed_limb modulus_digit(const ncv_modulus *m, size_t i)
{
    signed_limb digit = 0;
    for (size_t j = 0; j < SPAN; j++)
        digit |= (signed_limb)m->n30[SPAN * i + j] << (30 * j);
    return digit;
}

/* Returns the low digit of *sum and leaves the carry. */
static inline signed_limb take_digit(signed_double_limb *sum)
{
    const signed_limb digit = (signed_limb)*sum & DIGIT_MASK;
    *sum >>= RADIX;
    return digit;
}

#if NCV_ARCH_AARCH64

/* All four integers go through one loop, in full, ordered so that Cortex-A53 waits for no product:
 * the digits of f and g are stored a turn late. It also reads, and ignores, the digit after the
 * last of n. */
static inline void transform(column *x, size_t fg_digits, size_t digits, const batch *b,
                             const ncv_modulus *m)
{
    (void)fg_digits;
    const uint32_t *n30 = m->n30;
    column in;
    int64_t cf, cg, cd, ce;
    uint32_t n, low, high;
    __asm__ volatile(
        "ldp    %w[d], %w[e], [%[x], #8]\n"
        "mov    %[cd], #0\n"
        "mov    %[ce], #0\n"
        "ldr    %w[n], [%[n30]]\n"
        "mov    %[cf], #0\n"
        "mov    %[cg], #0\n"
        "1:\n"
        "smaddl %[cd], %w[u], %w[d], %[cd]\n"
        "and    %w[low], %w[cf], #0x3fffffff\n"
        "smaddl %[ce], %w[q], %w[d], %[ce]\n"
        "and    %w[high], %w[cg], #0x3fffffff\n"
        "asr    %[cf], %[cf], #30\n"
        "ldp    %w[f], %w[g], [%[x]], #16\n"
        "smaddl %[cd], %w[v], %w[e], %[cd]\n"
        "asr    %[cg], %[cg], #30\n"
        "smaddl %[ce], %w[r], %w[e], %[ce]\n"
        "subs   %[left], %[left], #1\n"
        "smaddl %[cf], %w[u], %w[f], %[cf]\n"
        "ldp    %w[d], %w[e], [%[x], #8]\n"
        "smaddl %[cd], %w[nd], %w[n], %[cd]\n"
        "stp    %w[low], %w[high], [%[x], #-48]\n"
        "smaddl %[ce], %w[ne], %w[n], %[ce]\n"
        "ldr    %w[n], [%[n30], #4]!\n"
        "smaddl %[cg], %w[q], %w[f], %[cg]\n"
        "smaddl %[cf], %w[v], %w[g], %[cf]\n"
        "and    %w[low], %w[cd], #0x3fffffff\n"
        "asr    %[cd], %[cd], #30\n"
        "and    %w[high], %w[ce], #0x3fffffff\n"
        "smaddl %[cg], %w[r], %w[g], %[cg]\n"
        "stp    %w[low], %w[high], [%[x], #-24]\n"
        "asr    %[ce], %[ce], #30\n"
        "b.ne   1b\n"
        : [cf] "=&r"(cf), [cg] "=&r"(cg), [cd] "=&r"(cd), [ce] "=&r"(ce), [f] "=&r"(in.f),
          [g] "=&r"(in.g), [d] "=&r"(in.d), [e] "=&r"(in.e), [n] "=&r"(n), [x] "+&r"(x),
          [n30] "+&r"(n30), [left] "+&r"(digits), [low] "=&r"(low), [high] "=&r"(high)
        :
        [u] "r"(b->u), [v] "r"(b->v), [q] "r"(b->q), [r] "r"(b->r), [nd] "r"(b->nd), [ne] "r"(b->ne)
        : "cc", "memory");
    x[-2].f = take_digit(&cf);
    x[-2].g = take_digit(&cg);
    x[-1] = (column){(int32_t)cf, (int32_t)cg, (int32_t)cd, (int32_t)ce};
}

#else

static inline void add_product(signed_double_limb *sum, signed_limb a, signed_limb b)
{
#if defined(__arm__) && (defined(__thumb2__) || !defined(__thumb__))
    /* gcc would multiply and add in separate instructions. */
    __asm__("smlal %Q0, %R0, %1, %2" : "+&r"(*sum) : "r"(a), "r"(b));
#else
    *sum += (signed_double_limb)a * b;
#endif
}

static inline void transform(column *x, size_t fg_digits, size_t digits, const batch *b,
                             const ncv_modulus *m)
{
    /* NOLINTBEGIN(clang-analyzer-core.CallAndMessage): the caller has set every digit. */
    signed_double_limb first = 0;
    signed_double_limb second = 0;
    column *at = x;
    for (; at < x + fg_digits; at++) {
        add_product(&first, b->u, at->f);
        add_product(&first, b->v, at->g);
        add_product(&second, b->q, at->f);
        add_product(&second, b->r, at->g);
        at[-1].f = take_digit(&first);
        at[-1].g = take_digit(&second);
    }
    at[-1].f = (signed_limb)first;
    at[-1].g = (signed_limb)second;

    first = second = 0;
    at = x;
    for (size_t i = 0; i < digits; i++, at++) {
        const signed_limb n = modulus_digit(m, i);
        add_product(&first, b->u, at->d);
        add_product(&first, b->v, at->e);
        add_product(&first, b->nd, n);
        add_product(&second, b->q, at->d);
        add_product(&second, b->r, at->e);
        add_product(&second, b->ne, n);
        at[-1].d = take_digit(&first);
        at[-1].e = take_digit(&second);
    }
    at[-1].d = (signed_limb)first;
    at[-1].e = (signed_limb)second;
    /* NOLINTEND(clang-analyzer-core.CallAndMessage) */
}

#endif

typedef struct {
    void (*transform)(column *x, size_t fg_digits, size_t digits, const batch *b,
                      const ncv_modulus *m);
} transform_ops;

#if NCV_ARCH_ARMV7 && NCV_HAVE_NEON
/* From gen/kernels/divsteps.py. It also reads, and ignores, the digit after the last of n. */
void ncv_modn_transform_neon(column *x, size_t digits, const batch *b, const uint32_t *n30);

static void transform_neon(column *x, size_t fg_digits, size_t digits, const batch *b,
                           const ncv_modulus *m)
{
    (void)fg_digits;
    ncv_modn_transform_neon(x, digits, b, m->n30);
}
#endif

static const ncv_entry TRANSFORMS[] = {
#if NCV_ARCH_ARMV7 && NCV_HAVE_NEON
    {"neon", NCV_NEON_NEEDS, &(const transform_ops){transform_neon}},
#endif
    {"portable", 0, &(const transform_ops){transform}},
};

#endif
