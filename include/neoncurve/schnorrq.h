/* SchnorrQ signatures (Costello and Longa), and Qubic's conventions for them.
 *
 * The hash is NCV_SHA512, as in FourQlib, or NCV_KT128, as in Qubic; any other is refused. A key
 * remembers its hash, and one secret gives unrelated public keys under the two.
 */
#ifndef NEONCURVE_SCHNORRQ_H
#define NEONCURVE_SCHNORRQ_H

#include "common.h"
#include "hash.h"
#include "random.h"

NCV_BEGIN_DECLS

#define NCV_SCHNORRQ_SECRET_SIZE 32
#define NCV_SCHNORRQ_PUBLIC_SIZE 32
#define NCV_SCHNORRQ_SIGNATURE_SIZE 64

/** An expanded secret with its public key. Erase it with ncv_wipe. */
typedef struct {
    uint64_t opaque[32];
} ncv_schnorrq_secret;

/** A public key whose order has been checked. */
typedef struct {
    uint64_t opaque[24];
} ncv_schnorrq_public;

NCV_API size_t ncv_schnorrq_secret_sizeof(void);
NCV_API size_t ncv_schnorrq_public_sizeof(void);

/** Draws a secret and computes its public key. */
NCV_API NCV_MUST_CHECK ncv_status ncv_schnorrq_keygen(uint8_t pub[32], uint8_t secret[32],
                                                      ncv_hash hash, const ncv_rng *rng);

/** Expands a secret, which is any 32 bytes. For Qubic that is the subseed: what its tools call the
 * "private key" gives another identity. */
NCV_API NCV_MUST_CHECK ncv_status ncv_schnorrq_secret_import(ncv_schnorrq_secret *key,
                                                             ncv_hash hash,
                                                             const uint8_t secret[32]);

/** Decodes a public key and checks its order.
 *
 * @retval NCV_ERR_PUBLIC_KEY  `pub` is no canonical encoding of a point of order N
 *                             (ncv_fourq_point_classify tells why); `key` is zeroed.
 */
NCV_API NCV_MUST_CHECK ncv_status ncv_schnorrq_public_import(ncv_schnorrq_public *key,
                                                             ncv_hash hash, const uint8_t pub[32]);

/** @retval NCV_ERR_SECRET_KEY  `secret` is invalid; `key` is zeroed. */
NCV_API NCV_MUST_CHECK ncv_status
ncv_schnorrq_public_from_secret(ncv_schnorrq_public *key, const ncv_schnorrq_secret *secret);

/** @retval NCV_ERR_PUBLIC_KEY  `key` is invalid; `pub` is zeroed. */
NCV_API NCV_MUST_CHECK ncv_status ncv_schnorrq_public_export(uint8_t pub[32],
                                                             const ncv_schnorrq_public *key);

/** The bytes that ncv_schnorrq_public_precompute() needs: about 23 KB. */
NCV_API size_t ncv_schnorrq_table_size(void);

/** Fills `table` with multiples of the key, and makes `pub` point to it. ncv_schnorrq_verify() is
 * then faster with `pub` or a copy of it, and gives the same verdicts.
 *
 * The table may have any alignment. It must not move or change while `pub`, or a copy, is in use.
 * Never store or send it: whoever can change a table can forge signatures. A failure leaves both
 * the key and the table as they were.
 *
 * @retval NCV_ERR_PUBLIC_KEY  The key is invalid.
 * @retval NCV_ERR_BUFFER      `table_len` is below ncv_schnorrq_table_size().
 */
NCV_API NCV_MUST_CHECK ncv_status ncv_schnorrq_public_precompute(ncv_schnorrq_public *pub,
                                                                 void *table, size_t table_len);

/** Signs a message, deterministically.
 *
 * `sig` is written last, and zeroed by a failure.
 *
 * @retval NCV_ERR_SECRET_KEY  `key` is invalid.
 * @retval NCV_ERR_CHANGED     `msg` changed during the call, as a mapped file can.
 */
NCV_API NCV_MUST_CHECK ncv_status ncv_schnorrq_sign(uint8_t sig[64], const ncv_schnorrq_secret *key,
                                                    const uint8_t *msg, size_t len);

/** The same with 32 random bytes mixed into the nonce. Any verifier accepts the result.
 *
 * @retval NCV_ERR_RANDOM  The generator failed.
 */
NCV_API NCV_MUST_CHECK ncv_status ncv_schnorrq_sign_hedged(uint8_t sig[64],
                                                           const ncv_schnorrq_secret *key,
                                                           const uint8_t *msg, size_t len,
                                                           const ncv_rng *rng);

/** Checks a signature.
 *
 * @retval NCV_ERR_VERIFY      The signature is wrong, or its last 32 bytes are not below N (so that
 *                             ncv_fourq_scalar_reduce changes them).
 * @retval NCV_ERR_PUBLIC_KEY  `key` is invalid.
 */
NCV_API NCV_MUST_CHECK ncv_status ncv_schnorrq_verify(const ncv_schnorrq_public *key,
                                                      const uint8_t *msg, size_t len,
                                                      const uint8_t sig[64]);

/* Qubic uses NCV_KT128 keys, and signs the 32-byte NCV_KT128 digest of its data. */

#define NCV_QUBIC_SEED_LENGTH 55
#define NCV_QUBIC_IDENTITY_LENGTH 60

/** Draws a seed: 55 small letters and a terminating zero. */
NCV_API NCV_MUST_CHECK ncv_status ncv_qubic_seed_generate(char seed[56], const ncv_rng *rng);

/** Computes the secret (Qubic's "subseed") of a seed of 55 letters. Other lengths are refused.
 *
 * @retval NCV_ERR_SECRET_KEY  A character is not one of a to z; `secret` is zeroed.
 */
NCV_API NCV_MUST_CHECK ncv_status ncv_qubic_secret_from_seed(uint8_t secret[32], const char *seed,
                                                             size_t len);

/** Writes the identity of a public key, or of any 32 bytes such as a contract's address: 60
 * capital letters and a terminating zero. */
NCV_API void ncv_qubic_identity_from_public(char identity[61], const uint8_t pub[32]);

/** Reads an identity of 60 letters. Other lengths are refused. The point is checked on import.
 *
 * @retval NCV_ERR_PUBLIC_KEY  A character is not one of A to Z, a group of letters is out of range
 *                             or the checksum is wrong; `pub` is zeroed.
 */
NCV_API NCV_MUST_CHECK ncv_status ncv_qubic_public_from_identity(uint8_t pub[32],
                                                                 const char *identity, size_t len);

/** The same two for a transaction's digest, which is spelt in small letters.
 *
 * @retval NCV_ERR_FORMAT  In place of NCV_ERR_PUBLIC_KEY.
 */
NCV_API void ncv_qubic_identity_from_digest(char identity[61], const uint8_t digest[32]);
NCV_API NCV_MUST_CHECK ncv_status ncv_qubic_digest_from_identity(uint8_t digest[32],
                                                                 const char *identity, size_t len);

NCV_END_DECLS

#endif
