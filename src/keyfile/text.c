/* See text.h. All that matters in a key file is ASCII, so nothing here decodes Unicode: UTF-16 and
 * UTF-32, in either byte order, are ASCII with NULs between. */
#include "keyfile/text.h"

#include "keyfile/codec.h"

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

/* Whether enough pairs of bytes are a character and a NUL; UTF-32 has one in every four bytes. */
static bool is_wide(ncv_span file)
{
    uint32_t count = 0;
    for (size_t i = 0; i + 1 < file.len; i += 2) {
        uint32_t a = file.at[i], b = file.at[i + 1];
        count += 1 & (byte_is(a, 0) | byte_is(b, 0)) & byte_in(a | b, ' ', '~');
    }
    return !reveal(byte_in(count, 0, (uint32_t)(file.len / 8)));
}

static void narrow_wide(ncv_sink *text, ncv_span file)
{
    for (size_t i = 0; i + 1 < file.len; i += 2) {
        uint32_t a = file.at[i], b = file.at[i + 1];
        uint8_t c = byte_select(byte_is(a, 0) | byte_is(b, 0), a | b, FOREIGN);
        /* The last is U+2009 to U+200D: the thin spaces, and those of no width. */
        ncv_mask blank = byte_is(c, NO_BREAK_SPACE) | byte_is(a + b, 0xfe + 0xff) |
                         (byte_is_space(a) & byte_is_space(b));
        if (!reveal(byte_is(c, 0)))
            sink_byte(text, byte_select(blank, ' ', c));
    }
    if (file.len % 2 != 0)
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
    text->len = 0;
    (is_wide(file) ? narrow_wide : narrow_utf8)(text, file);
    return judge(text);
}

/* Takes what follows a run of backslashes, and returns the character that they stand for. Text that
 * was escaped twice has runs of two. */
static uint8_t take_escape(ncv_span *rest, size_t backslashes)
{
    uint8_t code[4];
    ncv_sink value = {code, 0};
    if (rest->len > 4 && text_starts(*rest, SPAN("u")) &&
        ncv_hex_decode(&value, (ncv_span){rest->at + 1, 4}) == HEX_BYTES && value.len == 2) {
        *rest = span_tail(*rest, 5);
        uint8_t c = byte_select(byte_is(code[1], '"'), '\'', code[1]);
        return byte_select(byte_is(code[0], 0), c, FOREIGN);
    }
    uint8_t c = rest->len > 0 ? rest->at[0] : 0;
    ncv_mask blank = byte_is(c, 'n') | byte_is(c, 'r') | byte_is(c, 't') | byte_is_space(c);
    ncv_mask quote = byte_is(c, '"') & ncv_mask_bit(backslashes);
    if (!reveal(blank | quote | byte_is(c, '/')))
        return '\\';
    *rest = span_tail(*rest, 1);
    return byte_select(blank, '\n', byte_select(quote, '\'', '/'));
}

void ncv_text_unescape(ncv_sink *text)
{
    ncv_span rest = sink_span(text);
    text->len = 0;
    while (rest.len > 0) {
        size_t backslashes = 0; /* they are layout */
        while (backslashes < rest.len && reveal(byte_is(rest.at[backslashes], '\\')))
            backslashes++;
        uint8_t first = rest.at[0];
        rest = span_tail(rest, backslashes > 0 ? backslashes : 1);
        sink_byte(text, backslashes > 0 ? take_escape(&rest, backslashes) : first);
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
