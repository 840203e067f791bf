/* Binary-curve key management: see provider-keymgmt(7) and EVP_PKEY-EC(7).
 *
 * As a rule the default provider owns an EC key, and we only import a copy to sign or agree with.
 * A key on any other curve is refused before it is read, and OpenSSL goes back to its owner. The
 * keys are our own only where OpenSSL was built without these curves. */
#include "key.h"

#define KEY_PARAMS                                                                                 \
    OSSL_PARAM_utf8_string(OSSL_PKEY_PARAM_GROUP_NAME, NULL, 0),                                   \
        OSSL_PARAM_utf8_string(OSSL_PKEY_PARAM_EC_ENCODING, NULL, 0),                              \
        OSSL_PARAM_utf8_string(OSSL_PKEY_PARAM_EC_POINT_CONVERSION_FORMAT, NULL, 0),               \
        OSSL_PARAM_int(OSSL_PKEY_PARAM_USE_COFACTOR_ECDH, NULL),                                   \
        OSSL_PARAM_octet_string(OSSL_PKEY_PARAM_PUB_KEY, NULL, 0),                                 \
        OSSL_PARAM_BN(OSSL_PKEY_PARAM_PRIV_KEY, NULL, 0)

static void *new_key(void *provider)
{
    return ncv_prov_ec_new(provider);
}

static void forget_private(prov_ec_key *key)
{
    ncv_wipe(&key->secret, sizeof key->secret);
    key->has_private = false;
}

static void *copy_key(const void *original, int selection)
{
    const prov_ec_key *from = original;
    prov_ec_key *key = ncv_prov_ec_new(from->provider);
    if (!key)
        return NULL;
    *key = *from;
    if (!(selection & SELECT_PRIVATE))
        forget_private(key);
    if (!(selection & SELECT_PUBLIC)) {
        ncv_prov_ec_set_public(key, NULL);
        key->has_public = false;
    }
    return key;
}

static void *load_key(const void *reference, size_t len)
{
    return len == sizeof(prov_ec_key) ? copy_key(reference, SELECT_PAIR) : NULL;
}

static const char *operation_name(int operation)
{
    if (operation == OSSL_OP_SIGNATURE)
        return "ECDSA";
    return operation == OSSL_OP_KEYEXCH ? "ECDH" : NULL;
}

/* Checks */

static int has(const void *object, int selection)
{
    const prov_ec_key *key = object;
    return key && (key->curve || !(selection & SELECT_CURVE)) &&
           (key->has_public || !(selection & SELECT_PUBLIC)) &&
           (key->has_private || !(selection & SELECT_PRIVATE));
}

static bool same_point(const prov_ec_key *a, const prov_ec_key *b)
{
    return a->visible.point[0] &&
           memcmp(a->visible.point, b->visible.point, sizeof a->visible.point) == 0;
}

/* A key that holds only the public key of `key`'s private one. */
static prov_ec_key public_of(const prov_ec_key *key)
{
    prov_ec_key result = {0};
    ncv_ec_public pub;
    ncv_prov_ec_set_public(&result,
                           ncv_ec_public_from_secret(&pub, &key->secret) == NCV_OK ? &pub : NULL);
    return result;
}

static int match(const void *first, const void *second, int selection)
{
    const prov_ec_key *a = first, *b = second;
    if (!ncv_prov_key_is_current(a->provider, &a->visible, &b->visible, sizeof a->visible) ||
        !a->curve || a->curve != b->curve)
        return 0;
    if ((selection & SELECT_PUBLIC) && a->has_public && b->has_public)
        return same_point(a, b);
    if (!(selection & SELECT_PRIVATE))
        return !(selection & SELECT_PUBLIC);
    const prov_ec_key of_a = public_of(a), of_b = public_of(b);
    return same_point(&of_a, &of_b);
}

static int validate(const void *object, int selection, int thoroughness)
{
    const prov_ec_key *key = object;
    (void)thoroughness;
    if (!ncv_prov_ec_check(key, selection))
        return 0;
    if ((selection & SELECT_PAIR) != SELECT_PAIR)
        return 1;
    const prov_ec_key derived = public_of(key);
    return same_point(key, &derived) ||
           PROV_FAIL(key->provider, PROV_BAD_KEY, "the public key is not the private key's");
}

/* Numbers. OpenSSL's have the machine's byte order and any length. These two read and write them
 * without a BIGNUM, whose length would show a secret's leading zeros. */

static uint8_t *byte_of(const OSSL_PARAM *p, size_t significance)
{
    const bool is_little = __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__;
    return (uint8_t *)p->data + (is_little ? significance : p->data_size - 1 - significance);
}

static int import_private(prov_ec_key *key, const OSSL_PARAM *p)
{
    if (p->data_type != OSSL_PARAM_UNSIGNED_INTEGER || !p->data)
        return PROV_FAIL_PARAM(key->provider, p);
    const size_t len = ncv_curve_scalar_size(key->curve);
    uint8_t scalar[NCV_EC_MAX_SCALAR_SIZE] = {0}, excess = 0;
    for (size_t i = 0; i < p->data_size; i++)
        *(i < len ? &scalar[len - 1 - i] : &excess) |= *byte_of(p, i);
    if (excess || ncv_ec_secret_import(&key->secret, key->curve, scalar, len) != NCV_OK)
        forget_private(key);
    key->has_private = true;
    ncv_wipe(scalar, sizeof scalar);
    return 1;
}

static int put_number(OSSL_PARAM *p, const uint8_t *big_endian, size_t len)
{
    p->return_size = len;
    if (p->data_type != OSSL_PARAM_UNSIGNED_INTEGER || (p->data && p->data_size < len))
        return 0;
    if (!p->data)
        return 1;
    for (size_t i = 0; i < p->data_size; i++)
        *byte_of(p, i) = i < len ? big_endian[len - 1 - i] : 0;
    p->return_size = p->data_size;
    return 1;
}

/* Parameters */

static int put_private(OSSL_PARAM *p, const prov_ec_key *key)
{
    uint8_t scalar[NCV_EC_MAX_SCALAR_SIZE];
    size_t len = sizeof scalar;
    const int ok =
        ncv_ec_secret_export(scalar, &len, &key->secret) == NCV_OK && put_number(p, scalar, len);
    ncv_wipe(scalar, sizeof scalar);
    return ok;
}

static int get_of_point(const prov_ec_key *key, OSSL_PARAM *p)
{
    uint8_t point[NCV_EC_MAX_POINT_SIZE];
    size_t len = sizeof point;
    const size_t size = ncv_curve_field_size(key->curve);
    const ncv_point_form form = key->visible.is_compressed ? NCV_COMPRESSED : NCV_UNCOMPRESSED;
    if (prov_is(p, OSSL_PKEY_PARAM_PUB_KEY))
        return ncv_ec_public_export(point, &len, &key->pub, form) == NCV_OK &&
               OSSL_PARAM_set_octet_string(p, point, len);
    if (prov_is(p, OSSL_PKEY_PARAM_ENCODED_PUBLIC_KEY))
        return OSSL_PARAM_set_octet_string(p, key->visible.point, 1 + 2 * size);
    if (prov_is(p, OSSL_PKEY_PARAM_EC_PUB_X))
        return put_number(p, key->visible.point + 1, size);
    if (prov_is(p, OSSL_PKEY_PARAM_EC_PUB_Y))
        return put_number(p, key->visible.point + 1 + size, size);
    return 1;
}

/* SP 800-57, part 1, table 2. */
static int security_bits(unsigned order_bits)
{
    if (order_bits >= 384)
        return order_bits >= 512 ? 256 : 192;
    if (order_bits >= 224)
        return order_bits >= 256 ? 128 : 112;
    return 80;
}

static int get_one(const prov_ec_key *key, OSSL_PARAM *p)
{
    if (prov_is(p, OSSL_PKEY_PARAM_BITS))
        return OSSL_PARAM_set_uint(p, ncv_curve_order_bits(key->curve));
    if (prov_is(p, OSSL_PKEY_PARAM_SECURITY_BITS))
        return OSSL_PARAM_set_int(p, security_bits(ncv_curve_order_bits(key->curve)));
    if (prov_is(p, OSSL_PKEY_PARAM_MAX_SIZE))
        return OSSL_PARAM_set_size_t(p, ncv_prov_ec_signature_size(key->curve));
    if (prov_is(p, PROV_PARAM_SECURITY_CATEGORY) ||
        prov_is(p, OSSL_PKEY_PARAM_EC_DECODED_FROM_EXPLICIT_PARAMS))
        return OSSL_PARAM_set_int(p, 0);
    if (prov_is(p, OSSL_PKEY_PARAM_DEFAULT_DIGEST))
        return OSSL_PARAM_set_utf8_string(p, "SHA256");
    if (prov_is(p, OSSL_PKEY_PARAM_GROUP_NAME))
        return OSSL_PARAM_set_utf8_string(p, ncv_curve_sec_name(key->curve));
    if (prov_is(p, OSSL_PKEY_PARAM_EC_ENCODING))
        return OSSL_PARAM_set_utf8_string(p, OSSL_PKEY_EC_ENCODING_GROUP);
    if (prov_is(p, OSSL_PKEY_PARAM_EC_FIELD_TYPE))
        return OSSL_PARAM_set_utf8_string(p, "characteristic-two-field");
    if (prov_is(p, OSSL_PKEY_PARAM_EC_POINT_CONVERSION_FORMAT))
        return OSSL_PARAM_set_utf8_string(p, key->visible.is_compressed ? "compressed"
                                                                        : "uncompressed");
    if (prov_is(p, OSSL_PKEY_PARAM_USE_COFACTOR_ECDH))
        return OSSL_PARAM_set_int(p, key->visible.uses_cofactor);
    if (prov_is(p, OSSL_PKEY_PARAM_PRIV_KEY))
        return !key->has_private || put_private(p, key);
    return !key->visible.point[0] || get_of_point(key, p);
}

static int get_params(void *object, OSSL_PARAM params[])
{
    const prov_ec_key *key = object;
    for (OSSL_PARAM *p = params; p && p->key; p++) {
        /* Every new EVP_PKEY asks for its bits. Signing asks for a digest even of an outdated key.
         */
        if (prov_is(p, OSSL_PKEY_PARAM_BITS))
            ncv_prov_key_kept();
        if (!get_one(key, p))
            return PROV_FAIL_PARAM(key->provider, p);
    }
    return 1;
}

static const OSSL_PARAM *gettable(void *provider)
{
    static const OSSL_PARAM PARAMS[] = {
        OSSL_PARAM_int(OSSL_PKEY_PARAM_BITS, NULL),
        OSSL_PARAM_int(OSSL_PKEY_PARAM_SECURITY_BITS, NULL),
        OSSL_PARAM_int(OSSL_PKEY_PARAM_MAX_SIZE, NULL),
        OSSL_PARAM_int(PROV_PARAM_SECURITY_CATEGORY, NULL),
        OSSL_PARAM_int(OSSL_PKEY_PARAM_EC_DECODED_FROM_EXPLICIT_PARAMS, NULL),
        OSSL_PARAM_utf8_string(OSSL_PKEY_PARAM_DEFAULT_DIGEST, NULL, 0),
        OSSL_PARAM_utf8_string(OSSL_PKEY_PARAM_EC_FIELD_TYPE, NULL, 0),
        OSSL_PARAM_octet_string(OSSL_PKEY_PARAM_ENCODED_PUBLIC_KEY, NULL, 0),
        OSSL_PARAM_BN(OSSL_PKEY_PARAM_EC_PUB_X, NULL, 0),
        OSSL_PARAM_BN(OSSL_PKEY_PARAM_EC_PUB_Y, NULL, 0),
        KEY_PARAMS,
        OSSL_PARAM_END,
    };
    (void)provider;
    return PARAMS;
}

static int import_public(prov_ec_key *key, const OSSL_PARAM *p)
{
    if (p->data_type != OSSL_PARAM_OCTET_STRING || !p->data)
        return PROV_FAIL_PARAM(key->provider, p);
    /* This reader takes hybrid points, as OpenSSL does. It also takes x || y, which OpenSSL does
     * not. */
    ncv_key read;
    const bool is_valid = p->data_size != 2 * ncv_curve_field_size(key->curve) &&
                          ncv_key_import(&read, NCV_KEY_PUBLIC, ncv_curve_name(key->curve), p->data,
                                         p->data_size, NULL) == NCV_OK;
    ncv_prov_ec_set_public(key, is_valid ? ncv_key_ec_public(&read) : NULL);
    return 1;
}

static int set_params(void *object, const OSSL_PARAM params[])
{
    prov_ec_key *key = object;
    const OSSL_PARAM *pub = OSSL_PARAM_locate_const(params, OSSL_PKEY_PARAM_ENCODED_PUBLIC_KEY);
    if (pub && !(ncv_prov_ec_check(key, SELECT_CURVE) && import_public(key, pub) &&
                 ncv_prov_ec_check(key, SELECT_PUBLIC)))
        return 0;
    return ncv_prov_ec_set_options(key, params);
}

static const OSSL_PARAM *settable(void *provider)
{
    static const OSSL_PARAM PARAMS[] = {
        OSSL_PARAM_octet_string(OSSL_PKEY_PARAM_ENCODED_PUBLIC_KEY, NULL, 0),
        OSSL_PARAM_utf8_string(OSSL_PKEY_PARAM_EC_POINT_CONVERSION_FORMAT, NULL, 0),
        OSSL_PARAM_int(OSSL_PKEY_PARAM_USE_COFACTOR_ECDH, NULL),
        OSSL_PARAM_END,
    };
    (void)provider;
    return PARAMS;
}

/* Import and export */

static int import_key(void *object, int selection, const OSSL_PARAM params[])
{
    prov_ec_key *key = object;
    const OSSL_PARAM *name = OSSL_PARAM_locate_const(params, OSSL_PKEY_PARAM_GROUP_NAME);
    if (!ncv_prov_ec_find_curve(key->provider, &key->curve, name))
        return 0;
    const OSSL_PARAM *pub = OSSL_PARAM_locate_const(params, OSSL_PKEY_PARAM_PUB_KEY);
    const OSSL_PARAM *secret = OSSL_PARAM_locate_const(params, OSSL_PKEY_PARAM_PRIV_KEY);
    if ((pub && (selection & SELECT_PAIR) && !import_public(key, pub)) ||
        (secret && (selection & SELECT_PRIVATE) && !import_private(key, secret)) ||
        !ncv_prov_ec_set_options(key, params))
        return 0;
    ncv_prov_key_imported(&key->visible);
    return 1;
}

static int export_key(void *object, int selection, OSSL_CALLBACK *callback, void *argument)
{
    const prov_ec_key *key = object;
    const bool with_public = (selection & SELECT_PAIR) && key->has_public;
    const bool with_private = (selection & SELECT_PRIVATE) && key->has_private;
    if (!ncv_prov_ec_check(key,
                           (with_public ? SELECT_PUBLIC : 0) | (with_private ? SELECT_PRIVATE : 0)))
        return 0;
    char name[16], format[16];
    int uses_cofactor;
    uint8_t point[NCV_EC_MAX_POINT_SIZE], scalar[NCV_EC_MAX_SCALAR_SIZE];
    OSSL_PARAM params[6] = {
        OSSL_PARAM_utf8_string(OSSL_PKEY_PARAM_GROUP_NAME, name, sizeof name),
        OSSL_PARAM_utf8_string(OSSL_PKEY_PARAM_EC_POINT_CONVERSION_FORMAT, format, sizeof format),
        OSSL_PARAM_int(OSSL_PKEY_PARAM_USE_COFACTOR_ECDH, &uses_cofactor),
    };
    OSSL_PARAM *end = params + 3;
    if (with_public)
        *end++ = OSSL_PARAM_construct_octet_string(OSSL_PKEY_PARAM_PUB_KEY, point, sizeof point);
    if (with_private)
        *end++ = OSSL_PARAM_construct_BN(OSSL_PKEY_PARAM_PRIV_KEY, scalar,
                                         ncv_curve_scalar_size(key->curve));
    int ok = get_params(object, params);
    for (OSSL_PARAM *p = params; p < end; p++)
        p->data_size = p->return_size;
    ok = ok && callback(params, argument);
    ncv_wipe(scalar, sizeof scalar);
    return ok;
}

static const OSSL_PARAM *transferable(int selection)
{
    static const OSSL_PARAM PARAMS[] = {KEY_PARAMS, OSSL_PARAM_END};
    (void)selection;
    return PARAMS;
}

const OSSL_DISPATCH ncv_prov_ec_keys[] = {
    PROV_FUNCTION(KEYMGMT_NEW, keymgmt_new, new_key),
    PROV_FUNCTION(KEYMGMT_FREE, keymgmt_free, ncv_prov_ec_free),
    PROV_FUNCTION(KEYMGMT_DUP, keymgmt_dup, copy_key),
    PROV_FUNCTION(KEYMGMT_LOAD, keymgmt_load, load_key),
    PROV_FUNCTION(KEYMGMT_QUERY_OPERATION_NAME, keymgmt_query_operation_name, operation_name),
    PROV_FUNCTION(KEYMGMT_HAS, keymgmt_has, has),
    PROV_FUNCTION(KEYMGMT_MATCH, keymgmt_match, match),
    PROV_FUNCTION(KEYMGMT_VALIDATE, keymgmt_validate, validate),
    PROV_FUNCTION(KEYMGMT_IMPORT, keymgmt_import, import_key),
    PROV_FUNCTION(KEYMGMT_IMPORT_TYPES, keymgmt_import_types, transferable),
    PROV_FUNCTION(KEYMGMT_EXPORT, keymgmt_export, export_key),
    PROV_FUNCTION(KEYMGMT_EXPORT_TYPES, keymgmt_export_types, transferable),
    PROV_FUNCTION(KEYMGMT_GET_PARAMS, keymgmt_get_params, get_params),
    PROV_FUNCTION(KEYMGMT_GETTABLE_PARAMS, keymgmt_gettable_params, gettable),
    PROV_FUNCTION(KEYMGMT_SET_PARAMS, keymgmt_set_params, set_params),
    PROV_FUNCTION(KEYMGMT_SETTABLE_PARAMS, keymgmt_settable_params, settable),
    PROV_FUNCTION(KEYMGMT_GEN_INIT, keymgmt_gen_init, ncv_prov_ec_keygen_new),
    PROV_FUNCTION(KEYMGMT_GEN_SET_TEMPLATE, keymgmt_gen_set_template, ncv_prov_ec_keygen_like),
    PROV_FUNCTION(KEYMGMT_GEN_SET_PARAMS, keymgmt_gen_set_params, ncv_prov_ec_keygen_set),
    PROV_FUNCTION(KEYMGMT_GEN_SETTABLE_PARAMS, keymgmt_gen_settable_params,
                  ncv_prov_ec_keygen_settable),
    PROV_FUNCTION(KEYMGMT_GEN, keymgmt_gen, ncv_prov_ec_keygen),
    PROV_FUNCTION(KEYMGMT_GEN_CLEANUP, keymgmt_gen_cleanup, ncv_prov_ec_free),
    {0, NULL},
};
