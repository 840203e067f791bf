/* GF(2^283), compiled once for each back end. */
#define FE_BITS 283
#include "gf2m/unit.inc"
