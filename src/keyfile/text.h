/* Text as editors and shells save it, brought to plain ASCII in constant time. */
#ifndef NCV_KEYFILE_TEXT_H
#define NCV_KEYFILE_TEXT_H

#include "keyfile/span.h"

typedef enum {
    TEXT_NONE,   /* binary data */
    TEXT_MARKED, /* holds PEM or a JSON key among other things */
    TEXT_PADDED, /* printable, then NULs; as small numbers in binary are too */
    TEXT_PLAIN   /* printable throughout */
} ncv_text_kind;

/* Copies the ASCII of `file` to `text`, which has room for the file, and says whether it is text.
 * Byte-order marks, NULs and no-break spaces become spaces. */
ncv_text_kind ncv_text_decode(ncv_sink *text, ncv_span file);

/* Undoes the escapes of JSON and of source code, in place. An escaped " becomes '. */
void ncv_text_unescape(ncv_sink *text);

/* Drops the space, quotes and brackets around a value. */
ncv_span ncv_text_trim(ncv_span text);

/* Returns the offset of the first `marker`, or text.len. Only that offset is revealed. */
size_t ncv_text_find(ncv_span text, ncv_span marker);

static inline bool text_has(ncv_span text, ncv_span marker)
{
    return ncv_text_find(text, marker) < text.len;
}

static inline bool text_starts(ncv_span text, ncv_span marker)
{
    return text.len >= marker.len && text_has(span_head(text, marker.len), marker);
}

/* Whether all bytes lie in [low, high]. Only the answer is revealed. */
bool ncv_text_within(ncv_span text, uint8_t low, uint8_t high);

#define PEM_BEGIN "-----BEGIN"
#define JWK_MARKER "\"kty\""

#endif
