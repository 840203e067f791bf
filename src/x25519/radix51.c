/* X25519 in portable C with 64-bit products. */
#include "x25519/backend.h"

#if NCV_X25519_RADIX51
#include "x25519/fe51.h"

#include "x25519/portable.inc"

void ncv_x25519_multiply_radix51(uint64_t u[4], const uint64_t k[4])
{
    multiply(u, k, ladder_steps);
}

void ncv_x25519_base_radix51(uint64_t u[4], const comb_digits *digits)
{
    multiply_base(u, digits);
}
#endif
