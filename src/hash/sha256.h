/* SHA-256 compression in the back ends. */
#ifndef NCV_HASH_SHA256_H
#define NCV_HASH_SHA256_H

#include "base/choice.h"

typedef struct {
    /* count >= 1 blocks of 64 bytes, at any alignment. It stays within NCV_HASH_STACK. */
    void (*compress)(uint32_t state[8], const uint8_t *blocks, size_t count, const uint32_t k[64]);
} ncv_sha256_backend;

extern const ncv_sha256_backend ncv_sha256_sse, ncv_sha256_avx2;
NCV_DECLARE_LIST(ncv_sha256_ops, ncv_sha256_backend)

#endif
