/* AWS-LC's AES-GCM through EVP_AEAD, its fastest public interface. */
#include "message.h"

/* As in its <openssl/aead.h>, which the linter does not have. */
enum { CONTEXT_SIZE = 4096 }; /* Ample for an EVP_AEAD_CTX. */
void OPENSSL_cpuid_setup(void);
const void *EVP_aead_aes_128_gcm(void);
const void *EVP_aead_aes_256_gcm(void);
int EVP_AEAD_CTX_init(void *context, const void *aead, const uint8_t *key, size_t key_len,
                      size_t tag_len, void *engine);
int EVP_AEAD_CTX_seal_scatter(const void *context, uint8_t *out, uint8_t *tag, size_t *tag_len,
                              size_t max_tag_len, const uint8_t *iv, size_t iv_len,
                              const uint8_t *in, size_t in_len, const uint8_t *extra,
                              size_t extra_len, const uint8_t *ad, size_t ad_len);
int EVP_AEAD_CTX_open_gather(const void *context, uint8_t *out, const uint8_t *iv, size_t iv_len,
                             const uint8_t *in, size_t in_len, const uint8_t *tag, size_t tag_len,
                             const uint8_t *ad, size_t ad_len);

static int seal(void *state)
{
    message *m = state;
    size_t tag_len;
    return !EVP_AEAD_CTX_seal_scatter(m->key, m->sealed, m->tag, &tag_len, sizeof m->tag, m->iv,
                                      sizeof m->iv, m->plain, m->len, NULL, 0, NULL, 0);
}

static int open_sealed(void *state)
{
    message *m = state;
    return !EVP_AEAD_CTX_open_gather(m->key, m->plain, m->iv, sizeof m->iv, m->sealed, m->len,
                                     m->tag, sizeof m->tag, NULL, 0);
}

static void prepare(message *m, const char *subject, const void *aead, size_t key_len)
{
    OPENSSL_cpuid_setup();
    prepare_message(m, subject);
    m->key = bench_buffer(CONTEXT_SIZE);
    BENCH_REQUIRE(EVP_AEAD_CTX_init(m->key, aead, m->secret, key_len, sizeof m->tag, NULL));
    BENCH_REQUIRE(seal(m) == 0);
}

static void prepare_128(void *state, const char *subject)
{
    prepare(state, subject, EVP_aead_aes_128_gcm(), 16);
}

static void prepare_256(void *state, const char *subject)
{
    prepare(state, subject, EVP_aead_aes_256_gcm(), 32);
}

BENCH_OP(gcm_seal, message, .prepare = prepare_128, .run = seal)
BENCH_OP(gcm_open, message, .prepare = prepare_128, .run = open_sealed)
BENCH_OP(gcm256_seal, message, .prepare = prepare_256, .run = seal)
