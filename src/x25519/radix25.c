/* X25519 in portable C with 32-bit products. The NEON kernels share its conversions. */
#define LIMBS 10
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

const ncv_x25519_many ncv_x25519_many_radix25 = {4096, many_portable};
const ncv_x25519_ladder ncv_x25519_ladder_radix25 = {2048, multiply_portable};
const ncv_x25519_base ncv_x25519_base_radix25 = {3072, multiply_base};

#if NCV_HAVE_NEON
static void multiply_neon(uint64_t u[4], const uint64_t k[4])
{
    multiply(u, k, ncv_x25519_steps_neon);
}

static void many_neon(uint64_t (*u)[4], size_t count, const uint64_t k[4])
{
    multiply_many(u, count, k, ncv_x25519_steps_neon);
}

const ncv_x25519_many ncv_x25519_many_neon = {4096, many_neon};

enum { NEON_STACK = NCV_ARCH_AARCH64 ? 912 : 2048 };
const ncv_x25519_ladder ncv_x25519_ladder_neon = {NEON_STACK, multiply_neon};
#endif

void ncv_x25519_divide_radix25(uint64_t u[4], const uint32_t x[10], const uint32_t z[10])
{
    xz p;
    memcpy(&p.x, x, sizeof p.x);
    memcpy(&p.z, z, sizeof p.z);
    fe_divide(u, &p.x, &p.z);
}
