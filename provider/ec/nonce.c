/* Deterministic ECDSA (RFC 6979), whose nonce comes from HMAC with the message's own digest.
 *
 * The library has that for SHA-1 and SHA-2. For other digests, OpenSSL's HMAC-DRBG draws the nonce:
 * it came in 3.2, together with deterministic signing itself. */
#include "key.h"

#include <neoncurve/ec_point.h>
#include <openssl/evp.h>
#include <openssl/kdf.h>

/* bits2int of section 2.3.2, in ncv_curve_scalar_size() bytes. `in` may be `out`. */
static void leftmost_bits(uint8_t *out, const ncv_curve *curve, const uint8_t *in, size_t len)
{
    const size_t size = ncv_curve_scalar_size(curve), used = len < size ? len : size;
    const size_t bits = ncv_curve_order_bits(curve), shift = 8 * used > bits ? 8 * used - bits : 0;
    memmove(out + size - used, in, used);
    memset(out, 0, size - used);
    for (size_t i = size; i-- > 0;)
        out[i] = (uint8_t)(((i ? out[i - 1] : 0) << 8 | out[i]) >> shift);
}

typedef struct {
    uint8_t bytes[NCV_EC_MAX_SCALAR_SIZE];
    ncv_ec_scalar d, k, s;
    ncv_ec_point point;
} secrets;

/* r = x([k]G) and s = (e + d r) / k, for the k in `w->bytes`. False if that one must be dropped. */
static bool sign_with(uint8_t *sig, secrets *w, const ncv_ec_scalar *e)
{
    static const uint8_t ZERO[NCV_EC_MAX_SCALAR_SIZE];
    const ncv_curve *curve = ncv_ec_scalar_curve(e);
    uint8_t x[NCV_EC_MAX_FIELD_SIZE], y[NCV_EC_MAX_FIELD_SIZE];
    size_t size = ncv_curve_scalar_size(curve), x_len = sizeof x;
    ncv_ec_scalar r;
    if (ncv_ec_scalar_decode(&w->k, curve, w->bytes, size) != NCV_OK)
        return false;
    ncv_ec_mul_base(&w->point, &w->k);
    if (ncv_ec_point_to_affine(x, y, &x_len, &w->point) != NCV_OK ||
        ncv_ec_scalar_reduce(&r, curve, x, x_len) != NCV_OK)
        return false;
    ncv_ec_scalar_mul(&w->s, &w->d, &r);
    ncv_ec_scalar_add(&w->s, &w->s, e);
    ncv_ec_scalar_invert(&w->k, &w->k);
    ncv_ec_scalar_mul(&w->s, &w->s, &w->k);
    return ncv_ec_scalar_encode(sig, &size, &r) == NCV_OK &&
           ncv_ec_scalar_encode(sig + size, &size, &w->s) == NCV_OK &&
           memcmp(sig, ZERO, size) != 0 && memcmp(sig + size, ZERO, size) != 0;
}

static bool sign_by_drbg(uint8_t *sig, const prov_ec_key *key, const char *digest,
                         const char *properties, const uint8_t *hashed, size_t hashed_len)
{
    secrets w;
    ncv_ec_scalar e;
    uint8_t reduced[NCV_EC_MAX_SCALAR_SIZE];
    size_t size = ncv_curve_scalar_size(key->curve);
    leftmost_bits(reduced, key->curve, hashed, hashed_len);
    const bool is_ready = ncv_ec_scalar_reduce(&e, key->curve, reduced, size) == NCV_OK &&
                          ncv_ec_scalar_encode(reduced, &size, &e) == NCV_OK &&
                          ncv_ec_secret_export(w.bytes, &size, &key->secret) == NCV_OK &&
                          ncv_ec_scalar_decode(&w.d, key->curve, w.bytes, size) == NCV_OK;
    const OSSL_PARAM params[] = {
        prov_text_param(OSSL_KDF_PARAM_DIGEST, digest),
        prov_text_param(OSSL_KDF_PARAM_PROPERTIES, properties ? properties : ""),
        OSSL_PARAM_octet_string("entropy", w.bytes, size),
        OSSL_PARAM_octet_string("nonce", reduced, size),
        OSSL_PARAM_END,
    };
    EVP_KDF_CTX *drbg =
        is_ready ? ncv_prov_kdf(key->provider, "HMAC-DRBG-KDF", properties, params) : NULL;
    bool is_signed = false;
    while (drbg && !is_signed && EVP_KDF_derive(drbg, w.bytes, size, NULL) == 1) {
        leftmost_bits(w.bytes, key->curve, w.bytes, size);
        is_signed = sign_with(sig, &w, &e);
    }
    EVP_KDF_CTX_free(drbg);
    ncv_wipe(&w, sizeof w);
    return is_signed;
}

int ncv_prov_ec_sign_deterministic(uint8_t *sig, size_t *len, const prov_ec_key *key,
                                   const EVP_MD *digest, const char *properties,
                                   const uint8_t *hashed, size_t hashed_len)
{
    static const struct {
        int type;
        ncv_hash hash;
    } OURS[] = {{NID_sha1, NCV_SHA1},
                {NID_sha224, NCV_SHA224},
                {NID_sha256, NCV_SHA256},
                {NID_sha384, NCV_SHA384},
                {NID_sha512, NCV_SHA512}};
    if (!digest)
        return PROV_FAIL(key->provider, PROV_BAD_PARAMETER, "a deterministic nonce needs a digest");
    for (size_t i = 0; i < sizeof OURS / sizeof *OURS; i++)
        if (EVP_MD_get_type(digest) == OURS[i].type &&
            ncv_ecdsa_sign_digest(sig, len, &key->secret, OURS[i].hash, hashed, hashed_len) ==
                NCV_OK)
            return 1;
    const char *name = EVP_MD_get0_name(digest);
    *len = 2 * ncv_curve_scalar_size(key->curve);
    return sign_by_drbg(sig, key, name, properties, hashed, hashed_len) ||
           PROV_FAIL(key->provider, PROV_BAD_PARAMETER,
                     "a deterministic nonce with %s needs OpenSSL's HMAC-DRBG-KDF", name);
}
