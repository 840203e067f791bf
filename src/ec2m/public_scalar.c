/* The public interface to scalars. */
#include <neoncurve/ec_point.h>

#include "base/bytes.h"
#include "base/wipe.h"
#include "ec2m/keys.h"

_Static_assert(sizeof(ncv_scalar_data) <= sizeof(ncv_ec_scalar), "ncv_ec_scalar is too small");

size_t ncv_ec_scalar_sizeof(void)
{
    return sizeof(ncv_ec_scalar);
}

const ncv_curve *ncv_ec_scalar_curve(const ncv_ec_scalar *k)
{
    return ((const ncv_scalar_data *)k)->curve;
}

ncv_status ncv_ec_scalar_decode(ncv_ec_scalar *r, const ncv_curve *curve, const uint8_t *in,
                                size_t len)
{
    return ncv_ec_scalar_read(r, sizeof *r, curve, in, len, true);
}

ncv_status ncv_ec_scalar_encode(uint8_t *out, size_t *len, const ncv_ec_scalar *k)
{
    return ncv_ec_scalar_write(out, len, (const ncv_scalar_data *)k);
}

/* Moves `result` into `r`, and wipes what computing it left behind. */
NCV_INLINE void finish(ncv_ec_scalar *r, ncv_scalar_data *result)
{
    memset(r, 0, sizeof *r);
    *(ncv_scalar_data *)r = *result;
    ncv_wipe(result, sizeof *result);
    ncv_wipe_traces(NCV_MODN_STACK);
}

ncv_status ncv_ec_scalar_reduce(ncv_ec_scalar *r, const ncv_curve *curve, const uint8_t *in,
                                size_t len)
{
    NCV_FIXED_TIMING;
    ncv_scalar_data result = {curve, {0}};
    if (curve)
        ncv_modn_reduce_be(result.value, in, len, &curve->order);
    finish(r, &result);
    return curve ? NCV_OK : NCV_ERR_ARGUMENT;
}

typedef void binary_function(uint64_t *r, const uint64_t *a, const uint64_t *b,
                             const ncv_modulus *m);
typedef void unary_function(uint64_t *r, const uint64_t *a, const ncv_modulus *m);

static void apply_binary(ncv_ec_scalar *r, binary_function *function, const ncv_ec_scalar *a,
                         const ncv_ec_scalar *b)
{
    NCV_FIXED_TIMING;
    const ncv_scalar_data *x = (const ncv_scalar_data *)a, *y = (const ncv_scalar_data *)b;
    ncv_scalar_data result = {x->curve == y->curve ? x->curve : NULL, {0}};
    if (result.curve)
        function(result.value, x->value, y->value, &result.curve->order);
    finish(r, &result);
}

static void apply_unary(ncv_ec_scalar *r, unary_function *function, const ncv_ec_scalar *a)
{
    NCV_FIXED_TIMING;
    const ncv_scalar_data *x = (const ncv_scalar_data *)a;
    ncv_scalar_data result = {x->curve, {0}};
    if (result.curve)
        function(result.value, x->value, &result.curve->order);
    finish(r, &result);
}

void ncv_ec_scalar_add(ncv_ec_scalar *r, const ncv_ec_scalar *a, const ncv_ec_scalar *b)
{
    apply_binary(r, ncv_modn_add, a, b);
}

void ncv_ec_scalar_mul(ncv_ec_scalar *r, const ncv_ec_scalar *a, const ncv_ec_scalar *b)
{
    apply_binary(r, ncv_modn_mul, a, b);
}

void ncv_ec_scalar_negate(ncv_ec_scalar *r, const ncv_ec_scalar *a)
{
    apply_unary(r, ncv_modn_negate, a);
}

void ncv_ec_scalar_invert(ncv_ec_scalar *r, const ncv_ec_scalar *a)
{
    apply_unary(r, ncv_modn_invert, a);
}
