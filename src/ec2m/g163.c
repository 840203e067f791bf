/* The curves over GF(2^163), compiled once for each back end. */
#define FE_BITS 163
#include "ec2m/unit.inc"
