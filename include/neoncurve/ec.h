/* Keys, key agreement and signatures on the binary curves y^2 + xy = x^3 + ax^2 + b.
 *
 * Scalars, coordinates and shared secrets are big-endian and keep their leading zeros. Points are
 * encoded as in SEC 1: 04 || x || y, or 02 or 03 || x. A NULL curve is NCV_ERR_ARGUMENT, an invalid
 * ncv_ec_secret is NCV_ERR_SECRET_KEY and an invalid ncv_ec_public is NCV_ERR_PUBLIC_KEY.
 */
#ifndef NEONCURVE_EC_H
#define NEONCURVE_EC_H

#include "common.h"
#include "gf2m.h"
#include "hash.h"
#include "random.h"

NCV_BEGIN_DECLS

/* Buffers of these sizes suit every curve. */
#define NCV_EC_MAX_SCALAR_SIZE 72
#define NCV_EC_MAX_FIELD_SIZE 72
#define NCV_EC_MAX_POINT_SIZE 145
#define NCV_EC_MAX_SIGNATURE_SIZE 144 /**< Raw ECDSA or EC-SDSA. */

/* Curves */

typedef struct ncv_curve ncv_curve;

/** The curve with this NIST ("K-283"), SEC ("sect283k1") or ANSI ("ansit283k1") name, in any case.
 * NULL if it is unknown or not in this build. */
NCV_API const ncv_curve *ncv_curve_by_name(const char *name);

/** The curves of this build, smallest first; NULL past the last. */
NCV_API const ncv_curve *ncv_curve_at(size_t index);

/* One curve each, so that a static program links only that curve. NULL if not in this build. */
NCV_API const ncv_curve *ncv_curve_k163(void);
NCV_API const ncv_curve *ncv_curve_b163(void);
NCV_API const ncv_curve *ncv_curve_k233(void);
NCV_API const ncv_curve *ncv_curve_b233(void);
NCV_API const ncv_curve *ncv_curve_b251(void); /**< RELIC's EBACS_B251; not a NIST curve. */
NCV_API const ncv_curve *ncv_curve_k283(void);
NCV_API const ncv_curve *ncv_curve_b283(void);
NCV_API const ncv_curve *ncv_curve_k409(void);
NCV_API const ncv_curve *ncv_curve_b409(void);
NCV_API const ncv_curve *ncv_curve_k571(void);
NCV_API const ncv_curve *ncv_curve_b571(void);

/* Each of these gives NULL or 0 for a NULL curve. */
NCV_API const char *ncv_curve_name(const ncv_curve *curve);     /**< "K-283" */
NCV_API const char *ncv_curve_sec_name(const ncv_curve *curve); /**< "sect283k1"; NULL on B-251 */
NCV_API const ncv_gf2m *ncv_curve_field(const ncv_curve *curve);
NCV_API size_t ncv_curve_field_size(const ncv_curve *curve);  /**< Bytes in a coordinate. */
NCV_API size_t ncv_curve_scalar_size(const ncv_curve *curve); /**< Bytes in the order n. */
NCV_API unsigned ncv_curve_order_bits(const ncv_curve *curve);
NCV_API unsigned ncv_curve_cofactor(const ncv_curve *curve);

/** Writes the prime order n of the generator, in ncv_curve_scalar_size() bytes. */
NCV_API NCV_MUST_CHECK ncv_status ncv_curve_order(uint8_t *out, size_t *len,
                                                  const ncv_curve *curve);

/* Keys */

/** A scalar in [1, n - 1] and its curve. Erase it with ncv_wipe(). */
typedef struct {
    uint64_t opaque[24];
} ncv_ec_secret;

/** A point of order n and its curve. */
typedef struct {
    uint64_t opaque[32];
} ncv_ec_public;

typedef enum { NCV_UNCOMPRESSED = 0, NCV_COMPRESSED = 1 } ncv_point_form;

NCV_API size_t ncv_ec_secret_sizeof(void);
NCV_API size_t ncv_ec_public_sizeof(void);

/** The curve of a key, or NULL if the key is invalid. */
NCV_API const ncv_curve *ncv_ec_secret_curve(const ncv_ec_secret *secret);
NCV_API const ncv_curve *ncv_ec_public_curve(const ncv_ec_public *pub);

/** Draws a key pair. `pub` may be NULL if only the private key is wanted.
 *
 * @retval NCV_ERR_RANDOM  The generator failed, or gave no scalar in range in 256 tries.
 */
NCV_API NCV_MUST_CHECK ncv_status ncv_ec_keygen(ncv_ec_public *pub, ncv_ec_secret *secret,
                                                const ncv_curve *curve, const ncv_rng *rng);

/** Reads a private key of the order's length or the field's, which differ on K-233 and K-409.
 *
 * @retval NCV_ERR_LENGTH      `len` is neither.
 * @retval NCV_ERR_SECRET_KEY  The scalar is 0, or not below n.
 */
NCV_API NCV_MUST_CHECK ncv_status ncv_ec_secret_import(ncv_ec_secret *secret,
                                                       const ncv_curve *curve,
                                                       const uint8_t *scalar, size_t len);

/** Writes a private key in ncv_curve_scalar_size() bytes. */
NCV_API NCV_MUST_CHECK ncv_status ncv_ec_secret_export(uint8_t *out, size_t *len,
                                                       const ncv_ec_secret *secret);

/** Reads a compressed or uncompressed point and validates it in full, so that no later call has to.
 *
 * @retval NCV_ERR_PUBLIC_KEY  Wrong length or prefix (the identity and hybrid points included), an
 *                             unreduced coordinate, off the curve, or outside the subgroup.
 */
NCV_API NCV_MUST_CHECK ncv_status ncv_ec_public_import(ncv_ec_public *pub, const ncv_curve *curve,
                                                       const uint8_t *point, size_t len);

NCV_API NCV_MUST_CHECK ncv_status ncv_ec_public_from_secret(ncv_ec_public *pub,
                                                            const ncv_ec_secret *secret);

NCV_API NCV_MUST_CHECK ncv_status ncv_ec_public_export(uint8_t *out, size_t *len,
                                                       const ncv_ec_public *pub,
                                                       ncv_point_form form);

/** The bytes that ncv_ec_public_precompute() needs on this curve: at most 29 KB. */
NCV_API size_t ncv_ec_table_size(const ncv_curve *curve);

/** Fills `table` with multiples of the key, and makes `pub` point to it. ECDSA and EC-SDSA then
 * verify faster with `pub` or a copy of it, and give the same verdicts.
 *
 * The table may have any alignment. It must not move or change while `pub`, or a copy, is in use.
 * Never store or send it: whoever can change a table can forge signatures. A failure leaves both
 * the key and the table as they were.
 *
 * @retval NCV_ERR_PUBLIC_KEY  The key is invalid.
 * @retval NCV_ERR_BUFFER      `table_len` is below ncv_ec_table_size().
 */
NCV_API NCV_MUST_CHECK ncv_status ncv_ec_public_precompute(ncv_ec_public *pub, void *table,
                                                           size_t table_len);

/* Key agreement. Pass the result through a key derivation function (kdf.h) before using it. */

/** Writes x([d]Q) in ncv_curve_field_size() bytes: SEC 1's plain form, and OpenSSL's default.
 *
 * @retval NCV_ERR_CURVE_MISMATCH  The keys are on different curves.
 */
NCV_API NCV_MUST_CHECK ncv_status ncv_ecdh(uint8_t *out, size_t *len, const ncv_ec_secret *secret,
                                           const ncv_ec_public *peer);

/** The same for x([h d]Q), the "ECC CDH" of NIST SP 800-56A. The two forms always differ. */
NCV_API NCV_MUST_CHECK ncv_status ncv_ecdh_cofactor(uint8_t *out, size_t *len,
                                                    const ncv_ec_secret *secret,
                                                    const ncv_ec_public *peer);

/** The same for ECMQV (SEC 1, section 3.4), with the cofactor. Each side has a long-term key and an
 * ephemeral one, which serves once.
 *
 * @retval NCV_ERR_CURVE_MISMATCH  The four keys are not on one curve.
 * @retval NCV_ERR_PUBLIC_KEY      A peer's key is invalid, or the shared point is the identity.
 */
NCV_API NCV_MUST_CHECK ncv_status ncv_ecmqv(uint8_t *out, size_t *len, const ncv_ec_secret *secret,
                                            const ncv_ec_secret *ephemeral,
                                            const ncv_ec_public *peer,
                                            const ncv_ec_public *peer_ephemeral);

/* Implicit certificates */

/** The public key of an ECQV certificate (SEC 4, section 3.5): [e]reconstruction + authority, where
 * e is the leftmost floor(log2 n) bits of the certificate's digest.
 *
 * A forged certificate gives a key too, but one whose private key nobody knows. Trust the holder
 * only once it has used the key.
 *
 * @retval NCV_ERR_LENGTH          The digest is empty.
 * @retval NCV_ERR_CURVE_MISMATCH  The two points are on different curves.
 * @retval NCV_ERR_PUBLIC_KEY      One is invalid, or the result is the identity.
 */
NCV_API NCV_MUST_CHECK ncv_status ncv_ecqv_public(ncv_ec_public *pub,
                                                  const ncv_ec_public *reconstruction,
                                                  const ncv_ec_public *authority,
                                                  const uint8_t *digest, size_t digest_len);

/* ECDSA (FIPS 186-4), with SHA-1 or SHA-2. Signatures are r || s; keyfile.h converts to DER. */

/** Signs with the deterministic nonce of RFC 6979. Each half has ncv_curve_scalar_size() bytes. */
NCV_API NCV_MUST_CHECK ncv_status ncv_ecdsa_sign(uint8_t *sig, size_t *len,
                                                 const ncv_ec_secret *secret, ncv_hash hash,
                                                 const uint8_t *msg, size_t msg_len);

/** The same with 32 random bytes mixed into the nonce (RFC 6979, section 3.6). */
NCV_API NCV_MUST_CHECK ncv_status ncv_ecdsa_sign_hedged(uint8_t *sig, size_t *len,
                                                        const ncv_ec_secret *secret, ncv_hash hash,
                                                        const uint8_t *msg, size_t msg_len,
                                                        const ncv_rng *rng);

/** Signs a digest of any length but 0, cut to the order's bits. `hash` only derives the nonce: name
 * the one that made the digest to get the signature of ncv_ecdsa_sign(). */
NCV_API NCV_MUST_CHECK ncv_status ncv_ecdsa_sign_digest(uint8_t *sig, size_t *len,
                                                        const ncv_ec_secret *secret, ncv_hash hash,
                                                        const uint8_t *digest, size_t digest_len);

NCV_API NCV_MUST_CHECK ncv_status ncv_ecdsa_sign_digest_hedged(uint8_t *sig, size_t *len,
                                                               const ncv_ec_secret *secret,
                                                               ncv_hash hash, const uint8_t *digest,
                                                               size_t digest_len,
                                                               const ncv_rng *rng);

/** Verifies a signature whose halves have the order's length or the field's.
 *
 * @retval NCV_ERR_LENGTH  `len` is neither.
 * @retval NCV_ERR_VERIFY  The signature is wrong, or r or s is out of range.
 */
NCV_API NCV_MUST_CHECK ncv_status ncv_ecdsa_verify(const ncv_ec_public *pub, ncv_hash hash,
                                                   const uint8_t *msg, size_t msg_len,
                                                   const uint8_t *sig, size_t len);

/** The same for a digest of any length but 0. Compute it yourself: anyone can forge a signature
 * together with a digest of their choosing. */
NCV_API NCV_MUST_CHECK ncv_status ncv_ecdsa_verify_digest(const ncv_ec_public *pub,
                                                          const uint8_t *digest, size_t digest_len,
                                                          const uint8_t *sig, size_t len);

/* Schnorr signatures: EC-SDSA of ISO/IEC 14888-3 on both coordinates, with SHA-2 (never SHA-1).
 * A signature is r || s, a digest followed by a scalar. */

/** Signs deterministically.
 *
 * @retval NCV_ERR_CHANGED  `msg` changed during the call, as a mapped file can.
 */
NCV_API NCV_MUST_CHECK ncv_status ncv_ecsdsa_sign(uint8_t *sig, size_t *len,
                                                  const ncv_ec_secret *secret, ncv_hash hash,
                                                  const uint8_t *msg, size_t msg_len);

/** The same with 32 random bytes mixed into the nonce. */
NCV_API NCV_MUST_CHECK ncv_status ncv_ecsdsa_sign_hedged(uint8_t *sig, size_t *len,
                                                         const ncv_ec_secret *secret, ncv_hash hash,
                                                         const uint8_t *msg, size_t msg_len,
                                                         const ncv_rng *rng);

/** @retval NCV_ERR_LENGTH  `len` is not the digest's length plus the order's.
 *  @retval NCV_ERR_VERIFY  The signature is wrong, or s is out of range.
 */
NCV_API NCV_MUST_CHECK ncv_status ncv_ecsdsa_verify(const ncv_ec_public *pub, ncv_hash hash,
                                                    const uint8_t *msg, size_t msg_len,
                                                    const uint8_t *sig, size_t len);

NCV_END_DECLS

#endif
