/* Reads what has no armour: DER or wire bytes, as binary, hex or base64; and Qubic's letters.
 * Such files say little about themselves, so this is where two readings can compete. */
#include "keyfile/codec.h"
#include "keyfile/reader.h"
#include "keyfile/text.h"

static bool fits(const ncv_reader *r, size_t len)
{
    return r->curve != NULL && r->kind != NCV_KEY_ANY && ncv_key_curve_fits(r->curve, r->kind, len);
}

static const char *encoding_name(ncv_format format)
{
    if (format == NCV_FORMAT_HEX)
        return "hex";
    return format == NCV_FORMAT_BASE64 ? "base64" : "raw";
}

static ncv_status read_wire(ncv_reader *r, ncv_span bytes)
{
    r->report->container = "bare";
    if (r->kind == NCV_KEY_ANY)
        return ASK(
            r->report, NCV_NEED_KIND, NCV_ERR_AMBIGUOUS,
            "this may be a bare key (%u bytes, %s), which says neither its curve nor whether "
            "it is private or public; say both",
            (unsigned)bytes.len, r->report->encoding);
    if (r->curve == NULL)
        return ASK(r->report, NCV_NEED_CURVE, NCV_ERR_AMBIGUOUS,
                   "this may be a bare key (%u bytes, %s), which does not say its curve; name the "
                   "curve",
                   (unsigned)bytes.len, r->report->encoding);
    return ncv_reader_set(r, r->curve, r->kind, bytes);
}

/* For bytes that are not the key that was asked for. They may be another bare key, so only a whole
 * structure counts, lest the message tell how they begin. */
static bool starts_like_der(ncv_span bytes)
{
    size_t size = 0;
    if (ncv_opens_like_long_der(bytes))
        return true;
    if (!text_starts(bytes, SPAN("\x30")) && !text_starts(bytes, SPAN("\x06")))
        return false;
    ncv_der_verdict verdict = ncv_der_check(&size, bytes);
    if (verdict != DER_SOUND)
        return verdict == DER_TOO_DEEP;
    if (text_starts(bytes, SPAN("\x06")))
        return size < 16 && (size == bytes.len || ncv_opens_like_key(span_tail(bytes, size)));
    return ncv_classify(bytes).type != ITEM_UNKNOWN ||
           (size == bytes.len && !ncv_key_some_curve_fits(size));
}

static ncv_status read_as_der(ncv_reader *r, ncv_span bytes, ncv_format format)
{
    if (format == NCV_FORMAT_RAW)
        r->report->encoding = "DER";
    r->report->container = NULL;
    r->report->content = NULL;
    return ncv_read_der(r, bytes);
}

/* Bytes that are no DER, nor as long as the key that was asked for. */
static ncv_status read_odd_length(ncv_reader *r, ncv_span bytes)
{
    /* PKCS#11 wraps a point in an OCTET STRING. */
    ncv_span rest = bytes;
    ncv_span point;
    if (r->kind == NCV_KEY_PUBLIC && ncv_der_take(&rest, DER_OCTETS, &point) && rest.len == 0 &&
        (r->curve != NULL ? fits(r, point.len) : ncv_key_some_curve_fits(point.len)))
        return read_wire(r, point);
    if (r->curve != NULL && r->kind != NCV_KEY_ANY) {
        r->report->container = "bare";
        return ncv_key_set_bare(r->key, r->curve, r->kind, bytes, r->report);
    }
    if (ncv_key_some_curve_fits(bytes.len) || ncv_key_some_curve_fits(bytes.len + 1) ||
        ncv_key_some_curve_fits(bytes.len + 2))
        return read_wire(r, bytes);
    return FAIL(
        r->report, NCV_ERR_FORMAT,
        "this is not a key file: it holds %u bytes (%s) that are neither DER nor as long as "
        "any bare key",
        (unsigned)bytes.len, r->report->encoding);
}

ncv_status ncv_read_bare_bytes(ncv_reader *r, ncv_span bytes, ncv_format format)
{
    r->report->encoding = encoding_name(format);
    if (r->format == NCV_FORMAT_DER)
        return read_as_der(r, bytes, format);
    if (r->format == NCV_FORMAT_RAW)
        return fits(r, bytes.len) ? read_wire(r, bytes) : read_odd_length(r, bytes);

    bool like_key = ncv_opens_like_key(bytes);
    if (fits(r, bytes.len)) {
        ncv_status status = read_wire(r, bytes);
        if (!like_key || r->format == format)
            return status;
        if (status == NCV_OK)
            return ASK(r->report, NCV_NEED_FORMAT, NCV_ERR_AMBIGUOUS,
                       "these %u bytes could be a bare key, or DER that may be cut short; name the "
                       "format, %s or der",
                       (unsigned)bytes.len, encoding_name(format));
    }
    if (like_key || starts_like_der(bytes))
        return read_as_der(r, bytes, format);
    ncv_status status = ncv_refuse_foreign(bytes, r->report);
    return status != NCV_OK ? status : read_odd_length(r, bytes);
}

/* A number may lack its leading zeros after 0x, and may have too many in any hex. */
static bool is_hex_scalar(const ncv_reader *r, ncv_span bytes, ncv_hex_kind hex)
{
    if (r->kind != NCV_KEY_PRIVATE || r->format == NCV_FORMAT_DER || bytes.len > SCALAR_MAX + 1)
        return false;
    if (r->curve == NULL)
        return hex >= HEX_NUMBER && !ncv_opens_like_key(bytes);
    size_t size = r->curve->private_sizes[0];
    if (!r->curve->family->sec1 || ncv_opens_like_key(bytes))
        return false;
    if (bytes.len <= size)
        return hex >= HEX_NUMBER;
    return ncv_text_within(span_head(bytes, bytes.len - size), 0, 0);
}

static ncv_status read_hex(ncv_reader *r, ncv_span bytes, ncv_hex_kind hex)
{
    r->report->encoding = encoding_name(NCV_FORMAT_HEX);
    if (hex != HEX_RAGGED && is_hex_scalar(r, bytes, hex))
        return read_wire(r, bytes);
    /* The other curves' keys are strings of bytes, in which a lost digit could be any one. */
    if (hex == HEX_RAGGED || (hex == HEX_ODD_NUMBER && r->curve != NULL && !r->curve->family->sec1))
        return FAIL(r->report, NCV_ERR_FORMAT,
                    "the hex has an odd number of digits, so it is cut short or has lost a zero; "
                    "write two digits for every byte");
    return ncv_read_bare_bytes(r, bytes, NCV_FORMAT_HEX);
}

static ncv_status read_qubic(ncv_reader *r, ncv_span text, ncv_key_kind kind)
{
    const char *what = kind == NCV_KEY_PRIVATE ? "seed" : "identity";
    r->report->encoding = "letters";
    r->report->container = kind == NCV_KEY_PRIVATE ? "Qubic seed" : "Qubic identity";
    if (!curve_can(r->curve, NCV_CAN_QUBIC))
        return ASK(r->report, NCV_NEED_CURVE, NCV_ERR_AMBIGUOUS,
                   "this looks like a Qubic %s; if it is, name the curve SchnorrQ-K12", what);

    uint8_t bytes[NCV_SCHNORRQ_SECRET_SIZE] = {0};
    const char *letters = (const char *)text.at;
    ncv_status status = kind == NCV_KEY_PRIVATE
                            ? ncv_qubic_secret_from_seed(bytes, letters, text.len)
                            : ncv_qubic_public_from_identity(bytes, letters, text.len);
    if (status == NCV_OK)
        status = ncv_reader_set(r, r->curve, kind, (ncv_span){bytes, sizeof bytes});
    else
        status =
            FAIL(r->report, status, "the Qubic %s has a wrong letter: its checksum fails", what);
    ncv_wipe(bytes, sizeof bytes);
    return status;
}

static ncv_status refuse_text(ncv_reader *r, ncv_span text)
{
    r->report->encoding = NULL;
    if (text_has(text, SPAN("-----END")))
        return FAIL(r->report, NCV_ERR_FORMAT,
                    "the file is cut short (truncated): it has a PEM END line but no BEGIN line");
    if (text_has(text, SPAN("BEGIN ")) || text_starts(text, SPAN("---")))
        return FAIL(
            r->report, NCV_ERR_FORMAT,
            "the PEM BEGIN line is damaged or cut short: it starts with five plain hyphens");
    if (curve_can(r->curve, NCV_CAN_QUBIC))
        return FAIL(
            r->report, NCV_ERR_FORMAT,
            "this text is not a key: neither 32 bytes of hex or base64, nor a Qubic seed of "
            "55 small letters or identity of 60 capitals");
    return FAIL(r->report, NCV_ERR_FORMAT,
                "this text is not a key file: it is not PEM, JWK, hex or base64");
}

/* A file's name or a placeholder can be sound base64, and would give a key that anyone can guess.
 * Words have no padding, and capitals only at their starts; 32 random bytes look so less than once
 * in 2^29. Where no padding is due a first capital speaks for a key, since K-163's begin with one
 * and are too short for such odds. Only the answer is revealed. */
static bool reads_as_words(ncv_span text, bool padding_due)
{
    ncv_mask random = 0;
    ncv_mask word_starts = ncv_mask_bit(padding_due);
    for (size_t i = 0; i < text.len; i++) {
        uint8_t c = text.at[i];
        random |= byte_is(c, '=') | (byte_in(c, 'A', 'Z') & ~word_starts);
        word_starts = byte_is(c, '/') | byte_is(c, '-') | byte_is(c, '_') | byte_is(c, ' ');
    }
    return !reveal(random);
}

static ncv_status read_base64(ncv_reader *r, ncv_span bytes, ncv_span text)
{
    ncv_status status = ncv_read_bare_bytes(r, bytes, NCV_FORMAT_BASE64);
    if (status != NCV_OK || r->format != NCV_FORMAT_AUTO ||
        !reads_as_words(text, bytes.len % 3 != 0))
        return status;
    return ASK(r->report, NCV_NEED_FORMAT, NCV_ERR_AMBIGUOUS,
               "this reads as words or as the name of a file, where the contents of a key file "
               "are needed; if it is a key, name the format base64");
}

static ncv_status read_encoded(ncv_reader *r, ncv_span text)
{
    ncv_sink bytes = {r->decoded, 0};
    ncv_base64_kind base64 = ncv_base64_decode(&bytes, text);
    bool base64_fits = base64 == BASE64_WHOLE && fits(r, bytes.len);

    /* Hex digits are base64 digits too, but base64 is hardly ever all hex digits. So such text is
     * hex, unless only the length of its base64 reading fits: hex that was cut short can do that.
     */
    ncv_sink digits = {r->decoded, 0};
    ncv_hex_kind hex = r->format == NCV_FORMAT_BASE64 ? HEX_NONE : ncv_hex_decode(&digits, text);
    if (hex != HEX_NONE && r->format == NCV_FORMAT_AUTO && base64_fits && hex < HEX_NUMBER)
        return ASK(r->report, NCV_NEED_FORMAT, NCV_ERR_AMBIGUOUS,
                   "this could be base64, or hex of the wrong length; if it is base64, name that "
                   "format");
    if (hex != HEX_NONE)
        return read_hex(r, sink_span(&digits), hex);
    if (r->format == NCV_FORMAT_HEX)
        return FAIL(r->report, NCV_ERR_FORMAT, "this is not hex, the format that was named");

    if (base64 == BASE64_MIXED && !text_has(text, SPAN("---")))
        return FAIL(r->report, NCV_ERR_FORMAT,
                    "this text is not a key: it mixes the two base64 alphabets, as the name of a "
                    "file can");
    bytes.len = 0; /* the attempt at hex may have written over it */
    (void)ncv_base64_decode(&bytes, text);
    ncv_span decoded = sink_span(&bytes);
    if (base64_fits || (base64 >= BASE64_RAGGED && ncv_opens_like_key(decoded)) ||
        (base64 == BASE64_WHOLE &&
         (starts_like_der(decoded) || ncv_key_some_curve_fits(decoded.len))))
        return read_base64(r, decoded, text);
    if (base64 == BASE64_WHOLE && r->curve != NULL && !curve_can(r->curve, NCV_CAN_QUBIC) &&
        !text_has(text, SPAN(" ")))
        return read_base64(r, decoded, text);
    return refuse_text(r, text);
}

ncv_status ncv_read_bare_text(ncv_reader *r, ncv_span text)
{
    text = ncv_text_trim(text);
    if (text.len == 0)
        return FAIL(r->report, NCV_ERR_FORMAT, "the file is empty but for blank space");
    if (r->format == NCV_FORMAT_AUTO || r->format == NCV_FORMAT_QUBIC) {
        if (text.len == NCV_QUBIC_SEED_LENGTH && ncv_text_within(text, 'a', 'z'))
            return read_qubic(r, text, NCV_KEY_PRIVATE);
        if (text.len == NCV_QUBIC_IDENTITY_LENGTH && ncv_text_within(text, 'A', 'Z') &&
            (r->curve == NULL || !r->curve->family->sec1))
            return read_qubic(r, text, NCV_KEY_PUBLIC);
    }
    if (r->format == NCV_FORMAT_QUBIC)
        return FAIL(r->report, NCV_ERR_FORMAT,
                    "this is not a Qubic seed of 55 small letters or identity of 60 capitals");
    return read_encoded(r, text);
}
