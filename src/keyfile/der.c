/* DER framing: see der.h. */
#include "keyfile/der.h"

enum { CONSTRUCTED = 0x20, HIGH_TAG = 0x1f, LONG_FORM = 0x80 };

typedef struct {
    uint8_t tag;
    size_t header, size; /* `size` includes the header */
} frame;

static ncv_der_verdict read_frame(frame *f, ncv_span in)
{
    if (in.len < 2)
        return DER_CUT_SHORT;
    ncv_declassify(in.at, 2); /* tags and lengths are layout */
    size_t digits = in.at[1] < LONG_FORM ? 0 : in.at[1] - LONG_FORM;
    if ((in.at[0] & HIGH_TAG) == HIGH_TAG || in.at[1] == LONG_FORM || digits > 4)
        return DER_MALFORMED;
    if (in.len - 2 < digits)
        return DER_CUT_SHORT;
    ncv_declassify(in.at + 2, digits);

    uint32_t len = digits == 0 ? in.at[1] : 0;
    for (size_t i = 0; i < digits; i++)
        len = len << 8 | in.at[2 + i];
    if (in.len - 2 - digits < len)
        return DER_CUT_SHORT;
    *f = (frame){in.at[0], 2 + digits, 2 + digits + len};
    return DER_SOUND;
}

ncv_der_verdict ncv_der_check(size_t *size, ncv_span in)
{
    size_t ends[DER_MAX_DEPTH + 1] = {in.len}; /* of the open elements */
    size_t depth = 0;
    size_t at = 0;
    do {
        frame f;
        ncv_der_verdict verdict = read_frame(&f, (ncv_span){in.at + at, ends[depth] - at});
        if (verdict != DER_SOUND)
            return depth == 0 ? verdict : DER_MALFORMED;
        if ((f.tag & CONSTRUCTED) == 0) {
            at += f.size;
        } else if (depth == DER_MAX_DEPTH) {
            return DER_TOO_DEEP;
        } else {
            ends[++depth] = at + f.size;
            at += f.header;
        }
        while (depth > 0 && at == ends[depth])
            depth--;
    } while (depth > 0);
    *size = at;
    return DER_SOUND;
}

bool ncv_der_next(ncv_span *in, ncv_span *element)
{
    frame f;
    if (read_frame(&f, *in) != DER_SOUND)
        return false;
    *element = span_head(*in, f.size);
    *in = span_tail(*in, f.size);
    return true;
}

bool ncv_der_take(ncv_span *in, uint8_t tag, ncv_span *contents)
{
    frame f;
    if (read_frame(&f, *in) != DER_SOUND || f.tag != tag)
        return false;
    ncv_span inside = span_tail(span_head(*in, f.size), f.header);
    if (tag != DER_OCTETS && (tag & CONSTRUCTED) == 0)
        ncv_declassify(inside.at, inside.len); /* versions, identifiers and public keys */
    *in = span_tail(*in, f.size);
    if (contents != NULL)
        *contents = inside;
    return true;
}

bool ncv_der_take_bits(ncv_span *in, uint8_t tag, ncv_span *bytes)
{
    ncv_span rest = *in;
    ncv_span bits;
    if (!ncv_der_take(&rest, tag, &bits) || bits.len == 0 || bits.at[0] > 7 ||
        (bits.at[bits.len - 1] & ((1U << bits.at[0]) - 1)) != 0)
        return false;
    *in = rest;
    *bytes = span_tail(bits, 1);
    return true;
}

bool ncv_der_take_small(ncv_span *in, uint32_t *value)
{
    ncv_span rest = *in;
    ncv_span number;
    if (!ncv_der_take(&rest, DER_INTEGER, &number) || number.len == 0 || number.at[0] >= 0x80)
        return false;
    *in = rest;
    number = span_number(number);
    *value = number.len > 4 ? UINT32_MAX : 0;
    for (size_t i = 0; number.len <= 4 && i < number.len; i++)
        *value = *value << 8 | number.at[i];
    return true;
}

size_t ncv_der_open(ncv_sink *out, uint8_t tag)
{
    sink_byte(out, tag);
    sink_byte(out, 0);
    return out->len;
}

void ncv_der_close(ncv_sink *out, size_t opened)
{
    uint8_t *contents = out->at + opened;
    size_t len = out->len - opened;
    if (len < LONG_FORM) {
        contents[-1] = (uint8_t)len;
        return;
    }
    size_t digits = len < 256 ? 1 : 2;
    memmove(contents + digits, contents, len);
    contents[-1] = (uint8_t)(LONG_FORM + digits);
    contents[0] = (uint8_t)(len >> 8);
    contents[digits - 1] = (uint8_t)len;
    out->len += digits;
}

static void put_padded(ncv_sink *out, uint8_t tag, bool leading_zero, ncv_span contents)
{
    size_t element = ncv_der_open(out, tag);
    if (leading_zero)
        sink_byte(out, 0);
    sink_put(out, contents);
    ncv_der_close(out, element);
}

void ncv_der_put(ncv_sink *out, uint8_t tag, ncv_span contents)
{
    put_padded(out, tag, false, contents);
}

void ncv_der_put_bits(ncv_sink *out, ncv_span bytes)
{
    put_padded(out, DER_BITS, true, bytes);
}

void ncv_der_put_number(ncv_sink *out, ncv_span number)
{
    number = span_number(number);
    put_padded(out, DER_INTEGER, number.len == 0 || number.at[0] >= 0x80, number);
}

void ncv_der_put_small(ncv_sink *out, uint32_t value)
{
    uint8_t bytes[4];
    ncv_store_be32(bytes, value);
    ncv_der_put_number(out, (ncv_span){bytes, sizeof bytes});
}
