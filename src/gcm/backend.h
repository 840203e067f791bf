/* What the public GCM calls need from an implementation. mode.inc builds it from AES and GHASH. */
#ifndef NCV_GCM_BACKEND_H
#define NCV_GCM_BACKEND_H

#include <neoncurve/gcm.h>

#include "base/cpu.h"

enum { GCM_BLOCK = 16, GCM_COUNTER_AT = 12 };

typedef struct NCV_MAY_ALIAS {
    uint64_t entry;    /* what its implementation needs, and NCV_CPU_KNOWN; 0 in an invalid key */
    uint64_t identity; /* a check value, by which a stream recognises its key */
    uint64_t material[sizeof(ncv_gcm_key) / 8 - 2];
} gcm_key;

/* A message in progress; the same on every back end. */
typedef struct NCV_MAY_ALIAS {
    uint8_t j0[GCM_BLOCK];      /* the first counter block; secret unless the IV has 12 bytes */
    uint8_t y[GCM_BLOCK];       /* GHASH of the whole blocks so far; in the end, the tag */
    uint8_t mask[GCM_BLOCK];    /* AES(j0), if `has_mask` */
    uint8_t partial[GCM_BLOCK]; /* the unhashed start of a block; after text, then key stream */
    uint64_t aad_len, text_len; /* with the piece in hand */
    uint32_t next;              /* the distance from j0 of that piece's first counter block */
    bool has_mask;
    bool counts_from_one; /* the IV has 12 bytes */
} gcm_state;

/* What to do with a piece of text: a direction, and GCM_LAST if it ends the message. */
typedef unsigned gcm_task;
enum { GCM_DECRYPT = 0, GCM_ENCRYPT = 1, GCM_LAST = 2 };

/* None of these checks its arguments. Each returns the depth of stack that the caller must wipe. */
typedef struct {
    /* Fills `identity` and `material`. `len` is 16, 24 or 32. */
    size_t (*key_init)(gcm_key *key, const uint8_t *bytes, size_t len);

    size_t (*ghash)(uint8_t out[16], const uint8_t h[16], const uint8_t *blocks, size_t count);

    /* Hashes len >= 1 bytes, padded with zeros to whole blocks. */
    size_t (*absorb)(uint8_t y[16], const gcm_key *key, const uint8_t *data, size_t len);

    /* Continues the text, from a block boundary unless `len` is 0. The last piece leaves the tag in
     * `state->y`; any other leaves an unfinished block in `state->partial`. It may change
     * `partial` and `next` in any case. `out` may be `in`.
     * Decryption reads each byte once, so it hashes what it decrypts even if `in` is changing. */
    size_t (*crypt)(uint8_t *out, gcm_state *state, const gcm_key *key, const uint8_t *in,
                    size_t len, gcm_task task);
} gcm_ops;

extern const gcm_ops ncv_gcm_portable, ncv_gcm_neon, ncv_gcm_pmull, ncv_gcm_pmull_out_of_order,
    ncv_gcm_sse, ncv_gcm_avx2, ncv_gcm_vaes;

/* The implementation that prepared `key`; NULL if the key is invalid. */
const gcm_ops *ncv_gcm_ops_of(const gcm_key *key);

NCV_INLINE size_t gcm_deeper(size_t a, size_t b)
{
    return a > b ? a : b;
}

#endif
