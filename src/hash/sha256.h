/* SHA-256 compression in the back ends. */
#ifndef NCV_HASH_SHA256_H
#define NCV_HASH_SHA256_H

#include <stddef.h>
#include <stdint.h>

/* A binary has one definition at most: sha256_pmull.c or sha256_avx2.c. */
void ncv_sha256_hardware(uint32_t state[8], const uint8_t *blocks, size_t count,
                         const uint32_t k[64]);

/* ARMv7 only; from gen/kernels/sha256.py. */
void ncv_sha256_neon(uint32_t state[8], const uint8_t block[64], const uint32_t k[64]);

#endif
