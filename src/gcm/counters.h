/* Batches of counter blocks in memory. */
#ifndef NCV_GCM_COUNTERS_H
#define NCV_GCM_COUNTERS_H

#include "base/bytes.h"
#include "base/ct.h"
#include "gcm/pad.h"

enum { GCM_LANES = 8, GCM_BATCH = GCM_LANES * GCM_BLOCK };

NCV_INLINE void gcm_copy_j0(uint8_t blocks[GCM_BATCH], const uint8_t j0[16])
{
    gcm_chunk block; /* Read once, as the compiler must assume that `blocks` overlaps `j0`. */
    memcpy(&block, j0, GCM_BLOCK);
    NCV_UNROLL
    for (size_t i = 0; i < GCM_LANES; i++)
        memcpy(blocks + GCM_BLOCK * i, &block, GCM_BLOCK);
}

/* Turns copies of j0, or earlier counter blocks, into j0 + first, j0 + first + 1, ... */
NCV_INLINE void gcm_set_counters(uint8_t *blocks, const uint8_t j0[16], uint32_t first,
                                 size_t count)
{
    uint32_t counter = ncv_load_be32(j0 + GCM_COUNTER_AT) + first;
    for (size_t i = 0; i < count; i++) {
        counter = ncv_barrier32(counter); /* It may be secret, so it must not end the loop. */
        ncv_store_be32(blocks + GCM_BLOCK * i + GCM_COUNTER_AT, counter++);
    }
}

#endif
