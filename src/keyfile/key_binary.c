/* ncv_key on the binary curves. */
#include "ec2m/encode.h"
#include "keyfile/key.h"
#include "keyfile/text.h"

enum { PREFIX_UNCOMPRESSED = 4, PREFIX_HYBRID = 6 };

static ncv_status find_curve(const ncv_curve **curve, const ncv_key_state *key, ncv_report *report)
{
    *curve = ncv_curve_by_name(key->curve->name);
    if (*curve == NULL)
        return FAIL(report, NCV_ERR_UNSUPPORTED, "the curve %s is not in this build of neoncurve",
                    key->curve->name);
    return NCV_OK;
}

static ncv_status keep_point(ncv_key_state *key)
{
    size_t len = sizeof key->point;
    return ncv_ec_public_export(key->point, &len, &key->pub.ec, NCV_UNCOMPRESSED);
}

static ncv_status generate(ncv_key_state *key, const ncv_rng *rng, ncv_report *report)
{
    const ncv_curve *curve = NULL;
    size_t len = sizeof key->secret;
    ncv_status status = find_curve(&curve, key, report);
    if (status == NCV_OK)
        status = ncv_ec_keygen(&key->pub.ec, &key->expanded.ec, curve, rng);
    if (status == NCV_OK)
        status = ncv_ec_secret_export(key->secret, &len, &key->expanded.ec);
    return status == NCV_OK ? keep_point(key) : status;
}

static ncv_status set_private(ncv_key_state *key, ncv_span number, ncv_report *report)
{
    const ncv_curve *curve = NULL;
    ncv_status status = find_curve(&curve, key, report);
    if (status != NCV_OK)
        return status;

    size_t size = key_secret(key).len;
    size_t extra = number.len > size ? number.len - size : 0;
    ncv_span digits = span_tail(number, extra);
    ncv_copy(key->secret + size - digits.len, digits.at, digits.len);
    if (!ncv_text_within(span_head(number, extra), 0, 0) ||
        ncv_ec_secret_import(&key->expanded.ec, curve, key->secret, size) != NCV_OK)
        return FAIL(report, NCV_ERR_SECRET_KEY,
                    "the private scalar is out of range: on %s it lies between 1 and the group "
                    "order less 1; check the curve, and that it is big-endian",
                    key->curve->name);
    status = ncv_ec_public_from_secret(&key->pub.ec, &key->expanded.ec);
    return status == NCV_OK ? keep_point(key) : status;
}

static ncv_status compress(ncv_sink *out, const ncv_key_state *key, ncv_report *report)
{
    (void)report;
    out->len = POINT_MAX;
    return ncv_ec_public_export(out->at, &out->len, &key->pub.ec, NCV_COMPRESSED);
}

static ncv_status refuse_point(ncv_point_fault fault, const char *curve, ncv_report *report)
{
    switch (fault) {
    case NCV_POINT_UNREDUCED:
        return FAIL(report, NCV_ERR_PUBLIC_KEY,
                    "the point is not on the curve %s: a coordinate is too large for its field; "
                    "check the curve, and the byte order, which is big-endian",
                    curve);
    case NCV_POINT_OFF_CURVE:
        return FAIL(report, NCV_ERR_PUBLIC_KEY,
                    "the point is not on the curve %s: the key is damaged, or is for another curve",
                    curve);
    case NCV_POINT_OUTSIDE_SUBGROUP:
        return FAIL(report, NCV_ERR_PUBLIC_KEY,
                    "the point is on %s but outside the subgroup of prime order, which no honest "
                    "key is; do not use it",
                    curve);
    default:
        return FAIL(
            report, NCV_ERR_PUBLIC_KEY,
            "the point's encoding is wrong for %s: its prefix must be 02 or 03 before x, or "
            "04, 06 or 07 before x and y",
            curve);
    }
}

static ncv_status set_public(ncv_key_state *key, ncv_span point, ncv_report *report)
{
    const ncv_curve *curve = NULL;
    ncv_status status = find_curve(&curve, key, report);
    if (status != NCV_OK)
        return status;

    size_t full = key_point(key).len;
    bool hybrid = point.len == full && (point.at[0] & ~1U) == PREFIX_HYBRID;
    ncv_span standard = point;
    if (hybrid || point.len == full - 1) {
        key->point[0] = PREFIX_UNCOMPRESSED;
        memcpy(key->point + 1, point.at + point.len - (full - 1), full - 1);
        standard = key_point(key);
    }
    ncv_point_fault fault = ncv_ec_public_parse(&key->pub.ec, curve, standard.at, standard.len);
    if (fault != NCV_POINT_OK)
        return refuse_point(fault, key->curve->name, report);
    status = keep_point(key);
    if (status == NCV_OK && hybrid && ncv_key_match(key, point, report) != NCV_OK)
        return FAIL(report, NCV_ERR_PUBLIC_KEY,
                    "the hybrid point is damaged: its prefix disagrees with its y coordinate");
    return status;
}

static ncv_status agree(ncv_sink *out, const ncv_key_state *key, const ncv_key_state *peer,
                        bool cofactor, ncv_report *report)
{
    (void)report;
    out->len = NCV_EC_MAX_FIELD_SIZE;
    return (cofactor ? ncv_ecdh_cofactor : ncv_ecdh)(out->at, &out->len, &key->expanded.ec,
                                                     &peer->pub.ec);
}

static ncv_status plan(ncv_sign_plan *how, const ncv_key_curve *curve, ncv_report *report)
{
    if (how->hash == 0)
        how->hash = NCV_SHA256;
    if (how->scheme == NCV_SCHEME_DEFAULT)
        how->scheme = NCV_SCHEME_ECDSA;
    if (how->hash < NCV_SHA1 || how->hash > NCV_SHA512)
        return FAIL(report, NCV_ERR_ARGUMENT, "binary curves sign with SHA-1 or SHA-2 only");

    const uint8_t *sizes = curve->private_sizes;
    if (how->scheme == NCV_SCHEME_ECDSA) {
        how->size = 2 * (size_t)sizes[0];
        how->wide_size = sizes[1] != 0 ? 2 * (size_t)sizes[1] : how->size;
        return NCV_OK;
    }
    if (how->scheme != NCV_SCHEME_SCHNORR)
        return FAIL(report, NCV_ERR_ARGUMENT, "unknown signature scheme");
    if (how->hash == NCV_SHA1)
        return FAIL(report, NCV_ERR_ARGUMENT, "Schnorr signatures take a SHA-2 hash, never SHA-1");
    if (how->prehashed)
        return FAIL(report, NCV_ERR_ARGUMENT,
                    "Schnorr signs the message itself, and has no prehashed form; use ECDSA");
    how->size = how->wide_size = ncv_hash_size(how->hash) + sizes[0];
    return NCV_OK;
}

static ncv_status sign(ncv_sink *out, const ncv_key_state *key, const ncv_sign_plan *how,
                       ncv_span msg)
{
    const ncv_ec_secret *secret = &key->expanded.ec;
    bool schnorr = how->scheme == NCV_SCHEME_SCHNORR;
    out->len = SIGNATURE_MAX;
    if (how->hedged)
        return (schnorr          ? ncv_ecsdsa_sign_hedged
                : how->prehashed ? ncv_ecdsa_sign_digest_hedged
                                 : ncv_ecdsa_sign_hedged)(out->at, &out->len, secret, how->hash,
                                                          msg.at, msg.len, how->rng);
    return (schnorr ? ncv_ecsdsa_sign
            : how->prehashed
                ? ncv_ecdsa_sign_digest
                : ncv_ecdsa_sign)(out->at, &out->len, secret, how->hash, msg.at, msg.len);
}

bool ncv_key_scalar_in_range(const ncv_key_state *key, ncv_span number)
{
    uint8_t order[SCALAR_MAX];
    size_t len = sizeof order;
    number = span_number(number);
    return ncv_curve_order(order, &len, ncv_ec_public_curve(&key->pub.ec)) == NCV_OK &&
           number.len > 0 &&
           (number.len < len || (number.len == len && memcmp(number.at, order, len) < 0));
}

static ncv_status verify(const ncv_key_state *key, const ncv_sign_plan *how, ncv_span msg,
                         ncv_span sig, ncv_report *report)
{
    const ncv_ec_public *pub = &key->pub.ec;
    bool schnorr = how->scheme == NCV_SCHEME_SCHNORR;
    ncv_status status =
        how->prehashed ? ncv_ecdsa_verify_digest(pub, msg.at, msg.len, sig.at, sig.len)
                       : (schnorr ? ncv_ecsdsa_verify : ncv_ecdsa_verify)(pub, how->hash, msg.at,
                                                                          msg.len, sig.at, sig.len);
    size_t r_len = schnorr ? ncv_hash_size(how->hash) : sig.len / 2;
    if (status == NCV_ERR_VERIFY &&
        (!ncv_key_scalar_in_range(key, span_tail(sig, r_len)) ||
         (!schnorr && !ncv_key_scalar_in_range(key, span_head(sig, r_len)))))
        return FAIL(report, status,
                    "the signature is invalid: r or s is out of range for %s; it is damaged, or is "
                    "for another curve",
                    key->curve->name);
    return status;
}

static size_t table_size(const ncv_key_state *key)
{
    return ncv_ec_table_size(ncv_ec_public_curve(&key->pub.ec));
}

static ncv_status precompute(ncv_key_state *key, void *table, size_t len)
{
    return ncv_ec_public_precompute(&key->pub.ec, table, len);
}

const ncv_key_family ncv_key_binary = {
    .abilities = NCV_CAN_AGREE | NCV_CAN_SIGN | NCV_CAN_ECDSA,
    .sec1 = true,
    .other_form_flag = NCV_KEY_COMPRESSED,
    .generate = generate,
    .set_private = set_private,
    .set_public = set_public,
    .other_form = compress,
    .agree = agree,
    .plan = plan,
    .sign = sign,
    .verify = verify,
    .table_size = table_size,
    .precompute = precompute,
};
