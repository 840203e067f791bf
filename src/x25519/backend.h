/* What the X25519 back ends provide and share. Integers are four little-endian 64-bit words. */
#ifndef NCV_X25519_BACKEND_H
#define NCV_X25519_BACKEND_H

#include "base/batch.h"
#include "base/bytes.h"
#include "base/choice.h"
#include "base/ct.h"
#include "generated/x25519_combs.h"
#include "scalar/modn.h"

/* On AArch64 only wide cores multiply 64-bit words in a time that does not depend on them. */
#if defined(__SIZEOF_INT128__) && !defined(__aarch64__)
#define NCV_X25519_RADIX51 1
#else
#define NCV_X25519_RADIX51 0
#endif

enum { A24 = 121666 }; /* (486662 + 2) / 4 */

extern const ncv_modulus ncv_x25519_prime;

NCV_INLINE void load_words(uint64_t w[4], const uint8_t in[32])
{
    for (size_t i = 0; i < 4; i++)
        w[i] = ncv_load_le64(in + 8 * i);
    w[3] &= UINT64_MAX >> 1;
}

NCV_INLINE void store_words(uint8_t out[32], const uint64_t w[4])
{
    for (size_t i = 0; i < 4; i++)
        ncv_store_le64(out + 8 * i, w[i]);
}

/* RFC 7748, section 5. */
NCV_INLINE void load_clamped(uint64_t k[4], const uint8_t secret[32])
{
    load_words(k, secret);
    k[0] &= ~(uint64_t)7;
    k[3] |= (uint64_t)1 << 62;
}

/* A shared secret is zero exactly when the peer has small order, whatever the secret key. */
NCV_INLINE bool has_small_order(const uint64_t shared[4])
{
    return ncv_declassify_mask(ncv_mask_zero(shared[0] | shared[1] | shared[2] | shared[3]));
}

/* Fixed base. An entry is (y + x)/2, (y - x)/2 and dxy + COMB_OFFSET; the offset lets a complement
 * negate it. A digit is the index of an entry, with COMB_SIGN_BIT set to subtract it. */

enum { COMB_SIGN_BIT = 7 };

typedef struct {
    uint8_t at[COMB_COUNT][COMB_ROWS];
} comb_digits;

extern const uint64_t ncv_x25519_combs[COMB_COUNT][COMB_ENTRIES][COMB_WORDS];
extern const uint64_t ncv_x25519_comb_bias[4];
extern const uint64_t ncv_x25519_twice_d[4];

void ncv_x25519_recode(comb_digits *digits, const uint64_t k[4]);

typedef struct {
    size_t stack; /* The depth of a public call. */
    /* u = the public key, below p. */
    void (*multiply)(uint64_t u[4], const comb_digits *digits);
} ncv_x25519_base;

extern const ncv_x25519_base ncv_x25519_base_radix25, ncv_x25519_base_radix51, ncv_x25519_base_neon,
    ncv_x25519_base_umaal, ncv_x25519_base_wide, ncv_x25519_base_mulx, ncv_x25519_base_adx;
NCV_DECLARE_LIST(ncv_x25519_best_base, ncv_x25519_base)

/* Variable base. */

/* Runs the steps `count` down to 1 on a ladder_state (types.h). */
typedef NCV_KERNEL void ncv_x25519_steps(void *state, uint32_t count);

ncv_x25519_steps ncv_x25519_steps_neon; /* in radix 2^25.5 */

typedef struct {
    size_t stack; /* The depth of a public call. */
    /* u = the u-coordinate of [k](u, .), below p, for a clamped k and u below 2^255. */
    void (*multiply)(uint64_t u[4], const uint64_t k[4]);
} ncv_x25519_ladder;

extern const ncv_x25519_ladder ncv_x25519_ladder_radix25, ncv_x25519_ladder_radix51,
    ncv_x25519_ladder_neon, ncv_x25519_ladder_umaal, ncv_x25519_ladder_wide, ncv_x25519_ladder_mulx,
    ncv_x25519_ladder_adx;
NCV_DECLARE_LIST(ncv_x25519_best_ladder, ncv_x25519_ladder)

typedef struct {
    size_t stack; /* The depth of a public call. */
    /* As a ladder's, for each of 1 to NCV_BATCH_CHUNK values. */
    void (*multiply)(uint64_t (*u)[4], size_t count, const uint64_t k[4]);
} ncv_x25519_many;

extern const ncv_x25519_many ncv_x25519_many_radix25, ncv_x25519_many_radix51, ncv_x25519_many_neon,
    ncv_x25519_many_umaal, ncv_x25519_many_wide, ncv_x25519_many_mulx, ncv_x25519_many_adx;
NCV_DECLARE_LIST(ncv_x25519_best_many, ncv_x25519_many)

/* The X and Z of [k](u, .) for NCV_BATCH_LANES values of u, in AVX2; each is below 2^255 + 2^210.
 */
void ncv_x25519_ladder_lanes(uint64_t (*fractions)[2][4], uint64_t (*u)[4], const uint64_t k[4]);

/* u = x / z for carried limbs in radix 2^25.5. */
void ncv_x25519_divide_radix25(uint64_t u[4], const uint32_t x[10], const uint32_t z[10]);

/* The other NEON kernels; their contracts stand in src/generated/. */

void ncv_x25519_pair_mul(uint32_t r[20], const uint32_t f[20], const uint32_t g[20]);
void ncv_x25519_scan_neon(void *words, const void *comb, uint32_t first, uint32_t second,
                          uint32_t entries);
void ncv_x25519_point_add_neon(void *p, const void *q, const void *z);
void ncv_x25519_add_and_scan_neon(void *p, const void *q, const void *z, void *words,
                                  const void *comb, uint32_t first, uint32_t second);

#endif
