/* Key agreement (SEC 1, section 3.3). Both keys are valid, so the result is never the identity. */
#include "base/args.h"
#include "base/bytes.h"
#include "base/wipe.h"
#include "ec2m/keys.h"

/* Sets only r->x and r->z, to those of [k]P for a P with this x. The pair is [j]P and [j + 1]P, the
 * other way round if j is odd. It starts at j = 0, so that leading zeros do no harm. */
static void ladder(ncv_xzs *r, const uint64_t *k, const vec *x, const ncv_curve *curve)
{
    uint64_t swaps[NCV_MAX_WORDS];
    ncv_fe pair[4] = {{{1, 0}}, {{0, 0}}, {{0, 0}}, {{1, 0}}};
    memcpy(pair[2], x, curve->field->vecs * sizeof(vec));
    ncv_words_shift_right(swaps, k, curve->order.words, 1);
    for (size_t i = 0; i < curve->order.words; i++)
        swaps[i] ^= k[i];
    curve->ops()->ladder(pair, x, swaps, curve->order.bits, curve);

    const ncv_mask odd = ncv_mask_bit(k[0]);
    for (size_t i = 0; i < curve->field->vecs; i++) {
        r->x[i] = pair[0][i] ^ ((pair[0][i] ^ pair[2][i]) & odd);
        r->z[i] = pair[1][i] ^ ((pair[1][i] ^ pair[3][i]) & odd);
    }
}

static NCV_NOINLINE void shared_x(uint8_t *out, const ncv_scalar_data *d, const ncv_ec_public *peer,
                                  bool with_cofactor)
{
    const ncv_curve *curve = d->curve;
    uint64_t k[NCV_MAX_WORDS];
    memcpy(k, d->value, sizeof k);
    for (unsigned h = with_cofactor ? curve->cofactor : 1; h > 1; h /= 2)
        ncv_modn_add(k, k, k, &curve->order);

    ncv_xzs point, product;
    ncv_ec_public_load(&point, peer);
    if (curve->koblitz)
        ncv_xzs_mul(&product, k, &point, curve);
    else
        ladder(&product, k, point.x, curve);
    ncv_xzs_to_x(point.x, &product, curve);
    ncv_fe_encode(curve->field, out, point.x);
}

static ncv_status agree(uint8_t *out, size_t *len, const ncv_ec_secret *secret,
                        const ncv_ec_public *peer, bool with_cofactor)
{
    const ncv_curve *curve = ncv_ec_secret_curve(secret);
    if (!curve)
        return ncv_fail(out, len, NCV_ERR_SECRET_KEY);
    if (!ncv_ec_public_curve(peer))
        return ncv_fail(out, len, NCV_ERR_PUBLIC_KEY);
    if (ncv_ec_public_curve(peer) != curve)
        return ncv_fail(out, len, NCV_ERR_CURVE_MISMATCH);
    if (!ncv_fits(len, curve->field->bytes))
        return NCV_ERR_BUFFER;
    NCV_FIXED_TIMING;
    const ncv_group_ops *ops = curve->ops();
    shared_x(out, ncv_secret_data(secret), peer, with_cofactor);
    ncv_wipe_traces(curve->koblitz ? ops->mul_stack : ops->stack);
    return NCV_OK;
}

ncv_status ncv_ecdh(uint8_t *out, size_t *len, const ncv_ec_secret *secret,
                    const ncv_ec_public *peer)
{
    return agree(out, len, secret, peer, false);
}

ncv_status ncv_ecdh_cofactor(uint8_t *out, size_t *len, const ncv_ec_secret *secret,
                             const ncv_ec_public *peer)
{
    return agree(out, len, secret, peer, true);
}
