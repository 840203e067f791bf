/* GF(2^233), compiled once for each back end. */
#define FE_BITS 233
#include "gf2m/unit.inc"
