/* Signature files: DER or wire bytes, as binary, hex or base64. */
#include "keyfile/codec.h"
#include "keyfile/reader.h"
#include "keyfile/text.h"

/* The readings of one file so far. */
typedef struct {
    const ncv_key_state *key;
    ncv_sign_plan how;
    ncv_format format;
    ncv_report *report;
    ncv_sink *found; /* the first that could verify */
    bool ambiguous;  /* another differs from it */
    bool hopeless;   /* `found` is only a stopgap: it has the right length, but r is out of range */
    bool oversized;  /* some reading is DER of an integer that is too long */
    size_t len;      /* of the likeliest decoding, for the refusal */
    bool like_der;   /* likewise */
    const char *fault; /* what is wrong with a file that was recognised */
} search;

static void offer(search *s, ncv_span sig, bool hopeless, const char *container,
                  const char *encoding)
{
    if (s->found->len > 0 && (hopeless || !s->hopeless)) {
        s->ambiguous |= !hopeless && !span_equal(sig, sink_span(s->found));
        return;
    }
    s->found->len = 0;
    sink_put(s->found, sig);
    s->hopeless = hopeless;
    s->report->container = container;
    s->report->encoding = encoding;
}

static void try_bytes(search *s, ncv_span bytes, ncv_format format, const char *encoding)
{
    bool ecdsa = s->how.scheme == NCV_SCHEME_ECDSA;
    if (s->format != NCV_FORMAT_AUTO && s->format != NCV_FORMAT_DER && s->format != format)
        return;
    s->len = bytes.len;
    s->like_der = bytes.len > 0 && bytes.at[0] == DER_SEQUENCE;
    size_t size = 0;
    if (text_starts(bytes, SPAN(STREAMED_PKCS7)) ||
        (s->like_der && ncv_der_check(&size, bytes) == DER_SOUND && size == bytes.len &&
         ncv_classify(bytes).type != ITEM_SIGNATURE))
        s->fault = "this is the DER of something else, such as a key or CMS (PKCS#7)";

    if (s->format != NCV_FORMAT_DER &&
        (bytes.len == s->how.size || bytes.len == s->how.wide_size)) {
        bool hopeless = ecdsa && !ncv_key_scalar_in_range(s->key, span_head(bytes, bytes.len / 2));
        offer(s, bytes, hopeless, "bare", encoding);
        if (s->format == format && !hopeless)
            return;
    }
    if (!ecdsa || s->format == NCV_FORMAT_RAW)
        return;
    uint8_t sig[SIGNATURE_MAX];
    size_t len = sizeof sig;
    ncv_status status =
        ncv_ecdsa_from_der(sig, &len, ncv_ec_public_curve(&s->key->pub.ec), bytes.at, bytes.len);
    s->oversized |= status == NCV_ERR_VERIFY;
    if (status == NCV_OK)
        offer(s, (ncv_span){sig, len}, false, "ECDSA signature",
              format == NCV_FORMAT_RAW ? "DER" : encoding);
}

/* Qubic's wallet spells each half byte as a letter from A to P, and appends a byte of checksum. */
static bool try_wallet(search *s, ncv_span letters)
{
    enum { SIZE = NCV_SCHNORRQ_SIGNATURE_SIZE };
    uint8_t bytes[SIZE + 1];
    uint8_t digest[NCV_HASH_MAX_SIZE];
    size_t len = sizeof digest;
    if (!curve_can(s->key->curve, NCV_CAN_QUBIC) || letters.len != 2 * sizeof bytes ||
        !(ncv_text_within(letters, 'A', 'P') || ncv_text_within(letters, 'a', 'p')))
        return false;
    for (size_t i = 0; i < sizeof bytes; i++)
        bytes[i] = (uint8_t)((letters.at[2 * i] - 1) << 4 | ((letters.at[2 * i + 1] - 1) & 15));
    s->fault = "a letter of this Qubic wallet's signature is wrong: its checksum fails";
    if (ncv_hash_digest(digest, &len, NCV_KT128, bytes, SIZE) == NCV_OK && digest[0] == bytes[SIZE])
        offer(s, (ncv_span){bytes, SIZE}, false, "Qubic wallet signature", "letters");
    return true;
}

static void try_text(search *s, ncv_sink *text, uint8_t *room)
{
    ncv_text_unescape(text);
    ncv_span digits = ncv_text_trim(sink_span(text));
    if (s->format == NCV_FORMAT_AUTO && try_wallet(s, digits))
        return;
    ncv_sink bytes = {room, 0};
    ncv_hex_kind hex = s->format == NCV_FORMAT_BASE64 ? HEX_NONE : ncv_hex_decode(&bytes, digits);
    if (hex >= HEX_BYTES)
        try_bytes(s, sink_span(&bytes), NCV_FORMAT_HEX, "hex");
    else if (hex == HEX_NONE && ncv_base64_decode(&bytes, digits) == BASE64_WHOLE)
        try_bytes(s, sink_span(&bytes), NCV_FORMAT_BASE64, "base64");
}

static ncv_status refuse(const search *s)
{
    const char *curve = s->key->curve->name;
    unsigned size = (unsigned)s->how.size;
    if (s->oversized)
        return FAIL(s->report, NCV_ERR_VERIFY,
                    "the signature is invalid: r or s is out of range for %s; it may be for "
                    "another curve",
                    curve);
    if (s->fault != NULL)
        return FAIL(s->report, NCV_ERR_FORMAT, "malformed signature: %s", s->fault);
    if (s->how.scheme != NCV_SCHEME_ECDSA)
        return FAIL(s->report, NCV_ERR_FORMAT,
                    "malformed signature: it has the wrong length, %u bytes, where one for this %s "
                    "key%s has %u",
                    (unsigned)s->len, curve, s->how.scheme == NCV_SCHEME_SCHNORR ? " and hash" : "",
                    size);
    if (s->like_der)
        return FAIL(s->report, NCV_ERR_FORMAT,
                    "malformed signature: it starts like DER, but is cut short, has trailing data, "
                    "or is not the strict DER of two integers");
    return FAIL(s->report, NCV_ERR_FORMAT,
                "malformed signature: its %u bytes are neither DER nor the %u of r and s on %s; "
                "check the scheme and the curve",
                (unsigned)s->len, size, curve);
}

static ncv_status read_signature(search *s, ncv_span file, uint8_t *scratch)
{
    ncv_sink text = {scratch, 0};
    s->len = file.len;
    try_bytes(s, file, NCV_FORMAT_RAW, "raw");
    bool is_text = ncv_text_decode(&text, file) != TEXT_NONE;
    if (is_text && text_has(sink_span(&text), SPAN(PEM_BEGIN)))
        s->fault = "this is PEM; if it holds a signature, delete the BEGIN and END lines";
    /* openssl dgst -hex writes the name of the message first. */
    size_t label = ncv_text_find(sink_span(&text), SPAN(")= "));
    if (label < text.len)
        text = (ncv_sink){text.at + label + 2, text.len - label - 2};
    if (is_text || text.at != scratch)
        try_text(s, &text, scratch + file.len);
    if (s->ambiguous)
        return ASK(s->report, NCV_NEED_FORMAT, NCV_ERR_AMBIGUOUS,
                   "the signature can be read in two ways, such as DER and raw; name its format");
    if (s->found->len == 0)
        return refuse(s);
    s->report->content = "signature";
    return NCV_OK;
}

static ncv_status check_format(ncv_format format, const ncv_sign_plan *how, ncv_report *report)
{
    if (format == NCV_FORMAT_DER && how->scheme != NCV_SCHEME_ECDSA)
        return FAIL(report, NCV_ERR_ARGUMENT,
                    "only ECDSA signatures have the format der; choose raw, hex or base64");
    if (format == NCV_FORMAT_PEM || (unsigned)format > NCV_FORMAT_RAW)
        return FAIL(report, NCV_ERR_ARGUMENT, "a signature's format is der, raw, hex or base64");
    return NCV_OK;
}

ncv_status ncv_signature_read(uint8_t *sig, size_t *len, const ncv_key *key,
                              const ncv_sign_options *options, ncv_format format,
                              const uint8_t *file, size_t file_len, void *scratch,
                              size_t scratch_len, ncv_key_report *report)
{
    ncv_report spare;
    uint8_t bytes[SIGNATURE_MAX];
    ncv_sink found = {bytes, 0};
    search s = {.format = format, .report = ncv_report_begin(report, &spare), .found = &found};
    s.key = ncv_key_open(key, s.report);
    ncv_status status = ncv_plan_signing(&s.how, s.key, options, s.report);
    if (status == NCV_OK)
        status = check_format(format, &s.how, s.report);
    if (status == NCV_OK)
        status = ncv_check_file(file_len, scratch, scratch_len, s.report);
    if (status == NCV_OK) {
        status = read_signature(&s, (ncv_span){file, file_len}, scratch);
        ncv_wipe(scratch, ncv_key_scratch_size(file_len)); /* it may have been a private key */
    }
    return ncv_output_finish(sig, len, &found, status, s.report);
}

ncv_status ncv_signature_write(uint8_t *out, size_t *len, const ncv_key *key,
                               const ncv_sign_options *options, ncv_format format,
                               const uint8_t *sig, size_t sig_len, ncv_key_report *report)
{
    ncv_report spare;
    ncv_report *r = ncv_report_begin(report, &spare);
    const ncv_key_state *state = ncv_key_open(key, r);
    if (state == NULL)
        return ncv_fail(out, len, NCV_ERR_PUBLIC_KEY);
    ncv_sign_plan how;
    ncv_status status = ncv_plan_signing(&how, state, options, r);
    if (status == NCV_OK)
        status = check_format(format, &how, r);
    if (status == NCV_OK)
        status = ncv_plan_check_length(&how, sig_len, r);
    if (status != NCV_OK)
        return status == NCV_ERR_UNSUPPORTED ? ncv_fail(out, len, status) : status;

    if (format == NCV_FORMAT_AUTO)
        format = how.scheme == NCV_SCHEME_ECDSA ? NCV_FORMAT_DER : NCV_FORMAT_RAW;
    if (format == NCV_FORMAT_DER)
        status = ncv_ecdsa_to_der(out, len, ncv_ec_public_curve(&state->pub.ec), sig, sig_len);
    else
        status = ncv_bytes_write(out, len, format, sig, sig_len);
    return ncv_report_status(r, status);
}
