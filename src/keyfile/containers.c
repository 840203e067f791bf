/* Reads SEC1 (RFC 5915), PKCS#8 (RFC 5958) and SubjectPublicKeyInfo (RFC 5480, RFC 8410). */
#include "keyfile/reader.h"
#include "keyfile/text.h"

/* id-ecDH and id-ecMQV (RFC 5480) name the same keys as id-ecPublicKey. */
#define OID_ECDH "\x2b\x81\x04\x01\x0c"
#define OID_ECMQV "\x2b\x81\x04\x01\x0d"

#define PKCS12_REFUSAL                                                                             \
    "this is PKCS#12, which is not supported; convert it with: "                                   \
    "openssl pkcs12 -in FILE -nodes -out NEW.pem"
#define PKCS7_REFUSAL                                                                              \
    "this is PKCS#7, which is not supported; extract its certificates with: "                      \
    "openssl pkcs7 -print_certs -in FILE -out NEW.pem (and -inform DER for a binary file)"

static ncv_status damaged(const ncv_reader *r)
{
    return FAIL(r->report, NCV_ERR_FORMAT, "the %s structure is damaged; copy the file again",
                r->report->container);
}

static bool is_padding(ncv_span trailer)
{
    ncv_mask other = 0;
    for (size_t i = 0; i < trailer.len; i++)
        other |= ~(byte_is(trailer.at[i], 0) | byte_is_space(trailer.at[i]));
    return !reveal(other);
}

ncv_status ncv_frame_der(ncv_span *der, bool any_trailer, ncv_report *report)
{
    size_t size = 0;
    switch (ncv_der_check(&size, *der)) {
    case DER_SOUND:
        break;
    case DER_CUT_SHORT:
        return FAIL(report, NCV_ERR_FORMAT,
                    "the file is cut short (truncated): its DER ends early; copy it again");
    case DER_TOO_DEEP:
        return FAIL(report, NCV_ERR_LIMIT,
                    "the DER is nested more than %u levels deep, which no key is",
                    (unsigned)DER_MAX_DEPTH);
    case DER_MALFORMED:
        /* Java and NSS write these two with the indefinite lengths of BER. */
        if (text_starts(*der, SPAN("\x30\x80\x02\x01\x03")))
            return FAIL(report, NCV_ERR_UNSUPPORTED, PKCS12_REFUSAL);
        if (text_starts(*der, SPAN(STREAMED_PKCS7)))
            return FAIL(report, NCV_ERR_UNSUPPORTED, PKCS7_REFUSAL);
        return FAIL(report, NCV_ERR_FORMAT,
                    "the DER is damaged: its lengths do not add up; copy the file again");
    }
    if (!any_trailer && !is_padding(span_tail(*der, size)))
        return FAIL(report, NCV_ERR_FORMAT,
                    "there is trailing data after the DER; remove the last %u bytes",
                    (unsigned)(der->len - size));
    der->len = size;
    return NCV_OK;
}

ncv_status ncv_reader_expect(ncv_reader *r, ncv_key_kind kind)
{
    r->report->content = kind_name(kind);
    if (r->kind == NCV_KEY_ANY || r->kind == kind)
        return NCV_OK;
    if (kind == NCV_KEY_PUBLIC)
        return FAIL(r->report, NCV_ERR_FORMAT,
                    "this holds a public key (%s), but a private key is needed",
                    r->report->container);
    return FAIL(r->report, NCV_ERR_FORMAT,
                "this is a private key, but a public key is needed; export its public half first");
}

ncv_status ncv_reader_set(ncv_reader *r, const ncv_key_curve *curve, ncv_key_kind kind,
                          ncv_span bytes)
{
    r->report->curve = curve->name;
    if (r->curve != NULL && r->curve != curve)
        return FAIL(r->report, NCV_ERR_CURVE_MISMATCH,
                    "the key is on the curve %s, not on %s as asked", curve->name, r->curve->name);
    ncv_status status = ncv_reader_expect(r, kind);
    return status != NCV_OK ? status : ncv_key_set(r->key, curve, kind, bytes, r->report);
}

/* Leaves `*curve` NULL for an EC key whose parameters are absent or implicit. */
static ncv_status take_algorithm(const ncv_key_curve **curve, ncv_reader *r, ncv_span *in)
{
    ncv_span algorithm;
    ncv_span oid;
    if (!ncv_der_take(in, DER_SEQUENCE, &algorithm) || !ncv_der_take(&algorithm, DER_OID, &oid))
        return damaged(r);
    (void)ncv_der_take(&algorithm, DER_NULL, NULL); /* Java 11 writes one for X25519 */

    for (const ncv_key_curve *c = ncv_key_curves; c->name != NULL; c++) {
        if (!c->family->sec1 && span_equal(oid, c->oid)) {
            *curve = c;
            return algorithm.len == 0 ? NCV_OK : damaged(r);
        }
    }
    if (!span_equal(oid, SPAN(OID_EC_PUBLIC_KEY)) && !span_equal(oid, SPAN(OID_ECDH)) &&
        !span_equal(oid, SPAN(OID_ECMQV)))
        return ncv_refuse_algorithm(oid, r->report);
    return algorithm.len == 0 ? NCV_OK : ncv_read_parameters(curve, algorithm, r->report);
}

/* For an EC key that names no curve. */
static ncv_status supply_curve(const ncv_key_curve **curve, ncv_reader *r)
{
    if (*curve != NULL)
        return NCV_OK;
    if (r->parameters.len > 0)
        return ncv_read_parameters(curve, r->parameters, r->report);
    if (r->curve == NULL || !r->curve->family->sec1)
        return ASK(r->report, NCV_NEED_CURVE, NCV_ERR_AMBIGUOUS,
                   "this EC key does not say which binary curve it is on; name the curve");
    *curve = r->curve;
    return NCV_OK;
}

static ncv_status read_spki(ncv_reader *r, ncv_span body)
{
    const ncv_key_curve *curve = NULL;
    ncv_span point;
    ncv_status status = take_algorithm(&curve, r, &body);
    if (status != NCV_OK)
        return status;
    if (!ncv_der_take_bits(&body, DER_BITS, &point) || body.len > 0)
        return damaged(r);
    status = supply_curve(&curve, r);
    return status != NCV_OK ? status : ncv_reader_set(r, curve, NCV_KEY_PUBLIC, point);
}

/* `outer` is the curve that an enclosing PKCS#8 names, or NULL. */
static ncv_status read_sec1(ncv_reader *r, ncv_span body, const ncv_key_curve *outer)
{
    uint32_t version = 0;
    ncv_span scalar;
    ncv_span parameters = {0};
    ncv_span tagged = {0};
    ncv_span point = {0};
    /* The version is 1, but some tokens write 0. */
    if (!ncv_der_take_small(&body, &version) || version > 1 ||
        !ncv_der_take(&body, DER_OCTETS, &scalar))
        return damaged(r);
    (void)ncv_der_take(&body, DER_CONTEXT_0, &parameters);
    (void)ncv_der_take(&parameters, DER_NULL, NULL);
    bool has_point = ncv_der_take(&body, DER_CONTEXT_1, &tagged);
    if ((has_point && !ncv_der_take_bits(&tagged, DER_BITS, &point)) || tagged.len + body.len > 0)
        return damaged(r);

    const ncv_key_curve *curve = outer;
    ncv_status status = parameters.len > 0 ? ncv_read_parameters(&curve, parameters, r->report)
                                           : supply_curve(&curve, r);
    if (status != NCV_OK)
        return status;
    if (outer != NULL && outer != curve)
        return FAIL(r->report, NCV_ERR_FORMAT, "the key names two different curves, %s and %s",
                    outer->name, curve->name);
    status = ncv_reader_set(r, curve, NCV_KEY_PRIVATE, scalar);
    return status == NCV_OK && has_point ? ncv_key_match(r->key, point, r->report) : status;
}

static ncv_status read_pkcs8_secret(ncv_reader *r, const ncv_key_curve *curve, ncv_span secret)
{
    ncv_span inner = secret;
    if (curve == NULL || curve->family->sec1)
        return ncv_der_take(&secret, DER_SEQUENCE, &inner) && is_padding(secret)
                   ? read_sec1(r, inner, curve)
                   : damaged(r);
    /* Java 11 leaves out the inner OCTET STRING. */
    if (secret.len != curve->private_sizes[0] &&
        (!ncv_der_take(&secret, DER_OCTETS, &inner) || secret.len > 0))
        return damaged(r);
    return ncv_reader_set(r, curve, NCV_KEY_PRIVATE, inner);
}

static ncv_status read_pkcs8(ncv_reader *r, ncv_span body)
{
    const ncv_key_curve *curve = NULL;
    uint32_t version = 0;
    if (!ncv_der_take_small(&body, &version) || version > 1)
        return damaged(r);
    ncv_status status = take_algorithm(&curve, r, &body);
    if (status != NCV_OK)
        return status;

    ncv_span secret;
    ncv_span tagged = {0};
    ncv_span point = {0};
    if (!ncv_der_take(&body, DER_OCTETS, &secret))
        return damaged(r);
    (void)ncv_der_take(&body, DER_CONTEXT_0, NULL); /* attributes */
    /* The tag of the public key is implicit, but ring wrote it as explicit. */
    bool has_point = ncv_der_take_bits(&body, DER_IMPLICIT_1, &point) ||
                     (ncv_der_take(&body, DER_CONTEXT_1, &tagged) &&
                      ncv_der_take_bits(&tagged, DER_BITS, &point));
    if (tagged.len + body.len > 0)
        return damaged(r);
    status = read_pkcs8_secret(r, curve, secret);
    return status == NCV_OK && has_point ? ncv_key_match(r->key, point, r->report) : status;
}

static ncv_status read_encrypted(ncv_reader *r, ncv_span body)
{
    ncv_status status = ncv_reader_expect(r, NCV_KEY_PRIVATE);
    if (status != NCV_OK)
        return status;
    r->report->content = "encrypted private key";
    ncv_span plain;
    status = ncv_pbes2_decrypt(&plain, r, body);
    if (status != NCV_OK)
        return status;
    r->report->content = kind_name(NCV_KEY_PRIVATE);
    return read_pkcs8(r, ncv_classify(plain).body);
}

static ncv_status refuse_parameters(ncv_reader *r, ncv_span der)
{
    const ncv_key_curve *curve = NULL;
    ncv_status status = ncv_read_parameters(&curve, der, r->report);
    if (status != NCV_OK)
        return status;
    r->report->content = "parameters";
    r->report->curve = curve->name;
    return FAIL(r->report, NCV_ERR_FORMAT,
                "this holds only the parameters of %s, and no key; generate a key on that curve",
                curve->name);
}

ncv_status ncv_read_item(ncv_reader *r, const ncv_item *item)
{
    ncv_report *report = r->report;
    switch (item->type) {
    case ITEM_SEC1:
        report->container = "SEC1";
        return read_sec1(r, item->body, NULL);
    case ITEM_PKCS8:
        report->container = "PKCS#8";
        return read_pkcs8(r, item->body);
    case ITEM_ENCRYPTED:
        report->container = "PKCS#8";
        return read_encrypted(r, item->body);
    case ITEM_SPKI:
        report->container = "SPKI";
        return read_spki(r, item->body);
    case ITEM_CERTIFICATE:
        report->container = "X.509 certificate";
        report->note = "only the certificate's public key is read; its signature, names and dates "
                       "are not checked";
        return read_spki(r, item->body);
    case ITEM_REQUEST:
        report->container = "PKCS#10 certificate request";
        report->note = "only the request's public key is read; its signature and names are not "
                       "checked";
        return read_spki(r, item->body);
    case ITEM_RSA_PRIVATE:
    case ITEM_RSA_PUBLIC:
        return ncv_refuse_named_algorithm("an RSA", report);
    case ITEM_DSA_PRIVATE:
        return ncv_refuse_named_algorithm("a DSA", report);
    case ITEM_PARAMETERS:
        report->container = "EC parameters";
        return refuse_parameters(r, item->der);
    case ITEM_SIGNATURE:
        report->container = "ECDSA signature";
        report->content = "signature";
        return FAIL(report, NCV_ERR_FORMAT, "this is an ECDSA signature, not a key");
    case ITEM_PKCS7:
        return FAIL(report, NCV_ERR_UNSUPPORTED, PKCS7_REFUSAL);
    case ITEM_PKCS12:
        return FAIL(report, NCV_ERR_UNSUPPORTED, PKCS12_REFUSAL);
    case ITEM_UNKNOWN:
        break;
    }
    return FAIL(report, NCV_ERR_FORMAT,
                "this is DER, but not of a key, a certificate or a request");
}
