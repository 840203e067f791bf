/* Hex and base64: see codec.h. */
#include "keyfile/codec.h"

#include "base/wipe.h"
#include "keyfile/report.h"

static ncv_mask is_hex_digit(uint32_t c)
{
    return byte_in(c, '0', '9') | byte_in(c | 0x20, 'a', 'f');
}

static ncv_mask is_hex_separator(uint32_t c)
{
    return byte_is(c, ':') | byte_is(c, ',') | byte_is(c, '-');
}

/* Which of its characters are hex digits would leak a base64 secret, so only the sum is revealed.
 */
static bool has_hex_alphabet(ncv_span text)
{
    ncv_mask other = 0;
    ncv_mask after_zero = 0;
    for (size_t i = 0; i < text.len; i++) {
        uint8_t c = text.at[i];
        other |= ~(is_hex_digit(c) | is_hex_separator(c) | byte_is_space(c) |
                   (after_zero & byte_is(c | 0x20U, 'x')));
        after_zero = byte_is(c, '0');
    }
    return !reveal(other);
}

ncv_hex_kind ncv_hex_decode(ncv_sink *out, ncv_span text)
{
    if (!has_hex_alphabet(text))
        return HEX_NONE;

    uint8_t *digits = out->at + out->len;
    size_t count = 0;
    size_t group = 0; /* digits since the last separator */
    size_t prefixes = 0;
    bool starts_with_prefix = false;
    bool odd_group = false;
    bool separated = false;
    for (size_t i = 0; i < text.len; i++) {
        uint8_t c = text.at[i];
        if (reveal(is_hex_digit(c))) {
            digits[count++] = (uint8_t)((c & 15) + (9 & byte_in(c, 'A', 'f')));
            group++;
        } else if (reveal(byte_is(c | 0x20U, 'x'))) {
            if (group != 1)
                return HEX_NONE;
            starts_with_prefix |= --count == 0;
            prefixes++;
            group = 0;
        } else {
            separated |= reveal(is_hex_separator(c));
            odd_group |= (group & 1) != 0;
            group = 0;
        }
    }

    /* Lines may wrap within a byte, but "4:0:ed" has lost zeros that cannot be told from damage. */
    bool number = starts_with_prefix && prefixes == 1 && !separated;
    size_t odd = count & 1;
    if (count == 0)
        return HEX_NONE;
    if ((odd && !number) || (odd_group && (separated || prefixes > 1)))
        return HEX_RAGGED;
    for (size_t i = odd; 2 * i < count; i++)
        digits[i] = (uint8_t)(digits[2 * i - odd] << 4 | digits[2 * i + 1 - odd]);
    out->len += (count + 1) / 2;
    if (!number)
        return HEX_BYTES;
    return odd ? HEX_ODD_NUMBER : HEX_NUMBER;
}

/* Returns the digit's value plus 64, or 0 for any other character. */
static uint32_t base64_value(uint32_t c)
{
    return (uint32_t)((byte_in(c, 'A', 'Z') & (c - 'A' + 64)) |
                      (byte_in(c, 'a', 'z') & (c - 'a' + 64 + 26)) |
                      (byte_in(c, '0', '9') & (c - '0' + 64 + 52)) |
                      ((byte_is(c, '+') | byte_is(c, '-')) & (64 + 62)) |
                      ((byte_is(c, '/') | byte_is(c, '_')) & (64 + 63)));
}

ncv_base64_kind ncv_base64_decode(ncv_sink *out, ncv_span text)
{
    uint32_t bits = 0;
    unsigned held = 0;
    bool padded = false;
    bool between_literals = false;
    ncv_mask standard = 0;
    ncv_mask url_safe = 0;
    for (size_t i = 0; i < text.len; i++) {
        uint8_t c = text.at[i];
        uint32_t value = base64_value(c);
        if (between_literals && reveal(byte_is(c, '+') | byte_is(c, ',')))
            continue;
        if (reveal(byte_in(value, 64, 127))) {
            if (padded)
                return BASE64_NONE;
            standard |= byte_is(c, '+') | byte_is(c, '/');
            url_safe |= byte_is(c, '-') | byte_is(c, '_');
            between_literals = false;
            bits = (bits & 0xff) << 6 | (value & 63);
            held += 6;
            if (held >= 8) {
                held -= 8;
                sink_byte(out, bits >> held);
            }
        } else if (reveal(byte_is(c, '='))) {
            padded = true;
        } else if (reveal(byte_is(c, '"') | byte_is(c, '\''))) {
            between_literals = !between_literals;
        } else if (!reveal(byte_is_space(c) | byte_is(c, '>'))) {
            return BASE64_NONE;
        }
    }
    if (reveal(standard & url_safe))
        return BASE64_MIXED;
    /* The spare bits of the last digit are zero in every sound encoding. */
    bool whole = held < 6 && reveal(byte_is(bits & ((1U << held) - 1), 0));
    return whole ? BASE64_WHOLE : BASE64_RAGGED;
}

static uint32_t hex_digit(uint32_t value)
{
    return value + byte_select(byte_in(value, 0, 9), '0', 'a' - 10);
}

void ncv_hex_encode(ncv_sink *out, ncv_span bytes)
{
    for (size_t i = 0; i < bytes.len; i++) {
        uint32_t byte = bytes.at[i];
        sink_byte(out, hex_digit(byte >> 4));
        sink_byte(out, hex_digit(byte & 15));
    }
}

static uint8_t base64_digit(uint32_t value, bool url_safe)
{
    uint8_t c = byte_select(byte_is(value, 62), url_safe ? '-' : '+', url_safe ? '_' : '/');
    c = byte_select(byte_in(value, 52, 61), value - 52 + '0', c);
    c = byte_select(byte_in(value, 26, 51), value - 26 + 'a', c);
    return byte_select(byte_in(value, 0, 25), value + 'A', c);
}

void ncv_base64_encode(ncv_sink *out, ncv_span bytes, bool url_safe)
{
    for (size_t i = 0; i < bytes.len; i += 3) {
        size_t count = bytes.len - i < 3 ? bytes.len - i : 3;
        uint32_t bits = 0;
        for (size_t j = 0; j < count; j++)
            bits |= (uint32_t)bytes.at[i + j] << (16 - 8 * j);
        for (size_t j = 0; j <= count; j++)
            sink_byte(out, base64_digit(bits >> (18 - 6 * j) & 63, url_safe));
        for (size_t j = count; j < 3 && !url_safe; j++)
            sink_byte(out, '=');
    }
}

enum { ENCODING_STACK = 512 };

/* `out` may be the input. From the end of `out`, each byte is read before it is written over. */
static NCV_NOINLINE void encode_line(uint8_t *out, size_t len, ncv_format format, ncv_span bytes)
{
    const ncv_span moved = {out + len - bytes.len, bytes.len};
    ncv_copy(out + len - bytes.len, bytes.at, bytes.len);
    ncv_sink text = {out, 0};
    if (format == NCV_FORMAT_HEX)
        ncv_hex_encode(&text, moved);
    else
        ncv_base64_encode(&text, moved, false);
    sink_byte(&text, '\n');
}

ncv_status ncv_bytes_write(uint8_t *out, size_t *len, ncv_format format, const uint8_t *bytes,
                           size_t bytes_len)
{
    NCV_FIXED_TIMING;
    if (format == NCV_FORMAT_RAW) {
        ncv_status status = ncv_deliver(out, len, (ncv_span){bytes, bytes_len});
        ncv_wipe_traces(ENCODING_STACK);
        return status;
    }
    if (format != NCV_FORMAT_HEX && format != NCV_FORMAT_BASE64)
        return NCV_ERR_ARGUMENT;
    if (bytes_len > SIZE_MAX / 2 - 4)
        return NCV_ERR_LENGTH;

    if (!ncv_fits(len, 1 + (format == NCV_FORMAT_HEX ? 2 * bytes_len : (bytes_len + 2) / 3 * 4)))
        return NCV_ERR_BUFFER;

    encode_line(out, *len, format, (ncv_span){bytes, bytes_len});
    ncv_wipe_traces(ENCODING_STACK);
    return NCV_OK;
}
