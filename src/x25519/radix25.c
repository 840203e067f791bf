/* X25519 in portable C with 32-bit products. The NEON kernels share its conversions. */
#include "x25519/fe25.h"

#include "x25519/portable.inc"

NCV_X25519_KERNEL void ncv_x25519_steps_radix25(void *state, uint32_t count)
{
    ladder_steps(state, count);
}

void ncv_x25519_multiply_radix25(uint64_t u[4], const uint64_t k[4], ncv_x25519_steps *steps)
{
    multiply(u, k, steps);
}

void ncv_x25519_base_radix25(uint64_t u[4], const comb_digits *digits)
{
    multiply_base(u, digits);
}

void ncv_x25519_divide_radix25(uint64_t u[4], const uint32_t x[10], const uint32_t z[10])
{
    xz p;
    memcpy(&p.x, x, sizeof p.x);
    memcpy(&p.z, z, sizeof p.z);
    fe_divide(u, &p.x, &p.z);
}
