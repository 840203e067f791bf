/* Reads PEM (RFC 7468): decodes every block that may hold a key, then picks the one that is meant.
 * Text outside the blocks, and the line breaks within them, do not matter. */
#include "keyfile/codec.h"
#include "keyfile/reader.h"
#include "keyfile/text.h"

#define PEM_DASHES "-----"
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
static ncv_status screen_block(const block *b, ncv_report *report)
{
    ncv_status status = ncv_refuse_foreign(b->label, report);
    if (status != NCV_OK)
        return status;
    if (text_has(b->body, SPAN("DEK-Info:")) && text_starts(b->label, SPAN("RSA")))
        return ncv_refuse_named_algorithm("an RSA", report);
    if (text_has(b->body, SPAN("DEK-Info:")))
        return FAIL(report, NCV_ERR_UNSUPPORTED,
                    "the key has OpenSSL's legacy (traditional) PEM encryption, which is not "
                    "supported; " REENCRYPT);
    if (!text_has(b->label, SPAN("KEY")) && !text_has(b->label, SPAN("CERTIFICATE")) &&
        !text_has(b->label, SPAN("PKCS")) && !text_has(b->label, SPAN("EC PARAMETERS")))
        return FAIL(report, NCV_ERR_FORMAT, "this holds a PEM block of \"%.*s\", and no key",
                    QUOTED(b->label));
    return NCV_OK;
}

/* Appends the block's one DER element to `items`. */
static ncv_status decode_block(ncv_sink *items, const block *b, ncv_report *report)
{
    size_t start = items->len;
    if (ncv_base64_decode(items, after_headers(b->body)) == BASE64_NONE)
        return FAIL(report, NCV_ERR_FORMAT,
                    "a PEM block is damaged: it holds a character that is not base64; copy the "
                    "file again");
    ncv_span der = span_tail(sink_span(items), start);
    /* OpenSSL appends its trust settings to the certificate. */
    ncv_status status = ncv_frame_der(&der, text_starts(b->label, SPAN("TRUSTED")), report);
    items->len = start + der.len;
    return status;
}

/* The blocks that were passed over. */
typedef struct {
    block telling;    /* the one that best explains a lack of keys */
    bool any;         /* there is such a block */
    bool private_key; /* it is a private key */
} skipped;

static ncv_status decode_blocks(ncv_sink *items, skipped *passed, ncv_span text, ncv_report *report)
{
    text = span_tail(text, ncv_text_find(text, SPAN(PEM_BEGIN)));
    while (text.len > 0) {
        block b;
        ncv_report unused;
        ncv_status status = take_block(&b, &text, report);
        if (status != NCV_OK)
            return status;
        if (screen_block(&b, &unused) == NCV_OK)
            status = decode_block(items, &b, report);
        else if (!passed->private_key)
            *passed = (skipped){b, true, text_has(b.label, SPAN("PRIVATE"))};
        if (status != NCV_OK)
            return status;
    }
    return NCV_OK;
}

static bool next_item(ncv_item *item, ncv_span *items)
{
    ncv_span der;
    if (!ncv_der_next(items, &der))
        return false;
    *item = ncv_classify(der);
    return true;
}

/* Finds the certificate at the end of a chain, in either order, if the public keys form one. */
static bool find_leaf(ncv_item *leaf, ncv_span items)
{
    ncv_item first = {0};
    ncv_item last = {0};
    bool leaf_first = true;
    bool leaf_last = true;
    for (ncv_item item; next_item(&item, &items);) {
        if (ncv_item_kind(&item) != NCV_KEY_PUBLIC)
            continue;
        if (item.type != ITEM_CERTIFICATE)
            return false;
        if (first.type == ITEM_UNKNOWN) {
            first = item;
        } else {
            leaf_first &= span_equal(last.issuer, item.subject);
            leaf_last &= span_equal(last.subject, item.issuer);
        }
        last = item;
    }
    *leaf = leaf_first ? first : last;
    return leaf_first != leaf_last;
}

/* Reads every key of one kind. Those of other algorithms and curves are passed over, and the rest
 * must all be the same key. `trial` is room for one. */
static ncv_status read_only_key(ncv_reader *r, ncv_key_state *trial, ncv_span items,
                                ncv_key_kind kind)
{
    const ncv_report before = *r->report;
    ncv_status result = NCV_ERR_FORMAT;
    for (ncv_item item; next_item(&item, &items);) {
        if (ncv_item_kind(&item) != kind)
            continue;
        ncv_report report = before;
        ncv_reader attempt = *r;
        attempt.key = trial;
        attempt.report = &report;
        ncv_status status = ncv_read_item(&attempt, &item);
        r->iterations_left = attempt.iterations_left;

        /* An unsupported cipher may hide the key that is meant. */
        bool foreign = status == NCV_ERR_CURVE_MISMATCH ||
                       (status == NCV_ERR_UNSUPPORTED && item.type != ITEM_ENCRYPTED);
        if (status != NCV_OK && !foreign) {
            *r->report = report;
            return status;
        }
        if (result != NCV_OK) {
            *r->report = report;
            *r->key = *trial;
            result = status;
        } else if (status == NCV_OK && (trial->curve != r->key->curve ||
                                        !span_equal(key_point(trial), key_point(r->key)))) {
            return ASK(r->report, trial->curve != r->key->curve ? NCV_NEED_CURVE : NCV_NEED_NOTHING,
                       NCV_ERR_AMBIGUOUS,
                       "the file holds several different %ss; save the one that you mean by itself",
                       kind_name(kind));
        }
    }
    return result;
}

/* What the decoded blocks are. */
typedef struct {
    ncv_item first[3]; /* of each ncv_key_kind; `der` is empty if there is none */
    size_t parameter_blocks;
    ncv_span parameters;
} census;

static census count_items(ncv_span items)
{
    census c = {0};
    for (ncv_item item; next_item(&item, &items);) {
        ncv_item *first = &c.first[ncv_item_kind(&item)];
        if (first->der.len == 0)
            *first = item;
        if (item.type == ITEM_PARAMETERS) {
            c.parameter_blocks++;
            c.parameters = item.der;
        }
    }
    return c;
}

ncv_status ncv_read_pem(ncv_reader *r, ncv_span text)
{
    ncv_sink decoded = {r->decoded, 0};
    skipped passed = {0};
    r->report->encoding = "PEM";
    ncv_status status = decode_blocks(&decoded, &passed, text, r->report);
    if (status != NCV_OK)
        return status;
    if (passed.private_key && r->kind != NCV_KEY_PUBLIC)
        return screen_block(&passed.telling, r->report);

    ncv_span items = sink_span(&decoded);
    census c = count_items(items);
    if (c.parameter_blocks == 1)
        r->parameters = c.parameters;
    ncv_key_kind kind = r->kind;
    if (kind == NCV_KEY_ANY)
        kind = c.first[NCV_KEY_PRIVATE].der.len > 0 ? NCV_KEY_PRIVATE : NCV_KEY_PUBLIC;

    if (c.first[kind].der.len > 0) {
        ncv_item leaf;
        if (kind == NCV_KEY_PUBLIC && find_leaf(&leaf, items))
            return ncv_read_item(r, &leaf);
        ncv_key_state trial = {0};
        status = read_only_key(r, &trial, items, kind);
        ncv_wipe(&trial, sizeof trial);
        return status;
    }

    /* There is no such key. Reading what there is gives the refusal. */
    const ncv_item *other = &c.first[kind == NCV_KEY_PRIVATE ? NCV_KEY_PUBLIC : NCV_KEY_PRIVATE];
    if (other->der.len > 0)
        return ncv_read_item(r, other);
    if (passed.any)
        return screen_block(&passed.telling, r->report);
    return ncv_read_item(r, &c.first[NCV_KEY_ANY]);
}
