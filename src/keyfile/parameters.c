/* Recognises the curve of a key file (SEC 1, section C.2). Explicit parameters are only compared
 * with those of the built-in curves: nothing is ever computed on a curve that a file supplies. */
#include "keyfile/reader.h"

#define OID_PRIME_FIELD "\x2a\x86\x48\xce\x3d\x01\x01"

typedef struct {
    ncv_span field_type, field; /* `field` is m and the basis, or a prime */
    ncv_span a, b, generator, order, cofactor;
} domain;

static bool parse_domain(domain *d, ncv_span der)
{
    ncv_span body;
    ncv_span curve;
    *d = (domain){0};
    if (!ncv_der_take(&der, DER_SEQUENCE, &body) || der.len > 0 ||
        !ncv_der_take(&body, DER_INTEGER, NULL) || !ncv_der_take(&body, DER_SEQUENCE, &d->field) ||
        !ncv_der_take(&d->field, DER_OID, &d->field_type) ||
        !ncv_der_take(&body, DER_SEQUENCE, &curve) || !ncv_der_take(&curve, DER_OCTETS, &d->a) ||
        !ncv_der_take(&curve, DER_OCTETS, &d->b) ||
        !ncv_der_take(&body, DER_OCTETS, &d->generator) ||
        !ncv_der_take(&body, DER_INTEGER, &d->order))
        return false;
    /* The cofactor is optional. The seed after b and a hash after the cofactor change nothing. */
    (void)ncv_der_take(&body, DER_INTEGER, &d->cofactor);
    return true;
}

static bool same_number(ncv_span a, ncv_span b)
{
    return span_equal(span_number(a), span_number(b));
}

static bool has_generator(const ncv_key_curve *curve, const domain *ours, ncv_span generator)
{
    if (span_equal(generator, ours->generator))
        return true;
    ncv_key_state decoded;
    ncv_report unused = {0};
    return ncv_key_set(&decoded, curve, NCV_KEY_PUBLIC, generator, &unused) == NCV_OK &&
           span_equal(key_point(&decoded), ours->generator);
}

/* The rest fixes the cofactor. BouncyCastle writes 1 where it was not told it. */
static bool describes(const domain *d, const ncv_key_curve *curve)
{
    domain ours;
    return parse_domain(&ours, curve->parameters) && span_equal(d->field_type, ours.field_type) &&
           span_equal(d->field, ours.field) && same_number(d->a, ours.a) &&
           same_number(d->b, ours.b) && same_number(d->order, ours.order) &&
           (span_number(d->cofactor).len == 0 || same_number(d->cofactor, SPAN("\1")) ||
            same_number(d->cofactor, ours.cofactor)) &&
           has_generator(curve, &ours, d->generator);
}

static ncv_status refuse_domain(domain d, ncv_report *report)
{
    ncv_span inner;
    uint32_t m = 0;
    if (span_equal(d.field_type, SPAN(OID_PRIME_FIELD)))
        return FAIL(report, NCV_ERR_UNSUPPORTED,
                    "the explicit parameters describe a prime curve such as P-256, which is not "
                    "supported; use OpenSSL for this key");
    if (ncv_der_take(&d.field, DER_SEQUENCE, &inner) && ncv_der_take_small(&inner, &m))
        return FAIL(report, NCV_ERR_UNSUPPORTED,
                    "the explicit parameters describe an unknown %u-bit binary curve, which is not "
                    "supported: they match no built-in curve",
                    (unsigned)m);
    return FAIL(report, NCV_ERR_UNSUPPORTED,
                "the explicit parameters describe a curve that is not supported");
}

ncv_status ncv_read_parameters(const ncv_key_curve **curve, ncv_span der, ncv_report *report)
{
    ncv_declassify(der.at, der.len); /* parameters are public */
    domain d = {0};
    ncv_span oid = {0};
    ncv_span rest = der;
    bool named = ncv_der_take(&rest, DER_OID, &oid);
    if (named ? oid.len == 0 || rest.len > 0 : !parse_domain(&d, der))
        return FAIL(report, NCV_ERR_FORMAT,
                    "the curve parameters are damaged; copy the file again");

    for (const ncv_key_curve *c = ncv_key_curves; c->name != NULL; c++) {
        if (!c->family->sec1)
            continue;
        if (named ? span_equal(oid, c->oid) || span_equal(oid, c->wtls_oid) : describes(&d, c)) {
            *curve = c;
            return NCV_OK;
        }
    }
    return named ? ncv_refuse_curve(oid, report) : refuse_domain(d, report);
}
