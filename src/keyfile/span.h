/* Byte ranges to read and to fill, and tests on bytes that may be secret.
 *
 * A key file's lengths and layout are public: where its line breaks, separators and DER headers
 * are, and which encoding it has. Its other bytes are secret. So every test yields a mask, and
 * only a mask about layout, or one that sums up a whole file, goes through reveal().
 */
#ifndef NCV_KEYFILE_SPAN_H
#define NCV_KEYFILE_SPAN_H

#include <stdbool.h>

#include "base/bytes.h"
#include "base/ct.h"
#include "base/span.h"

/* The bytes of a string literal. */
#define SPAN(literal) ((ncv_span){(const uint8_t *)(literal), sizeof(literal) - 1})

static inline ncv_span span_head(ncv_span s, size_t len)
{
    return (ncv_span){s.at, len};
}

static inline ncv_span span_tail(ncv_span s, size_t skipped)
{
    return skipped == 0 ? s : (ncv_span){s.at + skipped, s.len - skipped}; /* `at` may be NULL */
}

/* For public bytes. */
static inline bool span_equal(ncv_span a, ncv_span b)
{
    return a.len == b.len && (a.len == 0 || memcmp(a.at, b.at, a.len) == 0);
}

/* Drops the leading zeros of a public big-endian number. */
static inline ncv_span span_number(ncv_span s)
{
    while (s.len > 0 && s.at[0] == 0)
        s = span_tail(s, 1);
    return s;
}

/* All ones if low <= c <= high, for arguments below 2^31. */
static inline ncv_mask byte_in(uint32_t c, uint32_t low, uint32_t high)
{
    return ncv_mask_bit(((low - 1 - c) & (c - high - 1)) >> 31);
}

static inline ncv_mask byte_is(uint32_t c, uint32_t value)
{
    return byte_in(c, value, value);
}

static inline ncv_mask byte_is_space(uint32_t c)
{
    return byte_is(c, ' ') | byte_in(c, '\t', '\r');
}

static inline uint8_t byte_select(ncv_mask mask, uint32_t if_set, uint32_t if_clear)
{
    return (uint8_t)ncv_select(mask, if_set, if_clear);
}

static inline bool reveal(ncv_mask mask)
{
    return ncv_declassify_mask(mask);
}

/* An output under construction. Writers size `at` for their largest output. */
typedef struct {
    uint8_t *at;
    size_t len;
} ncv_sink;

static inline void sink_byte(ncv_sink *out, uint32_t byte)
{
    out->at[out->len++] = (uint8_t)byte;
}

static inline void sink_put(ncv_sink *out, ncv_span bytes)
{
    ncv_copy(out->at + out->len, bytes.at, bytes.len);
    out->len += bytes.len;
}

static inline ncv_span sink_span(const ncv_sink *out)
{
    return (ncv_span){out->at, out->len};
}

#endif
