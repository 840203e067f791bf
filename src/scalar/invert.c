/* Division of b by a with divsteps, from (f, g, d, e) = (n, a, 0, b). Throughout, b f = d a and
 * b g = e a modulo n, and d and e lie in (-2n, n); that range is from libsecp256k1's notes on
 * safegcd. In the end g = 0 and f = +-1, so b/a = d f. For a = 0, d stays 0. */
#include <stdbool.h>

#include "scalar/divsteps.h"
#include "scalar/transform.h"

NCV_LIST(ncv_modn_transforms, transform_ops, TRANSFORMS)

/* The analyser cannot tell that a descriptor's sizes agree, and so that start() sets each digit.
 * NOLINTBEGIN(clang-analyzer-core.*) */

static signed_limb sign_of(signed_limb x)
{
    return (signed_limb)(int32_t)sign_mask32((uint32_t)((limb)x >> (LIMB_BITS - 32)));
}

/* The low limb of a x + b y. */
static limb combine(signed_limb a, signed_limb x, signed_limb b, signed_limb y)
{
    return (limb)a * (limb)x + (limb)b * (limb)y;
}

/* Sets the matrix of the next RADIX divsteps, and returns the new k. */
static int32_t next_matrix(batch *b, int32_t k, signed_limb f, signed_limb g)
{
    transition s;
    k = divsteps(&s, k, (uint32_t)f, (uint32_t)g);
    *b = (batch){.u = s.u, .v = s.v, .q = s.q, .r = s.r};
    if (SPAN == 2) {
        transition t;
        k = divsteps(&t, k, (uint32_t)(combine(s.u, f, s.v, g) >> DIVSTEPS),
                     (uint32_t)(combine(s.q, f, s.r, g) >> DIVSTEPS));
        b->u = (signed_limb)combine(t.u, s.u, t.v, s.q);
        b->v = (signed_limb)combine(t.u, s.v, t.v, s.r);
        b->q = (signed_limb)combine(t.q, s.u, t.r, s.q);
        b->r = (signed_limb)combine(t.q, s.v, t.r, s.r);
    }
    return k;
}

/* The multiple of n to add to a d + b e. It first lifts a negative d or e by n, into (-n, n), then
 * takes away less than 2^RADIX n to clear the low digit. */
static signed_limb multiple_of_n(signed_limb a, signed_limb b, const column *low, const column *top,
                                 const ncv_modulus *m)
{
    const signed_limb lift = (a & sign_of(top->d)) + (b & sign_of(top->e));
    const limb excess = (limb)lift - combine(a, low->d, b, low->e) * (limb)m->neg_inverse;
    return lift - ((signed_limb)excess & DIGIT_MASK);
}

/* The digit that starts at `bit`. */
static signed_limb digit_at(const uint64_t *a, size_t bit, const ncv_modulus *m)
{
    uint64_t bits = a[bit / 64] >> bit % 64;
    if (bit / 64 + 1 < m->words)
        bits |= a[bit / 64 + 1] << 1 << (63 - bit % 64);
    return (signed_limb)bits & DIGIT_MASK;
}

static void start(column *x, const uint64_t *b, const uint64_t *a, const ncv_modulus *m)
{
    for (size_t i = 0, bit = 0; bit < m->bits; i++, bit += RADIX)
        x[i] =
            (column){.f = modulus_digit(m, i), .g = digit_at(a, bit, m), .e = digit_at(b, bit, m)};
}

/* r = d f mod n. */
static void finish(uint64_t *r, column *x, size_t digits, const ncv_modulus *m)
{
    signed_limb negate = sign_of((signed_limb)((limb)x[0].f << (LIMB_BITS - 2)));
    /* The first pass leaves d f in (-n, n), the second in [0, n). */
    for (int pass = 0; pass < 2; pass++, negate = 0) {
        const signed_limb lift = sign_of(x[digits - 1].d);
        signed_limb sum = 0;
        for (size_t i = 0; i < digits; i++) {
            sum = (sum >> RADIX) + (((x[i].d + (modulus_digit(m, i) & lift)) ^ negate) - negate);
            x[i].d = sum & DIGIT_MASK;
        }
        x[digits - 1].d = sum;
    }
    r[0] = 0;
    for (size_t i = 0, bit = 0; bit < m->bits; i++, bit += RADIX) {
        r[bit / 64] |= (uint64_t)x[i].d << bit % 64;
        if (bit / 64 + 1 < m->words)
            r[bit / 64 + 1] = (uint64_t)x[i].d >> 1 >> (63 - bit % 64);
    }
}

static bool g_is_zero_vartime(const column *x, size_t digits)
{
    for (size_t i = 0; i < digits; i++)
        if (x[i].g != 0)
            return false;
    return true;
}

NCV_INLINE void divide(uint64_t *r, const uint64_t *dividend, const uint64_t *a,
                       const ncv_modulus *m, bool stop_early)
{
    column columns[MAX_DIGITS + 3];
    column *x = columns + 2;
    const size_t digits = ((size_t)m->limbs30 + SPAN - 1) / SPAN;
    const transform_ops *ops = ncv_modn_transforms();
    int32_t k = 0;
    start(x, dividend, a, m);
    uint32_t fg_digits = (uint32_t)digits;
    for (int32_t left = m->divsteps; left > 0; left -= RADIX) {
        /* Each step uses up one bit of f and g; one more digit keeps the final sign of f. */
        if ((fg_digits - 2) * RADIX >= (uint32_t)left)
            fg_digits--;
        if (stop_early && g_is_zero_vartime(x, fg_digits))
            break;
        batch b;
        k = next_matrix(&b, k, x[0].f, x[0].g);
        b.nd = multiple_of_n(b.u, b.v, &x[0], &x[digits - 1], m);
        b.ne = multiple_of_n(b.q, b.r, &x[0], &x[digits - 1], m);
        ops->transform(x, fg_digits, digits, &b, m);
    }
    finish(r, x, digits, m);
}

/* NOLINTEND(clang-analyzer-core.*) */

NCV_NOINLINE void ncv_modn_divide(uint64_t *r, const uint64_t *b, const uint64_t *a,
                                  const ncv_modulus *m)
{
    divide(r, b, a, m, false);
}

void ncv_modn_divide_vartime(uint64_t *r, const uint64_t *b, const uint64_t *a,
                             const ncv_modulus *m)
{
    divide(r, b, a, m, true);
}

void ncv_modn_invert(uint64_t *r, const uint64_t *a, const ncv_modulus *m)
{
    static const uint64_t one[NCV_MAX_WORDS] = {1};
    ncv_modn_divide(r, one, a, m);
}
