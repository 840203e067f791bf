/* EC-SDSA (ISO/IEC 14888-3): r = Hash(x(W) || y(W) || M) for W = [k]G, and s = k + rd. */
#include "base/bytes.h"
#include "ec2m/signing.h"

static void challenge(uint8_t *r, const ncv_xzs *w, const ncv_md *md, ncv_bytes msg,
                      const ncv_curve *curve)
{
    const size_t size = curve->field->bytes;
    uint8_t coordinates[2 * NCV_EC_MAX_FIELD_SIZE];
    ncv_affine affine;
    ncv_md_ctx hash;
    ncv_xzs_to_affine(&affine, w, curve);
    ncv_fe_encode(curve->field, coordinates, affine.x);
    ncv_fe_encode(curve->field, coordinates + size, affine.y);
    ncv_md_init(&hash, md);
    ncv_md_update(&hash, coordinates, 2 * size);
    ncv_md_update(&hash, msg.data, msg.len);
    ncv_md_final(r, &hash);
}

/* The label keeps ECDSA from using the same nonce on the same message, which would reveal d. */
static void seed_nonce(ncv_nonce *nonce, const ncv_signing *request)
{
    static const uint8_t label[] = "neoncurve EC-SDSA";
    const ncv_curve *curve = request->key->curve;
    uint8_t digest[NCV_HASH_MAX_SIZE];
    uint64_t e[NCV_MAX_WORDS];
    ncv_md_digest(digest, request->md, request->input.data, request->input.len);
    ncv_ec_digest_scalar(e, digest, request->md->digest_size, curve);
    const ncv_bytes extra[] = {
        {label, sizeof label}, /* Both strings include their final zero. */
        {(const uint8_t *)curve->name, sizeof curve->name},
        {digest, request->md->digest_size},
    };
    ncv_ec_nonce_init(nonce, request, e, extra, NCV_COUNT(extra));
}

static NCV_NOINLINE void sign(uint8_t *sig, const ncv_signing *request)
{
    const ncv_curve *curve = request->key->curve;
    const ncv_modulus *order = &curve->order;
    const size_t r_size = request->md->digest_size;
    uint8_t r[NCV_HASH_MAX_SIZE];
    uint64_t k[NCV_MAX_WORDS], e[NCV_MAX_WORDS], s[NCV_MAX_WORDS];
    ncv_nonce nonce;
    ncv_xzs w;
    seed_nonce(&nonce, request);
    do {
        ncv_ec_nonce_next(k, &nonce, curve);
        ncv_xzs_mul_base(&w, k, curve);
        challenge(r, &w, request->md, request->input, curve);
        ncv_modn_reduce_be(e, r, r_size, order);
        ncv_modn_mul(s, e, request->key->value, order);
        ncv_modn_add(s, s, k, order);
        /* A rejected nonce says nothing about the one that is used. */
    } while (ncv_declassify_mask(ncv_words_is_zero(e, order->words) |
                                 ncv_words_is_zero(s, order->words)));
    memcpy(sig, r, r_size);
    ncv_words_store_be(sig + r_size, order->bytes, s);
    ncv_declassify(sig, r_size + order->bytes); /* It is the signature. */
}

static const ncv_ec_scheme SCHEME = {true, sign};

ncv_status ncv_ecsdsa_sign(uint8_t *sig, size_t *len, const ncv_ec_secret *secret, ncv_hash hash,
                           const uint8_t *msg, size_t msg_len)
{
    return ncv_ec_sign(sig, len, &SCHEME, secret, hash, (ncv_bytes){msg, msg_len}, false, NULL);
}

ncv_status ncv_ecsdsa_sign_hedged(uint8_t *sig, size_t *len, const ncv_ec_secret *secret,
                                  ncv_hash hash, const uint8_t *msg, size_t msg_len,
                                  const ncv_rng *rng)
{
    return ncv_ec_sign(sig, len, &SCHEME, secret, hash, (ncv_bytes){msg, msg_len}, true, rng);
}

ncv_status ncv_ecsdsa_verify(const ncv_ec_public *pub, ncv_hash hash, const uint8_t *msg,
                             size_t msg_len, const uint8_t *sig, size_t len)
{
    const ncv_md *md = ncv_ec_scheme_hash(&SCHEME, hash);
    const ncv_curve *curve = ncv_ec_public_curve(pub);
    if (!md)
        return NCV_ERR_ARGUMENT;
    if (!curve)
        return NCV_ERR_PUBLIC_KEY;
    const ncv_modulus *order = &curve->order;
    if (len != md->digest_size + order->bytes)
        return NCV_ERR_LENGTH;

    uint64_t e[NCV_MAX_WORDS], s[NCV_MAX_WORDS];
    ncv_modn_reduce_be(e, sig, md->digest_size, order);
    ncv_words_load_be(s, order->words, sig + md->digest_size, order->bytes);
    if (ncv_words_is_zero(e, order->words) || !ncv_ec_is_private_key(s, curve))
        return NCV_ERR_VERIFY;

    ncv_xzs w;
    ncv_modn_negate(e, e, order);
    ncv_ec_public_load(&w, pub);
    ncv_xzs_mul_double_vartime(&w, s, e, &w, curve); /* W = [s]G - [e]Q */
    if (ncv_fe_is_zero(curve->field, w.z))
        return NCV_ERR_VERIFY;
    uint8_t r[NCV_HASH_MAX_SIZE];
    challenge(r, &w, md, (ncv_bytes){msg, msg_len}, curve);
    return memcmp(r, sig, md->digest_size) == 0 ? NCV_OK : NCV_ERR_VERIFY;
}
