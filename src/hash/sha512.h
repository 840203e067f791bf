/* SHA-512 compression in the back ends. */
#ifndef NCV_HASH_SHA512_H
#define NCV_HASH_SHA512_H

#include "base/choice.h"

typedef void ncv_sha512_block(uint64_t state[8], const uint8_t block[128], const uint64_t k[80]);

ncv_sha512_block ncv_sha512_block_portable, ncv_sha512_block_avx2;
ncv_sha512_block ncv_sha512_block_neon; /* ARMv7 only; from gen/kernels/sha512.py. */

typedef struct {
    ncv_sha512_block *compress; /* At any alignment. It stays within NCV_HASH_STACK. */
} ncv_sha512_backend;

#endif
