/* KangarooTwelve (RFC 9861) with the empty customization string, without argument checks.
 * The caller wipes the stack, as for md.h. */
#ifndef NCV_HASH_KT128_H
#define NCV_HASH_KT128_H

#include <stddef.h>
#include <stdint.h>

#include "base/compiler.h"

/* A TurboSHAKE128 sponge that has absorbed `used` bytes of its current block. */
typedef struct NCV_MAY_ALIAS {
    uint64_t lane[25];
    size_t used;
} ncv_sponge;

typedef struct NCV_MAY_ALIAS {
    uint64_t length; /* bytes so far */
    ncv_sponge root; /* the first chunk, then the chaining values of the others */
    ncv_sponge leaf; /* the current chunk, from the second on */
} ncv_kt128_ctx;

void ncv_kt128_init(ncv_kt128_ctx *ctx);
void ncv_kt128_update(ncv_kt128_ctx *ctx, const uint8_t *data, size_t len);
/* Writes `len` bytes, for any `len`, and wipes the context. */
void ncv_kt128_final(uint8_t *out, size_t len, ncv_kt128_ctx *ctx);

#endif
