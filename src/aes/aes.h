/* AES on single blocks, in constant time and portable C.
 *
 * The caller wipes the key, and the stack after the last call. `out` may be `in`.
 */
#ifndef NCV_AES_AES_H
#define NCV_AES_AES_H

#include <stddef.h>
#include <stdint.h>

enum { AES_BLOCK = 16, AES_MAX_ROUNDS = 14, AES_PORTABLE_LANES = 4 };

typedef struct {
    uint64_t planes[AES_MAX_ROUNDS + 1][8];
    size_t rounds;
} ncv_aes_key;

/* `len` must be 16, 24 or 32. */
void ncv_aes_key_init(ncv_aes_key *key, const uint8_t *bytes, size_t len);

/* Each of `blocks` blocks by itself (ECB). Four take as long as one. */
void ncv_aes_encrypt(uint8_t *out, const ncv_aes_key *key, const uint8_t *in, size_t blocks);
void ncv_aes_decrypt(uint8_t *out, const ncv_aes_key *key, const uint8_t *in, size_t blocks);

#endif
