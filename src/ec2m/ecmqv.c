/* ECMQV key agreement (SEC 1, section 3.4) and the keys of ECQV certificates (SEC 4). */
#include "base/args.h"
#include "base/wipe.h"
#include "ec2m/keys.h"

/* r = [k]p + q */
static NCV_NOINLINE void mul_add_vartime(ncv_xzs *r, const uint64_t *k, const ncv_ec_public *p,
                                         const ncv_ec_public *q)
{
    static const uint64_t ZERO[NCV_MAX_WORDS];
    ncv_xzs point;
    ncv_ec_public_mul_double_vartime(r, ZERO, k, p);
    ncv_ec_public_load(&point, q);
    ncv_xzs_add(r, &point, ncv_ec_public_curve(p));
}

static ncv_status check_pair(const ncv_ec_public *p, const ncv_ec_public *q)
{
    if (!ncv_ec_public_curve(p) || !ncv_ec_public_curve(q))
        return NCV_ERR_PUBLIC_KEY;
    return ncv_ec_public_curve(p) == ncv_ec_public_curve(q) ? NCV_OK : NCV_ERR_CURVE_MISMATCH;
}

/* ECMQV */

/* The associate value of a point: (x mod 2^half) + 2^half, for half the bits of n, rounded up. */
static void associate(uint64_t *r, const uint64_t *x, const ncv_curve *curve)
{
    const unsigned half = (curve->order.bits + 1U) / 2;
    const uint64_t top = (uint64_t)1 << half % 64;
    for (size_t i = 0; i < curve->order.words; i++)
        r[i] = i < half / 64 ? x[i] : 0;
    r[half / 64] = (x[half / 64] & (top - 1)) | top;
}

/* s = h (e + associate([e]G) d) */
static NCV_NOINLINE void implicit_signature(uint64_t *s, const uint64_t *d, const uint64_t *e,
                                            const ncv_curve *curve)
{
    uint64_t x[NCV_FE_WORDS];
    ncv_xzs point;
    ncv_xzs_mul_base(&point, e, curve);
    ncv_xzs_to_x(point.x, &point, curve);
    ncv_fe_to_words(curve->field, x, point.x);
    associate(s, x, curve);
    ncv_modn_mul(s, s, d, &curve->order);
    ncv_modn_add(s, s, e, &curve->order);
    for (unsigned h = curve->cofactor; h > 1; h /= 2)
        ncv_modn_add(s, s, s, &curve->order);
}

/* Writes x([s]base), and tells whether that point is finite. */
static NCV_NOINLINE bool shared_x(uint8_t *out, const ncv_scalar_data *d, const ncv_scalar_data *e,
                                  const ncv_xzs *base)
{
    const ncv_curve *curve = d->curve;
    uint64_t s[NCV_MAX_WORDS];
    ncv_xzs product;
    implicit_signature(s, d->value, e->value, curve);
    ncv_xzs_mul(&product, s, base, curve);
    ncv_xzs_to_x(product.x, &product, curve);
    ncv_fe_encode(curve->field, out, product.x);
    return !ncv_declassify_mask(ncv_fe_is_zero(curve->field, product.z)); /* the status */
}

ncv_status ncv_ecmqv(uint8_t *out, size_t *len, const ncv_ec_secret *secret,
                     const ncv_ec_secret *ephemeral, const ncv_ec_public *peer,
                     const ncv_ec_public *peer_ephemeral)
{
    const ncv_curve *curve = ncv_ec_secret_curve(secret);
    if (!curve || !ncv_ec_secret_curve(ephemeral))
        return ncv_fail(out, len, NCV_ERR_SECRET_KEY);
    const ncv_status status = check_pair(peer, peer_ephemeral);
    if (status != NCV_OK)
        return ncv_fail(out, len, status);
    if (ncv_ec_secret_curve(ephemeral) != curve || ncv_ec_public_curve(peer) != curve)
        return ncv_fail(out, len, NCV_ERR_CURVE_MISMATCH);
    if (!ncv_fits(len, curve->field->bytes))
        return NCV_ERR_BUFFER;

    uint64_t weight[NCV_MAX_WORDS];
    ncv_xzs base; /* Only the peer's public keys go into it. */
    associate(weight, ((const ncv_public_data *)peer_ephemeral)->x, curve);
    mul_add_vartime(&base, weight, peer, peer_ephemeral);

    NCV_FIXED_TIMING;
    const ncv_group_ops *ops = curve->ops();
    const bool finite = shared_x(out, ncv_secret_data(secret), ncv_secret_data(ephemeral), &base);
    ncv_wipe_traces(ops->mul_stack > ops->stack ? ops->mul_stack : ops->stack);
    return finite ? NCV_OK : ncv_fail(out, len, NCV_ERR_PUBLIC_KEY);
}

/* ECQV */

static ncv_status reconstruct_vartime(ncv_ec_public *pub, const ncv_ec_public *reconstruction,
                                      const ncv_ec_public *authority, const uint8_t *digest,
                                      size_t digest_len)
{
    const ncv_curve *curve = ncv_ec_public_curve(authority);
    uint64_t e[NCV_MAX_WORDS];
    ncv_ec_leftmost_bits(e, digest, digest_len, curve);
    if (digest_len >= curve->order.bytes) /* One bit fewer than n has, which keeps e below n. */
        ncv_words_shift_right(e, e, curve->order.words, 1);

    ncv_xzs point;
    ncv_affine affine;
    mul_add_vartime(&point, e, reconstruction, authority);
    if (ncv_fe_is_zero(curve->field, point.z))
        return NCV_ERR_PUBLIC_KEY;
    ncv_xzs_to_affine(&affine, &point, curve);
    ncv_ec_public_store(pub, &affine, curve);
    return NCV_OK;
}

ncv_status ncv_ecqv_public(ncv_ec_public *pub, const ncv_ec_public *reconstruction,
                           const ncv_ec_public *authority, const uint8_t *digest, size_t digest_len)
{
    if (!digest_len)
        return NCV_ERR_LENGTH;
    ncv_status status = check_pair(reconstruction, authority);
    if (status == NCV_OK)
        status = reconstruct_vartime(pub, reconstruction, authority, digest, digest_len);
    if (status != NCV_OK)
        ncv_wipe(pub, sizeof *pub);
    return status;
}
