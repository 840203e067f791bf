/* ECMQV, with both private keys secret. Its loops are those of the cases in ct_curves.c. */
#include <neoncurve/ec.h>

#include "ct/ct.h"

static ncv_ec_secret secrets[2];
static ncv_ec_public peers[2];
static uint8_t out[NCV_EC_MAX_FIELD_SIZE];
static size_t len;

static void make_secret(ncv_ec_secret *secret, const ncv_curve *curve, unsigned variant)
{
    uint8_t scalar[NCV_EC_MAX_SCALAR_SIZE];
    const size_t size = ncv_curve_scalar_size(curve);
    ct_fill(scalar, size, variant);
    scalar[0] = 0; /* below n on every curve */
    if (variant != CT_FIXED)
        ct_secret(scalar, size);
    ct_require(ncv_ec_secret_import(secret, curve, scalar, size));
}

static void prepare(const char *subject, unsigned variant)
{
    for (size_t i = 0; i < 2; i++) {
        make_secret(&secrets[i], ncv_curve_by_name(subject), CT_FIXED);
        ct_require(ncv_ec_public_from_secret(&peers[i], &secrets[i]));
        make_secret(&secrets[i], ncv_curve_by_name(subject), variant);
    }
}

static ncv_status agree(void)
{
    len = sizeof out;
    return ncv_ecmqv(out, &len, &secrets[0], &secrets[1], &peers[0], &peers[1]);
}

CT_CASE(ecmqv, .covers = "ncv_ecmqv", .subjects = "K-163 B-163",
        .full_subjects = "K-233 B-233 B-251 K-283 B-283 K-409 B-409 K-571 B-571",
        .prepare = prepare, .call = agree)
