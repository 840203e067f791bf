/* The GHASH kernels for NEON. The generated assembly documents each. */
#ifndef NCV_GCM_GHASH_NEON_H
#define NCV_GCM_GHASH_NEON_H

#include <stddef.h>
#include <stdint.h>

void ncv_ghash_neon_blocks(uint8_t y[16], const uint8_t key[16], const uint8_t *blocks,
                           size_t count);
void ncv_ghash_neon_powers(uint8_t *last, size_t pairs);
void ncv_ghash_neon_sum(uint8_t y[16], const uint8_t *keys, const uint8_t *blocks, size_t count);
void ncv_ghash_neon_table(uint8_t *table, const uint8_t *powers);
void ncv_ghash_neon_groups(uint8_t y[64], const uint8_t *table, const uint8_t *blocks,
                           size_t groups, uint8_t *scratch);

#endif
