/* Recodings in base tau, for Koblitz curves. They are right only for points of the subgroup.
 *
 * A scalar is first reduced to r0 + r1 tau, with halves of about m/2 bits (Solinas 2000). Digits
 * depend only on its low bits, so they are taken in batches from the lowest 30-bit limbs, and the
 * upper limbs are divided by the batch's power of tau in one pass.
 */
#include "ec2m/tau.h"

#include "base/bytes.h"
#include "base/product32.h"

enum { LIMB_BITS = 30, LIMB_MASK = (1 << LIMB_BITS) - 1, MAX_LIMBS = 11 };

/* r0 + r1 tau. Each limb lies in [-2^29, 2^29), so a small value has only its lowest limb. */
typedef struct {
    int32_t limb[2][MAX_LIMBS];
    unsigned count;
} ring_element;

typedef struct {
    int32_t r0, r1;
} small_element;

/* Splits off the lowest limb of `*carry`. */
NCV_INLINE int32_t take_limb(int64_t *carry)
{
    const int32_t half = 1 << (LIMB_BITS - 1);
    int64_t shifted = *carry + half;
    *carry = shifted >> LIMB_BITS;
    return (int32_t)(shifted & LIMB_MASK) - half;
}

/* Reads a two's complement integer that fits `count` limbs. */
static void split(int32_t *limb, unsigned count, uint64_t *a, unsigned words)
{
    a[words] = ncv_mask_bit(a[words - 1] >> 63);
    int64_t carry = 0;
    for (unsigned i = 0, at = 0; i < count; i++, at += LIMB_BITS) {
        uint64_t bits = a[at / 64] >> at % 64 | a[at / 64 + 1] << 1 << (63 - at % 64);
        carry += (int64_t)(bits & LIMB_MASK);
        limb[i] = take_limb(&carry);
    }
}

/* r = k - q gamma, where gamma = tau + tau^2 + ... + tau^m acts as 0 and q is k/gamma with each
 * coordinate rounded. Since tau divides gamma, making k odd makes r0 odd. */
static void partial_reduce(ring_element *r, const uint64_t *k, const ncv_curve *curve)
{
    const ncv_koblitz *koblitz = curve->koblitz;
    const unsigned words = koblitz->words, shift = koblitz->quotient_shift;
    uint64_t odd[NCV_MAX_WORDS], half[2][NCV_TAU_WORDS + 1] = {{0}};
    ncv_ec_make_odd(odd, k, curve);
    memcpy(half[0], odd, 8 * words);

    for (int i = 0; i < 2; i++) {
        uint64_t product[NCV_MAX_WORDS + NCV_TAU_WORDS + 2], q[NCV_TAU_WORDS] = {0};
        ncv_words_mul(product, shift + words, odd, curve->order.words, koblitz->reciprocal[i],
                      koblitz->reciprocal_words);
        q[0] = product[shift - 1] >> 63;
        ncv_words_add(q, q, product + shift, words);
        for (int j = 0; j < 2; j++) {
            ncv_words_mul(product, words, q, words, koblitz->multiple[i][j], words);
            ncv_words_add(half[j], half[j], product, words);
        }
    }
    r->count = koblitz->limbs;
    for (int j = 0; j < 2; j++)
        split(r->limb[j], r->count, half[j], words);
}

NCV_INLINE int64_t add_dot(int64_t sum, const int32_t row[2], int32_t r0, int32_t r1)
{
    return ncv_mul32_add(ncv_mul32_add(sum, r0, row[0]), r1, row[1]);
}

/* r m / 2^shift, which must be exact. */
NCV_INLINE small_element times_shifted(small_element r, const ncv_tau_factor *m, unsigned shift)
{
    shift &= 31; /* Tells the compiler that a 32-bit machine needs no case for longer shifts. */
    return (small_element){(int32_t)(add_dot(0, m->row[0], r.r0, r.r1) >> shift),
                           (int32_t)(add_dot(0, m->row[1], r.r0, r.r1) >> shift)};
}

/* r = low + (r - its lowest limbs) / tau^batch */
static void advance(ring_element *r, small_element low, const ncv_tau_digits *set)
{
    const ncv_tau_factor unit = set->batch_unit;
    int64_t carry0 = low.r0, carry1 = low.r1;
    for (unsigned i = 1; i < r->count; i++) {
        carry0 = add_dot(carry0, unit.row[0], r->limb[0][i], r->limb[1][i]);
        carry1 = add_dot(carry1, unit.row[1], r->limb[0][i], r->limb[1][i]);
        r->limb[0][i - 1] = take_limb(&carry0);
        r->limb[1][i - 1] = take_limb(&carry1);
    }
    r->limb[0][r->count - 1] = (int32_t)carry0;
    r->limb[1][r->count - 1] = (int32_t)carry1;
}

/* r modulo tau^32, as an integer. So its trailing zeros count the factors tau of r. */
NCV_INLINE uint32_t residue(small_element r, uint32_t root)
{
    return (uint32_t)r.r0 + (uint32_t)r.r1 * root;
}

/* The low `width` bits, in [-2^(width - 1), 2^(width - 1)). */
NCV_INLINE int signed_bits(uint32_t x, unsigned width)
{
    return (int32_t)(x << (32 - width)) >> (32 - width);
}

/* One coordinate of an alpha, from 16 nibbles that are each offset by 8. Shifting by a secret count
 * takes a fixed time only within a register, so the 32-bit half is chosen by a mask. */
NCV_INLINE int32_t packed_alpha(const uint32_t nibbles[2], uint32_t index)
{
    uint32_t upper = ncv_barrier32(0 - (index >> 3));
    uint32_t half = nibbles[0] ^ ((nibbles[0] ^ nibbles[1]) & upper);
    return (int32_t)(half >> (4 * (index & 7)) & 15) - 8;
}

/* Oliveira, Aranha, Lopez and Rodriguez-Henriquez (SAC 2014): each digit leaves a quotient that is
 * odd again, so that no digit is 0. */
void ncv_tau_recode_regular(int8_t digits[NCV_MAX_REGULAR_DIGITS], const uint64_t *k,
                            const ncv_tau_window *window, const ncv_curve *curve)
{
    const ncv_koblitz *koblitz = curve->koblitz;
    const ncv_tau_digits *set = &window->set;
    const unsigned last = window->regular_digits - 1U, places = set->width - 1U;
    const ncv_tau_factor digit_unit = koblitz->units[places];
    ring_element r;
    partial_reduce(&r, k, curve);

    small_element low = {r.limb[0][0], r.limb[1][0]};
    for (unsigned i = 0, divided = 0; i < last; i++) {
        int digit = (int)(residue(low, koblitz->root) & ((2U << places) - 1)) - (1 << places);
        int32_t sign = (int32_t)ncv_barrier32((uint32_t)(digit >> 31));
        uint32_t index = (uint32_t)(digit ^ sign) >> 1;
        digits[i] = (int8_t)digit;
        low.r0 -= (packed_alpha(window->packed_alpha[0], index) ^ sign) - sign;
        low.r1 -= (packed_alpha(window->packed_alpha[1], index) ^ sign) - sign;
        low = times_shifted(low, &digit_unit, places);

        divided += places;
        if (divided == set->batch) {
            advance(&r, low, set);
            low = (small_element){r.limb[0][0], r.limb[1][0]};
            divided = 0;
        }
    }
    digits[last] = (int8_t)signed_bits(residue(low, koblitz->root), set->width);
}

static void trim_vartime(ring_element *r)
{
    while (r->count && !r->limb[0][r->count - 1] && !r->limb[1][r->count - 1])
        r->count--;
}

/* Solinas (2000), with one division for each run of zeros. */
unsigned ncv_tau_recode_naf_vartime(int8_t digits[NCV_MAX_NAF_DIGITS], const uint64_t *k,
                                    const ncv_tau_digits *set, const ncv_curve *curve)
{
    const ncv_tau_factor *units = curve->koblitz->units;
    const int8_t(*alphas)[2] = set->alpha;
    const uint32_t root = curve->koblitz->root;
    const unsigned width = set->width, batch = set->batch;
    unsigned length = 0;
    ring_element r;
    partial_reduce(&r, k, curve);
    memset(digits, 0, NCV_MAX_NAF_DIGITS);

    for (unsigned end = batch; r.count; end += batch) {
        NCV_ASSERT(end <= NCV_MAX_NAF_DIGITS);
        small_element low = {r.limb[0][0], r.limb[1][0]};
        uint32_t bits = residue(low, root); /* Each division leaves fewer that are right. */
        for (unsigned left = batch;;) {
            const unsigned zeros = (unsigned)__builtin_ctz(bits | 1U << left);
            low = times_shifted(low, &units[zeros], zeros);
            left -= zeros;
            if (!left)
                break;
            bits = (bits >> zeros) * units[zeros].residue;
            const int8_t *coordinates = alphas[(bits & ((1U << width) - 1)) / 2];
            const small_element alpha = {coordinates[0], coordinates[1]};
            digits[end - left] = (int8_t)signed_bits(bits, width);
            length = end - left + 1;
            low = (small_element){low.r0 - alpha.r0, low.r1 - alpha.r1};
            bits -= residue(alpha, root);
        }
        advance(&r, low, set);
        trim_vartime(&r);
    }
    return length;
}
