/* ring, the one peer whose GCM uses VAES at 256 bits. */
#include "message.h"

void *ring_key(const uint8_t secret[16]);
bool ring_seal(const void *key, const uint8_t iv[12], uint8_t *text, size_t len, uint8_t tag[16]);

static void prepare(void *state, const char *subject)
{
    message *m = state;
    prepare_message(m, subject);
    m->key = ring_key(m->secret);
    BENCH_REQUIRE(m->key);
}

static int seal(void *state)
{
    message *m = state;
    return !ring_seal(m->key, m->iv, m->plain, m->len, m->tag);
}

BENCH_OP(gcm_seal, message, .prepare = prepare, .run = seal)
