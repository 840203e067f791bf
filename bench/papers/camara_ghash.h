/* GHASH as Câmara, Gouvêa, López and Dahab compute it, on ARMv7 with NEON. */
#ifndef BENCH_PAPERS_CAMARA_GHASH_H
#define BENCH_PAPERS_CAMARA_GHASH_H

#include <stddef.h>
#include <stdint.h>

/* `count` is the number of blocks, at least 1. */
void camara_ghash(uint8_t out[16], const uint8_t h[16], const uint8_t *blocks, size_t count);

#endif
