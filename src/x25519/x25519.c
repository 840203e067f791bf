/* X25519 key agreement. */
#include <neoncurve/x25519.h>

#include "base/backend_name.h"
#include "base/wipe.h"
#include "x25519/dispatch.h"

const char *ncv_x25519_backend(void)
{
    if (USE_ADX)
        return "avx2";
    return USE_NEON ? "neon" : "portable";
}

static ncv_x25519_steps *radix25_steps(void)
{
    if (NCV_ARCH_AARCH64 && USE_NEON && CORE_IS(NCV_CPU_OUT_OF_ORDER))
        return ncv_x25519_steps_out_of_order;
    if (USE_NEON)
        return ncv_x25519_steps_in_order;
    return ncv_x25519_steps_radix25;
}

static NCV_NOINLINE ncv_status agree(uint8_t shared[32], const uint8_t secret[32],
                                     const uint8_t peer[32])
{
    uint64_t k[4];
    uint64_t u[4];
    load_clamped(k, secret);
    load_words(u, peer);
    if (USE_ADX)
        ncv_x25519_multiply_adx(u, k);
    else if (USE_RADIX51)
        ncv_x25519_multiply_radix51(u, k);
    else
        ncv_x25519_multiply_radix25(u, k, radix25_steps());
    store_words(shared, u);

    /* The result is zero exactly when the peer has small order, whatever the secret. */
    if (ncv_declassify_mask(ncv_mask_zero(u[0] | u[1] | u[2] | u[3])))
        return NCV_ERR_PUBLIC_KEY;
    return NCV_OK;
}

ncv_status ncv_x25519(uint8_t shared[32], const uint8_t secret[32], const uint8_t peer[32])
{
    /* Asking first also keeps the detection of features from running on top of deeper frames. */
    const bool is_hybrid = USE_NEON && NCV_ARCH_AARCH64;
    const ncv_status status = agree(shared, secret, peer);
    ncv_wipe_stack(STACK_DEPTH(is_hybrid ? 912 : 2048));
    return status;
}
