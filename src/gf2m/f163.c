/* GF(2^163), compiled once for each back end. */
#define FE_BITS 163
#include "gf2m/unit.inc"
