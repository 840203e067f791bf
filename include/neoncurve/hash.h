/* SHA-1 and SHA-2 (FIPS 180-4), KangarooTwelve (RFC 9861), AES-MMO and HMAC (RFC 2104).
 *
 * A hash that a call does not take is NCV_ERR_ARGUMENT. A wiped context is NCV_ERR_STATE, with the
 * output zeroed.
 */
#ifndef NEONCURVE_HASH_H
#define NEONCURVE_HASH_H

#include "common.h"

NCV_BEGIN_DECLS

typedef enum {
    NCV_SHA1 = 1, /**< Collisions are known: only for protocols that demand it. */
    NCV_SHA224 = 2,
    NCV_SHA256 = 3,
    NCV_SHA384 = 4,
    NCV_SHA512 = 5,
    NCV_KT128 = 6,  /**< KangarooTwelve, with the empty customization string. */
    NCV_AES_MMO = 7 /**< Zigbee's, of 16 bytes: for digests, HMAC and ncv_x963_kdf() only. */
} ncv_hash;

/** NCV_AES_MMO hashes at most 2^29 - 1 bytes, of which HMAC takes 16 for itself. More is
 * NCV_ERR_LENGTH; a context takes no further input, and reports it in the final call. */
#define NCV_AES_MMO_MAX_MESSAGE 536870911

/** No digest or HMAC tag is longer. */
#define NCV_HASH_MAX_SIZE 64

/** A hash in progress. Assigning the struct forks the computation. */
typedef struct {
    uint64_t opaque[60];
} ncv_hash_ctx;

/** An HMAC in progress. Assigning the struct forks the computation, so one keyed context can
 * start many messages. */
typedef struct {
    uint64_t opaque[40];
} ncv_hmac_ctx;

NCV_API size_t ncv_hash_ctx_sizeof(void);
NCV_API size_t ncv_hmac_ctx_sizeof(void);

/** Returns the digest's length in bytes (32 for NCV_KT128), or 0 for an unknown hash. */
NCV_API size_t ncv_hash_size(ncv_hash hash);

/** Hashes a whole message. `*len` is the capacity of `out`, then the digest's length. */
NCV_API NCV_MUST_CHECK ncv_status ncv_hash_digest(uint8_t *out, size_t *len, ncv_hash hash,
                                                  const uint8_t *msg, size_t msg_len);

/** Starts a hash. An unknown `hash` is refused. */
NCV_API NCV_MUST_CHECK ncv_status ncv_hash_init(ncv_hash_ctx *ctx, ncv_hash hash);

/** Appends to the message. An invalid context stays invalid, which the final call reports. */
NCV_API void ncv_hash_update(ncv_hash_ctx *ctx, const uint8_t *data, size_t len);

/** Writes the digest and wipes the context. A short buffer leaves the context as it was. */
NCV_API NCV_MUST_CHECK ncv_status ncv_hash_final(uint8_t *out, size_t *len, ncv_hash_ctx *ctx);

/** Writes exactly `len` bytes of NCV_KT128 output, for any `len`, and wipes the context.
 *
 * A shorter output is a prefix of a longer one. A context of another hash is refused, and left
 * as it was.
 */
NCV_API NCV_MUST_CHECK ncv_status ncv_hash_final_xof(uint8_t *out, size_t len, ncv_hash_ctx *ctx);

/** Computes the HMAC of a whole message. The key has any length; NCV_KT128 is refused. */
NCV_API NCV_MUST_CHECK ncv_status ncv_hmac(uint8_t *out, size_t *len, ncv_hash hash,
                                           const uint8_t *key, size_t key_len, const uint8_t *msg,
                                           size_t msg_len);

/** Starts an HMAC. The key has any length; NCV_KT128 is refused. */
NCV_API NCV_MUST_CHECK ncv_status ncv_hmac_init(ncv_hmac_ctx *ctx, ncv_hash hash,
                                                const uint8_t *key, size_t key_len);

/** Appends to the message. An invalid context stays invalid, which the final call reports. */
NCV_API void ncv_hmac_update(ncv_hmac_ctx *ctx, const uint8_t *data, size_t len);

/** Writes the tag and wipes the context. A short buffer leaves the context as it was. */
NCV_API NCV_MUST_CHECK ncv_status ncv_hmac_final(uint8_t *out, size_t *len, ncv_hmac_ctx *ctx);

/** Compares the tag with `tag` in constant time and wipes the context.
 *
 * `tag` may be a prefix of the whole tag, of at least half its length and 10 bytes (RFC 2104,
 * section 5); other lengths are NCV_ERR_LENGTH, and leave the context as it was. The protocol, not
 * the sender, must fix `tag_len`.
 *
 * @retval NCV_ERR_VERIFY  The tags differ.
 */
NCV_API NCV_MUST_CHECK ncv_status ncv_hmac_verify(ncv_hmac_ctx *ctx, const uint8_t *tag,
                                                  size_t tag_len);

NCV_END_DECLS

#endif
