/* X25519 with one secret and many peers. */
#include <neoncurve/x25519.h>

#include "base/wipe.h"
#include "x25519/backend.h"

static const ncv_entry BATCHES[] = {
#if NCV_HAVE_AVX2
    {"avx2", NCV_AVX2_NEEDS | NCV_CPU_ADX, &ncv_x25519_many_adx},
    {"avx2-mulx", NCV_AVX2_NEEDS, &ncv_x25519_many_mulx},
#endif
#if NCV_HAVE_NEON && NCV_ARCH_AARCH64
    {"wide", NCV_NEON_NEEDS | NCV_CPU_WIDE, &ncv_x25519_many_wide},
#endif
#if NCV_HAVE_NEON
    {"neon", NCV_NEON_NEEDS, &ncv_x25519_many_neon},
#endif
#if NCV_ARCH_ARMV6
    {"portable-umaal", 0, &ncv_x25519_many_umaal},
#elif NCV_X25519_RADIX51
    {"portable", 0, &ncv_x25519_many_radix51},
#else
    {"portable", 0, &ncv_x25519_many_radix25},
#endif
};
NCV_LIST(ncv_x25519_best_many, ncv_x25519_many, BATCHES)

typedef struct {
    const ncv_x25519_many *many;
    uint64_t k[4];
} job;

static void run_chunk(uint8_t *out, bool *good, const uint8_t *in, size_t count,
                      const void *context)
{
    const job *j = context;
    uint64_t u[NCV_BATCH_CHUNK][4];
    for (size_t i = 0; i < count; i++)
        load_words(u[i], in + NCV_X25519_SIZE * i);
    j->many->multiply(u, count, j->k);
    for (size_t i = 0; i < count; i++) {
        store_words(out + NCV_X25519_SIZE * i, u[i]);
        good[i] = !has_small_order(u[i]);
    }
}

static NCV_NOINLINE ncv_status run(const ncv_batch *batch, const uint8_t secret[32],
                                   const ncv_x25519_many *many)
{
    job j = {.many = many};
    load_clamped(j.k, secret);
    return ncv_batch_run(batch, run_chunk, &j);
}

ncv_status ncv_x25519_batch(uint8_t *shared, ncv_status *each, const uint8_t secret[32],
                            const uint8_t *peers, size_t count)
{
    if (count > SIZE_MAX / NCV_X25519_SIZE)
        return NCV_ERR_LENGTH;
    NCV_FIXED_TIMING;
    const ncv_x25519_many *many = ncv_x25519_best_many();
    const ncv_batch batch = {shared, each, peers, NCV_X25519_SIZE, NCV_X25519_SIZE, count};
    const ncv_status status = run(&batch, secret, many);
    ncv_wipe_traces(many->stack);
    return status;
}
