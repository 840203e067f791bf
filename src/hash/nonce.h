/* The HMAC-DRBG of RFC 6979, section 3.2, which yields candidates for a signature's nonce.
 * The caller wipes the generator, and the stack as for md.h. */
#ifndef NCV_HASH_NONCE_H
#define NCV_HASH_NONCE_H

#include "base/span.h"
#include "hash/hmac.h"

typedef struct {
    ncv_hmac_key key;                /* K */
    uint8_t value[NCV_MD_MAX_BLOCK]; /* V, padded for ncv_hmac_iterate */
    int used;                        /* whether a candidate has been drawn */
} ncv_nonce;

/* Steps b to g. The seed is the concatenation of `count` pieces, which may be empty: for ECDSA the
 * private key, the reduced digest and any hedging bytes. */
void ncv_nonce_init(ncv_nonce *nonce, const ncv_md *md, const ncv_span *seed, size_t count);

/* Step h: writes the first `len` bytes of the next T; bits2int is left to the caller. Each call
 * after the first starts with the update that follows a rejected candidate. */
void ncv_nonce_next(uint8_t *out, size_t len, ncv_nonce *nonce);

#endif
