/* EC-SDSA (ISO/IEC 14888-3): r = Hash(x(W) || y(W) || M) for W = [k]G, and s = k + rd. */
#include "base/bytes.h"
#include "ec2m/signing.h"
#include "hash/reread.h"

/* Hashes the coordinates of W, which the message must follow. */
static void start_challenge(ncv_md_ctx *hash, const ncv_xzs *w, const ncv_md *md,
                            const ncv_curve *curve)
{
    const size_t size = curve->field->bytes;
    uint8_t coordinates[2 * NCV_EC_MAX_FIELD_SIZE];
    ncv_affine affine;
    ncv_xzs_to_affine(&affine, w, curve);
    ncv_fe_encode(curve->field, coordinates, affine.x);
    ncv_fe_encode(curve->field, coordinates + size, affine.y);
    ncv_md_init(hash, md);
    ncv_md_update(hash, coordinates, 2 * size);
}

/* Fails unless the message still has the digest that the nonce came from. */
static NCV_NOINLINE bool challenge(uint8_t *r, const ncv_xzs *w, const ncv_signing *request,
                                   ncv_reread *message, const uint8_t *digest)
{
    ncv_md_ctx hash, again;
    bool same = true;
    start_challenge(&hash, w, request->md, request->key->curve);
    if (ncv_reread_may_change(message)) {
        ncv_md_init(&again, request->md);
        for (size_t done = 0; done < message->msg.len;) {
            const ncv_span chunk = ncv_reread_next(message, &done);
            ncv_md_update(&hash, chunk.at, chunk.len);
            ncv_md_update(&again, chunk.at, chunk.len);
        }
        ncv_md_final(r, &again);
        /* The status tells whether the message changed. */
        same = ncv_declassify_mask(ncv_mask_bytes_equal(r, digest, request->md->digest_size));
    } else {
        ncv_md_update(&hash, message->msg.at, message->msg.len);
    }
    ncv_md_final(r, &hash);
    return same;
}

/* The label keeps ECDSA from using the same nonce on the same message, which would reveal d. */
static void seed_nonce(ncv_nonce *nonce, const ncv_signing *request, const uint8_t *digest)
{
    static const uint8_t label[] = "neoncurve EC-SDSA";
    const ncv_curve *curve = request->key->curve;
    uint64_t e[NCV_MAX_WORDS];
    ncv_ec_digest_scalar(e, digest, request->md->digest_size, curve);
    const ncv_span extra[] = {
        {label, sizeof label}, /* Both strings include their final zero. */
        {(const uint8_t *)curve->name, curve->name_size},
        {digest, request->md->digest_size},
    };
    ncv_ec_nonce_init(nonce, request, e, extra, NCV_COUNT(extra));
}

static NCV_NOINLINE ncv_status sign(uint8_t *sig, const ncv_signing *request)
{
    const ncv_curve *curve = request->key->curve;
    const ncv_modulus *order = &curve->order;
    const size_t r_size = request->md->digest_size;
    uint8_t r[NCV_HASH_MAX_SIZE], digest[NCV_HASH_MAX_SIZE];
    uint64_t k[NCV_MAX_WORDS], e[NCV_MAX_WORDS], s[NCV_MAX_WORDS];
    ncv_nonce nonce;
    ncv_xzs w;
    ncv_reread message;
    ncv_reread_start(&message, request->input);
    ncv_md_digest(digest, request->md, message.msg.at, message.msg.len);
    seed_nonce(&nonce, request, digest);
    do {
        ncv_ec_nonce_next(k, &nonce, curve);
        ncv_xzs_mul_base(&w, k, curve);
        if (!challenge(r, &w, request, &message, digest))
            return NCV_ERR_CHANGED;
        ncv_modn_reduce_be(e, r, r_size, order);
        ncv_modn_mul(s, e, request->key->value, order);
        ncv_modn_add(s, s, k, order);
        /* A rejected nonce says nothing about the one that is used. */
    } while (ncv_declassify_mask(ncv_words_is_zero(e, order->words) |
                                 ncv_words_is_zero(s, order->words)));
    memcpy(sig, r, r_size);
    ncv_words_store_be(sig + r_size, order->bytes, s);
    ncv_declassify(sig, r_size + order->bytes); /* It is the signature. */
    return NCV_OK;
}

static const ncv_ec_scheme SCHEME = {true, sign};

ncv_status ncv_ecsdsa_sign(uint8_t *sig, size_t *len, const ncv_ec_secret *secret, ncv_hash hash,
                           const uint8_t *msg, size_t msg_len)
{
    return ncv_ec_sign(sig, len, &SCHEME, secret, hash, (ncv_span){msg, msg_len}, false, NULL);
}

ncv_status ncv_ecsdsa_sign_hedged(uint8_t *sig, size_t *len, const ncv_ec_secret *secret,
                                  ncv_hash hash, const uint8_t *msg, size_t msg_len,
                                  const ncv_rng *rng)
{
    return ncv_ec_sign(sig, len, &SCHEME, secret, hash, (ncv_span){msg, msg_len}, true, rng);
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
    uint8_t claimed[NCV_HASH_MAX_SIZE]; /* `sig` is read once, in case it changes. */
    memcpy(claimed, sig, md->digest_size);
    ncv_modn_reduce_be(e, claimed, md->digest_size, order);
    ncv_words_load_be(s, order->words, sig + md->digest_size, order->bytes);
    if (ncv_words_is_zero(e, order->words) || !ncv_ec_is_private_key(s, curve))
        return NCV_ERR_VERIFY;

    ncv_xzs w;
    ncv_modn_negate(e, e, order);
    ncv_ec_public_mul_double_vartime(&w, s, e, pub); /* W = [s]G - [e]Q */
    if (ncv_fe_is_zero(curve->field, w.z))
        return NCV_ERR_VERIFY;
    uint8_t r[NCV_HASH_MAX_SIZE];
    ncv_md_ctx challenge_hash;
    start_challenge(&challenge_hash, &w, md, curve);
    ncv_md_update(&challenge_hash, msg, msg_len);
    ncv_md_final(r, &challenge_hash);
    return memcmp(r, claimed, md->digest_size) == 0 ? NCV_OK : NCV_ERR_VERIFY;
}
