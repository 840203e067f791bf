/* X25519 key agreement (RFC 7748).
 *
 * Keys and shared secrets are 32-byte little-endian strings. Any 32 bytes are a secret key: each
 * call clamps its own copy.
 */
#ifndef NEONCURVE_X25519_H
#define NEONCURVE_X25519_H

#include "common.h"
#include "random.h"

NCV_BEGIN_DECLS

/** The length of a secret key, a public key and a shared secret. */
#define NCV_X25519_SIZE 32

/** Draws a secret key from `rng`, clamps it, and computes its public key.
 *
 * A NULL `rng` means the operating system's generator.
 *
 * @retval NCV_ERR_RANDOM  The generator failed; both outputs are zeroed.
 */
NCV_API NCV_MUST_CHECK ncv_status ncv_x25519_keygen(uint8_t pub[32], uint8_t secret[32],
                                                    const ncv_rng *rng);

/** Computes the public key X25519(secret, 9). Every secret key has one. */
NCV_API NCV_MUST_CHECK ncv_status ncv_x25519_public(uint8_t pub[32], const uint8_t secret[32]);

/** Computes the shared secret X25519(secret, peer).
 *
 * As RFC 7748 requires, the top bit of `peer` is ignored, and values that are not reduced or lie
 * on the twist are accepted. Pass `shared`, with both public keys, through a key derivation
 * function before using it as a key.
 *
 * @retval NCV_ERR_PUBLIC_KEY  `peer` has small order; `shared` is zeroed.
 */
NCV_API NCV_MUST_CHECK ncv_status ncv_x25519(uint8_t shared[32], const uint8_t secret[32],
                                             const uint8_t peer[32]);

/** Does ncv_x25519 for `count` peers of 32 bytes each, faster, writing 32 bytes for each.
 *
 * A bad peer fails alone: its output is zeroed, the others are computed, and the call returns
 * NCV_ERR_PUBLIC_KEY. Unless it is NULL, `each` receives the `count` separate statuses.
 *
 * @retval NCV_ERR_LENGTH  No array can hold `count` peers.
 */
NCV_API NCV_MUST_CHECK ncv_status ncv_x25519_batch(uint8_t *shared, ncv_status *each,
                                                   const uint8_t secret[32], const uint8_t *peers,
                                                   size_t count);

NCV_END_DECLS

#endif
