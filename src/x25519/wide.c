/* X25519 on the 64-bit products of wide AArch64 cores. */
#define TIER(name) ncv_x25519_##name##_wide
#include "x25519/words.inc"
