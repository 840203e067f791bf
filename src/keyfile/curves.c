/* The curves that a key can be on. Those of the binary family are generated. */
#include "keyfile/reader.h"

const ncv_key_curve ncv_key_curve_x25519 = {
    .name = "X25519",
    .family = &ncv_key_x25519,
    .private_sizes = {32},
    .public_sizes = {32},
    .oid = {(const uint8_t *)"\x2b\x65\x6e", 3}, /* 1.3.101.110 */
};

static const ncv_key_curve FOURQ_CURVES[] = {
    {.name = "FourQ", .family = &ncv_key_fourq, .private_sizes = {32}, .public_sizes = {32, 64}},
    {.name = "SchnorrQ",
     .family = &ncv_key_schnorrq,
     .private_sizes = {32},
     .public_sizes = {32},
     .hash = NCV_SHA512},
    {.name = "SchnorrQ-K12",
     .family = &ncv_key_schnorrq,
     .private_sizes = {32},
     .public_sizes = {32},
     .hash = NCV_KT128},
};

const ncv_key_curve *ncv_key_curve_at(size_t index)
{
    if (index < BINARY_CURVES)
        return &ncv_key_binary_curves[index];
    if (index == BINARY_CURVES)
        return &ncv_key_curve_x25519;
    index -= BINARY_CURVES + 1;
    return index < NCV_COUNT(FOURQ_CURVES) ? &FOURQ_CURVES[index] : NULL;
}

ncv_status ncv_key_curve_find(const ncv_key_curve **curve, const char *name, ncv_report *report)
{
    if (name == NULL)
        return ASK(report, NCV_NEED_CURVE, NCV_ERR_ARGUMENT, "no curve was named");
    const ncv_curve *binary = ncv_curve_by_name(name);
    const char *wanted = binary != NULL ? ncv_curve_name(binary) : name;
    for (size_t i = 0; (*curve = ncv_key_curve_at(i)) != NULL; i++) {
        if (ncv_same_name((*curve)->name, wanted))
            return NCV_OK;
    }
    return FAIL(report, NCV_ERR_UNSUPPORTED,
                "unknown curve: \"%.*s\" is not supported; choose X25519, FourQ, SchnorrQ, "
                "SchnorrQ-K12, B-251, or K- or B-163, 233, 283, 409 or 571 (SEC names such as "
                "sect283k1 work too)",
                QUOTED(span_of(name)));
}

bool ncv_key_curve_fits(const ncv_key_curve *curve, ncv_key_kind kind, size_t len)
{
    const uint8_t *sizes = wire_sizes(curve, kind);
    return len > 0 && (len == sizes[0] || len == sizes[1] || len == sizes[2]);
}
