/* The curves over GF(2^571), compiled once for each back end. */
#define FE_BITS 571
#include "ec2m/unit.inc"
