/* Every operation on a private key, a scalar or a secret point.
 *
 * Key agreement and signing run on every field, and so reach every compiled loop. The other cases
 * add only code that all curves share. */
#include <neoncurve/ec_point.h>
#include <string.h>

#include "ct/ct.h"

#define SMALL "K-163 B-163"
#define MIDDLE "K-233 B-233 B-251 K-283 B-283"
#define LARGE "K-409 B-409 K-571 B-571"

static const ncv_curve *curve;
static uint8_t scalar[NCV_EC_MAX_SCALAR_SIZE], entropy[NCV_EC_MAX_SCALAR_SIZE], message[32];
static uint8_t out[NCV_EC_MAX_POINT_SIZE];
static size_t len;
static ncv_ec_secret secret;
static ncv_ec_public peer, pub;
static ncv_ec_scalar k, l;
static ncv_ec_point p, q;
static int answers[2];

static size_t *capacity(void)
{
    len = sizeof out;
    return &len;
}

static int fill(void *user, uint8_t *bytes, size_t count)
{
    (void)user;
    memcpy(bytes, entropy, count);
    return 0;
}

static const ncv_rng RNG = {fill, NULL};

/* Clearing the first byte keeps a scalar below n on every curve. */
static void prepare_key(const char *subject, unsigned variant)
{
    curve = ncv_curve_by_name(subject);
    size_t size = ncv_curve_scalar_size(curve);
    ct_fill(message, sizeof message, CT_FIXED);
    ct_fill(scalar, size, variant);
    ct_fill(entropy, sizeof entropy, variant);
    scalar[0] = entropy[0] = 0;
    entropy[1] |= 1;
    ct_secret(scalar, size);
    ct_secret(entropy, sizeof entropy);
    ct_require(ncv_ec_secret_import(&secret, curve, scalar, size));
    ct_require(ncv_ec_scalar_decode(&k, curve, scalar, size));
}

static void prepare_peer(const char *subject, unsigned variant)
{
    prepare_key(subject, variant);
    ncv_ec_point_generator(&p, curve);
    ncv_ec_point_double(&p, &p);
    ct_require(ncv_ec_public_from_point(&peer, &p));
}

static void prepare_point(const char *subject, unsigned variant)
{
    prepare_key(subject, variant);
    ncv_ec_mul_base(&p, &k);
}

/* The first status that is not NCV_OK. */
static ncv_status either(ncv_status first, ncv_status second)
{
    return first != NCV_OK ? first : second;
}

static ncv_status import_and_export(void)
{
    ncv_status status = ncv_ec_secret_import(&secret, curve, scalar, ncv_curve_scalar_size(curve));
    return either(status, ncv_ec_secret_export(out, capacity(), &secret));
}

static ncv_status keygen(void)
{
    ncv_status status = ncv_ec_keygen(&pub, &secret, curve, &RNG);
    return either(status, ncv_ec_public_from_secret(&pub, &secret));
}

static ncv_status ecdh(void)
{
    return ncv_ecdh(out, capacity(), &secret, &peer);
}

static ncv_status ecdh_cofactor(void)
{
    return ncv_ecdh_cofactor(out, capacity(), &secret, &peer);
}

static ncv_status ecdsa(void)
{
    return ncv_ecdsa_sign(out, capacity(), &secret, NCV_SHA256, message, sizeof message);
}

static ncv_status ecdsa_hedged(void)
{
    return ncv_ecdsa_sign_hedged(out, capacity(), &secret, NCV_SHA512, message, 5, &RNG);
}

static ncv_status ecdsa_digest(void)
{
    return ncv_ecdsa_sign_digest(out, capacity(), &secret, NCV_SHA1, message, 20);
}

static ncv_status ecdsa_digest_hedged(void)
{
    return ncv_ecdsa_sign_digest_hedged(out, capacity(), &secret, NCV_SHA224, message, 28, &RNG);
}

static ncv_status schnorr(void)
{
    return ncv_ecsdsa_sign(out, capacity(), &secret, NCV_SHA256, message, sizeof message);
}

static ncv_status schnorr_hedged(void)
{
    static const uint8_t LONG[300]; /* too long to be copied */
    return ncv_ecsdsa_sign_hedged(out, capacity(), &secret, NCV_SHA384, LONG, sizeof LONG, &RNG);
}

static ncv_status scalars(void)
{
    ncv_status status =
        either(ncv_ec_scalar_decode(&k, curve, scalar, ncv_curve_scalar_size(curve)),
               ncv_ec_scalar_reduce(&l, curve, entropy, sizeof entropy));
    ncv_ec_scalar_add(&l, &l, &k);
    ncv_ec_scalar_negate(&l, &l);
    ncv_ec_scalar_mul(&l, &l, &k);
    ncv_ec_scalar_invert(&l, &l);
    return either(status, ncv_ec_scalar_encode(out, capacity(), &l));
}

static ncv_status group_law(void)
{
    ncv_ec_point_double(&q, &p);
    ncv_ec_point_negate(&q, &q);
    ncv_ec_point_add(&q, &q, &p);
    answers[0] = ncv_ec_point_equal(&p, &q);
    answers[1] = ncv_ec_point_is_identity(&q);
    ncv_status status = either(ncv_ec_point_encode(out, capacity(), &q, NCV_COMPRESSED),
                               ncv_ec_point_to_affine(out, out + 72, capacity(), &q));
    return either(status, ncv_ec_public_from_point(&pub, &q));
}

static ncv_status multiplications(void)
{
    ncv_ec_mul_base(&q, &k);
    ncv_ec_mul(&q, &k, &q);
    return ncv_ec_point_curve(&q) ? NCV_OK : NCV_ERR_PUBLIC_KEY;
}

CT_CASE(ecdh, .covers = "ncv_ecdh", .subjects = SMALL " " MIDDLE " " LARGE, .prepare = prepare_peer,
        .call = ecdh)
CT_CASE(ecdsa, .covers = "ncv_ecdsa_sign", .subjects = SMALL " " MIDDLE " " LARGE,
        .prepare = prepare_key, .call = ecdsa)
CT_CASE(multiplications, .covers = "ncv_ec_mul ncv_ec_mul_base", .subjects = SMALL " B-251",
        .full_subjects = "B-233 K-283 B-283 B-409 K-571 B-571", .prepare = prepare_key,
        .call = multiplications)

#define SHARED_CASE(name, functions, preparation)                                                  \
    CT_CASE(name, .covers = (functions), .subjects = "K-163", .full_subjects = "B-251 K-571",      \
            .prepare = (preparation), .call = (name))

SHARED_CASE(import_and_export, "ncv_ec_secret_import ncv_ec_secret_export", prepare_key)
SHARED_CASE(keygen, "ncv_ec_keygen ncv_ec_public_from_secret", prepare_key)
SHARED_CASE(ecdh_cofactor, "ncv_ecdh_cofactor", prepare_peer)
SHARED_CASE(ecdsa_hedged, "ncv_ecdsa_sign_hedged", prepare_key)
SHARED_CASE(ecdsa_digest, "ncv_ecdsa_sign_digest", prepare_key)
SHARED_CASE(ecdsa_digest_hedged, "ncv_ecdsa_sign_digest_hedged", prepare_key)
SHARED_CASE(schnorr, "ncv_ecsdsa_sign", prepare_key)
SHARED_CASE(schnorr_hedged, "ncv_ecsdsa_sign_hedged", prepare_key)
SHARED_CASE(scalars,
            "ncv_ec_scalar_decode ncv_ec_scalar_reduce ncv_ec_scalar_add ncv_ec_scalar_negate "
            "ncv_ec_scalar_mul ncv_ec_scalar_invert ncv_ec_scalar_encode",
            prepare_key)
SHARED_CASE(
    group_law,
    "ncv_ec_point_double ncv_ec_point_negate ncv_ec_point_add ncv_ec_point_equal "
    "ncv_ec_point_is_identity ncv_ec_point_encode ncv_ec_point_to_affine ncv_ec_public_from_point",
    prepare_point)
