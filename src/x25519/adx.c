/* X25519 on x86-64 with MULX and ADX. */
#define TIER(name) ncv_x25519_##name##_adx
#include "x25519/words.inc"
