/* ECDSA signatures between r || s and DER (RFC 3279). Signatures are public. */
#include "keyfile/der.h"
#include "keyfile/key.h"

enum { DER_SIGNATURE_MAX = SIGNATURE_MAX + 9 };

ncv_status ncv_ecdsa_to_der(uint8_t *der, size_t *len, const ncv_curve *curve, const uint8_t *sig,
                            size_t sig_len)
{
    if (curve == NULL)
        return NCV_ERR_ARGUMENT;
    if (sig_len != 2 * ncv_curve_scalar_size(curve) && sig_len != 2 * ncv_curve_field_size(curve))
        return NCV_ERR_LENGTH;

    uint8_t bytes[DER_SIGNATURE_MAX];
    ncv_sink out = {bytes, 0};
    size_t pair = ncv_der_open(&out, DER_SEQUENCE);
    ncv_der_put_number(&out, (ncv_span){sig, sig_len / 2});
    ncv_der_put_number(&out, (ncv_span){sig + sig_len / 2, sig_len / 2});
    ncv_der_close(&out, pair);
    return ncv_deliver(der, len, sink_span(&out));
}

/* Takes an element whose length is written in the fewest bytes. */
static bool take_strict(ncv_span *in, uint8_t tag, ncv_span *contents)
{
    const uint8_t *start = in->at;
    if (!ncv_der_take(in, tag, contents))
        return false;
    size_t header = (size_t)(contents->at - start);
    return header == 2 || (start[2] != 0 && contents->len >= 0x80);
}

/* Takes a non-negative INTEGER that is written in the fewest bytes. */
static bool take_number(ncv_span *in, ncv_span *number)
{
    ncv_span n;
    if (!take_strict(in, DER_INTEGER, &n) || n.len == 0 || n.at[0] >= 0x80 ||
        (n.len > 1 && n.at[0] == 0 && n.at[1] < 0x80))
        return false;
    *number = span_number(n);
    return true;
}

ncv_status ncv_ecdsa_from_der(uint8_t *sig, size_t *len, const ncv_curve *curve, const uint8_t *der,
                              size_t der_len)
{
    if (curve == NULL)
        return NCV_ERR_ARGUMENT;
    ncv_span in = {der, der_len};
    ncv_span pair;
    ncv_span r;
    ncv_span s;
    if (!take_strict(&in, DER_SEQUENCE, &pair) || !take_number(&pair, &r) ||
        !take_number(&pair, &s) || pair.len + in.len > 0)
        return ncv_fail(sig, len, NCV_ERR_FORMAT);
    size_t size = ncv_curve_scalar_size(curve);
    if (r.len > size || s.len > size)
        return ncv_fail(sig, len, NCV_ERR_VERIFY);

    uint8_t bytes[SIGNATURE_MAX] = {0};
    ncv_copy(bytes + size - r.len, r.at, r.len);
    ncv_copy(bytes + 2 * size - s.len, s.at, s.len);
    return ncv_deliver(sig, len, (ncv_span){bytes, 2 * size});
}
