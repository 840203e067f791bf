/* The operations of backend.h, from one back end's AES and GHASH (NIST SP 800-38D).
 *
 * It needs the types `cipher_key` and `hash_key`, the depths below, and the functions declared
 * below. It gives `material` and GCM_OPS, with which the includer defines its operations.
 */
#include "gcm/backend.h"
#include "gcm/field.h"

_Static_assert(sizeof(cipher_key) + sizeof(hash_key) > 0, "define the two types of key first");
_Static_assert(SHORT_STACK > 0 && HASH_STACK > 0 && SETUP_STACK > 0,
               "define the depths: of short input, of hashing any input, and of preparing keys");

/* `len` is 16, 24 or 32. */
static void cipher_init(cipher_key *key, const uint8_t *bytes, size_t len);
/* In place. */
static void encrypt_two(uint8_t blocks[2 * GCM_BLOCK], const cipher_key *key);
/* `zh` is z H (field.h). The key need serve no more than `blocks` blocks. */
static void hash_init(hash_key *key, const uint8_t zh[16], size_t blocks);
/* As `absorb` in backend.h. */
static size_t hash_bytes(uint8_t y[16], const hash_key *key, const uint8_t *data, size_t len);

/* If fewer than HASH_KEY_FROM blocks do not repay a key, hash_without_key takes them. */
#ifndef HASH_KEY_FROM
#define HASH_KEY_FROM 0
#define hash_without_key hash_with_new_key
#elif !defined(hash_without_key)
#error "HASH_KEY_FROM needs hash_without_key(y, zh, blocks, count)"
#endif

typedef struct NCV_MAY_ALIAS {
    cipher_key cipher;
    hash_key hash;
} key_material;

_Static_assert(sizeof(key_material) <= sizeof((gcm_key *)0)->material, "ncv_gcm_key is too small");

NCV_INLINE const key_material *material(const gcm_key *key)
{
    return (const key_material *)key->material;
}

static size_t key_init(gcm_key *key, const uint8_t *bytes, size_t len)
{
    key_material *m = (key_material *)key->material;
    /* H, and a check value from a counter of 0, which no 12-byte IV reaches. */
    uint8_t blocks[2 * GCM_BLOCK] = {[GCM_BLOCK] = 1};
    cipher_init(&m->cipher, bytes, len);
    encrypt_two(blocks, &m->cipher);
    key->identity = ncv_load_le64(blocks + GCM_BLOCK);
    ghash_times_z(blocks, blocks);
    hash_init(&m->hash, blocks, SIZE_MAX);
    return SETUP_STACK;
}

static NCV_NOINLINE void hash_with_new_key(uint8_t y[16], const uint8_t zh[16],
                                           const uint8_t *blocks, size_t count)
{
    hash_key key;
    hash_init(&key, zh, count);
    hash_bytes(y, &key, blocks, GCM_BLOCK * count);
}

static size_t ghash(uint8_t out[16], const uint8_t h[16], const uint8_t *blocks, size_t count)
{
    const bool with_key = count + 1 > HASH_KEY_FROM;
    uint8_t y[GCM_BLOCK] = {0}, zh[GCM_BLOCK];
    ghash_times_z(zh, h);
    if (count && with_key)
        hash_with_new_key(y, zh, blocks, count);
    else if (count)
        hash_without_key(y, zh, blocks, count);
    memcpy(out, y, sizeof y);
    return with_key ? gcm_deeper(HASH_STACK, SETUP_STACK) + sizeof(hash_key) + 128 : SHORT_STACK;
}

static size_t absorb(uint8_t y[16], const gcm_key *key, const uint8_t *data, size_t len)
{
    return hash_bytes(y, &material(key)->hash, data, len);
}

#define GCM_OPS(text) {.key_init = key_init, .ghash = ghash, .absorb = absorb, .crypt = (text)}
