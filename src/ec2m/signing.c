/* What ECDSA and EC-SDSA share: argument checks, and the nonces of RFC 6979. */
#include "ec2m/signing.h"

#include "base/args.h"
#include "base/wipe.h"

const ncv_md *ncv_ec_scheme_hash(const ncv_ec_scheme *scheme, ncv_hash hash)
{
    return scheme->r_is_digest && hash == NCV_SHA1 ? NULL : ncv_md_of(hash);
}

ncv_status ncv_ec_sign(uint8_t *sig, size_t *len, const ncv_ec_scheme *scheme,
                       const ncv_ec_secret *secret, ncv_hash hash, ncv_span input, bool hedged,
                       const ncv_rng *rng)
{
    NCV_FIXED_TIMING;
    uint8_t hedge[NCV_HEDGE_SIZE];
    const ncv_signing request = {ncv_secret_data(secret),
                                 ncv_ec_scheme_hash(scheme, hash),
                                 input,
                                 {hedge, hedged ? sizeof hedge : 0}};
    if (!request.md)
        return NCV_ERR_ARGUMENT;
    if (!request.key->curve)
        return ncv_fail(sig, len, NCV_ERR_SECRET_KEY);
    size_t half = request.key->curve->order.bytes;
    if (!ncv_fits(len, half + (scheme->r_is_digest ? request.md->digest_size : half)))
        return NCV_ERR_BUFFER;
    if (hedged && ncv_random(hedge, sizeof hedge, rng) != NCV_OK)
        return ncv_fail(sig, len, NCV_ERR_RANDOM);

    const ncv_status status = scheme->run(sig, &request);
    ncv_wipe(hedge, sizeof hedge);
    ncv_wipe_traces(request.key->curve->ops()->stack);
    return status == NCV_OK ? status : ncv_fail(sig, len, status);
}

void ncv_ec_digest_scalar(uint64_t *e, const uint8_t *digest, size_t len, const ncv_curve *curve)
{
    /* The value has no more bits than n, so it is below 2n. */
    uint64_t less[NCV_MAX_WORDS];
    ncv_ec_leftmost_bits(e, digest, len, curve);
    uint64_t borrow = ncv_words_sub(less, e, curve->order.n, curve->order.words);
    ncv_words_select(e, ncv_mask_bit(borrow), e, less, curve->order.words);
}

void ncv_ec_nonce_init(ncv_nonce *nonce, const ncv_signing *request, const uint64_t *e,
                       const ncv_span *extra, size_t count)
{
    const size_t size = request->key->curve->order.bytes;
    uint8_t scalars[2 * NCV_EC_MAX_SCALAR_SIZE];
    ncv_words_store_be(scalars, size, request->key->value);
    ncv_words_store_be(scalars + size, size, e);

    ncv_span seed[NCV_MAX_EXTRA + 2] = {{scalars, 2 * size}};
    for (size_t i = 0; i < count; i++)
        seed[1 + i] = extra[i];
    seed[1 + count] = request->hedge;
    ncv_nonce_init(nonce, request->md, seed, count + 2);
}

void ncv_ec_nonce_next(uint64_t *k, ncv_nonce *nonce, const ncv_curve *curve)
{
    uint8_t bytes[NCV_EC_MAX_SCALAR_SIZE];
    do {
        ncv_nonce_next(bytes, curve->order.bytes, nonce);
        ncv_ec_leftmost_bits(k, bytes, curve->order.bytes, curve);
        /* A rejected candidate says nothing about the one that is used. */
    } while (!ncv_declassify_mask(ncv_ec_is_private_key(k, curve)));
}
