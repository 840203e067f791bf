/* ncv_key on X25519. Any 32 bytes are a key (RFC 7748); a small order shows in the agreement. */
#include <neoncurve/x25519.h>

#include "keyfile/key.h"

static ncv_status generate(ncv_key_state *key, const ncv_rng *rng, ncv_report *report)
{
    (void)report;
    return ncv_x25519_keygen(key->point, key->secret, rng);
}

static ncv_status set_private(ncv_key_state *key, ncv_span bytes, ncv_report *report)
{
    (void)report;
    memcpy(key->secret, bytes.at, bytes.len);
    return ncv_x25519_public(key->point, key->secret);
}

static ncv_status set_public(ncv_key_state *key, ncv_span bytes, ncv_report *report)
{
    (void)report;
    memcpy(key->point, bytes.at, bytes.len);
    return NCV_OK;
}

static ncv_status agree(ncv_sink *out, const ncv_key_state *key, const ncv_key_state *peer,
                        bool cofactor, ncv_report *report)
{
    (void)cofactor;
    out->len = key_point(key).len;
    ncv_status status = ncv_x25519(out->at, key->secret, peer->point);
    if (status == NCV_ERR_PUBLIC_KEY)
        return FAIL(report, status,
                    "the public key is a point of small order, so the secret would be all zeros; "
                    "do not use it");
    return status;
}

const ncv_key_family ncv_key_x25519 = {
    .abilities = NCV_CAN_AGREE,
    .generate = generate,
    .set_private = set_private,
    .set_public = set_public,
    .agree = agree,
};
