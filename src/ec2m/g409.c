/* The curves over GF(2^409), compiled once for each back end. */
#define FE_BITS 409
#include "ec2m/unit.inc"
