/* Repeats an operation's work in OpenSSL, from the inputs that it kept. */
#include <openssl/core_names.h>
#include <openssl/ec.h>
#include <openssl/evp.h>
#include <openssl/hmac.h>
#include <openssl/kdf.h>
#include <openssl/objects.h>
#include <string.h>

#include "session.h"

#define F(name) field_named(s, name)
#define BYTES(name) F(name)->data, F(name)->len
#define INT_BYTES(name) F(name)->data, (int)F(name)->len
#define OCTETS(key, name) OSSL_PARAM_construct_octet_string(key, BYTES(name))
#define SAME(name, size) EXPECT((size) == F(name)->len && memcmp(out, BYTES(name)) == 0)

static uint8_t out[MAX_FIELD_SIZE];
static BN_CTX *numbers;

static void derive(const session *s, const char *algorithm, const char *name, const char *digest)
{
    char digest_name[8] = {0};
    strncpy(digest_name, digest, sizeof digest_name - 1);
    const OSSL_PARAM parameters[] = {
        OSSL_PARAM_construct_utf8_string(OSSL_KDF_PARAM_DIGEST, digest_name, 0),
        OCTETS(OSSL_KDF_PARAM_KEY, "key"),
        OCTETS(OSSL_KDF_PARAM_INFO, "message"),
        strcmp(name, "hkdf") == 0 ? OCTETS(OSSL_KDF_PARAM_SALT, "hmac")
                                  : (OSSL_PARAM)OSSL_PARAM_END,
        OSSL_PARAM_END,
    };
    EVP_KDF *kdf = EVP_KDF_fetch(NULL, algorithm, NULL);
    EVP_KDF_CTX *context = EVP_KDF_CTX_new(kdf);
    EXPECT(!F(name)->len || EVP_KDF_derive(context, out, F(name)->len, parameters) > 0);
    SAME(name, F(name)->len);
    EVP_KDF_CTX_free(context);
    EVP_KDF_free(kdf);
}

static void hashes(const session *s)
{
    static const char *const NAMES[] = {"SHA1", "SHA224", "SHA256", "SHA384", "SHA512"};
    if (NCV_SHA1 + s->subject == NCV_KT128)
        return;
    const EVP_MD *digest = EVP_get_digestbyname(NAMES[s->subject]);
    unsigned len = 0;
    EXPECT(EVP_Digest(BYTES("message"), out, &len, digest, NULL));
    SAME("digest", len);
    SAME("in pieces", len);
    EXPECT(HMAC(digest, INT_BYTES("key"), BYTES("message"), out, &len));
    SAME("hmac", len);
    derive(s, "HKDF", "hkdf", NAMES[s->subject]);
    derive(s, "X963KDF", "x963", NAMES[s->subject]);
}

static void gcm(const session *s)
{
    const EVP_CIPHER *ciphers[] = {EVP_aes_128_gcm(), EVP_aes_192_gcm(), EVP_aes_256_gcm()};
    EVP_CIPHER_CTX *context = EVP_CIPHER_CTX_new();
    int len = 0;
    EXPECT(s->subject < 3 && EVP_EncryptInit(context, ciphers[s->subject], NULL, NULL));
    EXPECT(EVP_CIPHER_CTX_ctrl(context, EVP_CTRL_GCM_SET_IVLEN, (int)F("iv")->len, NULL) > 0);
    EXPECT(EVP_EncryptInit(context, NULL, F("key")->data, F("iv")->data));
    EXPECT(EVP_EncryptUpdate(context, NULL, &len, INT_BYTES("aad")));
    EXPECT(EVP_EncryptUpdate(context, out, &len, INT_BYTES("plain")));
    SAME("sealed", (size_t)len);
    EXPECT(EVP_EncryptFinal_ex(context, out, &len));
    EXPECT(EVP_CIPHER_CTX_ctrl(context, EVP_CTRL_GCM_GET_TAG, 16, out) > 0);
    SAME("tag", F("tag")->len);
    SAME("stream tag", F("tag")->len);
    EVP_CIPHER_CTX_free(context);
}

static BIGNUM *number(const session *s, const char *name)
{
    return BN_bin2bn(INT_BYTES(name), BN_CTX_get(numbers));
}

static void fields(const session *s)
{
    static const int MODULI[][6] = {
        {128, 7, 2, 1, 0, -1},  {163, 7, 6, 3, 0, -1},  {233, 74, 0, -1},
        {251, 7, 4, 2, 0, -1},  {283, 12, 7, 5, 0, -1}, {409, 87, 0, -1},
        {571, 10, 5, 2, 0, -1},
    };
    const int *f = MODULI[s->subject];
    BIGNUM *a = number(s, "a"), *r = BN_CTX_get(numbers);
    EXPECT(BN_GF2m_mod_mul_arr(r, a, number(s, "b"), f, numbers));
    EXPECT(BN_cmp(r, number(s, "product")) == 0);
    for (int i = 0; i < kept(s, "times"); i++)
        EXPECT(BN_GF2m_mod_sqr_arr(r, r, f, numbers));
    EXPECT(BN_cmp(r, number(s, "power")) == 0);
    EXPECT(BN_GF2m_mod_sqrt_arr(r, a, f, numbers) && BN_cmp(r, number(s, "root")) == 0);
    EXPECT(BN_GF2m_mod_arr(r, a, f) && (BN_is_zero(r) || BN_GF2m_mod_inv_arr(r, r, f, numbers)));
    EXPECT(BN_cmp(r, number(s, "inverse")) == 0);
}

static void x25519(const session *s)
{
    EVP_PKEY *key = EVP_PKEY_new_raw_private_key(EVP_PKEY_X25519, NULL, BYTES("secret"));
    EVP_PKEY *peer = EVP_PKEY_new_raw_public_key(EVP_PKEY_X25519, NULL, BYTES("peer"));
    EVP_PKEY_CTX *context = EVP_PKEY_CTX_new(key, NULL);
    size_t len = 32;
    EXPECT(EVP_PKEY_get_raw_public_key(key, out, &len));
    SAME("public", len);
    EXPECT(EVP_PKEY_derive_init(context) > 0 && EVP_PKEY_derive_set_peer(context, peer) > 0);
    const bool agreed = EVP_PKEY_derive(context, out, &len) > 0;
    EXPECT(agreed == !kept(s, "refused"));
    if (agreed)
        SAME("shared", len);
    EVP_PKEY_CTX_free(context);
    EVP_PKEY_free(peer);
    EVP_PKEY_free(key);
}

/* The curve of the operation that is being checked, and room for its points. */
static EC_GROUP *group;
static EC_POINT *p, *q;

static void same_point(const session *s, const char *name, const EC_POINT *point,
                       point_conversion_form_t form)
{
    const size_t len = EC_POINT_point2oct(group, point, form, out, sizeof out, numbers);
    SAME(name, len);
}

static void public_key(const session *s)
{
    EXPECT(EC_POINT_mul(group, p, number(s, "secret"), NULL, NULL, numbers));
    same_point(s, "public", p, POINT_CONVERSION_UNCOMPRESSED);
}

static void ecdh(const session *s)
{
    public_key(s);
    bool valid = EC_POINT_oct2point(group, q, BYTES("peer"), numbers);
    if (valid) { /* Naming a multiple of G too avoids the ladder, which needs a point of order n. */
        EC_POINT *multiple = EC_POINT_new(group);
        const BIGNUM *zero = BN_CTX_get(numbers), *n = EC_GROUP_get0_order(group);
        EXPECT(EC_POINT_mul(group, multiple, zero, q, BN_copy(BN_CTX_get(numbers), n), numbers));
        valid = EC_POINT_is_at_infinity(group, multiple);
        EC_POINT_free(multiple);
    }
    EXPECT(valid == !kept(s, "refused"));
    BIGNUM *d = number(s, "secret"), *x = BN_CTX_get(numbers);
    EXPECT(!kept(s, "cofactor") || BN_mul(d, d, EC_GROUP_get0_cofactor(group), numbers));
    EXPECT(EC_POINT_mul(group, q, NULL, valid ? q : p, d, numbers));
    EXPECT(EC_POINT_get_affine_coordinates(group, q, x, NULL, numbers));
    EXPECT(BN_cmp(x, number(s, "shared")) == 0);
}

static void ec_signatures(const session *s)
{
    public_key(s);
    if (!F("der"))
        return;
    char name[16] = {0};
    strncpy(name, OBJ_nid2sn(EC_GROUP_get_curve_name(group)), sizeof name - 1);
    OSSL_PARAM parameters[] = {
        OSSL_PARAM_construct_utf8_string(OSSL_PKEY_PARAM_GROUP_NAME, name, 0),
        OCTETS(OSSL_PKEY_PARAM_PUB_KEY, "public"),
        OSSL_PARAM_END,
    };
    EVP_PKEY *key = NULL;
    EVP_PKEY_CTX *maker = EVP_PKEY_CTX_new_from_name(NULL, "EC", NULL);
    EXPECT(EVP_PKEY_fromdata_init(maker) > 0);
    EXPECT(EVP_PKEY_fromdata(maker, &key, EVP_PKEY_PUBLIC_KEY, parameters) > 0);
    EVP_PKEY_CTX *verifier = EVP_PKEY_CTX_new(key, NULL);
    EXPECT(EVP_PKEY_verify_init(verifier) > 0);
    EXPECT((EVP_PKEY_verify(verifier, BYTES("der"), BYTES("digest")) != 1) == kept(s, "wrong"));
    EVP_PKEY_CTX_free(verifier);
    EVP_PKEY_CTX_free(maker);
    EVP_PKEY_free(key);
}

static void ec_group(const session *s)
{
    BIGNUM *k = number(s, "k"), *product = BN_CTX_get(numbers);
    EXPECT(EC_POINT_mul(group, p, k, NULL, NULL, numbers));
    same_point(s, "kG", p, POINT_CONVERSION_COMPRESSED);
    EXPECT(BN_mod_mul(product, k, number(s, "l"), EC_GROUP_get0_order(group), numbers));
    EXPECT(EC_POINT_mul(group, q, product, NULL, NULL, numbers));
    same_point(s, "lkG", q, POINT_CONVERSION_COMPRESSED);
    EXPECT(EC_POINT_add(group, q, q, p, numbers));
    same_point(s, "kG + lkG", q, POINT_CONVERSION_COMPRESSED);
}

static void on_curve(const session *s, void (*check)(const session *))
{
    const char *name = ncv_curve_sec_name(ncv_curve_at(s->subject));
    if (!name)
        return;
    group = EC_GROUP_new_by_curve_name(OBJ_sn2nid(name));
    EXPECT(group && (p = EC_POINT_new(group)) && (q = EC_POINT_new(group)));
    check(s);
    EC_POINT_free(p);
    EC_POINT_free(q);
    EC_GROUP_free(group);
}

void compare_with_openssl(const session *s, const operation *op)
{
    static const struct {
        const char *name;
        void (*check)(const session *s);
    } CHECKS[] = {{"hashes", hashes},    {"gcm", gcm},   {"fields", fields},
                  {"x25519", x25519},    {"ecdh", ecdh}, {"ec_signatures", ec_signatures},
                  {"ec_group", ec_group}};
    numbers = BN_CTX_new();
    BN_CTX_start(numbers);
    for (size_t i = 0; i < sizeof CHECKS / sizeof *CHECKS; i++) {
        if (strcmp(op->name, CHECKS[i].name) != 0)
            continue;
        if (strncmp(op->name, "ec", 2) == 0)
            on_curve(s, CHECKS[i].check);
        else
            CHECKS[i].check(s);
    }
    BN_CTX_end(numbers);
    BN_CTX_free(numbers);
}
