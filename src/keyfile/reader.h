/* One call of ncv_key_read, and the readers that share it.
 *
 * read.c picks among pem.c, jwk.c and bare.c. Of the DER elements that they find, choose.c gives
 * one to containers.c, which calls on classify.c, parameters.c and encrypted.c. foreign.c names
 * what is refused.
 */
#ifndef NCV_KEYFILE_READER_H
#define NCV_KEYFILE_READER_H

#include "keyfile/der.h"
#include "keyfile/key.h"

typedef struct {
    ncv_key_state *key;
    ncv_report *report;
    ncv_key_kind kind;
    const ncv_key_curve *curve; /* the caller's choice, or NULL */
    ncv_format format;
    ncv_span passphrase; /* `at` is NULL if there is none */
    uint32_t iterations_left;
    ncv_span parameters; /* the file's EC PARAMETERS block, if it has one */
    uint8_t *decoded;    /* scratch of the file's size */
    uint8_t *decrypted;  /* likewise; it holds the file's text until that is decoded */
} ncv_reader;

/* ---- classify.c ---- */

typedef enum {
    ITEM_UNKNOWN,
    ITEM_SEC1,
    ITEM_PKCS8,
    ITEM_ENCRYPTED,
    ITEM_RSA_PRIVATE,
    ITEM_DSA_PRIVATE,
    ITEM_SPKI,
    ITEM_CERTIFICATE,
    ITEM_REQUEST,
    ITEM_RSA_PUBLIC,
    ITEM_PARAMETERS,
    ITEM_SIGNATURE,
    ITEM_PKCS7,
    ITEM_PKCS12
} ncv_item_type;

typedef struct {
    ncv_item_type type;
    ncv_span der;             /* the whole element */
    ncv_span body;            /* its contents; of a certificate or request, those of its SPKI */
    ncv_span issuer, subject; /* of a certificate */
} ncv_item;

/* Tells what an element is from its shape. Its framing has been checked. */
ncv_item ncv_classify(ncv_span der);

/* Returns NCV_KEY_ANY for an item that is no key. */
ncv_key_kind ncv_item_kind(const ncv_item *item);

/* Whether bytes, which may be a raw secret, begin as the DER of a key does. Random bytes do so once
 * in 2^32. */
bool ncv_opens_like_key(ncv_span bytes);

/* Whether bytes that are too long for a bare key begin as a long SEQUENCE does. */
bool ncv_opens_like_long_der(ncv_span bytes);

/* ---- choose.c ---- */

/* Reads the key that is meant among DER elements. There is one at least, and all are framed. */
ncv_status ncv_read_items(ncv_reader *r, ncv_span items);

/* Reads a file of one or more DER elements. */
ncv_status ncv_read_der(ncv_reader *r, ncv_span der);

/* ---- containers.c ---- */

/* Shortens `der` to its first element, after checking its framing and that only padding follows. */
ncv_status ncv_frame_der(ncv_span *der, bool any_trailer, ncv_report *report);

ncv_status ncv_read_item(ncv_reader *r, const ncv_item *item);

/* Records that the file holds this kind of key, and refuses it if the caller wants the other. */
ncv_status ncv_reader_expect(ncv_reader *r, ncv_key_kind kind);

/* Makes the key, unless the caller wants another curve. */
ncv_status ncv_reader_set(ncv_reader *r, const ncv_key_curve *curve, ncv_key_kind kind,
                          ncv_span bytes);

/* ---- parameters.c ---- */

#define OID_EC_PUBLIC_KEY "\x2a\x86\x48\xce\x3d\x02\x01"

/* Recognises ECParameters, named or explicit. */
ncv_status ncv_read_parameters(const ncv_key_curve **curve, ncv_span der, ncv_report *report);

/* ---- encrypted.c ---- */

/* Takes the contents of EncryptedPrivateKeyInfo. `plain` lies in r->decrypted. */
ncv_status ncv_pbes2_decrypt(ncv_span *plain, ncv_reader *r, ncv_span body);

/* Takes the value of a DEK-Info header off the start of `text`, and decrypts the base64 after it to
 * the end of `items`. */
ncv_status ncv_dek_info_decrypt(ncv_sink *items, ncv_reader *r, ncv_span text);

/* Writes EncryptedPrivateKeyInfo. */
ncv_status ncv_pbes2_encrypt(ncv_sink *out, ncv_span plain, const ncv_key_options *options);

/* ---- pem.c, jwk.c, bare.c ---- */

ncv_status ncv_read_pem(ncv_reader *r, ncv_span text);
ncv_status ncv_read_jwk(ncv_reader *r, ncv_span text);
ncv_status ncv_read_bare_text(ncv_reader *r, ncv_span text);
/* `format` says what the bytes were decoded from. */
ncv_status ncv_read_bare_bytes(ncv_reader *r, ncv_span bytes, ncv_format format);

/* ---- foreign.c ---- */

/* Each takes the contents of an object identifier. */
ncv_status ncv_refuse_algorithm(ncv_span oid, ncv_report *report);
ncv_status ncv_refuse_curve(ncv_span oid, ncv_report *report);
ncv_status ncv_refuse_protection(ncv_span oid, const char *part, ncv_report *report);

/* Repeats the name only if it is that of a known curve: it may be a passphrase in the wrong place.
 */
void ncv_refuse_curve_name(const char *name, ncv_report *report);

/* Takes a name with its article. */
ncv_status ncv_refuse_named_algorithm(const char *name, ncv_report *report);

/* Refuses the formats of other programs by their marks; NCV_OK if it knows none. */
ncv_status ncv_refuse_foreign(ncv_span file, ncv_report *report);

#define REENCRYPT "encrypt it anew with: openssl pkcs8 -topk8 -v2 aes-256-cbc -in FILE -out NEW"

/* How PKCS#7 begins when it has the indefinite lengths of BER. */
#define STREAMED_PKCS7 "\x30\x80\x06\x09"

/* ---- read.c ---- */

/* Refuses a file or a scratch that has the wrong size. */
ncv_status ncv_check_file(size_t len, const void *scratch, size_t scratch_len, ncv_report *report);

#endif
