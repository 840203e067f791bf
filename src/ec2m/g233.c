/* The curves over GF(2^233), compiled once for each back end. */
#define FE_BITS 233
#include "ec2m/unit.inc"
