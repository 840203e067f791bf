/* X25519 on the UMAAL of 32-bit ARM, which needs no NEON. */
#include "x25519/backend.h"

#if NCV_ARCH_ARMV6
#define TIER(name) ncv_x25519_##name##_umaal
#include "x25519/words.inc"
#endif
