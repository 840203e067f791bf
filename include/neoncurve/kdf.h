/* Key derivation from a shared secret: HKDF (RFC 5869) and the ANSI X9.63 KDF (SEC 1, 3.6.1).
 *
 * All take SHA-1 or SHA-2, and the X9.63 KDF also AES-MMO. Any other hash is NCV_ERR_ARGUMENT. They
 * give the same status if `out` is an `info` of more than 512 bytes, which they have no room to
 * keep. A length beyond the stated limits is NCV_ERR_LENGTH.
 */
#ifndef NEONCURVE_KDF_H
#define NEONCURVE_KDF_H

#include "hash.h"

NCV_BEGIN_DECLS

/** Derives exactly `len` bytes, at most 255 digests, by HKDF. `salt` and `info` may be empty. */
NCV_API NCV_MUST_CHECK ncv_status ncv_hkdf(uint8_t *out, size_t len, ncv_hash hash,
                                           const uint8_t *secret, size_t secret_len,
                                           const uint8_t *salt, size_t salt_len,
                                           const uint8_t *info, size_t info_len);

/** HKDF's first step. `*len` is the capacity of `prk`, then the digest's length. */
NCV_API NCV_MUST_CHECK ncv_status ncv_hkdf_extract(uint8_t *prk, size_t *len, ncv_hash hash,
                                                   const uint8_t *secret, size_t secret_len,
                                                   const uint8_t *salt, size_t salt_len);

/** HKDF's second step: exactly `len` bytes, at most 255 digests. A `prk` shorter than the digest
 * is refused. */
NCV_API NCV_MUST_CHECK ncv_status ncv_hkdf_expand(uint8_t *out, size_t len, ncv_hash hash,
                                                  const uint8_t *prk, size_t prk_len,
                                                  const uint8_t *info, size_t info_len);

/** Derives exactly `len` bytes, fewer than 2^32 - 1 digests, by the X9.63 KDF. */
NCV_API NCV_MUST_CHECK ncv_status ncv_x963_kdf(uint8_t *out, size_t len, ncv_hash hash,
                                               const uint8_t *secret, size_t secret_len,
                                               const uint8_t *info, size_t info_len);

NCV_END_DECLS

#endif
