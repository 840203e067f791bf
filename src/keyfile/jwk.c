/* Reads an X25519 JSON Web Key (RFC 7517, RFC 8037), alone or as the only key of a set.
 *
 * The scanner follows strings and nesting, which is all that finding four members takes; it does
 * not validate the rest of the JSON.
 */
#include "keyfile/codec.h"
#include "keyfile/reader.h"
#include "keyfile/text.h"

typedef struct {
    ncv_span text;
    size_t at, depth;
} scanner;

typedef struct {
    ncv_span type, curve, x, d; /* `at` is NULL if the member is absent */
    bool repeated;
} members;

/* Quotes, backslashes and the like are layout: base64url has none. */
static bool next_is(const scanner *s, char c)
{
    return s->at < s->text.len && reveal(byte_is(s->text.at[s->at], (uint8_t)c));
}

static bool take(scanner *s, char c)
{
    while (s->at < s->text.len && reveal(byte_is_space(s->text.at[s->at])))
        s->at++;
    if (!next_is(s, c))
        return false;
    s->at++;
    return true;
}

static bool take_string(scanner *s, ncv_span *string)
{
    if (!take(s, '"'))
        return false;
    size_t start = s->at;
    while (s->at < s->text.len && !next_is(s, '"'))
        s->at += next_is(s, '\\') ? 2 : 1;
    if (s->at >= s->text.len) {
        s->at = s->text.len;
        return false;
    }
    *string = (ncv_span){s->text.at + start, s->at++ - start};
    return true;
}

static ncv_span *member_named(members *m, ncv_span name)
{
    if (span_equal(name, SPAN("kty")))
        return &m->type;
    if (span_equal(name, SPAN("crv")))
        return &m->curve;
    if (span_equal(name, SPAN("x")))
        return &m->x;
    return span_equal(name, SPAN("d")) ? &m->d : NULL;
}

/* Collects the members at the nesting depth `*key_depth`. If that is 0, finds the depth of "kty"
 * instead. Returns whether everything that opens also closes. */
static bool scan(members *m, size_t *key_depth, ncv_span text)
{
    scanner s = {text, 0, 0};
    while (s.at < text.len) {
        ncv_span name;
        ncv_span value = SPAN("");
        if (take(&s, '{') || take(&s, '[')) {
            s.depth++;
        } else if (take(&s, '}') || take(&s, ']')) {
            if (s.depth-- == 0)
                return false;
        } else if (!take_string(&s, &name)) {
            s.at++;
        } else if (take(&s, ':')) {
            ncv_declassify(name.at, name.len); /* names are layout */
            ncv_span *member = member_named(m, name);
            (void)take_string(&s, &value);
            if (*key_depth == 0 && member == &m->type) {
                *key_depth = s.depth;
                return true;
            }
            if (member != NULL && s.depth == *key_depth) {
                m->repeated |= member->at != NULL;
                *member = value;
            }
        }
    }
    return s.depth == 0;
}

static ncv_status check_type(const members *m, ncv_report *report)
{
    ncv_declassify(m->type.at, m->type.len); /* both only name the algorithm */
    ncv_declassify(m->curve.at, m->curve.len);
    if (span_equal(m->type, SPAN("OKP")) && span_equal(m->curve, SPAN("X25519")))
        return NCV_OK;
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
    members m = {0};
    size_t depth = 0;
    (void)scan(&m, &depth, text);
    m = (members){0};
    if (depth == 0 || !scan(&m, &depth, text))
        return FAIL(report, NCV_ERR_FORMAT,
                    "the JWK is cut short (truncated) or damaged; copy the file again");
    if (m.repeated)
        return FAIL(report, NCV_ERR_AMBIGUOUS,
                    "the JSON holds several keys, or repeats a member; save the one key that you "
                    "mean by itself");
    ncv_status status = check_type(&m, report);
    if (status != NCV_OK)
        return status;

    ncv_sink room = {r->decoded, 0};
    ncv_span x = {0};
    ncv_span d = {0};
    bool is_private = m.d.at != NULL;
    if ((is_private && !decode_member(&d, &room, m.d)) ||
        ((m.x.at != NULL || !is_private) && !decode_member(&x, &room, m.x)))
        return FAIL(report, NCV_ERR_FORMAT,
                    "the JWK is damaged: \"x\" and \"d\" must each be 32 bytes in base64url");
    if (!is_private)
        return ncv_reader_set(r, CURVE_X25519, NCV_KEY_PUBLIC, x);
    status = ncv_reader_set(r, CURVE_X25519, NCV_KEY_PRIVATE, d);
    return status == NCV_OK && x.len > 0 ? ncv_key_match(r->key, x, report) : status;
}
