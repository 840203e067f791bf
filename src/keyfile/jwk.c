/* Reads an X25519 JSON Web Key (RFC 7517, RFC 8037), alone or as the only usable key of a set.
 *
 * The keys are the outermost objects that have a "kty". The scanner follows strings and nesting,
 * which is all that finding four members takes; it does not validate the rest of the JSON. The
 * text's escapes are already undone.
 */
#include "keyfile/codec.h"
#include "keyfile/reader.h"
#include "keyfile/text.h"

typedef struct {
    ncv_span type, curve, x, d; /* `at` is NULL if the member is absent */
    bool repeated;
} members;

typedef struct {
    size_t depth; /* of the keys' members */
    ncv_key_kind kind;
    members best; /* `repeated` is also set if another key is as good */
    int rank;
} search;

/* Quotes, brackets and the like are layout: base64url has none. */
static bool take(ncv_span *text, char c)
{
    while (text->len > 0 && reveal(byte_is_space(text->at[0])))
        *text = span_tail(*text, 1);
    bool found = text->len > 0 && reveal(byte_is(text->at[0], (uint8_t)c));
    *text = span_tail(*text, found);
    return found;
}

static bool take_string(ncv_span *text, ncv_span *string)
{
    if (!take(text, '"'))
        return false;
    *string = span_head(*text, ncv_text_find(*text, SPAN("\"")));
    *text = span_tail(*text, string->len);
    return take(text, '"');
}

static ncv_span *member_named(members *m, ncv_span name)
{
    ncv_declassify(name.at, name.len); /* names are layout */
    if (span_equal(name, SPAN("kty")))
        return &m->type;
    if (span_equal(name, SPAN("crv")))
        return &m->curve;
    if (span_equal(name, SPAN("x")))
        return &m->x;
    return span_equal(name, SPAN("d")) ? &m->d : NULL;
}

static bool is_x25519(const members *m)
{
    ncv_declassify(m->type.at, m->type.len); /* both only name the algorithm */
    ncv_declassify(m->curve.at, m->curve.len);
    return span_equal(m->type, SPAN("OKP")) && span_equal(m->curve, SPAN("X25519"));
}

/* The best key is on X25519, and of the kind that is asked for. */
static void consider(search *s, const members *m)
{
    ncv_key_kind other = m->d.at != NULL ? NCV_KEY_PUBLIC : NCV_KEY_PRIVATE;
    int rank = m->type.at == NULL ? 0 : !is_x25519(m) ? 1 : s->kind == other ? 2 : 3;
    s->best.repeated |= rank == 3 && s->rank == 3;
    if (rank > s->rank) {
        s->best = *m;
        s->rank = rank;
    }
}

/* Lowers s->depth to that of the outermost "kty", and considers the objects at s->depth. Returns
 * whether everything that opens also closes. */
static bool scan(search *s, ncv_span text)
{
    size_t depth = 0;
    members m = {0};
    while (text.len > 0) {
        ncv_span name;
        ncv_span value;
        if (take(&text, '{') || take(&text, '[')) {
            if (++depth == s->depth)
                m = (members){0};
        } else if (take(&text, '}') || take(&text, ']')) {
            if (depth == s->depth)
                consider(s, &m);
            if (depth-- == 0)
                return false;
        } else if (!take_string(&text, &name)) {
            text = span_tail(text, text.len > 0);
        } else if (take(&text, ':') && take_string(&text, &value)) {
            ncv_span *member = member_named(&m, name);
            if (member == &m.type && depth < s->depth)
                s->depth = depth;
            if (member != NULL && depth == s->depth) {
                m.repeated |= member->at != NULL;
                *member = value;
            }
        }
    }
    return depth == 0;
}

static ncv_status refuse_type(const members *m, ncv_report *report)
{
    if (span_equal(m->type, SPAN("RSA")))
        return ncv_refuse_named_algorithm("an RSA", report);
    if (span_equal(m->curve, SPAN("Ed25519")))
        return ncv_refuse_named_algorithm("an Ed25519", report);
    if (m->curve.len > 0 && !span_equal(m->curve, SPAN("X25519")))
        return FAIL(report, NCV_ERR_UNSUPPORTED,
                    "the curve \"%.*s\" is not supported in a JWK; only X25519 is",
                    QUOTED(m->curve));
    return FAIL(report, NCV_ERR_UNSUPPORTED,
                "this JWK of type \"%.*s\" is not supported; it needs the type OKP and the curve "
                "X25519",
                QUOTED(m->type));
}

static bool decode_member(ncv_span *bytes, ncv_sink *room, ncv_span value)
{
    size_t start = room->len;
    bool whole = ncv_base64_decode(room, value) == BASE64_WHOLE;
    *bytes = span_tail(sink_span(room), start);
    return whole && bytes->len == CURVE_X25519->private_sizes[0];
}

ncv_status ncv_read_jwk(ncv_reader *r, ncv_span text)
{
    ncv_report *report = r->report;
    report->encoding = "JSON";
    report->container = "JWK";
    search s = {.depth = SIZE_MAX};
    (void)scan(&s, text);
    s = (search){.depth = s.depth, .kind = r->kind};
    if (!scan(&s, text) || s.rank == 0)
        return FAIL(report, NCV_ERR_FORMAT,
                    "the JWK is cut short (truncated) or damaged; copy the file again");
    const members *m = &s.best;
    if (m->repeated)
        return FAIL(report, NCV_ERR_AMBIGUOUS,
                    "the JSON holds several keys, or repeats a member; save the one key that you "
                    "mean by itself");
    if (!is_x25519(m))
        return refuse_type(m, report);

    ncv_sink room = {r->decoded, 0};
    ncv_span x = {0};
    ncv_span d = {0};
    bool is_private = m->d.at != NULL;
    if ((is_private && !decode_member(&d, &room, m->d)) ||
        ((m->x.at != NULL || !is_private) && !decode_member(&x, &room, m->x)))
        return FAIL(report, NCV_ERR_FORMAT,
                    "the JWK is damaged: \"x\" and \"d\" must each be 32 bytes in base64url");
    if (!is_private)
        return ncv_reader_set(r, CURVE_X25519, NCV_KEY_PUBLIC, x);
    ncv_status status = ncv_reader_set(r, CURVE_X25519, NCV_KEY_PRIVATE, d);
    return status == NCV_OK && x.len > 0 ? ncv_key_match(r->key, x, report) : status;
}
