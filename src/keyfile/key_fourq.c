/* ncv_key on FourQ: keys for agreement, and SchnorrQ keys under either hash. */
#include <neoncurve/fourq.h>

#include "keyfile/key.h"

enum { SIZE = NCV_FOURQ_COMPRESSED_SIZE, HALF = SIZE / 2 };

static ncv_status check_point(ncv_span point, bool for_agreement, ncv_report *report)
{
    const char *cause = "is not on the curve FourQ: the key is damaged, or is for another curve";
    switch (ncv_fourq_point_classify(point.at, point.len)) {
    case NCV_FOURQ_ORDER_N:
        return NCV_OK;
    case NCV_FOURQ_MIXED_ORDER:
        if (for_agreement) /* which clears the cofactor */
            return NCV_OK;
        cause = "has mixed order, outside the subgroup of prime order; do not use it";
        break;
    case NCV_FOURQ_IDENTITY:
        cause = "has small order: it is the identity; do not use it";
        break;
    case NCV_FOURQ_SMALL_ORDER:
        cause = "has small order; do not use it";
        break;
    case NCV_FOURQ_NONCANONICAL:
        cause = "has a non-canonical encoding: a coordinate is not reduced, or x = 0 has a sign";
        break;
    default:
        break;
    }
    return FAIL(report, NCV_ERR_PUBLIC_KEY, "the point %s", cause);
}

/* Agreement */

static ncv_status dh_generate(ncv_key_state *key, const ncv_rng *rng, ncv_report *report)
{
    (void)report;
    return ncv_fourq_dh_keygen(key->point, SIZE, key->secret, rng);
}

static ncv_status dh_set_private(ncv_key_state *key, ncv_span bytes, ncv_report *report)
{
    static const uint8_t IDENTITY[SIZE] = {1};
    memcpy(key->secret, bytes.at, bytes.len);
    ncv_status status = ncv_fourq_dh_public(key->point, SIZE, key->secret);
    if (status == NCV_OK && reveal(ncv_mask_bytes_equal(key->point, IDENTITY, SIZE)))
        return FAIL(report, NCV_ERR_SECRET_KEY,
                    "the private scalar is out of range: it is zero modulo the group order");
    return status;
}

static ncv_status dh_set_public(ncv_key_state *key, ncv_span point, ncv_report *report)
{
    memcpy(key->point, point.at + point.len - SIZE, SIZE);
    if (point.len > SIZE) {
        /* The sign of x is bit 126 of its real part, or of the other part if that one is zero. */
        bool real = span_number(span_head(point, HALF)).len > 0;
        key->point[SIZE - 1] |= (uint8_t)((point.at[(real ? HALF : SIZE) - 1] & 0x40) << 1);
    }
    return check_point(point, true, report);
}

static ncv_status decompress(ncv_sink *out, const ncv_key_state *key, ncv_report *report)
{
    ncv_fourq_point p;
    if (ncv_fourq_point_decode(&p, key->point, SIZE) != NCV_OK)
        return FAIL(report, NCV_ERR_PUBLIC_KEY,
                    "the point has mixed order, and is written only in its 32-byte form");
    out->len = NCV_FOURQ_UNCOMPRESSED_SIZE;
    return ncv_fourq_point_encode(out->at, out->len, &p);
}

static ncv_status agree(ncv_sink *out, const ncv_key_state *key, const ncv_key_state *peer,
                        bool cofactor, ncv_report *report)
{
    (void)cofactor;
    (void)report;
    out->len = NCV_FOURQ_SHARED_SIZE;
    return ncv_fourq_dh(out->at, key->secret, peer->point, SIZE);
}

const ncv_key_family ncv_key_fourq = {
    .abilities = NCV_CAN_AGREE,
    .other_form_flag = NCV_KEY_UNCOMPRESSED,
    .generate = dh_generate,
    .set_private = dh_set_private,
    .set_public = dh_set_public,
    .other_form = decompress,
    .agree = agree,
};

/* Signatures */

static ncv_status expand_secret(ncv_key_state *key)
{
    ncv_status status =
        ncv_schnorrq_secret_import(&key->expanded.schnorrq, key->curve->family->hash, key->secret);
    if (status == NCV_OK)
        status = ncv_schnorrq_public_from_secret(&key->pub.schnorrq, &key->expanded.schnorrq);
    return status == NCV_OK ? ncv_schnorrq_public_export(key->point, &key->pub.schnorrq) : status;
}

static ncv_status generate(ncv_key_state *key, const ncv_rng *rng, ncv_report *report)
{
    (void)report;
    ncv_status status = ncv_random(key->secret, NCV_SCHNORRQ_SECRET_SIZE, rng);
    return status == NCV_OK ? expand_secret(key) : status;
}

static ncv_status set_private(ncv_key_state *key, ncv_span bytes, ncv_report *report)
{
    (void)report;
    memcpy(key->secret, bytes.at, bytes.len);
    return expand_secret(key);
}

static ncv_status set_public(ncv_key_state *key, ncv_span point, ncv_report *report)
{
    memcpy(key->point, point.at, SIZE);
    ncv_status status =
        ncv_schnorrq_public_import(&key->pub.schnorrq, key->curve->family->hash, point.at);
    if (status == NCV_ERR_PUBLIC_KEY)
        (void)check_point(point, false, report);
    return status;
}

static ncv_status plan(ncv_sign_plan *how, const ncv_key_curve *curve, ncv_report *report)
{
    if (how->scheme != NCV_SCHEME_DEFAULT || how->hash != 0)
        return FAIL(report, NCV_ERR_ARGUMENT,
                    "%s keys fix their own scheme and hash; choose neither", curve->name);
    if (how->prehashed && !curve_can(curve, NCV_CAN_QUBIC))
        return FAIL(report, NCV_ERR_ARGUMENT,
                    "SchnorrQ signs the message itself, and has no prehashed form");
    how->hash = curve->family->hash;
    how->size = how->wide_size = NCV_SCHNORRQ_SIGNATURE_SIZE;
    return NCV_OK;
}

/* Qubic signs a digest of its data. */
static ncv_status signed_part(ncv_span *msg, uint8_t digest[SIZE], const ncv_sign_plan *how)
{
    if (how->hash != NCV_KT128 || how->prehashed)
        return NCV_OK;
    ncv_span data = *msg;
    *msg = (ncv_span){digest, SIZE};
    return ncv_hash_digest(digest, &msg->len, NCV_KT128, data.at, data.len);
}

static ncv_status sign(ncv_sink *out, const ncv_key_state *key, const ncv_sign_plan *how,
                       ncv_span msg)
{
    uint8_t digest[SIZE];
    ncv_status status = signed_part(&msg, digest, how);
    if (status != NCV_OK)
        return status;
    out->len = NCV_SCHNORRQ_SIGNATURE_SIZE;
    if (how->hedged)
        return ncv_schnorrq_sign_hedged(out->at, &key->expanded.schnorrq, msg.at, msg.len,
                                        how->rng);
    return ncv_schnorrq_sign(out->at, &key->expanded.schnorrq, msg.at, msg.len);
}

static ncv_status verify(const ncv_key_state *key, const ncv_sign_plan *how, ncv_span msg,
                         ncv_span sig, ncv_report *report)
{
    uint8_t s[SIZE];
    ncv_fourq_scalar_reduce(s, sig.at + SIZE, SIZE);
    if (memcmp(s, sig.at + SIZE, SIZE) != 0)
        return FAIL(report, NCV_ERR_VERIFY,
                    "the signature is invalid: its s is out of range, not below the group order N");
    uint8_t digest[SIZE];
    ncv_status status = signed_part(&msg, digest, how);
    return status == NCV_OK ? ncv_schnorrq_verify(&key->pub.schnorrq, msg.at, msg.len, sig.at)
                            : status;
}

static size_t table_size(const ncv_key_state *key)
{
    (void)key;
    return ncv_schnorrq_table_size();
}

static ncv_status precompute(ncv_key_state *key, void *table, size_t len)
{
    return ncv_schnorrq_public_precompute(&key->pub.schnorrq, table, len);
}

#define SCHNORRQ_CALLS                                                                             \
    .generate = generate, .set_private = set_private, .set_public = set_public, .plan = plan,      \
    .sign = sign, .verify = verify, .table_size = table_size, .precompute = precompute

const ncv_key_family ncv_key_schnorrq = {
    .abilities = NCV_CAN_SIGN, .hash = NCV_SHA512, SCHNORRQ_CALLS};
const ncv_key_family ncv_key_qubic = {
    .abilities = NCV_CAN_SIGN | NCV_CAN_QUBIC, .hash = NCV_KT128, SCHNORRQ_CALLS};
