/* Picks the key that is meant from a file of several things: keys, certificates and parameters. */
#include "keyfile/reader.h"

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

ncv_status ncv_read_items(ncv_reader *r, ncv_span items)
{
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
        ncv_status status = read_only_key(r, &trial, items, kind);
        ncv_wipe(&trial, sizeof trial);
        return status;
    }

    /* There is no such key. Reading what there is gives the refusal. */
    const ncv_item *other = &c.first[kind == NCV_KEY_PRIVATE ? NCV_KEY_PUBLIC : NCV_KEY_PRIVATE];
    return ncv_read_item(r, other->der.len > 0 ? other : &c.first[NCV_KEY_ANY]);
}

static bool opens_with_item(ncv_span der, size_t *size)
{
    return ncv_der_check(size, der) == DER_SOUND && ncv_classify(der).type != ITEM_UNKNOWN;
}

ncv_status ncv_read_der(ncv_reader *r, ncv_span der)
{
    ncv_span last = der;
    for (size_t size = 0, next = 0;
         opens_with_item(last, &size) && opens_with_item(span_tail(last, size), &next);)
        last = span_tail(last, size);
    size_t before = der.len - last.len;
    ncv_status status = ncv_frame_der(&last, false, r->report);
    return status != NCV_OK ? status : ncv_read_items(r, span_head(der, before + last.len));
}
