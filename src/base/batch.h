/* The driver of every batch call: it cuts the items into chunks, and reports on each. */
#ifndef NCV_BASE_BATCH_H
#define NCV_BASE_BATCH_H

#include <neoncurve/common.h>
#include <stdbool.h>

#include "base/compiler.h"

enum {
    NCV_BATCH_CHUNK = 16, /* the most items that share an inversion */
    NCV_BATCH_LANES = 4   /* of the code that takes an item in each lane of a vector */
};

/* Does 1 to NCV_BATCH_CHUNK items, and sets good[i] for each that succeeded. It reads every input
 * before it writes any output, and may leave anything in the output of a bad item. */
typedef void ncv_batch_chunk(uint8_t *out, bool *good, const uint8_t *in, size_t count,
                             const void *context);

typedef struct {
    uint8_t *out;
    ncv_status *each; /* or NULL */
    const uint8_t *in;
    size_t out_size, in_size; /* of one item; an output is no longer than an input */
    size_t count;
} ncv_batch;

/* A bad item fails alone, with NCV_ERR_PUBLIC_KEY and an output of zeros. */
NCV_INLINE ncv_status ncv_batch_run(const ncv_batch *b, ncv_batch_chunk *chunk, const void *context)
{
    ncv_status overall = NCV_OK;
    for (size_t done = 0, count; done < b->count; done += count) {
        bool good[NCV_BATCH_CHUNK];
        uint8_t *out = b->out + done * b->out_size;
        count = b->count - done < NCV_BATCH_CHUNK ? b->count - done : NCV_BATCH_CHUNK;
        chunk(out, good, b->in + done * b->in_size, count, context);
        for (size_t i = 0; i < count; i++) {
            if (!good[i]) {
                ncv_wipe(out + i * b->out_size, b->out_size);
                overall = NCV_ERR_PUBLIC_KEY;
            }
            if (b->each)
                b->each[done + i] = good[i] ? NCV_OK : NCV_ERR_PUBLIC_KEY;
        }
    }
    return overall;
}

#endif
