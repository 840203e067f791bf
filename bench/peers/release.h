/* Lets bench/ops build against the release: each later call is what a user did without it. */
#ifndef BENCH_PEERS_RELEASE_H
#define BENCH_PEERS_RELEASE_H

#include <neoncurve/neoncurve.h>

#define ncv_ec_table_size(curve) 0
#define ncv_ec_public_precompute(pub, table, table_len) NCV_OK

#define ncv_schnorrq_table_size() 0
#define ncv_schnorrq_public_precompute(pub, table, table_len) NCV_OK

static inline int ncv_x25519_batch(uint8_t *shared, ncv_status *each, const uint8_t secret[32],
                                   const uint8_t *peers, size_t count)
{
    int failed = 0;
    for (size_t i = 0; i < count; i++)
        failed |= (int)ncv_x25519(shared + 32 * i, secret, peers + 32 * i);
    return failed;
}

#endif
