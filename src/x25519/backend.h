/* What the X25519 back ends provide and share. Integers are four little-endian 64-bit words. */
#ifndef NCV_X25519_BACKEND_H
#define NCV_X25519_BACKEND_H

#include "base/bytes.h"
#include "base/cpu.h"
#include "base/ct.h"
#include "generated/x25519_combs.h"
#include "scalar/modn.h"

#if NCV_ARCH_X86_64
#define NCV_X25519_KERNEL __attribute__((sysv_abi))
#else
#define NCV_X25519_KERNEL
#endif

#ifdef __SIZEOF_INT128__
#define NCV_X25519_RADIX51 1
#else
#define NCV_X25519_RADIX51 0
#endif

enum { A24 = 121666 }; /* (486662 + 2) / 4 */

extern const ncv_modulus ncv_x25519_prime;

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

/* u = the public key, below p. */
void ncv_x25519_base_radix25(uint64_t u[4], const comb_digits *digits);
void ncv_x25519_base_radix51(uint64_t u[4], const comb_digits *digits);
void ncv_x25519_base_neon(uint64_t u[4], const comb_digits *digits);
void ncv_x25519_base_adx(uint64_t u[4], const comb_digits *digits);

/* Variable base. */

/* Runs the steps `count` down to 1 on a ladder_state (ladder.h). */
typedef NCV_X25519_KERNEL void ncv_x25519_steps(void *state, uint32_t count);

ncv_x25519_steps ncv_x25519_steps_radix25;
ncv_x25519_steps ncv_x25519_steps_in_order;     /* NEON, radix 2^25.5 */
ncv_x25519_steps ncv_x25519_steps_out_of_order; /* the same, AArch64 only */
ncv_x25519_steps ncv_x25519_steps_adx;

/* u = the u-coordinate of [k](u, .), below p, for a clamped k and u below 2^255. */
void ncv_x25519_multiply_radix25(uint64_t u[4], const uint64_t k[4], ncv_x25519_steps *steps);
void ncv_x25519_multiply_radix51(uint64_t u[4], const uint64_t k[4]);
void ncv_x25519_multiply_adx(uint64_t u[4], const uint64_t k[4]);

/* u = x / z for carried limbs in radix 2^25.5. */
void ncv_x25519_divide_radix25(uint64_t u[4], const uint32_t x[10], const uint32_t z[10]);

/* The other kernels; their contracts stand in src/generated/. */

void ncv_x25519_pair_mul(uint32_t r[20], const uint32_t f[20], const uint32_t g[20]);
void ncv_x25519_scan_neon(void *words, const void *comb, uint32_t first, uint32_t second,
                          uint32_t entries);
void ncv_x25519_point_add_neon(void *p, const void *q, const void *z);
NCV_X25519_KERNEL void ncv_x25519_point_add_adx(void *p, const void *q, const void *z);
NCV_X25519_KERNEL void ncv_x25519_add_and_scan_adx(void *p, const void *q, const void *z,
                                                   void *entry, const void *comb, uint32_t index);
NCV_X25519_KERNEL void ncv_x25519_mul_adx(uint64_t *r, const uint64_t *f, const uint64_t *g);
NCV_X25519_KERNEL void ncv_x25519_add_adx(uint64_t *r, const uint64_t *f, const uint64_t *g);
NCV_X25519_KERNEL void ncv_x25519_sub_adx(uint64_t *r, const uint64_t *f, const uint64_t *g);

#endif
