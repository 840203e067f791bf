/* The old primitives with which OpenSSL still encrypts keys. They only ever read such files. Both
 * take constant time, and the caller wipes the stack. */
#ifndef NCV_KEYFILE_LEGACY_H
#define NCV_KEYFILE_LEGACY_H

#include "keyfile/span.h"

enum { DES_BLOCK = 8, MD5_SIZE = 16 };

/* Decrypts one block in place, under the three keys of DES-EDE3. */
void ncv_des3_decrypt(uint8_t block[DES_BLOCK], const uint8_t key[3 * DES_BLOCK]);

/* The digest of the parts, one after another. */
void ncv_md5(uint8_t digest[MD5_SIZE], const ncv_span *parts, size_t count);

#endif
