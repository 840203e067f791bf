/* Finds the curves of the generated list. */
#include "keyfile/reader.h"

static const ncv_key_curve *named(const char *name)
{
    const ncv_curve *binary = ncv_curve_by_name(name);
    const char *wanted = binary != NULL ? ncv_curve_name(binary) : name;
    for (const ncv_key_curve *curve = ncv_key_curves; curve->name != NULL; curve++) {
        if (ncv_same_name(curve->name, wanted))
            return curve;
    }
    return NULL;
}

static bool is_built(const ncv_key_curve *curve)
{
    return !curve->family->sec1 || ncv_curve_by_name(curve->name) != NULL;
}

const char *ncv_key_curve_name_at(size_t index)
{
    const ncv_key_curve *curve = ncv_key_curves;
    while (curve->name != NULL && (!is_built(curve) || index-- > 0))
        curve++;
    return curve->name;
}

uint32_t ncv_key_curve_abilities(const char *curve)
{
    const ncv_key_curve *found = curve != NULL ? named(curve) : NULL;
    return found != NULL && is_built(found) ? found->family->abilities : 0;
}

ncv_status ncv_key_offer_curves(ncv_status status, uint32_t abilities, ncv_report *report)
{
    const char *before = " ";
    for (const ncv_key_curve *curve = ncv_key_curves; curve->name != NULL; curve++) {
        size_t len = span_of(report->message).len;
        if (!is_built(curve) || (curve->family->abilities & abilities) != abilities)
            continue;
        ncv_format_text(report->message + len, MESSAGE_SIZE - len, "%s%s", before, curve->name);
        before = ", ";
    }
    return status;
}

ncv_status ncv_key_curve_find(const ncv_key_curve **curve, const char *name, ncv_report *report)
{
    if (name == NULL)
        return ASK(report, NCV_NEED_CURVE, NCV_ERR_ARGUMENT, "no curve was named");
    *curve = named(name);
    if (*curve != NULL)
        return NCV_OK;
    ncv_refuse_curve_name(name, report);
    return NCV_ERR_UNSUPPORTED;
}

bool ncv_key_curve_fits(const ncv_key_curve *curve, ncv_key_kind kind, size_t len)
{
    const uint8_t *sizes = wire_sizes(curve, kind);
    return len > 0 && (len == sizes[0] || len == sizes[1] || len == sizes[2]);
}

bool ncv_key_some_curve_fits(size_t len)
{
    const ncv_key_curve *curve = ncv_key_curves;
    while (curve->name != NULL && !ncv_key_curve_fits(curve, NCV_KEY_PRIVATE, len) &&
           !ncv_key_curve_fits(curve, NCV_KEY_PUBLIC, len))
        curve++;
    return curve->name != NULL;
}
