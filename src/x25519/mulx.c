/* X25519 on x86-64 with MULX but not ADX. */
#define TIER(name) ncv_x25519_##name##_mulx
#include "x25519/words.inc"
