/* X25519 as in Lenngren's paper: the library's in-order ladder, then Fermat inversion in general
 * registers. AArch64 only. */
#ifndef BENCH_PAPERS_LENNGREN_METHOD_H
#define BENCH_PAPERS_LENNGREN_METHOD_H

#include <stdint.h>

/* Kernels on carried limbs in radix 2^25.5. r = f^(2^count) for count >= 1, and r = f g. */
void lenngren_square(uint32_t r[10], const uint32_t f[10], uint32_t count);
void lenngren_mul(uint32_t r[10], const uint32_t f[10], const uint32_t g[10]);

/* r = a^(p - 2) mod p, for `a` below 2^255. */
void lenngren_invert(uint64_t r[4], const uint64_t a[4]);

void lenngren_x25519(uint8_t shared[32], const uint8_t secret[32], const uint8_t peer[32]);

#endif
