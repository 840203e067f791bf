/* Finding curves, and their properties. */
#include "base/args.h"
#include "ec2m/curve.h"

#define HANDLE(curve) ncv_curve_##curve,

const ncv_curve *ncv_curve_at(size_t index)
{
    static const ncv_curve *(*const HANDLES[])(void) = {NCV_EACH_CURVE(HANDLE)};
    return index < NCV_COUNT(HANDLES) ? HANDLES[index]() : NULL;
}

const ncv_curve *ncv_curve_by_name(const char *name)
{
    const ncv_curve *curve;
    for (size_t i = 0; name && (curve = ncv_curve_at(i)); i++) {
        const char *const names[] = {curve->name, curve->sec_name, curve->ansi_name};
        for (size_t j = 0; j < NCV_COUNT(names); j++)
            if (names[j] && ncv_same_name(name, names[j]))
                return curve;
    }
    return NULL;
}

const char *ncv_curve_name(const ncv_curve *curve)
{
    return curve ? curve->name : NULL;
}

const char *ncv_curve_sec_name(const ncv_curve *curve)
{
    return curve ? curve->sec_name : NULL;
}

const ncv_gf2m *ncv_curve_field(const ncv_curve *curve)
{
    return curve ? curve->field : NULL;
}

size_t ncv_curve_field_size(const ncv_curve *curve)
{
    return curve ? curve->field->bytes : 0;
}

size_t ncv_curve_scalar_size(const ncv_curve *curve)
{
    return curve ? curve->order.bytes : 0;
}

unsigned ncv_curve_order_bits(const ncv_curve *curve)
{
    return curve ? curve->order.bits : 0;
}

unsigned ncv_curve_cofactor(const ncv_curve *curve)
{
    return curve ? curve->cofactor : 0;
}

ncv_status ncv_curve_order(uint8_t *out, size_t *len, const ncv_curve *curve)
{
    if (!curve)
        return ncv_fail(out, len, NCV_ERR_ARGUMENT);
    if (!ncv_fits(len, curve->order.bytes))
        return NCV_ERR_BUFFER;
    ncv_words_store_be(out, *len, curve->order.n);
    return NCV_OK;
}
