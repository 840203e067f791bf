/* Tells DER containers apart by their shape. PEM labels are often wrong, so they are not asked. */
#include "keyfile/reader.h"

/* PKCS#1 and OpenSSL's DSA keys, and ECDSA signatures, are flat lists of integers. */
static ncv_item_type classify_integers(ncv_span body)
{
    size_t count = 0;
    size_t longest = 0;
    for (ncv_span number; ncv_der_take(&body, DER_INTEGER, &number); count++)
        longest = number.len > longest ? number.len : longest;
    if (count == 2 && body.len == 0)
        return longest <= SCALAR_MAX + 1 ? ITEM_SIGNATURE : ITEM_RSA_PUBLIC;
    if (count == 6)
        return ITEM_DSA_PRIVATE;
    return count == 9 ? ITEM_RSA_PRIVATE : ITEM_UNKNOWN;
}

static ncv_item_type classify_versioned(ncv_span body)
{
    ncv_span rest = body;
    uint32_t version = 0;
    if (!ncv_der_take_small(&rest, &version))
        return ITEM_UNKNOWN;
    if (ncv_der_take(&rest, DER_OCTETS, NULL))
        return ITEM_SEC1;
    if (!ncv_der_take(&rest, DER_SEQUENCE, NULL))
        return classify_integers(body);
    if (ncv_der_take(&rest, DER_OCTETS, NULL))
        return ITEM_PKCS8;
    if (ncv_der_take(&rest, DER_SEQUENCE, NULL) && ncv_der_take(&rest, DER_OCTETS, NULL))
        return ITEM_PARAMETERS;
    return version == 3 ? ITEM_PKCS12 : ITEM_UNKNOWN;
}

/* RFC 5280: version, serial, algorithm, issuer, validity, subject, key.
 * RFC 2986: version, subject, key, attributes. */
static ncv_item_type classify_signed(ncv_item *item, ncv_span signed_part)
{
    enum { MOST = 5 };
    ncv_span parts[MOST];
    size_t count = 0;
    ncv_declassify(signed_part.at, signed_part.len); /* certificates are public */
    (void)ncv_der_take(&signed_part, DER_CONTEXT_0, NULL);
    if (!ncv_der_take(&signed_part, DER_INTEGER, NULL))
        return ITEM_UNKNOWN;
    while (count < MOST && ncv_der_take(&signed_part, DER_SEQUENCE, &parts[count]))
        count++;
    if (count == MOST) {
        item->issuer = parts[1];
        item->subject = parts[3];
        item->body = parts[4];
        return ITEM_CERTIFICATE;
    }
    if (count != 2 || (signed_part.len > 0 && signed_part.at[0] != DER_CONTEXT_0))
        return ITEM_UNKNOWN;
    item->body = parts[1];
    return ITEM_REQUEST;
}

static ncv_item_type classify(ncv_item *item)
{
    ncv_span der = item->der;
    if (ncv_der_take(&der, DER_OID, NULL))
        return ITEM_PARAMETERS;
    if (!ncv_der_take(&der, DER_SEQUENCE, &item->body))
        return ITEM_UNKNOWN;

    ncv_span rest = item->body;
    ncv_span first;
    if (ncv_der_take(&rest, DER_OID, NULL))
        return ncv_der_take(&rest, DER_CONTEXT_0, NULL) ? ITEM_PKCS7 : ITEM_UNKNOWN;
    if (!ncv_der_take(&rest, DER_SEQUENCE, &first))
        return classify_versioned(item->body);
    if (ncv_der_take(&rest, DER_BITS, NULL))
        return ITEM_SPKI;
    if (ncv_der_take(&rest, DER_OCTETS, NULL))
        return ITEM_ENCRYPTED;
    return classify_signed(item, first);
}

ncv_item ncv_classify(ncv_span der)
{
    ncv_item item = {.der = der};
    item.type = classify(&item);
    return item;
}

ncv_key_kind ncv_item_kind(const ncv_item *item)
{
    if (item->type >= ITEM_SEC1 && item->type <= ITEM_DSA_PRIVATE)
        return NCV_KEY_PRIVATE;
    return item->type >= ITEM_SPKI && item->type <= ITEM_RSA_PUBLIC ? NCV_KEY_PUBLIC : NCV_KEY_ANY;
}

enum { UUID_OID_SIZE = 21 }; /* of the identifiers of FourQ's keys */

/* A small version and then a scalar or an algorithm; or an algorithm at once. */
static ncv_mask opens_like_contents(const uint8_t b[4])
{
    ncv_mask version = byte_is(b[0], DER_INTEGER) & byte_is(b[1], 1) & byte_in(b[2], 0, 1) &
                       (byte_is(b[3], DER_OCTETS) | byte_is(b[3], DER_SEQUENCE));
    ncv_mask algorithm = byte_is(b[0], DER_SEQUENCE) & byte_in(b[1], 0, 0x7f) &
                         byte_is(b[2], DER_OID) &
                         (byte_in(b[3], 7, 9) | byte_is(b[3], UUID_OID_SIZE));
    ncv_mask rfc8410 = byte_is(b[0], DER_SEQUENCE) & byte_in(b[1], 5, 7) & byte_is(b[2], DER_OID) &
                       byte_is(b[3], 3);
    return version | algorithm | rfc8410;
}

bool ncv_opens_like_key(ncv_span bytes)
{
    const uint8_t *b = bytes.at;
    return bytes.len >= 8 && reveal(byte_is(b[0], DER_SEQUENCE) &
                                    ((byte_in(b[1], 0, 0x7f) & opens_like_contents(b + 2)) |
                                     (byte_is(b[1], 0x81) & opens_like_contents(b + 3)) |
                                     (byte_is(b[1], 0x82) & opens_like_contents(b + 4))));
}

bool ncv_opens_like_long_der(ncv_span bytes)
{
    return bytes.len > POINT_MAX &&
           reveal(byte_is(bytes.at[0], DER_SEQUENCE) & byte_in(bytes.at[1], 0x80, 0x84));
}
