/* GF(2^128), compiled once for each back end. */
#define FE_BITS 128
#include "gf2m/unit.inc"
