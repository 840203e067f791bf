/* SchnorrQ. With H the first half of a 64-byte digest, modulo N:
 *
 *   a = H(secret), A = [a]G;   r = H(prefix || M), R = [r]G;   s = r - H(R || A || M) a
 */
#include <neoncurve/schnorrq.h>

#include "base/bytes.h"
#include "base/wipe.h"
#include "fourq/encode.h"
#include "hash/kt128.h"
#include "hash/md.h"
#include "hash/reread.h"

enum { SIZE = 32, OWN_STACK = 1024 };

/* In both, `hash` is 0 if the key is invalid. */
typedef struct NCV_MAY_ALIAS {
    uint64_t hash, a[4];
    uint8_t prefix[SIZE], encoded[SIZE];
} secret_key;

typedef struct NCV_MAY_ALIAS {
    uint64_t hash;
    uint8_t encoded[SIZE];
    ncv_fourq_xyz point;
    const void *comb;
    unsigned radix; /* of the back end that made the comb, or 0 */
} public_key;

_Static_assert(sizeof(secret_key) <= sizeof(ncv_schnorrq_secret), "the public struct is too small");
_Static_assert(sizeof(public_key) <= sizeof(ncv_schnorrq_public), "the public struct is too small");

size_t ncv_schnorrq_secret_sizeof(void)
{
    return sizeof(ncv_schnorrq_secret);
}

size_t ncv_schnorrq_public_sizeof(void)
{
    return sizeof(ncv_schnorrq_public);
}

static bool is_hash(uint64_t hash)
{
    return hash == NCV_SHA512 || hash == NCV_KT128;
}

typedef struct {
    uint64_t hash;
    union {
        ncv_kt128_ctx kt128;
        ncv_md_ctx sha512;
    };
} hasher;

static void absorb(hasher *h, ncv_span bytes)
{
    if (h->hash == NCV_KT128)
        ncv_kt128_update(&h->kt128, bytes.at, bytes.len);
    else
        ncv_md_update(&h->sha512, bytes.at, bytes.len);
}

static void start(hasher *h, uint64_t hash, ncv_span head)
{
    h->hash = hash;
    if (hash == NCV_KT128)
        ncv_kt128_init(&h->kt128);
    else
        ncv_md_init(&h->sha512, &ncv_md_sha512);
    absorb(h, head);
}

static void finish(uint8_t out[64], hasher *h)
{
    if (h->hash == NCV_KT128)
        ncv_kt128_final(out, 64, &h->kt128);
    else
        ncv_md_final(out, &h->sha512);
}

/* The digest of head || tail. */
static NCV_NOINLINE void digest(uint8_t out[64], uint64_t hash, ncv_span head, ncv_span tail)
{
    hasher h;
    start(&h, hash, head);
    absorb(&h, tail);
    finish(out, &h);
}

/* Keys */

static NCV_NOINLINE void expand(ncv_schnorrq_secret *key, ncv_hash hash, const uint8_t secret[32])
{
    uint8_t halves[2 * SIZE];
    digest(halves, hash, (ncv_span){secret, SIZE}, (ncv_span){NULL, 0});

    *key = (ncv_schnorrq_secret){{0}};
    secret_key *k = (secret_key *)key;
    k->hash = hash;
    ncv_modn_reduce_le(k->a, halves, SIZE, &ncv_fourq_order);
    memcpy(k->prefix, halves + SIZE, SIZE);
    ncv_fourq_encode_base_multiple(k->encoded, SIZE, halves);
    ncv_declassify(k->encoded, SIZE); /* It is the public key. */
}

ncv_status ncv_schnorrq_secret_import(ncv_schnorrq_secret *key, ncv_hash hash,
                                      const uint8_t secret[32])
{
    if (!is_hash(hash))
        return NCV_ERR_ARGUMENT;
    NCV_FIXED_TIMING;
    expand(key, hash, secret);
    ncv_wipe_traces(ncv_fourq_group()->stack + OWN_STACK);
    return NCV_OK;
}

ncv_status ncv_schnorrq_keygen(uint8_t pub[32], uint8_t secret[32], ncv_hash hash,
                               const ncv_rng *rng)
{
    if (!is_hash(hash))
        return NCV_ERR_ARGUMENT;
    NCV_FIXED_TIMING;
    ncv_schnorrq_secret key = {{0}};
    ncv_status status = ncv_random(secret, SIZE, rng);
    if (status == NCV_OK)
        status = ncv_schnorrq_secret_import(&key, hash, secret);
    memcpy(pub, ((const secret_key *)&key)->encoded, SIZE);
    ncv_wipe(&key, sizeof key);
    ncv_wipe_traces(0);
    return status;
}

ncv_status ncv_schnorrq_public_import(ncv_schnorrq_public *key, ncv_hash hash,
                                      const uint8_t pub[32])
{
    if (!is_hash(hash))
        return NCV_ERR_ARGUMENT;
    public_key k = {.hash = hash};
    memcpy(k.encoded, pub, SIZE);
    *key = (ncv_schnorrq_public){{0}};
    if (!ncv_fourq_read(&k.point, NCV_FOURQ_DECODE, k.encoded, SIZE) ||
        ncv_fourq_is_identity(&k.point))
        return NCV_ERR_PUBLIC_KEY;
    *(public_key *)key = k;
    return NCV_OK;
}

ncv_status ncv_schnorrq_public_from_secret(ncv_schnorrq_public *key,
                                           const ncv_schnorrq_secret *secret)
{
    const secret_key *k = (const secret_key *)secret;
    if (is_hash(k->hash))
        return ncv_schnorrq_public_import(key, (ncv_hash)k->hash, k->encoded);
    ncv_wipe(key, sizeof *key);
    return NCV_ERR_SECRET_KEY;
}

ncv_status ncv_schnorrq_public_export(uint8_t pub[32], const ncv_schnorrq_public *key)
{
    const public_key *k = (const public_key *)key;
    if (!is_hash(k->hash)) {
        ncv_wipe(pub, SIZE);
        return NCV_ERR_PUBLIC_KEY;
    }
    memmove(pub, k->encoded, SIZE);
    return NCV_OK;
}

enum { TABLE_ALIGNMENT = 8 };

size_t ncv_schnorrq_table_size(void)
{
    return NCV_FOURQ_KNOWN_BYTES + TABLE_ALIGNMENT - 1;
}

ncv_status ncv_schnorrq_public_precompute(ncv_schnorrq_public *pub, void *table, size_t table_len)
{
    public_key *k = (public_key *)pub;
    if (!is_hash(k->hash))
        return NCV_ERR_PUBLIC_KEY;
    if (table_len < ncv_schnorrq_table_size())
        return NCV_ERR_BUFFER;
    void *aligned = (uint8_t *)table + (0 - (uintptr_t)table) % TABLE_ALIGNMENT;
    const ncv_fourq_ops *group = ncv_fourq_group();
    group->known_build_vartime(aligned, &k->point);
    k->radix = group->radix;
    k->comb = aligned;
    return NCV_OK;
}

/* Signatures */

/* The digest of head || M for a long M. Fails unless M still gives `nonce`. */
static NCV_NOINLINE bool checked_digest(uint8_t out[64], uint64_t hash, ncv_span head,
                                        ncv_reread *message, ncv_span prefix,
                                        const uint8_t nonce[64])
{
    hasher challenge, again;
    start(&challenge, hash, head);
    start(&again, hash, prefix);
    for (size_t done = 0; done < message->msg.len;) {
        const ncv_span chunk = ncv_reread_next(message, &done);
        absorb(&challenge, chunk);
        absorb(&again, chunk);
    }
    finish(out, &again);
    const ncv_mask same = ncv_mask_bytes_equal(out, nonce, 64);
    finish(out, &challenge);
    return ncv_declassify_mask(same); /* It tells only whether the message changed. */
}

/* A hedged signature takes a fresh prefix. Hashing prefix || hedge || M instead would give the
 * nonce of the deterministic signature of hedge || M. */
static ncv_status choose_prefix(uint8_t prefix[64], const secret_key *k, bool hedged,
                                const ncv_rng *rng)
{
    static const uint8_t LABEL[] = "neoncurve hedged SchnorrQ";
    memcpy(prefix, k->prefix, SIZE);
    if (!hedged)
        return NCV_OK;
    const ncv_status status = ncv_random(prefix + SIZE, SIZE, rng);
    digest(prefix, k->hash, (ncv_span){LABEL, sizeof LABEL}, (ncv_span){prefix, 64});
    return status;
}

static NCV_NOINLINE ncv_status sign(uint8_t sig[64], const secret_key *k, ncv_span msg, bool hedged,
                                    const ncv_rng *rng)
{
    uint8_t chosen[2 * SIZE], nonce[2 * SIZE], r_and_a[2 * SIZE], challenge[2 * SIZE];
    const ncv_span prefix = {chosen, SIZE}, head = {r_and_a, sizeof r_and_a};
    if (choose_prefix(chosen, k, hedged, rng) != NCV_OK)
        return NCV_ERR_RANDOM;
    ncv_reread message;
    ncv_reread_start(&message, msg);
    digest(nonce, k->hash, prefix, message.msg);
    ncv_fourq_encode_base_multiple(r_and_a, SIZE, nonce);
    memcpy(r_and_a + SIZE, k->encoded, SIZE);
    if (!ncv_reread_may_change(&message))
        digest(challenge, k->hash, head, message.msg);
    else if (!checked_digest(challenge, k->hash, head, &message, prefix, nonce))
        return NCV_ERR_CHANGED;

    uint64_t r[4], h[4];
    ncv_modn_reduce_le(r, nonce, SIZE, &ncv_fourq_order);
    ncv_words_load_le(h, 4, challenge, SIZE);
    ncv_modn_mul(h, h, k->a, &ncv_fourq_order);
    ncv_modn_sub(r, r, h, &ncv_fourq_order);
    memcpy(sig, r_and_a, SIZE);
    ncv_words_store_le(sig + SIZE, SIZE, r);
    return NCV_OK;
}

static ncv_status check_and_sign(uint8_t sig[64], const ncv_schnorrq_secret *key, ncv_span msg,
                                 bool hedged, const ncv_rng *rng)
{
    NCV_FIXED_TIMING;
    const secret_key *k = (const secret_key *)key;
    const ncv_status status =
        is_hash(k->hash) ? sign(sig, k, msg, hedged, rng) : NCV_ERR_SECRET_KEY;
    if (status != NCV_OK)
        ncv_wipe(sig, NCV_SCHNORRQ_SIGNATURE_SIZE);
    ncv_wipe_traces(ncv_fourq_group()->stack + OWN_STACK);
    return status;
}

ncv_status ncv_schnorrq_sign(uint8_t sig[64], const ncv_schnorrq_secret *key, const uint8_t *msg,
                             size_t len)
{
    return check_and_sign(sig, key, (ncv_span){msg, len}, false, NULL);
}

ncv_status ncv_schnorrq_sign_hedged(uint8_t sig[64], const ncv_schnorrq_secret *key,
                                    const uint8_t *msg, size_t len, const ncv_rng *rng)
{
    return check_and_sign(sig, key, (ncv_span){msg, len}, true, rng);
}

ncv_status ncv_schnorrq_verify(const ncv_schnorrq_public *key, const uint8_t *msg, size_t len,
                               const uint8_t sig[64])
{
    const public_key *k = (const public_key *)key;
    if (!is_hash(k->hash))
        return NCV_ERR_PUBLIC_KEY;
    uint8_t r_and_a[2 * SIZE], s_bytes[SIZE]; /* `sig` is read once, in case it changes. */
    memcpy(r_and_a, sig, SIZE);
    memcpy(r_and_a + SIZE, k->encoded, SIZE);
    memcpy(s_bytes, sig + SIZE, SIZE);
    uint64_t s[4];
    ncv_words_load_le(s, 4, s_bytes, SIZE);
    if (!ncv_modn_in_range(s, &ncv_fourq_order))
        return NCV_ERR_VERIFY;

    uint8_t h[2 * SIZE], commitment[SIZE];
    ncv_fourq_xyz sum;
    digest(h, k->hash, (ncv_span){r_and_a, sizeof r_and_a}, (ncv_span){msg, len});
    const ncv_fourq_ops *group = ncv_fourq_group();
    if (k->radix == group->radix) { /* After ncv_cpu_restrict, the comb may be of no use. */
        ncv_fourq_known_digits digits;
        ncv_fourq_recode_known(&digits, s, h);
        group->mul_known_vartime(&sum, &digits, k->comb);
    } else {
        ncv_fourq_combine_vartime(&sum, s_bytes, h, &k->point);
    }
    group->make_affine(&sum, 1);
    ncv_fourq_encode(commitment, SIZE, &sum);
    return memcmp(commitment, r_and_a, SIZE) == 0 ? NCV_OK : NCV_ERR_VERIFY;
}
