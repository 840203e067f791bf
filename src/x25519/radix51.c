/* X25519 in portable C with 64-bit products. */
#include "x25519/backend.h"

#if NCV_X25519_RADIX51
#define LIMBS 5
#include "x25519/formulas.h"

#define LANES 1
#include "x25519/comb.inc"

static void multiply_portable(uint64_t u[4], const uint64_t k[4])
{
    multiply(u, k, ladder_steps);
}

static void many_portable(uint64_t (*u)[4], size_t count, const uint64_t k[4])
{
    multiply_many(u, count, k, ladder_steps);
}

const ncv_x25519_many ncv_x25519_many_radix51 = {4096, many_portable};
const ncv_x25519_ladder ncv_x25519_ladder_radix51 = {2048, multiply_portable};
const ncv_x25519_base ncv_x25519_base_radix51 = {3072, multiply_base};
#endif
