/* Keys of every family behind one type, and the files that hold keys and signatures.
 *
 * A curve is named by a string, in any case: a binary curve's NIST or SEC name, "X25519", "FourQ"
 * (key agreement), "SchnorrQ" or "SchnorrQ-K12".
 *
 * The wire bytes of a key are a big-endian scalar or a SEC 1 point on the binary curves, and the
 * little-endian strings of x25519.h, fourq.h and schnorrq.h on the others. Those of a signature
 * are r || s.
 *
 * Every `options` and `report` argument may be NULL. Zero an options struct and then set what you
 * need: zero always means the default, and a non-zero `reserved` or an unknown flag is refused.
 */
#ifndef NEONCURVE_KEYFILE_H
#define NEONCURVE_KEYFILE_H

#include "ec.h"
#include "hash.h"
#include "random.h"

NCV_BEGIN_DECLS

/** The readers refuse a longer file. */
#define NCV_KEY_FILE_MAX_SIZE 1048576
/** The most PBKDF2 iterations that one file may ask for, read or written. */
#define NCV_KEY_MAX_ITERATIONS 10000000
/** Enough for the output of every function here but ncv_bytes_write. */
#define NCV_KEY_OUTPUT_MAX_SIZE 2048

/* ---- Reports ---- */

/** What a call found, in words. Every call that takes one overwrites it. It holds no secret. */
typedef struct {
    uint64_t opaque[128];
} ncv_key_report;

typedef enum {
    NCV_REPORT_MESSAGE = 1, /**< After a failure: the cause and, where there is one, the remedy. */
    /** "private key", "public key", "encrypted private key" (until it is decrypted), "parameters"
     * or "signature". */
    NCV_REPORT_CONTENT,
    NCV_REPORT_CURVE,      /**< Such as "K-283". */
    NCV_REPORT_CONTAINER,  /**< Such as "PKCS#8", "X.509 certificate" or "bare". */
    NCV_REPORT_ENCODING,   /**< "PEM", "DER", "JSON", "hex", "base64", "raw" or "letters". */
    NCV_REPORT_PROTECTION, /**< The cipher and key derivation of an encrypted key. */
    NCV_REPORT_NOTE        /**< What else the user should know, such as what was not checked. */
} ncv_report_field;

/** The choice that would let a failed call go on. */
typedef enum {
    NCV_NEED_NOTHING = 0,
    NCV_NEED_CURVE,
    NCV_NEED_KIND, /**< NCV_KEY_PRIVATE or NCV_KEY_PUBLIC in place of NCV_KEY_ANY. */
    NCV_NEED_FORMAT,
    NCV_NEED_PASSPHRASE /**< None was given. A wrong one is NCV_NEED_NOTHING. */
} ncv_key_need;

NCV_API size_t ncv_key_report_sizeof(void);

/** Returns one line of printable ASCII, or "" if the field does not apply. It lasts until `report`
 * changes. A failed read still describes what it understood. */
NCV_API const char *ncv_key_report_text(const ncv_key_report *report, ncv_report_field field);

NCV_API ncv_key_need ncv_key_report_need(const ncv_key_report *report);

/* ---- Curves ---- */

/* What the keys of a curve can do. Later versions may add more. */
#define NCV_CAN_AGREE 0x1u
#define NCV_CAN_SIGN 0x2u
#define NCV_CAN_ECDSA 0x4u /**< A binary curve: ECDSA, EC-SDSA, cofactor ECDH and all of ec.h. */
#define NCV_CAN_QUBIC 0x8u /**< Qubic's seeds and identities, and signing a KT128 digest. */

/** Names the curves of this build; NULL past the last. */
NCV_API const char *ncv_key_curve_name_at(size_t index);

/** Returns the NCV_CAN_ bits of a curve, or 0 if this build has none of that name. */
NCV_API uint32_t ncv_key_curve_abilities(const char *curve);

/* ---- Keys ---- */

/** A validated public key, or a private key with its public half. It may be copied by assignment
 * and shared between threads. Pass a private one to ncv_wipe when done. */
typedef struct {
    uint64_t opaque[256];
} ncv_key;

typedef enum { NCV_KEY_ANY = 0, NCV_KEY_PRIVATE, NCV_KEY_PUBLIC } ncv_key_kind;

NCV_API size_t ncv_key_sizeof(void);

/** Makes a private key. A NULL `rng` is the operating system's. */
NCV_API NCV_MUST_CHECK ncv_status ncv_key_generate(ncv_key *key, const char *curve,
                                                   const ncv_rng *rng, ncv_key_report *report);

/** Makes a private or public key from wire bytes: ncv_key_read with NCV_FORMAT_RAW, without the
 * scratch. A binary-curve point may also be hybrid, or x || y with no prefix, and a scalar may lack
 * one or two leading zeros if no key that lost its end could look like it. */
NCV_API NCV_MUST_CHECK ncv_status ncv_key_import(ncv_key *key, ncv_key_kind kind, const char *curve,
                                                 const uint8_t *bytes, size_t len,
                                                 ncv_key_report *report);

/** Copies the public half of a private key, or a public key. */
NCV_API NCV_MUST_CHECK ncv_status ncv_key_public(ncv_key *pub, const ncv_key *key);

/** Returns NCV_KEY_PRIVATE or NCV_KEY_PUBLIC; NCV_KEY_ANY for an invalid key. */
NCV_API ncv_key_kind ncv_key_get_kind(const ncv_key *key);

/** Returns the curve's name (the NIST one of a binary curve), or NULL for an invalid key. */
NCV_API const char *ncv_key_curve_name(const ncv_key *key);

/** Return the parts of a binary-curve key for use with ec.h, or NULL if `key` has no such part.
 * They point into `key`. */
NCV_API const ncv_ec_secret *ncv_key_ec_secret(const ncv_key *key);
NCV_API const ncv_ec_public *ncv_key_ec_public(const ncv_key *key);

/* ---- Key files ---- */

typedef enum {
    /** Reading: work it out. Writing: PEM for keys, DER for ECDSA signatures and raw for the
     * others. */
    NCV_FORMAT_AUTO = 0,
    NCV_FORMAT_PEM,
    NCV_FORMAT_DER,
    NCV_FORMAT_HEX, /**< This and the next two are written from the wire bytes. */
    NCV_FORMAT_BASE64,
    NCV_FORMAT_RAW,
    NCV_FORMAT_JWK, /**< X25519 keys (RFC 8037). */
    /** SchnorrQ-K12 keys as Qubic spells them: a seed of 55 small letters, which can only be read,
     * or an identity of 60 capitals. */
    NCV_FORMAT_QUBIC
} ncv_format;

/* Flags for writing. One that means nothing for the key or the format is refused. */
#define NCV_KEY_COMPRESSED 0x1u   /**< The default except on binary curves. */
#define NCV_KEY_UNCOMPRESSED 0x2u /**< The default on binary curves; 64 bytes on "FourQ". */
#define NCV_KEY_SEC1 0x4u         /**< "EC PRIVATE KEY" in place of PKCS#8. */
#define NCV_KEY_EXPLICIT 0x8u     /**< The curve's parameters in place of its identifier. */

typedef struct {
    /** Reading: needed where the file does not say; a key on another curve is refused. */
    const char *curve;
    /** NULL for none. Reading ignores it if the key is not encrypted. Writing takes it for PKCS#8
     * only, and uses PBES2 with PBKDF2-HMAC-SHA256 and AES-256-CBC. It refuses one that is empty or
     * all NULs, which is the same to HMAC. */
    const uint8_t *passphrase;
    size_t passphrase_len;
    const ncv_rng *rng; /**< Writing: for the salt and IV. */
    ncv_format format;
    uint32_t flags;      /**< Writing. */
    uint32_t iterations; /**< Writing: of PBKDF2; 600,000 by default. */
    uint32_t reserved[9];
} ncv_key_options;

/** Returns the bytes of scratch that the two readers need for a file of `len` bytes. The scratch
 * has any alignment, and whatever they put in it is wiped. */
NCV_API size_t ncv_key_scratch_size(size_t len);

/** Reads a key of the given kind from a file's bytes, in any form that docs/key-files.md lists.
 *
 * NCV_KEY_ANY takes the private key if there is one, and refuses bare keys, which look alike.
 * Bytes that could be read in two ways are refused too: see ncv_key_report_need. Of a certificate
 * or a request, nothing but the public key is checked.
 *
 * @retval NCV_ERR_FORMAT          The file is damaged, or holds something else.
 * @retval NCV_ERR_AMBIGUOUS       It takes a choice of curve, kind or format, or has several keys.
 * @retval NCV_ERR_UNSUPPORTED     Another algorithm, curve, cipher or container.
 * @retval NCV_ERR_PASSPHRASE      The passphrase is missing or wrong.
 * @retval NCV_ERR_LIMIT           The file's size, depth or iteration count is over the limit.
 * @retval NCV_ERR_CURVE_MISMATCH  The key is not on the curve that `options` names.
 * @retval NCV_ERR_PUBLIC_KEY      The point is unacceptable.
 * @retval NCV_ERR_SECRET_KEY      The scalar is out of range, or has the wrong length.
 * @retval NCV_ERR_KEY_MISMATCH    The file's public half is not that of its private key.
 */
NCV_API NCV_MUST_CHECK ncv_status ncv_key_read(ncv_key *key, ncv_key_kind kind, const uint8_t *file,
                                               size_t len, const ncv_key_options *options,
                                               void *scratch, size_t scratch_len,
                                               ncv_key_report *report);

/** Writes a private key as PKCS#8, a public key as SubjectPublicKeyInfo, or either as `options`
 * says. Text ends in a line feed and has no NUL. */
NCV_API NCV_MUST_CHECK ncv_status ncv_key_write(uint8_t *out, size_t *len, const ncv_key *key,
                                                const ncv_key_options *options,
                                                ncv_key_report *report);

/** Writes any bytes, secret or not, as one line of NCV_FORMAT_HEX or NCV_FORMAT_BASE64, or as
 * NCV_FORMAT_RAW. `out` needs at most 2 * bytes_len + 5 bytes. */
NCV_API NCV_MUST_CHECK ncv_status ncv_bytes_write(uint8_t *out, size_t *len, ncv_format format,
                                                  const uint8_t *bytes, size_t bytes_len);

/* ---- Agreement and signatures ---- */

#define NCV_AGREE_COFACTOR 0x1u /**< Cofactor ECDH, on binary curves only. */

/** Agrees a secret between a private key and a key on the same curve. Pass the result through a
 * key derivation function before using it as a key. */
NCV_API NCV_MUST_CHECK ncv_status ncv_key_agree(uint8_t *out, size_t *len, const ncv_key *key,
                                                const ncv_key *peer, uint32_t flags,
                                                ncv_key_report *report);

typedef enum {
    NCV_SCHEME_DEFAULT = 0, /**< ECDSA on a binary curve; the only choice for SchnorrQ keys. */
    NCV_SCHEME_ECDSA,
    NCV_SCHEME_SCHNORR /**< EC-SDSA. */
} ncv_scheme;

/** The message is a digest, and must have the length of the hash (else NCV_ERR_LENGTH). For ECDSA
 * and SchnorrQ-K12; without this flag the latter signs the 32-byte KT128 digest, as Qubic does. */
#define NCV_SIGN_PREHASHED 0x1u
/** Mixes fresh random bytes into the nonce. Without it, a bare binary-curve key that signs one
 * message with ECDSA under the names of two curves is revealed. */
#define NCV_SIGN_HEDGED 0x2u
/** With NCV_SIGN_PREHASHED: takes a digest of any length. SchnorrQ-K12 signs all of it. ECDSA
 * refuses an empty one, and covers only as many of its first bits as the group order has. */
#define NCV_SIGN_ANY_LENGTH 0x4u

typedef struct {
    const ncv_rng *rng; /**< For NCV_SIGN_HEDGED. */
    ncv_scheme scheme;
    ncv_hash hash; /**< SHA-256 by default. SchnorrQ keys fix their own, and refuse any. */
    uint32_t flags;
    uint32_t reserved[9];
} ncv_sign_options;

/** Signs, and writes the wire bytes. EC-SDSA and SchnorrQ read `msg` twice: if it changes
 * meanwhile, they give NCV_ERR_CHANGED or sign what they read first. */
NCV_API NCV_MUST_CHECK ncv_status ncv_key_sign(uint8_t *sig, size_t *len, const ncv_key *key,
                                               const ncv_sign_options *options, const uint8_t *msg,
                                               size_t msg_len, ncv_key_report *report);

/** Verifies wire bytes with a public key, or the public half of a private one. */
NCV_API NCV_MUST_CHECK ncv_status ncv_key_verify(const ncv_key *key,
                                                 const ncv_sign_options *options,
                                                 const uint8_t *msg, size_t msg_len,
                                                 const uint8_t *sig, size_t len,
                                                 ncv_key_report *report);

/** The bytes that ncv_key_precompute needs for this key; 0 if it is invalid or cannot verify. */
NCV_API size_t ncv_key_table_size(const ncv_key *key);

/** Makes ncv_key_verify faster for this key, under the rules of ncv_ec_public_precompute: `table`
 * must not move or change while `key`, a copy of it or its ncv_key_public is in use. A failure
 * changes nothing.
 *
 * @retval NCV_ERR_PUBLIC_KEY   `key` is invalid.
 * @retval NCV_ERR_UNSUPPORTED  It cannot verify.
 */
NCV_API NCV_MUST_CHECK ncv_status ncv_key_precompute(ncv_key *key, void *table, size_t table_len);

/** Reads a signature file into the wire bytes that ncv_key_verify takes with this key and these
 * options: strict DER (ECDSA only) or wire bytes, each as binary, hex or base64.
 *
 * A `format` other than NCV_FORMAT_AUTO settles what could be read in two ways.
 *
 * @retval NCV_ERR_FORMAT     The file is no signature for this key.
 * @retval NCV_ERR_AMBIGUOUS  It can be read as two different ones.
 * @retval NCV_ERR_VERIFY     It is DER of two integers, but one is too long for the curve.
 */
NCV_API NCV_MUST_CHECK ncv_status ncv_signature_read(uint8_t *sig, size_t *len, const ncv_key *key,
                                                     const ncv_sign_options *options,
                                                     ncv_format format, const uint8_t *file,
                                                     size_t file_len, void *scratch,
                                                     size_t scratch_len, ncv_key_report *report);

/** Writes a signature file from the wire bytes that ncv_key_sign gave. */
NCV_API NCV_MUST_CHECK ncv_status ncv_signature_write(uint8_t *out, size_t *len, const ncv_key *key,
                                                      const ncv_sign_options *options,
                                                      ncv_format format, const uint8_t *sig,
                                                      size_t sig_len, ncv_key_report *report);

/** Converts r || s, at the order's or the field's width, to DER: at most 9 + sig_len bytes. */
NCV_API NCV_MUST_CHECK ncv_status ncv_ecdsa_to_der(uint8_t *der, size_t *len,
                                                   const ncv_curve *curve, const uint8_t *sig,
                                                   size_t sig_len);

/** Converts strict DER to r || s at the order's width.
 *
 * @retval NCV_ERR_FORMAT  `der` is not exactly the DER of two non-negative integers.
 * @retval NCV_ERR_VERIFY  It is, but one is too long for the curve.
 */
NCV_API NCV_MUST_CHECK ncv_status ncv_ecdsa_from_der(uint8_t *sig, size_t *len,
                                                     const ncv_curve *curve, const uint8_t *der,
                                                     size_t der_len);

NCV_END_DECLS

#endif
