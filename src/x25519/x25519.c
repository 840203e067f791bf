/* X25519 key agreement. */
#include <neoncurve/x25519.h>

#include "base/wipe.h"
#include "x25519/backend.h"

static const ncv_entry LADDERS[] = {
#if NCV_HAVE_AVX2
    {"avx2", NCV_AVX2_NEEDS | NCV_CPU_ADX, &ncv_x25519_ladder_adx},
    {"avx2-mulx", NCV_AVX2_NEEDS, &ncv_x25519_ladder_mulx},
#endif
#if NCV_HAVE_NEON && NCV_ARCH_AARCH64
    {"wide", NCV_NEON_NEEDS | NCV_CPU_WIDE, &ncv_x25519_ladder_wide},
#endif
#if NCV_HAVE_NEON
    {"neon", NCV_NEON_NEEDS, &ncv_x25519_ladder_neon},
#endif
#if NCV_ARCH_ARMV6
    {"portable-umaal", 0, &ncv_x25519_ladder_umaal},
#elif NCV_X25519_RADIX51
    {"portable", 0, &ncv_x25519_ladder_radix51},
#else
    {"portable", 0, &ncv_x25519_ladder_radix25},
#endif
};
NCV_LIST(ncv_x25519_best_ladder, ncv_x25519_ladder, LADDERS)

static NCV_NOINLINE ncv_status agree(uint8_t shared[32], const uint8_t secret[32],
                                     const uint8_t peer[32], const ncv_x25519_ladder *ladder)
{
    uint64_t k[4];
    uint64_t u[4];
    load_clamped(k, secret);
    load_words(u, peer);
    ladder->multiply(u, k);
    store_words(shared, u);
    return has_small_order(u) ? NCV_ERR_PUBLIC_KEY : NCV_OK;
}

ncv_status ncv_x25519(uint8_t shared[32], const uint8_t secret[32], const uint8_t peer[32])
{
    NCV_FIXED_TIMING;
    const ncv_x25519_ladder *ladder = ncv_x25519_best_ladder();
    const ncv_status status = agree(shared, secret, peer, ladder);
    ncv_wipe_traces(ladder->stack);
    return status;
}
