/* OpenSSL through EVP, with every context prepared beforehand.
 *
 * BENCH_PROVIDER names the provider that must serve the calls, as a module that fails to load is
 * passed over in silence.
 */
#include <openssl/evp.h>
#include <openssl/provider.h>
#include <stdlib.h>
#include <string.h>

#include "message.h"

enum { GCM_TAG_SIZE = 16, X25519_SIZE = 32 };

static void require_provider(const OSSL_PROVIDER *provider)
{
    const char *expected = getenv("BENCH_PROVIDER");
    BENCH_REQUIRE(!expected || strcmp(OSSL_PROVIDER_get0_name(provider), expected) == 0);
}

/* Keys */

typedef struct {
    EVP_PKEY_CTX *context;
    EVP_MD_CTX *hashing;
    EVP_MD *sha256;
    uint8_t message[BENCH_MESSAGE_SIZE], digest[32], out[160];
    size_t len;
} keys;

static EVP_PKEY *new_key(const char *curve)
{
    uint8_t secret[X25519_SIZE];
    bench_fill(secret, sizeof secret);
    EVP_PKEY *key =
        *curve == '-' ? EVP_PKEY_new_raw_private_key_ex(NULL, "X25519", NULL, secret, sizeof secret)
                      : EVP_PKEY_Q_keygen(NULL, NULL, "EC", curve);
    BENCH_REQUIRE(key);
    return key;
}

static void prepare_key(void *state, const char *subject)
{
    keys *k = state;
    k->context = EVP_PKEY_CTX_new_from_pkey(NULL, new_key(subject), NULL);
    bench_fill(k->message, sizeof k->message);
}

static void prepare_exchange(void *state, const char *subject)
{
    keys *k = state;
    prepare_key(k, subject);
    BENCH_REQUIRE(EVP_PKEY_derive_init(k->context) == 1);
    BENCH_REQUIRE(EVP_PKEY_derive_set_peer_ex(k->context, new_key(subject), 0) == 1);
    require_provider(EVP_PKEY_CTX_get0_provider(k->context));
}

static int derive(void *state)
{
    keys *k = state;
    k->len = sizeof k->out;
    return EVP_PKEY_derive(k->context, k->out, &k->len) != 1;
}

/* EVP computes the public key only while it makes a key object. */
static int x25519_public(void *state)
{
    keys *k = state;
    EVP_PKEY *key = EVP_PKEY_new_raw_private_key_ex(NULL, "X25519", NULL, k->message, X25519_SIZE);
    k->len = sizeof k->out;
    int failed = !key || EVP_PKEY_get_raw_public_key(key, k->out, &k->len) != 1;
    EVP_PKEY_free(key);
    return failed;
}

static bool hashed(keys *k)
{
    return EVP_DigestInit_ex(k->hashing, k->sha256, NULL) &&
           EVP_DigestUpdate(k->hashing, k->message, sizeof k->message) &&
           EVP_DigestFinal_ex(k->hashing, k->digest, NULL);
}

static int sign(void *state)
{
    keys *k = state;
    k->len = sizeof k->out;
    return !hashed(k) ||
           EVP_PKEY_sign(k->context, k->out, &k->len, k->digest, sizeof k->digest) != 1;
}

static int verify(void *state)
{
    keys *k = state;
    return !hashed(k) ||
           EVP_PKEY_verify(k->context, k->out, k->len, k->digest, sizeof k->digest) != 1;
}

static void prepare_sign(void *state, const char *subject)
{
    keys *k = state;
    prepare_key(k, subject);
    k->hashing = EVP_MD_CTX_new();
    k->sha256 = EVP_MD_fetch(NULL, "SHA256", NULL);
    BENCH_REQUIRE(k->hashing && k->sha256 && EVP_PKEY_sign_init(k->context) == 1);
    require_provider(EVP_PKEY_CTX_get0_provider(k->context));
}

static void prepare_verify(void *state, const char *subject)
{
    keys *k = state;
    prepare_sign(k, subject);
    BENCH_REQUIRE(sign(k) == 0 && EVP_PKEY_verify_init(k->context) == 1);
}

BENCH_OP(ecdh, keys, .prepare = prepare_exchange, .run = derive)
BENCH_OP(sign, keys, .prepare = prepare_sign, .run = sign, .varies = true)
BENCH_OP(verify, keys, .prepare = prepare_verify, .run = verify, .varies = true)
BENCH_OP(x25519, keys, .prepare = prepare_exchange, .run = derive)
BENCH_OP(x25519_public, keys, .prepare = prepare_key, .run = x25519_public)

/* Authenticated ciphers */

static void prepare_cipher(message *m, const char *subject, const char *name)
{
    prepare_message(m, subject);
    m->key = EVP_CIPHER_CTX_new();
    const EVP_CIPHER *cipher = EVP_CIPHER_fetch(NULL, name, NULL);
    BENCH_REQUIRE(cipher && EVP_EncryptInit_ex(m->key, cipher, NULL, m->secret, NULL));
    require_provider(EVP_CIPHER_get0_provider(cipher));
}

static void prepare_seal(void *state, const char *subject)
{
    prepare_cipher(state, subject, "AES-128-GCM");
}

static void prepare_seal_256(void *state, const char *subject)
{
    prepare_cipher(state, subject, "AES-256-GCM");
}

static void prepare_chacha(void *state, const char *subject)
{
    prepare_cipher(state, subject, "ChaCha20-Poly1305");
}

/* Without `out`, the text is only authenticated. */
static int encrypt_to(message *m, uint8_t *out)
{
    int written;
    return !EVP_EncryptInit_ex(m->key, NULL, NULL, NULL, m->iv) ||
           !EVP_EncryptUpdate(m->key, out, &written, m->plain, (int)m->len) ||
           !EVP_EncryptFinal_ex(m->key, m->tag, &written) ||
           EVP_CIPHER_CTX_ctrl(m->key, EVP_CTRL_AEAD_GET_TAG, GCM_TAG_SIZE, m->tag) != 1;
}

static int seal(void *state)
{
    message *m = state;
    return encrypt_to(m, m->sealed);
}

static int ghash(void *state)
{
    return encrypt_to(state, NULL);
}

static void prepare_open(void *state, const char *subject)
{
    prepare_seal(state, subject);
    BENCH_REQUIRE(seal(state) == 0);
}

static int open_sealed(void *state)
{
    message *m = state;
    int written;
    return !EVP_DecryptInit_ex(m->key, NULL, NULL, NULL, m->iv) ||
           !EVP_DecryptUpdate(m->key, m->plain, &written, m->sealed, (int)m->len) ||
           EVP_CIPHER_CTX_ctrl(m->key, EVP_CTRL_AEAD_SET_TAG, GCM_TAG_SIZE, m->tag) != 1 ||
           EVP_DecryptFinal_ex(m->key, m->plain, &written) != 1;
}

BENCH_OP(gcm_seal, message, .prepare = prepare_seal, .run = seal)
BENCH_OP(gcm_open, message, .prepare = prepare_open, .run = open_sealed)
BENCH_OP(gcm256_seal, message, .prepare = prepare_seal_256, .run = seal)
BENCH_OP(chacha_seal, message, .prepare = prepare_chacha, .run = seal)
BENCH_OP(ghash, message, .prepare = prepare_seal, .run = ghash)

/* SHA-256 */

static void prepare_hash(void *state, const char *subject)
{
    message *m = state;
    prepare_message(m, subject);
    m->key = EVP_MD_CTX_new();
    BENCH_REQUIRE(EVP_DigestInit_ex(m->key, EVP_MD_fetch(NULL, "SHA256", NULL), NULL));
}

static int hash(void *state)
{
    message *m = state;
    return !EVP_DigestInit_ex(m->key, NULL, NULL) || !EVP_DigestUpdate(m->key, m->plain, m->len) ||
           !EVP_DigestFinal_ex(m->key, m->secret, NULL);
}

BENCH_OP(sha256, message, .prepare = prepare_hash, .run = hash)
