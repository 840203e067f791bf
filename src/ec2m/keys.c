/* Making, reading and writing keys. */
#include "ec2m/keys.h"

#include "base/args.h"
#include "base/bytes.h"
#include "base/wipe.h"
#include "ec2m/encode.h"

_Static_assert(sizeof(ncv_scalar_data) <= sizeof(ncv_ec_secret), "ncv_ec_secret is too small");
_Static_assert(sizeof(ncv_public_data) <= sizeof(ncv_ec_public), "ncv_ec_public is too small");

/* Half of all draws are in range, so a working generator fails with probability below 2^-256. */
enum { MAX_DRAWS = 256 };

size_t ncv_ec_secret_sizeof(void)
{
    return sizeof(ncv_ec_secret);
}

size_t ncv_ec_public_sizeof(void)
{
    return sizeof(ncv_ec_public);
}

const ncv_curve *ncv_ec_secret_curve(const ncv_ec_secret *secret)
{
    return ncv_secret_data(secret)->curve;
}

const ncv_curve *ncv_ec_public_curve(const ncv_ec_public *pub)
{
    return ((const ncv_public_data *)pub)->curve;
}

/* Scalars */

void ncv_ec_leftmost_bits(uint64_t *r, const uint8_t *in, size_t len, const ncv_curve *curve)
{
    const ncv_modulus *order = &curve->order;
    ncv_words_load_be(r, order->words, in, len < order->bytes ? len : order->bytes);
    if (len >= order->bytes)
        ncv_words_shift_right(r, r, order->words, 8U * order->bytes - order->bits);
}

ncv_mask ncv_ec_is_private_key(const uint64_t *k, const ncv_curve *curve)
{
    return ncv_modn_in_range(k, &curve->order) & ~ncv_words_is_zero(k, curve->order.words);
}

static NCV_NOINLINE bool read_scalar(void *r, size_t size, const ncv_curve *curve,
                                     const uint8_t *in, size_t len, bool zero_allowed)
{
    ncv_scalar_data k = {curve, {0}};
    ncv_words_load_be(k.value, curve->order.words, in, len);
    ncv_mask accepted = zero_allowed ? ncv_modn_in_range(k.value, &curve->order)
                                     : ncv_ec_is_private_key(k.value, curve);
    memset(r, 0, size);
    if (!ncv_declassify_mask(accepted)) /* The status reveals it. */
        return false;
    *(ncv_scalar_data *)r = k;
    return true;
}

ncv_status ncv_ec_scalar_read(void *r, size_t size, const ncv_curve *curve, const uint8_t *in,
                              size_t len, bool zero_allowed)
{
    if (!curve) {
        ncv_wipe(r, size);
        return NCV_ERR_ARGUMENT;
    }
    if (len != curve->order.bytes && len != curve->field->bytes)
        return NCV_ERR_LENGTH;
    NCV_FIXED_TIMING;
    bool accepted = read_scalar(r, size, curve, in, len, zero_allowed);
    ncv_wipe_traces(NCV_MODN_STACK);
    return accepted ? NCV_OK : NCV_ERR_SECRET_KEY;
}

ncv_status ncv_ec_scalar_write(uint8_t *out, size_t *len, const ncv_scalar_data *k)
{
    if (!k->curve)
        return ncv_fail(out, len, NCV_ERR_SECRET_KEY);
    if (!ncv_fits(len, k->curve->order.bytes))
        return NCV_ERR_BUFFER;
    NCV_FIXED_TIMING;
    ncv_words_store_be(out, *len, k->value);
    ncv_wipe_traces(NCV_MODN_STACK);
    return NCV_OK;
}

/* Private keys */

ncv_status ncv_ec_secret_import(ncv_ec_secret *secret, const ncv_curve *curve,
                                const uint8_t *scalar, size_t len)
{
    return ncv_ec_scalar_read(secret, sizeof *secret, curve, scalar, len, false);
}

ncv_status ncv_ec_secret_export(uint8_t *out, size_t *len, const ncv_ec_secret *secret)
{
    return ncv_ec_scalar_write(out, len, ncv_secret_data(secret));
}

static NCV_NOINLINE ncv_status draw(ncv_scalar_data *d, const ncv_curve *curve, const ncv_rng *rng)
{
    uint8_t bytes[NCV_EC_MAX_SCALAR_SIZE];
    for (int i = 0; i < MAX_DRAWS && ncv_random(bytes, curve->order.bytes, rng) == NCV_OK; i++) {
        ncv_ec_leftmost_bits(d->value, bytes, curve->order.bytes, curve);
        /* A rejected draw says nothing about the one that is kept. */
        if (ncv_declassify_mask(ncv_ec_is_private_key(d->value, curve))) {
            d->curve = curve;
            return NCV_OK;
        }
    }
    ncv_wipe(d, sizeof *d);
    return NCV_ERR_RANDOM;
}

ncv_status ncv_ec_keygen(ncv_ec_public *pub, ncv_ec_secret *secret, const ncv_curve *curve,
                         const ncv_rng *rng)
{
    NCV_FIXED_TIMING;
    ncv_wipe(secret, sizeof *secret);
    ncv_status status = curve ? draw((ncv_scalar_data *)secret, curve, rng) : NCV_ERR_ARGUMENT;
    ncv_wipe_traces(NCV_MODN_STACK);
    /* After a failure, this zeroes `pub`. */
    ncv_status derived = pub ? ncv_ec_public_from_secret(pub, secret) : NCV_OK;
    return status != NCV_OK ? status : derived;
}

/* Public keys */

static void load_affine(ncv_affine *r, const ncv_ec_public *pub)
{
    const ncv_public_data *data = (const ncv_public_data *)pub;
    ncv_fe_from_words(data->curve->field, r->x, data->x);
    ncv_fe_from_words(data->curve->field, r->y, data->y);
}

void ncv_ec_public_load(ncv_xzs *r, const ncv_ec_public *pub)
{
    ncv_affine p;
    load_affine(&p, pub);
    ncv_xzs_from_affine(r, &p, ncv_ec_public_curve(pub));
}

void ncv_ec_public_store(ncv_ec_public *pub, const ncv_affine *p, const ncv_curve *curve)
{
    /* Reduced coordinates keep no trace of how they were computed. */
    ncv_public_data *data = (ncv_public_data *)pub;
    memset(pub, 0, sizeof *pub);
    data->curve = curve;
    ncv_fe_to_words(curve->field, data->x, p->x);
    ncv_fe_to_words(curve->field, data->y, p->y);
}

ncv_point_fault ncv_ec_public_parse(ncv_ec_public *pub, const ncv_curve *curve,
                                    const uint8_t *point, size_t len)
{
    ncv_affine p;
    ncv_point_fault fault = ncv_affine_decode(&p, point, len, curve);
    if (fault == NCV_POINT_OK)
        ncv_ec_public_store(pub, &p, curve);
    else
        ncv_wipe(pub, sizeof *pub);
    return fault;
}

ncv_status ncv_ec_public_import(ncv_ec_public *pub, const ncv_curve *curve, const uint8_t *point,
                                size_t len)
{
    if (!curve) {
        ncv_wipe(pub, sizeof *pub);
        return NCV_ERR_ARGUMENT;
    }
    return ncv_ec_public_parse(pub, curve, point, len) ? NCV_ERR_PUBLIC_KEY : NCV_OK;
}

static NCV_NOINLINE void derive_public(ncv_ec_public *pub, const ncv_scalar_data *d)
{
    ncv_xzs point;
    ncv_affine affine;
    ncv_xzs_mul_base(&point, d->value, d->curve);
    ncv_xzs_to_affine(&affine, &point, d->curve);
    ncv_ec_public_store(pub, &affine, d->curve);
    ncv_declassify(pub, sizeof *pub); /* It is the public key. */
}

ncv_status ncv_ec_public_from_secret(ncv_ec_public *pub, const ncv_ec_secret *secret)
{
    if (!ncv_ec_secret_curve(secret)) {
        ncv_wipe(pub, sizeof *pub);
        return NCV_ERR_SECRET_KEY;
    }
    NCV_FIXED_TIMING;
    const ncv_group_ops *ops = ncv_ec_secret_curve(secret)->ops();
    derive_public(pub, ncv_secret_data(secret));
    ncv_wipe_traces(ops->stack);
    return NCV_OK;
}

ncv_status ncv_ec_public_export(uint8_t *out, size_t *len, const ncv_ec_public *pub,
                                ncv_point_form form)
{
    const ncv_curve *curve = ncv_ec_public_curve(pub);
    if (!curve)
        return ncv_fail(out, len, NCV_ERR_PUBLIC_KEY);
    ncv_status status = ncv_affine_encoded_size(len, form, curve);
    if (status == NCV_OK) {
        ncv_affine p;
        load_affine(&p, pub);
        ncv_affine_encode(out, &p, form, curve);
    }
    return status;
}
