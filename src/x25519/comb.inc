/* Fixed-base multiplication by signed combs (Hamburg, "Fast and compact elliptic-curve
 * cryptography", 2012). public.c makes the digits.
 *
 * An `fe` may hold LANES independent values. Lane i then takes the rows that are i modulo LANES,
 * so that one pass over a comb's table serves every lane.
 *
 * Gives: add_combs and, with one lane, multiply_base.
 * Needs: LANES, the field, point_add, and
 *   scan(entry, comb, digits)  in lane i, the words of the entry that digits[i] indexes
 * With several lanes it also needs
 *   lanes                      a vector with a 64-bit word for each lane
 *   sign_masks(digits)         in lane i, all ones if digits[i] is negative
 *   fe_from_lanes(r, words)    as fe_from_words
 * ADD_AND_SCAN may be defined, to overlap the two.
 * No product here overwrites one of its factors, as the NEON kernel requires.
 */

#if !defined(LANES) || !defined(ELEMENT_LIMBS)
#error "define LANES and include a field first"
#elif LANES == 1
#include "x25519/multiply.h"

typedef uint64_t lanes;
#define fe_from_lanes fe_from_words

static inline lanes sign_masks(const uint8_t digits[LANES])
{
    return ncv_mask_bit(digits[0] >> COMB_SIGN_BIT);
}
#endif

#ifndef ADD_AND_SCAN
#define ADD_AND_SCAN(p, q, entry, comb, digits)                                                    \
    (point_add(p, q, &(p)->z), scan(entry, comb, digits))
#endif

static inline void fe_from_constant(fe_loose *r, const uint64_t w[4])
{
    const lanes zero = {0};
    fe_from_lanes(r, (const lanes[4]){zero + w[0], zero + w[1], zero + w[2], zero + w[3]});
}

/* -(x, y) = (-x, y), so negation exchanges `plus` with `minus` and negates `dxy`. */
static inline void apply_signs(addend *a, lanes entry[COMB_WORDS], const uint8_t digits[LANES])
{
    /* With the same operations on every word, compilers can keep an entry in vectors. */
    static const uint64_t below_255[4] = {UINT64_MAX, UINT64_MAX, UINT64_MAX, UINT64_MAX >> 1};
    static const uint64_t offset[4] = {COMB_OFFSET};
    const lanes negative = sign_masks(digits);
    NCV_UNROLL
    for (unsigned i = 0; i < 4; i++) {
        const lanes change = negative & (entry[i] ^ entry[4 + i]);
        entry[i] ^= change;
        entry[4 + i] ^= change;
        entry[8 + i] = (entry[8 + i] ^ (negative & below_255[i])) - offset[i];
    }
    fe_from_lanes(&a->plus, &entry[0]);
    fe_from_lanes(&a->minus, &entry[4]);
    fe_from_lanes(&a->dxy, &entry[8]);
}

/* p += q for any two points, the same one included: 9M. */
static void point_add_projective(point *p, const point *q)
{
    addend a;
    fe z;
    fe_from_constant(&a.dxy, ncv_x25519_twice_d);
    fe_mul(&z, &a.dxy, &q->t.loose);
    a.dxy = z.loose;
    fe_add(&a.plus, &q->z, &q->z); /* the scale is 2Z */
    fe_mul(&z, &a.plus, &p->z.loose);
    fe_add(&a.plus, &q->y, &q->x);
    fe_sub(&a.minus, &q->y, &q->x);
    point_add(p, &a, &z);
}

/* p = a table entry: 3M. */
static void point_from_entry(point *p, const addend *a)
{
    static const uint64_t one[4] = {1};
    const fe plus = {a->plus}; /* carried, having come straight from words */
    const fe minus = {a->minus};
    fe_loose x;
    fe_loose y;
    fe_from_constant(&p->z.loose, one);
    fe_sub(&x, &plus, &minus);
    fe_add(&y, &plus, &minus);
    fe_mul(&p->x, &x, &p->z.loose);
    fe_mul(&p->y, &y, &p->z.loose);
    fe_mul(&p->t, &x, &y);
}

/* The sum of 2^i times lane i of p is the multiple that the digits stand for.
 *
 * Each entry is fetched a turn early, so that the addition need not wait for it. The passes over
 * the combs alternate in direction, so that each starts with what is still in a 32 KB cache. */
static void add_combs(point *p, const comb_digits *digits)
{
    addend a;
    unsigned turn = 0;
    for (unsigned pass = 0; pass < COMB_ROWS / LANES; pass++) {
        const unsigned row = COMB_ROWS - LANES * (pass + 1);
        for (unsigned i = 0; i < COMB_COUNT; i++, turn++) {
            const unsigned comb = pass % 2 ? COMB_COUNT - 1 - i : i;
            const uint8_t *wanted = &digits->at[comb][row];
            lanes entry[COMB_WORDS];
            if (turn > 1)
                ADD_AND_SCAN(p, &a, entry, ncv_x25519_combs[comb], wanted);
            else
                scan(entry, ncv_x25519_combs[comb], wanted);
            if (turn == 1)
                point_from_entry(p, &a);
            apply_signs(&a, entry, wanted);
            for (unsigned lane = 0; pass && !i && lane < LANES; lane++)
                point_add_projective(p, p);
        }
    }
    point_add(p, &a, &p->z);
}

/* The Montgomery u-coordinate is (Z + Y) / (Z - Y); this leaves that fraction as X / Y. */
static void to_montgomery(point *p)
{
    fe_loose sum;
    fe_loose difference;
    fe_add(&sum, &p->z, &p->y);
    fe_sub(&difference, &p->z, &p->y);
    fe_mul(&p->x, &sum, &p->z.loose); /* a common factor, only to carry both */
    fe_mul(&p->y, &difference, &p->z.loose);
}

#if LANES == 1
static void multiply_base(uint64_t u[4], const comb_digits *digits)
{
    point p;
    add_combs(&p, digits);
    to_montgomery(&p);
    fe_divide(u, &p.x, &p.y);
}
#endif
