/* Making keys of any family, and the endings that the public calls share. */
#include "keyfile/key.h"

_Static_assert(sizeof(ncv_key_state) <= sizeof(ncv_key), "the opaque key is too small");

static ncv_status refuse_length(const ncv_key_curve *curve, ncv_key_kind kind, size_t len,
                                ncv_report *report)
{
    const uint8_t *sizes = wire_sizes(curve, kind);
    char lengths[32];
    if (sizes[2] != 0)
        ncv_format_text(lengths, sizeof lengths, "%u, %u or %u", sizes[0], sizes[1], sizes[2]);
    else if (sizes[1] != 0)
        ncv_format_text(lengths, sizeof lengths, "%u or %u", sizes[0], sizes[1]);
    else
        ncv_format_text(lengths, sizeof lengths, "%u", sizes[0]);

    bool is_private = kind == NCV_KEY_PRIVATE;
    const char *hint = "check the curve, and that the file is not cut short";
    if (ncv_key_curve_fits(curve, is_private ? NCV_KEY_PUBLIC : NCV_KEY_PRIVATE, len))
        hint = is_private ? "that is the length of a public key"
                          : "that is the length of a private key";
    else if (len > sizes[0] || ncv_key_curve_fits(curve, kind, len - 1))
        hint = "it is too long: check the curve and the byte order, and that no prefix, padding or "
               "line break was added";
    else if (is_private && curve->family->sec1)
        hint = "a key without its leading zeros looks like this, but so does one that lost its "
               "end: if it is whole, put the zeros back, or write it in hex after 0x";
    return FAIL(report, is_private ? NCV_ERR_SECRET_KEY : NCV_ERR_PUBLIC_KEY,
                "wrong length: a %s %s has %s bytes, but this has %u; %s", curve->name,
                kind_name(kind), lengths, (unsigned)len, hint);
}

ncv_status ncv_key_set(ncv_key_state *key, const ncv_key_curve *curve, ncv_key_kind kind,
                       ncv_span bytes, ncv_report *report)
{
    bool is_number = kind == NCV_KEY_PRIVATE && curve->family->sec1;
    if (!is_number && !ncv_key_curve_fits(curve, kind, bytes.len))
        return refuse_length(curve, kind, bytes.len, report);
    *key = (ncv_key_state){.curve = curve, .kind = kind};
    if (kind == NCV_KEY_PRIVATE)
        return curve->family->set_private(key, bytes, report);
    ncv_declassify(bytes.at, bytes.len); /* a public key */
    return curve->family->set_public(key, bytes, report);
}

/* Node drops a scalar's leading zeros. A key that lost its end instead is in range again with zeros
 * for that end, and so is told apart from every scalar that is then too large. */
static bool lacks_leading_zeros(ncv_key_state *trial, const ncv_key_curve *curve, ncv_span number)
{
    size_t size = curve->private_sizes[0];
    if (!curve->family->sec1 || number.len >= size || number.len + 2 < size)
        return false;
    uint8_t padded[SCALAR_MAX] = {0};
    memcpy(padded, number.at, number.len);
    ncv_report unused = {0};
    return ncv_key_set(trial, curve, NCV_KEY_PRIVATE, (ncv_span){padded, size}, &unused) != NCV_OK;
}

ncv_status ncv_key_set_bare(ncv_key_state *key, const ncv_key_curve *curve, ncv_key_kind kind,
                            ncv_span bytes, ncv_report *report)
{
    if (ncv_key_curve_fits(curve, kind, bytes.len) ||
        (kind == NCV_KEY_PRIVATE && lacks_leading_zeros(key, curve, bytes)))
        return ncv_key_set(key, curve, kind, bytes, report);
    return refuse_length(curve, kind, bytes.len, report);
}

static ncv_mask same_bytes(ncv_span a, ncv_span b)
{
    return a.len == b.len ? ncv_mask_bytes_equal(a.at, b.at, a.len) : 0;
}

/* The compressed, hybrid and unprefixed forms of a binary-curve point. */
static ncv_mask is_other_form(const ncv_key_state *key, ncv_span point, ncv_report *report)
{
    uint8_t bytes[POINT_MAX];
    ncv_sink compressed = {bytes, 0};
    if (point.len == 0 || key->curve->family->other_form(&compressed, key, report) != NCV_OK)
        return 0;
    ncv_span xy = span_tail(key_point(key), 1);
    return same_bytes(point, sink_span(&compressed)) | same_bytes(point, xy) |
           (byte_is(point.at[0], bytes[0] + 4U) & same_bytes(span_tail(point, 1), xy));
}

ncv_status ncv_key_match(const ncv_key_state *key, ncv_span point, ncv_report *report)
{
    if (reveal(same_bytes(point, key_point(key))) ||
        (key->curve->family->sec1 && reveal(is_other_form(key, point, report))))
        return NCV_OK;
    return FAIL(report, NCV_ERR_KEY_MISMATCH,
                "the private key does not match the public key stored with it, so one of them is "
                "damaged; copy the file again");
}

const ncv_key_state *ncv_key_open(const ncv_key *key, ncv_report *report)
{
    const ncv_key_state *state = (const ncv_key_state *)key;
    if (key != NULL && state->curve != NULL)
        return state;
    if (report != NULL)
        (void)FAIL(report, NCV_ERR_STATE, "the key is invalid: it was wiped, or never made");
    return NULL;
}

/* These refusals write nothing. */
static bool leaves_outputs(ncv_status status)
{
    return status == NCV_ERR_LENGTH || status == NCV_ERR_BUFFER || status == NCV_ERR_ARGUMENT;
}

NCV_NOINLINE ncv_status ncv_key_settle(ncv_key *key, ncv_key_state *made, ncv_status status,
                                       ncv_report *report)
{
    if (!leaves_outputs(status))
        ncv_wipe(key, sizeof *key);
    if (status == NCV_OK) {
        memcpy(key, made, sizeof *made);
        report->content = kind_name(made->kind);
        report->curve = made->curve->name;
        report->message[0] = '\0';
    }
    ncv_wipe(made, sizeof *made);
    return ncv_report_status(report, status);
}

NCV_NOINLINE ncv_status ncv_output_settle(uint8_t *out, size_t *len, ncv_sink *made,
                                          ncv_status status, ncv_report *report)
{
    if (status == NCV_OK)
        status = ncv_deliver(out, len, sink_span(made));
    else if (!leaves_outputs(status))
        (void)ncv_fail(out, len, status);
    ncv_wipe(made->at, made->len);
    return ncv_report_status(report, status);
}

ncv_status ncv_options_check(uint32_t flags, uint32_t known, const uint32_t reserved[9],
                             ncv_report *report)
{
    uint32_t unknown = flags & ~known;
    for (size_t i = 0; reserved != NULL && i < 9; i++)
        unknown |= reserved[i];
    if (unknown != 0)
        return FAIL(
            report, NCV_ERR_ARGUMENT,
            "the options have an unknown flag or a non-zero reserved word; zero them first");
    return NCV_OK;
}

size_t ncv_key_sizeof(void)
{
    return sizeof(ncv_key);
}

ncv_status ncv_key_generate(ncv_key *key, const char *curve, const ncv_rng *rng,
                            ncv_key_report *report)
{
    NCV_FIXED_TIMING;
    ncv_report spare;
    ncv_report *r = ncv_report_begin(report, &spare);
    ncv_key_state made = {.kind = NCV_KEY_PRIVATE};
    ncv_status status = ncv_key_curve_find(&made.curve, curve, r);
    if (status == NCV_OK)
        status = made.curve->family->generate(&made, rng, r);
    return ncv_key_finish(key, &made, status, r);
}

ncv_status ncv_key_import(ncv_key *key, ncv_key_kind kind, const char *curve, const uint8_t *bytes,
                          size_t len, ncv_key_report *report)
{
    NCV_FIXED_TIMING;
    ncv_report spare;
    ncv_report *r = ncv_report_begin(report, &spare);
    if (kind != NCV_KEY_PRIVATE && kind != NCV_KEY_PUBLIC)
        return ASK(r, NCV_NEED_KIND, NCV_ERR_ARGUMENT, "say whether the key is private or public");

    ncv_key_state made = {0};
    const ncv_key_curve *found = NULL;
    ncv_status status = ncv_key_curve_find(&found, curve, r);
    if (status == NCV_OK)
        status = ncv_key_set_bare(&made, found, kind, (ncv_span){bytes, len}, r);
    return ncv_key_finish(key, &made, status, r);
}

ncv_status ncv_key_public(ncv_key *pub, const ncv_key *key)
{
    NCV_FIXED_TIMING;
    ncv_key_state half = {.kind = NCV_KEY_PUBLIC};
    const ncv_key_state *whole = ncv_key_open(key, NULL);
    if (whole != NULL) {
        half.curve = whole->curve;
        memcpy(half.point, whole->point, sizeof half.point);
        half.pub = whole->pub;
    }
    ncv_wipe(pub, sizeof *pub);
    if (half.curve == NULL)
        return NCV_ERR_STATE;
    memcpy(pub, &half, sizeof half);
    ncv_wipe(&half, sizeof half);
    ncv_wipe_traces(0);
    return NCV_OK;
}

ncv_key_kind ncv_key_get_kind(const ncv_key *key)
{
    const ncv_key_state *state = ncv_key_open(key, NULL);
    return state != NULL ? state->kind : NCV_KEY_ANY;
}

const char *ncv_key_curve_name(const ncv_key *key)
{
    const ncv_key_state *state = ncv_key_open(key, NULL);
    return state != NULL ? state->curve->name : NULL;
}

const ncv_ec_public *ncv_key_ec_public(const ncv_key *key)
{
    const ncv_key_state *state = ncv_key_open(key, NULL);
    return state != NULL && curve_can(state->curve, NCV_CAN_ECDSA) ? &state->pub.ec : NULL;
}

const ncv_ec_secret *ncv_key_ec_secret(const ncv_key *key)
{
    const ncv_key_state *state = ncv_key_open(key, NULL);
    bool has = ncv_key_ec_public(key) != NULL && state->kind == NCV_KEY_PRIVATE;
    return has ? &state->expanded.ec : NULL;
}
