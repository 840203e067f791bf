/* The parameters of AES-GCM: see PARAMETERS in EVP_EncryptInit(3). Unknown ones are ignored. */
#include "cipher.h"

#define IV_GENERATED "iv-generated" /* OpenSSL 3.0's headers have no name for it. */

static bool holds_bytes(const OSSL_PARAM *p)
{
    return p->data_type == OSSL_PARAM_OCTET_STRING && p->data;
}

/* Of the algorithm */

const OSSL_PARAM *ncv_prov_cipher_describable(void *provider)
{
    static const OSSL_PARAM PARAMS[] = {
        OSSL_PARAM_uint(OSSL_CIPHER_PARAM_MODE, NULL),
        OSSL_PARAM_size_t(OSSL_CIPHER_PARAM_KEYLEN, NULL),
        OSSL_PARAM_size_t(OSSL_CIPHER_PARAM_IVLEN, NULL),
        OSSL_PARAM_size_t(OSSL_CIPHER_PARAM_BLOCK_SIZE, NULL),
        OSSL_PARAM_int(OSSL_CIPHER_PARAM_AEAD, NULL),
        OSSL_PARAM_int(OSSL_CIPHER_PARAM_CUSTOM_IV, NULL),
        OSSL_PARAM_int(OSSL_CIPHER_PARAM_CTS, NULL),
        OSSL_PARAM_int(OSSL_CIPHER_PARAM_TLS1_MULTIBLOCK, NULL),
        OSSL_PARAM_int(OSSL_CIPHER_PARAM_HAS_RAND_KEY, NULL),
        OSSL_PARAM_END,
    };
    (void)provider;
    return PARAMS;
}

int ncv_prov_cipher_describe(OSSL_PARAM params[], size_t key_len)
{
    for (OSSL_PARAM *p = params; p && p->key; p++) {
        size_t value = 0;
        if (prov_is(p, OSSL_CIPHER_PARAM_MODE))
            value = EVP_CIPH_GCM_MODE;
        else if (prov_is(p, OSSL_CIPHER_PARAM_KEYLEN))
            value = key_len;
        else if (prov_is(p, OSSL_CIPHER_PARAM_IVLEN))
            value = NCV_GCM_IV_SIZE;
        else if (prov_is(p, OSSL_CIPHER_PARAM_BLOCK_SIZE) || prov_is(p, OSSL_CIPHER_PARAM_AEAD) ||
                 prov_is(p, OSSL_CIPHER_PARAM_CUSTOM_IV))
            value = 1;
        else if (!OSSL_PARAM_locate_const(ncv_prov_cipher_describable(NULL), p->key))
            continue;
        if (!OSSL_PARAM_set_size_t(p, value))
            return 0;
    }
    return 1;
}

/* Read from a context */

const OSSL_PARAM *ncv_prov_cipher_gettable(void *context, void *provider)
{
    static const OSSL_PARAM PARAMS[] = {
        OSSL_PARAM_size_t(OSSL_CIPHER_PARAM_KEYLEN, NULL),
        OSSL_PARAM_size_t(OSSL_CIPHER_PARAM_IVLEN, NULL),
        OSSL_PARAM_size_t(OSSL_CIPHER_PARAM_AEAD_TAGLEN, NULL),
        OSSL_PARAM_octet_string(OSSL_CIPHER_PARAM_IV, NULL, 0),
        OSSL_PARAM_octet_string(OSSL_CIPHER_PARAM_UPDATED_IV, NULL, 0),
        OSSL_PARAM_octet_string(OSSL_CIPHER_PARAM_AEAD_TAG, NULL, 0),
        OSSL_PARAM_size_t(OSSL_CIPHER_PARAM_AEAD_TLS1_AAD_PAD, NULL),
        OSSL_PARAM_octet_string(OSSL_CIPHER_PARAM_AEAD_TLS1_GET_IV_GEN, NULL, 0),
        OSSL_PARAM_uint(IV_GENERATED, NULL),
        OSSL_PARAM_END,
    };
    (void)context;
    (void)provider;
    return PARAMS;
}

static int get_number(const prov_cipher *c, OSSL_PARAM *p, size_t value)
{
    return OSSL_PARAM_set_size_t(p, value) || PROV_FAIL_PARAM(c->provider, p);
}

static bool has_own_tag(const prov_cipher *c)
{
    return c->encrypting && c->tag_len == sizeof c->tag;
}

static int get_tag(const prov_cipher *c, OSSL_PARAM *p)
{
    if (!has_own_tag(c))
        return PROV_FAIL(c->provider, PROV_OUT_OF_ORDER, "only a finished encryption has a tag");
    const size_t len = p->data ? p->data_size : c->tag_len; /* NULL asks for the size. */
    if (len == 0 || len > sizeof c->tag)
        return PROV_FAIL(c->provider, PROV_BAD_LENGTH, "a tag has 1 to 16 bytes, not %zu", len);
    return OSSL_PARAM_set_octet_string(p, c->tag, len) || PROV_FAIL_PARAM(c->provider, p);
}

static int get_iv(prov_cipher *c, OSSL_PARAM *p)
{
    if (c->phase == CIPHER_NO_IV && !ncv_prov_cipher_invent_iv(c))
        return 0;
    const int ok = p->data_type == OSSL_PARAM_OCTET_PTR
                       ? OSSL_PARAM_set_octet_ptr(p, c->iv, c->iv_len)
                       : OSSL_PARAM_set_octet_string(p, c->iv, c->iv_len);
    return ok || PROV_FAIL_PARAM(c->provider, p);
}

static int get_next_iv(prov_cipher *c, OSSL_PARAM *p)
{
    if (!holds_bytes(p))
        return PROV_FAIL_PARAM(c->provider, p);
    /* EVP_CTRL_GCM_IV_GEN turns a negative length, for the whole IV, into 0. */
    p->return_size = p->data_size && p->data_size < c->iv_len ? p->data_size : c->iv_len;
    return ncv_prov_cipher_next_iv(c, p->data, p->return_size);
}

static int get_one(prov_cipher *c, OSSL_PARAM *p)
{
    if (prov_is(p, OSSL_CIPHER_PARAM_IVLEN))
        return get_number(c, p, c->iv_len);
    if (prov_is(p, OSSL_CIPHER_PARAM_AEAD_TAG))
        return get_tag(c, p);
    if (prov_is(p, OSSL_CIPHER_PARAM_KEYLEN))
        return get_number(c, p, c->key_len);
    if (prov_is(p, OSSL_CIPHER_PARAM_AEAD_TLS1_AAD_PAD))
        return get_number(c, p, c->has_record ? NCV_GCM_TAG_SIZE : 0);
    if (prov_is(p, OSSL_CIPHER_PARAM_AEAD_TAGLEN))
        return get_number(c, p, c->tag_len ? c->tag_len : NCV_GCM_TAG_SIZE);
    if (prov_is(p, OSSL_CIPHER_PARAM_IV) || prov_is(p, OSSL_CIPHER_PARAM_UPDATED_IV))
        return get_iv(c, p);
    if (prov_is(p, OSSL_CIPHER_PARAM_AEAD_TLS1_GET_IV_GEN))
        return get_next_iv(c, p);
    if (prov_is(p, IV_GENERATED))
        return get_number(c, p, c->iv_is_random);
    return 1;
}

__attribute__((noinline)) static int get_all(prov_cipher *c, OSSL_PARAM params[])
{
    for (OSSL_PARAM *p = params; p && p->key; p++)
        if (!get_one(c, p))
            return 0;
    return 1;
}

/* EVP asks for the IV's length and the whole tag in every message, so these two make no call. */
int ncv_prov_cipher_get(void *context, OSSL_PARAM params[])
{
    prov_cipher *c = context;
    OSSL_PARAM *p = params;
    if (!p || !p->key || p[1].key || !p->data)
        return get_all(c, params);
    if (p->data_type == OSSL_PARAM_UNSIGNED_INTEGER && p->data_size == sizeof c->iv_len &&
        prov_is(p, OSSL_CIPHER_PARAM_IVLEN))
        memcpy(p->data, &c->iv_len, sizeof c->iv_len);
    else if (p->data_type == OSSL_PARAM_OCTET_STRING && p->data_size == sizeof c->tag &&
             has_own_tag(c) && prov_is(p, OSSL_CIPHER_PARAM_AEAD_TAG))
        memcpy(p->data, c->tag, sizeof c->tag);
    else
        return get_all(c, params);
    p->return_size = p->data_size;
    return 1;
}

/* Written to a context */

const OSSL_PARAM *ncv_prov_cipher_settable(void *context, void *provider)
{
    static const OSSL_PARAM PARAMS[] = {
        OSSL_PARAM_size_t(OSSL_CIPHER_PARAM_AEAD_IVLEN, NULL),
        OSSL_PARAM_octet_string(OSSL_CIPHER_PARAM_AEAD_TAG, NULL, 0),
        OSSL_PARAM_octet_string(OSSL_CIPHER_PARAM_AEAD_TLS1_AAD, NULL, 0),
        OSSL_PARAM_octet_string(OSSL_CIPHER_PARAM_AEAD_TLS1_IV_FIXED, NULL, 0),
        OSSL_PARAM_octet_string(OSSL_CIPHER_PARAM_AEAD_TLS1_SET_IV_INV, NULL, 0),
        OSSL_PARAM_END,
    };
    (void)context;
    (void)provider;
    return PARAMS;
}

static int set_bytes(prov_cipher *c, const OSSL_PARAM *p,
                     int (*set)(prov_cipher *, const uint8_t *, size_t))
{
    return holds_bytes(p) ? set(c, p->data, p->data_size) : PROV_FAIL_PARAM(c->provider, p);
}

static int set_iv_length(prov_cipher *c, const OSSL_PARAM *p)
{
    size_t len;
    return OSSL_PARAM_get_size_t(p, &len) ? ncv_prov_cipher_set_iv_length(c, len)
                                          : PROV_FAIL_PARAM(c->provider, p);
}

/* They take effect in the default provider's order, whatever theirs in the array. */
int ncv_prov_cipher_set(void *context, const OSSL_PARAM params[])
{
    prov_cipher *c = context;
    const OSSL_PARAM *tag = NULL, *iv_len = NULL, *aad = NULL, *fixed = NULL, *end = NULL;
    for (const OSSL_PARAM *p = params; p && p->key; p++) {
        if (prov_is(p, OSSL_CIPHER_PARAM_AEAD_TAG))
            tag = p;
        else if (prov_is(p, OSSL_CIPHER_PARAM_AEAD_IVLEN))
            iv_len = p;
        else if (prov_is(p, OSSL_CIPHER_PARAM_AEAD_TLS1_AAD))
            aad = p;
        else if (prov_is(p, OSSL_CIPHER_PARAM_AEAD_TLS1_IV_FIXED))
            fixed = p;
        else if (prov_is(p, OSSL_CIPHER_PARAM_AEAD_TLS1_SET_IV_INV))
            end = p;
    }
    return (!tag || set_bytes(c, tag, ncv_prov_cipher_set_tag)) &&
           (!iv_len || set_iv_length(c, iv_len)) &&
           (!aad || set_bytes(c, aad, ncv_prov_cipher_set_record_aad)) &&
           (!fixed || set_bytes(c, fixed, ncv_prov_cipher_set_fixed_iv)) &&
           (!end || set_bytes(c, end, ncv_prov_cipher_set_iv_end));
}
