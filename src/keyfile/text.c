/* Character encodings and escapes: see text.h. */
#include "keyfile/text.h"

enum { NO_BREAK_SPACE = 0xa0, END_OF_FILE = 0x1a, FOREIGN = 0xff };

/* Reveals nothing. */
static ncv_mask starts_with(const uint8_t *at, ncv_span marker)
{
    uint32_t difference = 0;
    for (size_t i = 0; i < marker.len; i++)
        difference |= at[i] ^ marker.at[i];
    return byte_is(difference, 0);
}

static void blank_out(ncv_sink *text, ncv_span sequence)
{
    for (size_t i = 0; i + sequence.len <= text->len; i++) {
        ncv_mask found = starts_with(text->at + i, sequence);
        for (size_t j = i; j < i + sequence.len; j++)
            text->at[j] = byte_select(found, ' ', text->at[j]);
    }
}

static void narrow_utf8(ncv_sink *text, ncv_span file)
{
    sink_put(text, file);
    blank_out(text, SPAN("\xef\xbb\xbf")); /* byte-order mark */
    blank_out(text, SPAN("\xe2\x80\x8b")); /* zero-width space */
    blank_out(text, SPAN("\xc2\xa0"));     /* no-break space */
}

static void narrow_wide(ncv_sink *text, ncv_span file, size_t width, bool big_endian)
{
    size_t at = 0;
    for (; at + width <= file.len; at += width) {
        uint32_t unit = 0;
        for (size_t i = 0; i < width; i++)
            unit = unit << 8 | file.at[at + (big_endian ? i : width - 1 - i)];
        unit = (unit >> 1 & 0x40000000) | (unit & 0x7fffffff); /* into the range of byte_in */
        ncv_mask blank =
            byte_is(unit, 0xfeff) | byte_is(unit, 0x200b) | byte_is(unit, NO_BREAK_SPACE);
        sink_byte(text, byte_select(blank, ' ', byte_select(byte_in(unit, 0, '~'), unit, FOREIGN)));
    }
    if (at < file.len)
        sink_byte(text, FOREIGN);
}

static ncv_text_kind judge(ncv_sink *text)
{
    ncv_mask binary = 0;
    ncv_mask padded = 0;
    for (size_t i = 0; i < text->len; i++) {
        uint8_t c = text->at[i];
        ncv_mask padding = byte_is(c, 0) | byte_is(c, END_OF_FILE);
        binary |= ~padding & (padded | ~(byte_in(c, ' ', '~') | byte_is_space(c)));
        padded |= padding;
        text->at[i] = byte_select(padding, ' ', c);
    }
    /* Both sum up the file: random bytes are binary all but once in 2^28, even at 21 bytes. */
    if (!reveal(binary))
        return reveal(padded) ? TEXT_PADDED : TEXT_PLAIN;
    ncv_span all = sink_span(text);
    bool marked = text_has(all, SPAN("BEGIN ")) || text_has(all, SPAN(JWK_MARKER));
    return marked ? TEXT_MARKED : TEXT_NONE; /* PEM counts even with its hyphens spoilt */
}

ncv_text_kind ncv_text_decode(ncv_sink *text, ncv_span file)
{
    /* The contents decide, since a raw key can begin like a byte-order mark and text can lack
     * one. */
    text->len = 0;
    narrow_utf8(text, file);
    ncv_text_kind kind = judge(text);
    for (unsigned i = 0; i < 4 && kind == TEXT_NONE; i++) {
        text->len = 0;
        narrow_wide(text, file, i < 2 ? 2 : 4, (i & 1) != 0);
        kind = judge(text);
    }
    return kind;
}

void ncv_text_unescape(ncv_sink *text)
{
    for (size_t i = 0; i + 1 < text->len; i++) {
        uint8_t next = text->at[i + 1];
        ncv_mask escape = byte_is(text->at[i], '\\');
        ncv_mask letter = byte_is(next, 'n') | byte_is(next, 'r') | byte_is(next, 't');
        ncv_mask kept = byte_is(next, '/') | byte_is(next, '\\') | byte_is_space(next);
        text->at[i] = byte_select(escape & (letter | kept), ' ', text->at[i]);
        text->at[i + 1] = byte_select(escape & letter, '\n', next);
    }
}

static bool is_wrapping(uint8_t c)
{
    return reveal(byte_is_space(c) | byte_is(c, '"') | byte_is(c, '\'') | byte_is(c, '{') |
                  byte_is(c, '}') | byte_is(c, '[') | byte_is(c, ']'));
}

ncv_span ncv_text_trim(ncv_span text)
{
    while (text.len > 0 && is_wrapping(text.at[0]))
        text = span_tail(text, 1);
    while (text.len > 0 && is_wrapping(text.at[text.len - 1]))
        text.len--;
    return text;
}

size_t ncv_text_find(ncv_span text, ncv_span marker)
{
    for (size_t i = 0; i + marker.len <= text.len; i++) {
        if (reveal(starts_with(text.at + i, marker)))
            return i;
    }
    return text.len;
}

bool ncv_text_within(ncv_span text, uint8_t low, uint8_t high)
{
    ncv_mask outside = 0;
    for (size_t i = 0; i < text.len; i++)
        outside |= ~byte_in(text.at[i], low, high);
    return !reveal(outside);
}
