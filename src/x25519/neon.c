/* X25519 public keys in NEON: the two lanes each sum half of the combs' rows.
 *
 * An element is two values in radix 2^25.5, with limb i of each at 2i and 2i + 1. Sums and
 * differences are those of field.h, and have its bounds.
 */
#include <arm_neon.h>

#include "x25519/backend.h"

typedef uint32_t limb;
typedef uint64x2_t lanes;
#define LANES 2
#define LIMBS 10
#define ELEMENT_LIMBS (LANES * LIMBS)
enum { VECTORS = ELEMENT_LIMBS / 4 };

#include "x25519/radix.h"
#include "x25519/types.h"

NCV_INLINE uint32x4_t vector_at(const fe *a, size_t n)
{
    return vld1q_u32(&a->loose.v[4 * n]);
}

NCV_INLINE uint32x4_t for_limbs(limb even, limb odd)
{
    return (uint32x4_t){even, even, odd, odd};
}

NCV_INLINE void fe_add(fe_loose *r, const fe *a, const fe *b)
{
    NCV_UNROLL
    for (size_t n = 0; n < VECTORS; n++)
        vst1q_u32(&r->v[4 * n], vector_at(a, n) + vector_at(b, n));
}

NCV_INLINE void fe_sub(fe_loose *r, const fe *a, const fe *b)
{
    NCV_UNROLL
    for (size_t n = 0; n < VECTORS; n++) {
        const uint32x4_t bias = for_limbs(twice_p(2 * n), twice_p(2 * n + 1));
        vst1q_u32(&r->v[4 * n], vector_at(a, n) + bias - vector_at(b, n));
    }
}

NCV_INLINE void fe_mul(fe *r, const fe_loose *f, const fe_loose *g)
{
    ncv_x25519_pair_mul(r->loose.v, f->v, g->v);
}

/* Limb i of both lanes, with other bits above it. */
NCV_INLINE uint32x2_t unmasked_limb(const lanes words[4], unsigned i)
{
    const unsigned word = limb_offset(i) / 64;
    const unsigned shift = limb_offset(i) % 64;
    if (shift + limb_bits(i) > 64)
        return vmovn_u64(words[word] >> shift | words[word + 1] << (64 - shift));
    return vmovn_u64(words[word] >> shift);
}

NCV_INLINE void fe_from_lanes(fe_loose *r, const lanes words[4])
{
    NCV_UNROLL
    for (size_t n = 0; n < VECTORS; n++) {
        const uint32x4_t limbs =
            vcombine_u32(unmasked_limb(words, 2 * n), unmasked_limb(words, 2 * n + 1));
        vst1q_u32(&r->v[4 * n], limbs & for_limbs(limb_mask(0), limb_mask(1)));
    }
}

NCV_INLINE void scan(lanes entry[COMB_WORDS], const uint64_t comb[][COMB_WORDS],
                     const uint8_t digits[LANES])
{
    ncv_x25519_scan_neon(entry, comb, digits[0] % COMB_ENTRIES, digits[1] % COMB_ENTRIES,
                         COMB_ENTRIES);
}

NCV_INLINE lanes sign_masks(const uint8_t digits[LANES])
{
    return (lanes){ncv_mask_bit(digits[0] >> COMB_SIGN_BIT),
                   ncv_mask_bit(digits[1] >> COMB_SIGN_BIT)};
}

NCV_INLINE void point_add(point *p, const addend *q, const fe *z)
{
    ncv_x25519_point_add_neon(p, q, z);
}

#if NCV_ARCH_AARCH64 && !NCV_SMALL_TABLES
#define ADD_AND_SCAN(p, q, entry, comb, digits)                                                    \
    ncv_x25519_add_and_scan_neon(p, q, &(p)->z, entry, comb, (digits)[0] % COMB_ENTRIES,           \
                                 (digits)[1] % COMB_ENTRIES)
#endif

#include "x25519/comb.inc"

static void cross_lanes(fe *r, const fe *a)
{
    for (size_t n = 0; n < VECTORS; n++)
        vst1q_u32(&r->loose.v[4 * n], vrev64q_u32(vector_at(a, n)));
}

static void multiply_base(uint64_t u[4], const comb_digits *digits)
{
    point p;
    point crossed;
    add_combs(&p, digits);
    cross_lanes(&crossed.x, &p.x);
    cross_lanes(&crossed.y, &p.y);
    cross_lanes(&crossed.z, &p.z);
    cross_lanes(&crossed.t, &p.t);
    point_add_projective(&p, &p);
    point_add_projective(&p, &crossed); /* lane 1 is now the whole sum */
    to_montgomery(&p);

    limb x[LIMBS];
    limb z[LIMBS];
    for (size_t i = 0; i < LIMBS; i++) {
        x[i] = p.x.loose.v[2 * i + 1];
        z[i] = p.y.loose.v[2 * i + 1];
    }
    ncv_x25519_divide_radix25(u, x, z);
}

const ncv_x25519_base ncv_x25519_base_neon = {4096, multiply_base};
