/* Arithmetic modulo p = 2^255 - 19 in unsaturated limbs, in C.
 *
 * Needs: LIMBS, which is 10 for radix 2^25.5 and 32-bit products, or 5 for radix 2^51.
 *
 * `make proofs` shows that no step below overflows. An output may be an input.
 */
#ifndef NCV_X25519_FIELD_H
#define NCV_X25519_FIELD_H

#include "base/product32.h"
#include "x25519/backend.h"

/* A limb is at most this many 64ths of its radix. gen/kernels/x25519/radix.py has the same. */
enum { LIMIT_UNIT = 64, LIMIT_CARRIED = 65, LIMIT_LOOSE = 193 };

#if !defined(LIMBS)
#error "define LIMBS first"
#elif LIMBS == 10
typedef uint32_t limb;
typedef uint64_t wide;
#define mul_add ncv_umul32_add
#else
typedef uint64_t limb;
__extension__ typedef unsigned __int128 wide;

NCV_INLINE wide mul_add(wide sum, limb a, limb b)
{
    return sum + (wide)a * b;
}
#endif

#define ELEMENT_LIMBS LIMBS
#include "x25519/radix.h"
#include "x25519/types.h"

#include "x25519/linear.h"

/* 1 if the product of limbs i and j weighs twice as much as limb i + j, otherwise 0. */
NCV_INLINE unsigned excess(unsigned i, unsigned j)
{
    return limb_offset(i) + limb_offset(j) - limb_offset(i + j);
}

/* Whether no limb exceeds `limit` / LIMIT_UNIT times its radix. */
static inline bool fe_within(const fe_loose *a, unsigned limit)
{
    bool within = true;
    for (unsigned i = 0; i < LIMBS; i++)
        within &= a->v[i] <= (limb_mask(i) + 1) / LIMIT_UNIT * limit;
    return within;
}

/* Carries the columns h once round, using 2^255 = 19. */
NCV_INLINE void fe_carry(fe *r, const wide h[LIMBS])
{
    limb *v = r->loose.v;
    uint64_t carry = 0;
    NCV_UNROLL
    for (unsigned i = 0; i < LIMBS; i++) {
        const wide column = h[i] + carry;
        v[i] = (limb)column & limb_mask(i);
        carry = (uint64_t)(column >> limb_bits(i));
    }
    /* The barrier keeps 19 * carry from becoming a 64-bit multiplication. */
    const uint64_t low = v[0] + carry + (ncv_barrier(carry + (carry << 3)) << 1);
    v[0] = (limb)low & limb_mask(0);
    v[1] += (limb)(low >> limb_bits(0));
    NCV_ASSERT(fe_within(&r->loose, LIMIT_CARRIED));
}

__attribute__((unused)) static NCV_NOINLINE void fe_mul(fe *r, const fe_loose *f, const fe_loose *g)
{
    NCV_ASSERT(fe_within(f, LIMIT_LOOSE) && fe_within(g, LIMIT_LOOSE));
    wide h[LIMBS];
    NCV_UNROLL
    for (unsigned k = 0; k < LIMBS; k++) {
        h[k] = 0;
        NCV_UNROLL
        for (unsigned i = 0; i < LIMBS; i++) {
            const unsigned j = i <= k ? k - i : k + LIMBS - i;
            h[k] = mul_add(h[k], f->v[i] << excess(i, j), i <= k ? g->v[j] : 19 * g->v[j]);
        }
    }
    fe_carry(r, h);
}

__attribute__((unused)) static NCV_NOINLINE void fe_sqr(fe *r, const fe_loose *f)
{
    NCV_ASSERT(fe_within(f, LIMIT_LOOSE));
    wide h[LIMBS];
    NCV_UNROLL
    for (unsigned k = 0; k < LIMBS; k++) {
        h[k] = 0;
        NCV_UNROLL
        for (unsigned i = 0; i < LIMBS; i++) {
            const unsigned j = i <= k ? k - i : k + LIMBS - i;
            if (i <= j)
                h[k] = mul_add(h[k], f->v[i] << (excess(i, j) + (i < j)),
                               i <= k ? f->v[j] : 19 * f->v[j]);
        }
    }
    fe_carry(r, h);
}

/* r = a + 121666 e. */
static inline void fe_add_a24(fe *r, const fe *a, const fe_loose *e)
{
    wide h[LIMBS];
    NCV_UNROLL
    for (unsigned i = 0; i < LIMBS; i++)
        h[i] = mul_add(a->loose.v[i], e->v[i], A24);
    fe_carry(r, h);
}

/* The result is carried. Ignores bit 255. */
static inline void fe_from_words(fe_loose *r, const uint64_t w[4])
{
    NCV_UNROLL
    for (unsigned i = 0; i < LIMBS; i++)
        r->v[i] = limb_of(w, i);
}

/* The representative below p. A carried value is below 2p, so at most one p is taken away. */
__attribute__((unused)) static NCV_NOINLINE void fe_to_words(uint64_t w[4], const fe *a)
{
    limb carry = 19;
    NCV_UNROLL
    for (unsigned i = 0; i < LIMBS; i++)
        carry = (a->loose.v[i] + carry) >> limb_bits(i);
    carry = 19 & (0 - carry); /* a >= p exactly when a + 19 >= 2^255 */

    w[0] = w[1] = w[2] = w[3] = 0;
    NCV_UNROLL
    for (unsigned i = 0; i < LIMBS; i++) {
        const unsigned word = limb_offset(i) / 64;
        const unsigned shift = limb_offset(i) % 64;
        carry += a->loose.v[i];
        const uint64_t bits = carry & limb_mask(i);
        carry >>= limb_bits(i);
        w[word] |= bits << shift;
        if (shift + limb_bits(i) > 64)
            w[word + 1] |= bits >> (64 - shift);
    }
}

#endif
