/* GF(2^251), compiled once for each back end. */
#define FE_BITS 251
#include "gf2m/unit.inc"
