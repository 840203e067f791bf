/* AES-GCM on NEON without the crypto extension. */
#include <arm_neon.h>

#include "gcm/backend.h"

#define NAME "neon"
enum { SHORT_STACK = 640, LONG_STACK = 2304 };

#include "gcm/aes_neon.inc"
#include "gcm/ghash_neon.inc"

#include "gcm/software.inc"

#include "gcm/mode.inc"
