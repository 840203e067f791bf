/* The state of a key agreement with 32-byte keys, for the peers that have one. */
#ifndef BENCH_PEERS_EXCHANGE_H
#define BENCH_PEERS_EXCHANGE_H

#include "../frame/bench.h"

typedef struct {
    _Alignas(uint64_t) uint8_t shared[32];
    uint8_t secret[32], peer[32];
} exchange;

static inline void prepare_exchange(void *state, const char *subject)
{
    (void)subject;
    bench_fill(state, sizeof(exchange));
}

#endif
