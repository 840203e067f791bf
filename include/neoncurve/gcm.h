/* AES-GCM (NIST SP 800-38D) and GHASH, in constant time on every processor.
 *
 * NEVER USE AN IV TWICE WITH ONE KEY: that reveals the XOR of the two texts and lets anyone forge
 * messages. Use 12 bytes that count the messages, as examples/sealed_exchange.c does.
 *
 * Keys and streams hold no pointers, so memcpy copies them. Erase them with ncv_wipe.
 */
#ifndef NEONCURVE_GCM_H
#define NEONCURVE_GCM_H

#include "common.h"

NCV_BEGIN_DECLS

#define NCV_GCM_IV_SIZE 12  /**< The recommended length; any from 1 byte works. */
#define NCV_GCM_TAG_SIZE 16 /**< The recommended length, and the longest. */
#define NCV_GCM_MAX_TEXT_SIZE ((UINT64_C(1) << 36) - 32)

/** A prepared key. Calls only read it, so it serves many messages and threads at once. It is
 * bound to the back end that prepared it: do not store it or send it to another machine. */
typedef struct {
    uint64_t opaque[768];
} ncv_gcm_key;

/** One message in progress. */
typedef struct {
    uint64_t opaque[32];
} ncv_gcm_stream;

NCV_API size_t ncv_gcm_key_sizeof(void);
NCV_API size_t ncv_gcm_stream_sizeof(void);

/** Prepares an AES key of 16, 24 or 32 bytes.
 *
 * @retval NCV_ERR_LENGTH  Any other length.
 */
NCV_API NCV_MUST_CHECK ncv_status ncv_gcm_key_init(ncv_gcm_key *key, const uint8_t *bytes,
                                                   size_t len);

/** Encrypts `len` bytes, and authenticates them together with `aad`.
 *
 * @retval NCV_ERR_LENGTH  `tag_len` is not 12 to 16, the IV is empty, `len` exceeds
 *                         NCV_GCM_MAX_TEXT_SIZE, or the IV or `aad` has 2^61 bytes or more.
 * @retval NCV_ERR_STATE   The key is invalid (zeroed); `ct` and `tag` are zeroed.
 */
NCV_API NCV_MUST_CHECK ncv_status ncv_gcm_seal(uint8_t *ct, uint8_t *tag, size_t tag_len,
                                               const ncv_gcm_key *key, const uint8_t *iv,
                                               size_t iv_len, const uint8_t *aad, size_t aad_len,
                                               const uint8_t *pt, size_t len);

/** Checks the tag and decrypts `len` bytes. It refuses what ncv_gcm_seal refuses.
 *
 * Fix `tag_len` in your protocol: a sender who may choose it will choose the weakest.
 * Each byte of `ct` is read once, so it may be in memory that others can write; `pt` may not.
 *
 * @retval NCV_ERR_VERIFY  The tag is wrong; `pt` is zeroed, and so is `ct` if they are one buffer.
 */
NCV_API NCV_MUST_CHECK ncv_status ncv_gcm_open(uint8_t *pt, const ncv_gcm_key *key,
                                               const uint8_t *iv, size_t iv_len, const uint8_t *aad,
                                               size_t aad_len, const uint8_t *ct, size_t len,
                                               const uint8_t *tag, size_t tag_len);

/* Streaming. The order of calls is one of
 *
 *     start, aad..., encrypt..., finish
 *     start, aad..., decrypt_unverified..., verify
 *
 * where "..." is any number of calls, of any lengths. Each call writes as many bytes as it reads,
 * and takes the key given to ncv_gcm_start, or a copy of it.
 *
 * A call out of order, on a finished stream or with another key is NCV_ERR_STATE, and zeroes its
 * output. A total beyond the limits of ncv_gcm_seal is NCV_ERR_LENGTH, and writes nothing.
 * Either leaves the stream as it was.
 */

/** Begins a message, whatever `stream` held. An invalid key zeroes `stream`. */
NCV_API NCV_MUST_CHECK ncv_status ncv_gcm_start(ncv_gcm_stream *stream, const ncv_gcm_key *key,
                                                const uint8_t *iv, size_t iv_len);

/** Adds data that is authenticated but not encrypted. */
NCV_API NCV_MUST_CHECK ncv_status ncv_gcm_aad(ncv_gcm_stream *stream, const ncv_gcm_key *key,
                                              const uint8_t *aad, size_t len);

/** Encrypts the next `len` bytes. Never continue both a stream and its copy with different text:
 * that uses the IV twice. */
NCV_API NCV_MUST_CHECK ncv_status ncv_gcm_encrypt(uint8_t *ct, ncv_gcm_stream *stream,
                                                  const ncv_gcm_key *key, const uint8_t *pt,
                                                  size_t len);

/** Writes a tag of 12 to 16 bytes, and wipes the stream. */
NCV_API NCV_MUST_CHECK ncv_status ncv_gcm_finish(uint8_t *tag, size_t tag_len,
                                                 ncv_gcm_stream *stream, const ncv_gcm_key *key);

/** Decrypts the next `len` bytes. THE OUTPUT IS UNVERIFIED, and may be an attacker's choice, until
 * ncv_gcm_verify returns NCV_OK. Do not act on it before, and erase it if that call fails. */
NCV_API NCV_MUST_CHECK ncv_status ncv_gcm_decrypt_unverified(uint8_t *pt, ncv_gcm_stream *stream,
                                                             const ncv_gcm_key *key,
                                                             const uint8_t *ct, size_t len);

/** Checks a tag of 12 to 16 bytes, and wipes the stream whether it is right or wrong.
 *
 * @retval NCV_ERR_VERIFY  The tag is wrong.
 */
NCV_API NCV_MUST_CHECK ncv_status ncv_gcm_verify(ncv_gcm_stream *stream, const ncv_gcm_key *key,
                                                 const uint8_t *tag, size_t tag_len);

/* The same four calls for tags of 4 or 8 bytes, and no other length. Such tags can be forged, and
 * each forgery leaks the hash key, unless the protocol limits the length of messages and the number
 * of attempts as SP 800-38D, appendix C, says. */

NCV_API NCV_MUST_CHECK ncv_status ncv_gcm_seal_short_tag(uint8_t *ct, uint8_t *tag, size_t tag_len,
                                                         const ncv_gcm_key *key, const uint8_t *iv,
                                                         size_t iv_len, const uint8_t *aad,
                                                         size_t aad_len, const uint8_t *pt,
                                                         size_t len);
NCV_API NCV_MUST_CHECK ncv_status ncv_gcm_open_short_tag(uint8_t *pt, const ncv_gcm_key *key,
                                                         const uint8_t *iv, size_t iv_len,
                                                         const uint8_t *aad, size_t aad_len,
                                                         const uint8_t *ct, size_t len,
                                                         const uint8_t *tag, size_t tag_len);
NCV_API NCV_MUST_CHECK ncv_status ncv_gcm_finish_short_tag(uint8_t *tag, size_t tag_len,
                                                           ncv_gcm_stream *stream,
                                                           const ncv_gcm_key *key);
NCV_API NCV_MUST_CHECK ncv_status ncv_gcm_verify_short_tag(ncv_gcm_stream *stream,
                                                           const ncv_gcm_key *key,
                                                           const uint8_t *tag, size_t tag_len);

/** GHASH of `len` bytes under the hash key `h`. It is no MAC until its result is masked. To hash in
 * pieces, XOR each result into the first block of the next piece.
 *
 * @retval NCV_ERR_LENGTH  `len` is not a multiple of 16.
 */
NCV_API NCV_MUST_CHECK ncv_status ncv_ghash(uint8_t out[16], const uint8_t h[16],
                                            const uint8_t *blocks, size_t len);

NCV_END_DECLS

#endif
