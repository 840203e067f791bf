/* The curves' handles and properties. */
#include "base/args.h"
#include "ec2m/curve.h"

/* The address of a curve's generated descriptor, or NULL if the build leaves it out. */
#define DEFINE_HANDLE(name, built) DEFINE_EXPANDED(name, built)
#define DEFINE_EXPANDED(name, built)                                                               \
    extern const ncv_curve ncv_##name;                                                             \
    const ncv_curve *ncv_curve_##name(void)                                                        \
    {                                                                                              \
        return ADDRESS_##built(ncv_##name);                                                        \
    }
#define ADDRESS_0(descriptor) NULL
#define ADDRESS_1(descriptor) (&(descriptor))

DEFINE_HANDLE(k163, NCV_WITH_K163)
DEFINE_HANDLE(b163, NCV_WITH_B163)
DEFINE_HANDLE(k233, NCV_WITH_K233)
DEFINE_HANDLE(b233, NCV_WITH_B233)
DEFINE_HANDLE(b251, NCV_WITH_B251)
DEFINE_HANDLE(k283, NCV_WITH_K283)
DEFINE_HANDLE(b283, NCV_WITH_B283)
DEFINE_HANDLE(k409, NCV_WITH_K409)
DEFINE_HANDLE(b409, NCV_WITH_B409)
DEFINE_HANDLE(k571, NCV_WITH_K571)
DEFINE_HANDLE(b571, NCV_WITH_B571)

const ncv_curve *ncv_curve_at(size_t index)
{
    const ncv_curve *const curves[] = {ncv_curve_k163(), ncv_curve_b163(), ncv_curve_k233(),
                                       ncv_curve_b233(), ncv_curve_b251(), ncv_curve_k283(),
                                       ncv_curve_b283(), ncv_curve_k409(), ncv_curve_b409(),
                                       ncv_curve_k571(), ncv_curve_b571()};
    for (size_t i = 0; i < NCV_COUNT(curves); i++)
        if (curves[i] && index-- == 0)
            return curves[i];
    return NULL;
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
