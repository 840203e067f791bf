/* AES-GCM on NEON without the crypto extension. */
#include <arm_neon.h>

#include "gcm/backend.h"

/* Whole passes of AES, and whole groups of GHASH. */
enum { PIECE = NCV_ARCH_AARCH64 ? 1536 : 512 };
enum {
    SHORT_STACK = NCV_ARCH_AARCH64 ? 576 : 448,
    HASH_STACK = 2048,
    SETUP_STACK = 1536,
    LONG_STACK = 3968 + PIECE
};

#include "gcm/aes_neon.inc"
#include "gcm/counter_neon.inc"
#include "gcm/ghash_neon.inc"

#include "gcm/software.inc"
