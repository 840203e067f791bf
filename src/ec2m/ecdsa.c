/* ECDSA (FIPS 186-4). */
#include "base/bytes.h"
#include "ec2m/signing.h"

/* The x-coordinate, read as an integer, modulo n. It is below 2^m < (cofactor + 1) n. */
static void x_modulo_n(uint64_t *r, const ncv_xzs *point, const ncv_curve *curve)
{
    const ncv_modulus *order = &curve->order;
    uint64_t value[NCV_FE_WORDS], less[NCV_MAX_WORDS];
    ncv_fe x;
    ncv_xzs_to_x(x, point, curve);
    ncv_fe_to_words(curve->field, value, x);
    for (unsigned i = 0; i < curve->cofactor; i++) {
        uint64_t borrow = ncv_words_sub(less, value, order->n, order->words);
        ncv_words_select(value, ncv_mask_bit(borrow), value, less, order->words);
    }
    memcpy(r, value, order->words * sizeof *r);
}

bool ncv_ecdsa_sign_with_nonce(uint8_t *sig, const ncv_scalar_data *key, const uint64_t *e,
                               const uint64_t *k)
{
    const ncv_modulus *order = &key->curve->order;
    uint64_t r[NCV_MAX_WORDS], s[NCV_MAX_WORDS];
    ncv_xzs point;
    ncv_xzs_mul_base(&point, k, key->curve);
    x_modulo_n(r, &point, key->curve);
    ncv_modn_mul(s, r, key->value, order);
    ncv_modn_add(s, s, e, order);
    ncv_modn_divide(s, s, k, order); /* s = (e + rd) / k */

    /* Like a candidate out of range, this says nothing about the nonce that is used. */
    if (ncv_declassify_mask(ncv_words_is_zero(r, order->words) |
                            ncv_words_is_zero(s, order->words)))
        return false;
    ncv_words_store_be(sig, order->bytes, r);
    ncv_words_store_be(sig + order->bytes, order->bytes, s);
    ncv_declassify(sig, 2 * (size_t)order->bytes); /* It is the signature. */
    return true;
}

static NCV_NOINLINE ncv_status sign_digest(uint8_t *sig, const ncv_signing *request)
{
    const ncv_curve *curve = request->key->curve;
    uint64_t e[NCV_MAX_WORDS], k[NCV_MAX_WORDS];
    ncv_nonce nonce;
    ncv_ec_digest_scalar(e, request->input.at, request->input.len, curve);
    ncv_ec_nonce_init(&nonce, request, e, NULL, 0);
    do
        ncv_ec_nonce_next(k, &nonce, curve);
    while (!ncv_ecdsa_sign_with_nonce(sig, request->key, e, k));
    return NCV_OK;
}

static NCV_NOINLINE ncv_status sign_message(uint8_t *sig, const ncv_signing *request)
{
    uint8_t digest[NCV_HASH_MAX_SIZE];
    ncv_signing hashed = *request;
    ncv_md_digest(digest, request->md, request->input.at, request->input.len);
    hashed.input = (ncv_span){digest, request->md->digest_size};
    return sign_digest(sig, &hashed);
}

static const ncv_ec_scheme OF_DIGEST = {false, sign_digest}, OF_MESSAGE = {false, sign_message};

ncv_status ncv_ecdsa_sign(uint8_t *sig, size_t *len, const ncv_ec_secret *secret, ncv_hash hash,
                          const uint8_t *msg, size_t msg_len)
{
    return ncv_ec_sign(sig, len, &OF_MESSAGE, secret, hash, (ncv_span){msg, msg_len}, false, NULL);
}

ncv_status ncv_ecdsa_sign_hedged(uint8_t *sig, size_t *len, const ncv_ec_secret *secret,
                                 ncv_hash hash, const uint8_t *msg, size_t msg_len,
                                 const ncv_rng *rng)
{
    return ncv_ec_sign(sig, len, &OF_MESSAGE, secret, hash, (ncv_span){msg, msg_len}, true, rng);
}

ncv_status ncv_ecdsa_sign_digest(uint8_t *sig, size_t *len, const ncv_ec_secret *secret,
                                 ncv_hash hash, const uint8_t *digest, size_t digest_len)
{
    if (!digest_len)
        return NCV_ERR_LENGTH;
    const ncv_span input = {digest, digest_len};
    return ncv_ec_sign(sig, len, &OF_DIGEST, secret, hash, input, false, NULL);
}

ncv_status ncv_ecdsa_sign_digest_hedged(uint8_t *sig, size_t *len, const ncv_ec_secret *secret,
                                        ncv_hash hash, const uint8_t *digest, size_t digest_len,
                                        const ncv_rng *rng)
{
    if (!digest_len)
        return NCV_ERR_LENGTH;
    const ncv_span input = {digest, digest_len};
    return ncv_ec_sign(sig, len, &OF_DIGEST, secret, hash, input, true, rng);
}

/* Whether X/Z is one of r, r + n, r + 2n, ... below 2^m. Trying each avoids an inversion. */
static bool x_matches_vartime(const ncv_xzs *point, const uint64_t *r, const ncv_curve *curve)
{
    const ncv_gf2m *field = curve->field;
    uint64_t candidate[NCV_MAX_WORDS];
    if (ncv_fe_is_zero(field, point->z))
        return false;
    memcpy(candidate, r, field->words * sizeof *r);
    while (candidate[field->words - 1] >> field->degree % 64 == 0) {
        ncv_fe x;
        ncv_fe_from_words(field, x, candidate);
        ncv_fe_mul(field, x, x, point->z);
        if (ncv_fe_equal(field, x, point->x))
            return true;
        ncv_words_add(candidate, candidate, curve->order.n, field->words);
    }
    return false;
}

ncv_status ncv_ecdsa_verify_digest(const ncv_ec_public *pub, const uint8_t *digest,
                                   size_t digest_len, const uint8_t *sig, size_t len)
{
    if (!digest_len)
        return NCV_ERR_LENGTH;
    const ncv_curve *curve = ncv_ec_public_curve(pub);
    if (!curve)
        return NCV_ERR_PUBLIC_KEY;
    const ncv_modulus *order = &curve->order;
    const size_t half = len / 2;
    if (len % 2 || (half != order->bytes && half != curve->field->bytes))
        return NCV_ERR_LENGTH;

    uint64_t r[NCV_MAX_WORDS], s[NCV_MAX_WORDS], e[NCV_MAX_WORDS];
    ncv_words_load_be(r, order->words, sig, half);
    ncv_words_load_be(s, order->words, sig + half, half);
    if (!ncv_ec_is_private_key(r, curve) || !ncv_ec_is_private_key(s, curve))
        return NCV_ERR_VERIFY;

    ncv_xzs point;
    ncv_ec_digest_scalar(e, digest, digest_len, curve);
    ncv_modn_divide_two_vartime(e, s, e, r, s, order);
    ncv_ec_public_mul_double_vartime(&point, e, s, pub); /* [e/s]G + [r/s]Q */
    return x_matches_vartime(&point, r, curve) ? NCV_OK : NCV_ERR_VERIFY;
}

ncv_status ncv_ecdsa_verify(const ncv_ec_public *pub, ncv_hash hash, const uint8_t *msg,
                            size_t msg_len, const uint8_t *sig, size_t len)
{
    const ncv_md *md = ncv_ec_scheme_hash(&OF_MESSAGE, hash);
    if (!md)
        return NCV_ERR_ARGUMENT;
    uint8_t digest[NCV_HASH_MAX_SIZE];
    ncv_md_digest(digest, md, msg, msg_len);
    return ncv_ecdsa_verify_digest(pub, digest, md->digest_size, sig, len);
}
