/* Reading and writing DER (X.690), without recursion.
 *
 * The reader also takes lengths that are longer than they need be, as old tools wrote them.
 * It treats the contents of OCTET STRINGs as secret, and everything else as public.
 */
#ifndef NCV_KEYFILE_DER_H
#define NCV_KEYFILE_DER_H

#include "keyfile/span.h"

enum {
    DER_INTEGER = 0x02,
    DER_BITS = 0x03,
    DER_OCTETS = 0x04,
    DER_NULL = 0x05,
    DER_OID = 0x06,
    DER_SEQUENCE = 0x30,
    DER_IMPLICIT_1 = 0x81,
    DER_CONTEXT_0 = 0xa0,
    DER_CONTEXT_1 = 0xa1,
    DER_MAX_DEPTH = 16
};

typedef enum { DER_SOUND, DER_CUT_SHORT, DER_TOO_DEEP, DER_MALFORMED } ncv_der_verdict;

/* Checks the framing of the first element of `in` and of all that it holds, and gives its size. */
ncv_der_verdict ncv_der_check(size_t *size, ncv_span in);

/* Takes the next element off `in`, and gives it with its header. */
bool ncv_der_next(ncv_span *in, ncv_span *element);

/* Takes the next element off `in` if it has this tag, and gives its contents. `contents` may be
 * NULL. On failure nothing changes. */
bool ncv_der_take(ncv_span *in, uint8_t tag, ncv_span *contents);

/* Likewise for a BIT STRING under the tag `tag`. Some tools call its last zero bits unused. */
bool ncv_der_take_bits(ncv_span *in, uint8_t tag, ncv_span *bytes);

/* Likewise for a non-negative INTEGER. Values beyond UINT32_MAX are given as UINT32_MAX. */
bool ncv_der_take_small(ncv_span *in, uint32_t *value);

/* What is written between these two becomes the contents of an element, of less than 64 KiB. */
size_t ncv_der_open(ncv_sink *out, uint8_t tag);
void ncv_der_close(ncv_sink *out, size_t opened);

void ncv_der_put(ncv_sink *out, uint8_t tag, ncv_span contents);
void ncv_der_put_bits(ncv_sink *out, ncv_span bytes);
/* Writes a public big-endian number, or a small one, as an INTEGER. */
void ncv_der_put_number(ncv_sink *out, ncv_span number);
void ncv_der_put_small(ncv_sink *out, uint32_t value);

#endif
