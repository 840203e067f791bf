/* Hex and base64 (RFC 4648), with no branch or lookup on a digit's value.
 * The decoders append at most text.len bytes. */
#ifndef NCV_KEYFILE_CODEC_H
#define NCV_KEYFILE_CODEC_H

#include "keyfile/span.h"

typedef enum {
    HEX_NONE,      /* the text is not hex */
    HEX_RAGGED,    /* its digits do not pair up */
    HEX_BYTES,     /* pairs of digits */
    HEX_NUMBER,    /* pairs after a single 0x, so that leading zeros may be missing */
    HEX_ODD_NUMBER /* likewise, and one zero digit was put back */
} ncv_hex_kind;

/* Takes either case, with 0x before the whole or each byte, and spaces, colons, commas or
 * hyphens between bytes. */
ncv_hex_kind ncv_hex_decode(ncv_sink *out, ncv_span text);

typedef enum {
    BASE64_NONE,   /* the text has other characters */
    BASE64_MIXED,  /* it has characters of both alphabets, as a path can */
    BASE64_RAGGED, /* it ends within a byte; the whole bytes are decoded */
    BASE64_WHOLE
} ncv_base64_kind;

/* Takes either alphabet, padded or not, and skips space and the quoting of source code and mail. */
ncv_base64_kind ncv_base64_decode(ncv_sink *out, ncv_span text);

void ncv_hex_encode(ncv_sink *out, ncv_span bytes);

/* The URL-safe form has no padding. */
void ncv_base64_encode(ncv_sink *out, ncv_span bytes, bool url_safe);

#endif
