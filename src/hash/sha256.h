/* SHA-256 compression by the processor's own instructions. */
#ifndef NCV_HASH_SHA256_H
#define NCV_HASH_SHA256_H

#include <stddef.h>
#include <stdint.h>

/* A binary has one definition at most: sha256_pmull.c or sha256_avx2.c. */
void ncv_sha256_hardware(uint32_t state[8], const uint8_t *blocks, size_t count,
                         const uint32_t k[64]);

#endif
