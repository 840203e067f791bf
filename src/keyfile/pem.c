/* Reads PEM (RFC 7468): decodes every block that may hold a key. Text outside
 * the blocks, and the line breaks within them, do not matter. */
#include "keyfile/codec.h"
#include "keyfile/reader.h"
#include "keyfile/text.h"

#define PEM_DASHES "-----"
#define DEK_INFO "DEK-Info:"
#define PEM_END "-----END"

enum { LABEL_MAX = 80 };

typedef struct {
    ncv_span label, body;
} block;

/* Takes the next block off `text`, which starts with PEM_BEGIN. */
static ncv_status take_block(block *b, ncv_span *text, ncv_report *report)
{
    ncv_span rest = span_tail(*text, sizeof PEM_BEGIN - 1);
    size_t next = ncv_text_find(rest, SPAN(PEM_BEGIN));
    *text = span_tail(rest, next);

    ncv_span inside = span_head(rest, ncv_text_find(span_head(rest, next), SPAN(PEM_END)));
    if (inside.len == next)
        return FAIL(
            report, NCV_ERR_FORMAT,
            "the file is cut short (truncated): a PEM block has no END line; copy it again");
    size_t label = ncv_text_find(inside, SPAN(PEM_DASHES));
    /* The label may be quoted in a message, so a broken line must not let it run into the key. */
    if (label == inside.len || label > LABEL_MAX)
        return FAIL(report, NCV_ERR_FORMAT,
                    "a PEM block's BEGIN line is damaged: it must end in five hyphens");
    b->label = ncv_text_trim(span_head(inside, label));
    b->body = span_tail(inside, label + sizeof PEM_DASHES - 1);
    return NCV_OK;
}

/* Drops header lines, which have a colon. */
static ncv_span after_headers(ncv_span body)
{
    for (size_t colon; (colon = ncv_text_find(body, SPAN(":"))) < body.len;) {
        body = span_tail(body, colon);
        body = span_tail(body, ncv_text_find(body, SPAN("\n")));
    }
    return body;
}

/* Says why a block cannot be read, or returns NCV_OK. */
static ncv_status screen_block(const block *b, ncv_reader *r)
{
    ncv_report *report = r->report;
    ncv_status status = ncv_refuse_foreign(b->label, report);
    if (status != NCV_OK)
        return status;
    if (text_has(b->body, SPAN(DEK_INFO)))
        return text_starts(b->label, SPAN("RSA")) ? ncv_refuse_named_algorithm("an RSA", report)
                                                  : ncv_reader_expect(r, NCV_KEY_PRIVATE);
    if (!text_has(b->label, SPAN("KEY")) && !text_has(b->label, SPAN("CERTIFICATE")) &&
        !text_has(b->label, SPAN("PKCS")) && !text_has(b->label, SPAN("EC PARAMETERS")))
        return FAIL(report, NCV_ERR_FORMAT, "this holds a PEM block of \"%.*s\", and no key",
                    QUOTED(b->label));
    return NCV_OK;
}

/* Whether a key's block holds no DER, as Nebula's do. The answer must not depend on secret bytes.
 */
static bool is_bare(ncv_span bytes)
{
    size_t size = 0;
    if (bytes.len == 0 || ncv_opens_like_key(bytes))
        return false;
    if (ncv_key_some_curve_fits(bytes.len))
        return true;
    return !ncv_opens_like_long_der(bytes) &&
           (ncv_der_check(&size, bytes) != DER_SOUND || ncv_classify(bytes).type == ITEM_UNKNOWN);
}

/* Appends the block's one DER element to `items`. */
static ncv_status decode_block(ncv_sink *items, const block *b, ncv_reader *r)
{
    size_t header = ncv_text_find(b->body, SPAN(DEK_INFO));
    if (header < b->body.len)
        return ncv_dek_info_decrypt(items, r, span_tail(b->body, header + sizeof DEK_INFO - 1));

    size_t start = items->len;
    if (ncv_base64_decode(items, after_headers(b->body)) < BASE64_RAGGED)
        return FAIL(r->report, NCV_ERR_FORMAT,
                    "a PEM block is damaged: it holds a character that is not base64; copy the "
                    "file again");
    ncv_span der = span_tail(sink_span(items), start);
    if (text_has(b->label, SPAN("KEY")) && !text_starts(b->label, SPAN("RSA")) && is_bare(der))
        return FAIL(
            r->report, NCV_ERR_FORMAT,
            "the PEM block of \"%.*s\" holds %u bytes that are not the DER of a key; if they "
            "are a bare key, delete the BEGIN and END lines and name its curve",
            QUOTED(b->label), (unsigned)der.len);
    /* OpenSSL appends its trust settings to the certificate. */
    ncv_status status = ncv_frame_der(&der, text_starts(b->label, SPAN("TRUSTED")), r->report);
    items->len = start + der.len;
    return status;
}

ncv_status ncv_read_pem(ncv_reader *r, ncv_span text)
{
    ncv_sink decoded = {r->decoded, 0};
    block skipped = {0}; /* the one that best explains a lack of keys */
    bool skipped_private = false;
    bool has_key = false;
    r->report->encoding = "PEM";
    text = span_tail(text, ncv_text_find(text, SPAN(PEM_BEGIN)));
    while (text.len > 0) {
        block b;
        ncv_report unused;
        ncv_reader trial = {.report = &unused, .kind = r->kind};
        size_t start = decoded.len;
        ncv_status status = take_block(&b, &text, r->report);
        if (status == NCV_OK && screen_block(&b, &trial) != NCV_OK) {
            skipped = skipped_private ? skipped : b;
            skipped_private = text_has(skipped.label, SPAN("PRIVATE"));
            continue;
        }
        if (status == NCV_OK)
            status = decode_block(&decoded, &b, r);
        if (status != NCV_OK)
            return status;
        ncv_item item = ncv_classify(span_tail(sink_span(&decoded), start));
        has_key |= ncv_item_kind(&item) != NCV_KEY_ANY;
    }
    /* A private key that was passed over may be the one that is meant. */
    if (skipped.body.at != NULL && (!has_key || (skipped_private && r->kind != NCV_KEY_PUBLIC)))
        return screen_block(&skipped, r);
    return ncv_read_items(r, sink_span(&decoded));
}
