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

enum { SIZE = 32, SIGN_STACK = NCV_FOURQ_STACK + 512 };

/* In both, `hash` is 0 if the key is invalid. */
typedef struct NCV_MAY_ALIAS {
    uint64_t hash, a[4];
    uint8_t prefix[SIZE], encoded[SIZE];
} secret_key;

typedef struct NCV_MAY_ALIAS {
    uint64_t hash;
    uint8_t encoded[SIZE];
    ncv_fourq_xyz point;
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

/* The digest of head || msg. */
static NCV_NOINLINE void digest(uint8_t out[64], uint64_t hash, const uint8_t *head,
                                size_t head_len, const uint8_t *msg, size_t len)
{
    if (hash == NCV_KT128) {
        ncv_kt128_ctx ctx;
        ncv_kt128_init(&ctx);
        ncv_kt128_update(&ctx, head, head_len);
        ncv_kt128_update(&ctx, msg, len);
        ncv_kt128_final(out, 64, &ctx);
    } else {
        ncv_md_ctx ctx;
        ncv_md_init(&ctx, &ncv_md_sha512);
        ncv_md_update(&ctx, head, head_len);
        ncv_md_update(&ctx, msg, len);
        ncv_md_final(out, &ctx);
    }
}

/* The digest of R || A || M. */
static void challenge(uint8_t out[64], uint64_t hash, const uint8_t r[32], const uint8_t a[32],
                      const uint8_t *msg, size_t len)
{
    uint8_t head[2 * SIZE];
    memcpy(head, r, SIZE);
    memcpy(head + SIZE, a, SIZE);
    digest(out, hash, head, sizeof head, msg, len);
}

/* Keys */

static NCV_NOINLINE void expand(ncv_schnorrq_secret *key, ncv_hash hash, const uint8_t secret[32])
{
    uint8_t halves[2 * SIZE];
    digest(halves, hash, secret, SIZE, NULL, 0);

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
    expand(key, hash, secret);
    ncv_wipe_stack(SIGN_STACK);
    return NCV_OK;
}

ncv_status ncv_schnorrq_keygen(uint8_t pub[32], uint8_t secret[32], ncv_hash hash,
                               const ncv_rng *rng)
{
    if (!is_hash(hash))
        return NCV_ERR_ARGUMENT;
    ncv_schnorrq_secret key = {{0}};
    ncv_status status = ncv_random(secret, SIZE, rng);
    if (status == NCV_OK)
        status = ncv_schnorrq_secret_import(&key, hash, secret);
    memcpy(pub, ((const secret_key *)&key)->encoded, SIZE);
    ncv_wipe(&key, sizeof key);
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

/* Signatures */

static NCV_NOINLINE void sign(uint8_t sig[64], const secret_key *k, const uint8_t *msg, size_t len)
{
    uint8_t hashed[2 * SIZE], commitment[SIZE];
    uint64_t r[4], h[4];
    digest(hashed, k->hash, k->prefix, SIZE, msg, len);
    ncv_modn_reduce_le(r, hashed, SIZE, &ncv_fourq_order);
    ncv_fourq_encode_base_multiple(commitment, SIZE, hashed);

    challenge(hashed, k->hash, commitment, k->encoded, msg, len);
    ncv_words_load_le(h, 4, hashed, SIZE);
    ncv_modn_mul(h, h, k->a, &ncv_fourq_order);
    ncv_modn_sub(r, r, h, &ncv_fourq_order);
    memcpy(sig, commitment, SIZE);
    ncv_words_store_le(sig + SIZE, SIZE, r);
}

ncv_status ncv_schnorrq_sign(uint8_t sig[64], const ncv_schnorrq_secret *key, const uint8_t *msg,
                             size_t len)
{
    const secret_key *k = (const secret_key *)key;
    if (!is_hash(k->hash)) {
        ncv_wipe(sig, NCV_SCHNORRQ_SIGNATURE_SIZE);
        return NCV_ERR_SECRET_KEY;
    }
    sign(sig, k, msg, len);
    ncv_wipe_stack(SIGN_STACK);
    return NCV_OK;
}

ncv_status ncv_schnorrq_verify(const ncv_schnorrq_public *key, const uint8_t *msg, size_t len,
                               const uint8_t sig[64])
{
    const public_key *k = (const public_key *)key;
    if (!is_hash(k->hash))
        return NCV_ERR_PUBLIC_KEY;
    uint64_t s[4];
    ncv_words_load_le(s, 4, sig + SIZE, SIZE);
    if (!ncv_modn_in_range(s, &ncv_fourq_order))
        return NCV_ERR_VERIFY;

    uint8_t h[2 * SIZE], commitment[SIZE];
    ncv_fourq_xyz sum;
    challenge(h, k->hash, sig, k->encoded, msg, len);
    ncv_fourq_combine_vartime(&sum, sig + SIZE, h, &k->point);
    ncv_fourq_group()->make_affine(&sum, 1);
    ncv_fourq_encode(commitment, SIZE, &sum);
    return memcmp(commitment, sig, SIZE) == 0 ? NCV_OK : NCV_ERR_VERIFY;
}
