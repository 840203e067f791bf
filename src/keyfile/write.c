/* ncv_key_write. The DER is byte for byte what OpenSSL 3 writes, but for the seed that OpenSSL
 * adds to explicit parameters. */
#include "keyfile/codec.h"
#include "keyfile/reader.h"
#include "keyfile/text.h"

/* The largest DER, an encrypted B-571 key with explicit parameters, has under 900 bytes. */
enum { DER_MAX = 1024, PEM_LINE_BYTES = 48 };

#define POINT_FLAGS (NCV_KEY_COMPRESSED | NCV_KEY_UNCOMPRESSED)

typedef struct {
    const ncv_key_state *key;
    const ncv_key_options *options;
    ncv_span point; /* in the form that was asked for */
} writer;

static bool has_flag(const writer *w, uint32_t flag)
{
    return (w->options->flags & flag) != 0;
}

static void put_parameters(ncv_sink *out, const writer *w)
{
    const ncv_key_curve *curve = w->key->curve;
    if (curve->oid.len == 0 || has_flag(w, NCV_KEY_EXPLICIT))
        sink_put(out, curve->parameters);
    else
        ncv_der_put(out, DER_OID, curve->oid);
}

static void put_algorithm(ncv_sink *out, const writer *w)
{
    size_t algorithm = ncv_der_open(out, DER_SEQUENCE);
    if (w->key->curve->family->sec1)
        ncv_der_put(out, DER_OID, SPAN(OID_EC_PUBLIC_KEY));
    put_parameters(out, w);
    ncv_der_close(out, algorithm);
}

static void put_spki(ncv_sink *out, const writer *w)
{
    size_t info = ncv_der_open(out, DER_SEQUENCE);
    put_algorithm(out, w);
    ncv_der_put_bits(out, w->point);
    ncv_der_close(out, info);
}

static void put_sec1(ncv_sink *out, const writer *w, bool with_parameters)
{
    size_t key = ncv_der_open(out, DER_SEQUENCE);
    ncv_der_put_small(out, 1);
    ncv_der_put(out, DER_OCTETS, key_secret(w->key));
    if (with_parameters) {
        size_t parameters = ncv_der_open(out, DER_CONTEXT_0);
        put_parameters(out, w);
        ncv_der_close(out, parameters);
    }
    size_t point = ncv_der_open(out, DER_CONTEXT_1);
    ncv_der_put_bits(out, w->point);
    ncv_der_close(out, point);
    ncv_der_close(out, key);
}

static void put_pkcs8(ncv_sink *out, const writer *w)
{
    size_t info = ncv_der_open(out, DER_SEQUENCE);
    ncv_der_put_small(out, 0);
    put_algorithm(out, w);
    size_t secret = ncv_der_open(out, DER_OCTETS);
    if (w->key->curve->family->sec1)
        put_sec1(out, w, false);
    else
        ncv_der_put(out, DER_OCTETS, key_secret(w->key));
    ncv_der_close(out, secret);
    ncv_der_close(out, info);
}

static ncv_status put_der(ncv_sink *out, ncv_span *label, const writer *w)
{
    if (w->key->kind == NCV_KEY_PUBLIC) {
        *label = SPAN("PUBLIC KEY");
        put_spki(out, w);
    } else if (has_flag(w, NCV_KEY_SEC1)) {
        *label = SPAN("EC PRIVATE KEY");
        put_sec1(out, w, true);
    } else if (w->options->passphrase == NULL) {
        *label = SPAN("PRIVATE KEY");
        put_pkcs8(out, w);
    } else {
        *label = SPAN("ENCRYPTED PRIVATE KEY");
        uint8_t bytes[DER_MAX];
        ncv_sink plain = {bytes, 0};
        put_pkcs8(&plain, w);
        ncv_status status = ncv_pbes2_encrypt(out, sink_span(&plain), w->options);
        ncv_wipe(bytes, plain.len);
        return status;
    }
    return NCV_OK;
}

static void put_boundary(ncv_sink *out, ncv_span opening, ncv_span label)
{
    sink_put(out, opening);
    sink_put(out, label);
    sink_put(out, SPAN("-----\n"));
}

static ncv_status put_pem(ncv_sink *out, const writer *w)
{
    uint8_t bytes[DER_MAX];
    ncv_sink der = {bytes, 0};
    ncv_span label;
    ncv_status status = put_der(&der, &label, w);
    put_boundary(out, SPAN("-----BEGIN "), label);
    for (ncv_span rest = sink_span(&der); rest.len > 0;) {
        size_t count = rest.len < PEM_LINE_BYTES ? rest.len : PEM_LINE_BYTES;
        ncv_base64_encode(out, span_head(rest, count), false);
        sink_byte(out, '\n');
        rest = span_tail(rest, count);
    }
    put_boundary(out, SPAN("-----END "), label);
    ncv_wipe(bytes, der.len);
    return status;
}

static void put_jwk(ncv_sink *out, const writer *w)
{
    sink_put(out, SPAN("{\"kty\":\"OKP\",\"crv\":\"X25519\",\"x\":\""));
    ncv_base64_encode(out, w->point, true);
    if (w->key->kind == NCV_KEY_PRIVATE) {
        sink_put(out, SPAN("\",\"d\":\""));
        ncv_base64_encode(out, key_secret(w->key), true);
    }
    sink_put(out, SPAN("\"}\n"));
}

static void put_identity(ncv_sink *out, const writer *w)
{
    char identity[NCV_QUBIC_IDENTITY_LENGTH + 1];
    ncv_qubic_identity_from_public(identity, w->point.at);
    sink_put(out, span_of(identity));
    sink_byte(out, '\n');
}

/* Returns why the format does not suit the key, or NULL. */
static const char *format_fault(const writer *w, ncv_format format)
{
    const ncv_key_curve *curve = w->key->curve;
    if ((unsigned)format > NCV_FORMAT_QUBIC)
        return "unknown format";
    if (format == NCV_FORMAT_JWK && curve != CURVE_X25519)
        return "the format jwk is for X25519 keys only";
    if (format == NCV_FORMAT_QUBIC && !curve_can(curve, NCV_CAN_QUBIC))
        return "the format qubic is for SchnorrQ-K12 keys only";
    if (format == NCV_FORMAT_QUBIC && w->key->kind == NCV_KEY_PRIVATE)
        return "a Qubic seed is hashed to make the key, and cannot be computed from it";
    return NULL;
}

/* Returns why a flag or the passphrase does not suit the key and format, or NULL. */
static const char *option_fault(const writer *w, ncv_format format)
{
    const ncv_key_curve *curve = w->key->curve;
    const ncv_key_options *options = w->options;
    bool der = format <= NCV_FORMAT_DER;
    bool sec1 = der && curve->family->sec1;
    bool is_private = w->key->kind == NCV_KEY_PRIVATE;
    if ((options->flags & POINT_FLAGS) == POINT_FLAGS)
        return "a point is either compressed or uncompressed";
    if (has_flag(w, NCV_KEY_UNCOMPRESSED) && curve->family->other_form == NULL)
        return "keys on this curve have no uncompressed form";
    if (has_flag(w, POINT_FLAGS) && is_private && !der)
        return "a bare private key has no point to compress";
    if (has_flag(w, curve->family->other_form_flag) && is_private && !sec1)
        return "a private key on this curve is stored without its point";
    if (has_flag(w, NCV_KEY_EXPLICIT) && !sec1)
        return "explicit parameters are for binary-curve keys in PEM or DER";
    if (has_flag(w, NCV_KEY_SEC1) && !(sec1 && is_private))
        return "SEC1 is for binary-curve private keys in PEM or DER";
    if (options->passphrase == NULL)
        return NULL;
    if (has_flag(w, NCV_KEY_SEC1))
        return "SEC1 has no sound encryption; leave it out, and the key is encrypted as PKCS#8";
    if (!der || !is_private)
        return "a passphrase protects only a private key in PKCS#8, as PEM or DER";
    if (ncv_text_within((ncv_span){options->passphrase, options->passphrase_len}, 0, 0))
        return "the passphrase is empty or all NULs, which would protect nothing";
    if (options->iterations > NCV_KEY_MAX_ITERATIONS)
        return "the limit is 10 million PBKDF2 iterations";
    return NULL;
}

static ncv_status put_key(ncv_sink *out, const writer *w, ncv_format format)
{
    ncv_span wire = w->key->kind == NCV_KEY_PRIVATE ? key_secret(w->key) : w->point;
    ncv_span label;
    switch (format) {
    case NCV_FORMAT_PEM:
        return put_pem(out, w);
    case NCV_FORMAT_DER:
        return put_der(out, &label, w);
    case NCV_FORMAT_JWK:
        put_jwk(out, w);
        return NCV_OK;
    case NCV_FORMAT_QUBIC:
        put_identity(out, w);
        return NCV_OK;
    default:
        out->len = 2 * POINT_MAX + 1;
        return ncv_bytes_write(out->at, &out->len, format, wire.at, wire.len);
    }
}

static ncv_status write_key(ncv_sink *out, const ncv_key_state *key, const ncv_key_options *options,
                            ncv_report *report)
{
    ncv_status status = ncv_options_check(
        options->flags, POINT_FLAGS | NCV_KEY_SEC1 | NCV_KEY_EXPLICIT, options->reserved, report);
    if (status != NCV_OK)
        return status;
    const ncv_key_curve *curve = key->curve;
    writer w = {key, options, key_point(key)};
    ncv_format format = options->format == NCV_FORMAT_AUTO ? NCV_FORMAT_PEM : options->format;
    const char *fault = option_fault(&w, format);
    if (fault == NULL)
        fault = format_fault(&w, format);
    if (fault != NULL)
        return FAIL(report, NCV_ERR_ARGUMENT, "%s", fault);

    uint8_t bytes[POINT_MAX];
    ncv_sink point = {bytes, 0};
    if (has_flag(&w, curve->family->other_form_flag)) {
        status = curve->family->other_form(&point, key, report);
        w.point = sink_span(&point);
    }
    return status == NCV_OK ? put_key(out, &w, format) : status;
}

ncv_status ncv_key_write(uint8_t *out, size_t *len, const ncv_key *key,
                         const ncv_key_options *options, ncv_key_report *report)
{
    NCV_FIXED_TIMING;
    static const ncv_key_options DEFAULTS;
    ncv_report spare;
    ncv_report *r = ncv_report_begin(report, &spare);
    uint8_t bytes[NCV_KEY_OUTPUT_MAX_SIZE];
    ncv_sink made = {bytes, 0};
    const ncv_key_state *state = ncv_key_open(key, r);
    ncv_status status = NCV_ERR_STATE;
    if (state != NULL)
        status = write_key(&made, state, options != NULL ? options : &DEFAULTS, r);
    return ncv_output_finish(out, len, &made, status, r);
}
