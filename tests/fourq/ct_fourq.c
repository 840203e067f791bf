/* Constant-time cases for FourQ and SchnorrQ: every call that takes a secret. */
#include <neoncurve/fourq.h>
#include <neoncurve/schnorrq.h>
#include <string.h>

#include "base/config.h"
#include "ct/ct.h"

/* Nine points reach all that x86-64 does in lanes, and four the shared square roots of AArch64. */
enum { POINTS = NCV_ARCH_X86_64 ? 9 : NCV_ARCH_AARCH64 ? 4 : 2 };

static uint8_t k[32], l[32], entropy[48], peers[POINTS * 32], hidden[64], msg[300],
    out[POINTS * 64];
static uint8_t secret_points[POINTS * 64];
static char seed[NCV_QUBIC_SEED_LENGTH];
static ncv_fourq_point p, q, r;
static ncv_schnorrq_secret key;
static ncv_hash hash;

static int fill_entropy(void *user, uint8_t *to, size_t len)
{
    (void)user;
    memcpy(to, entropy, len);
    return 0;
}

static const ncv_rng RNG = {fill_entropy, NULL};

static void prepare(const char *subject, unsigned variant)
{
    static const uint8_t PEER[2][32] = {{2}, {3}};
    uint8_t letters[sizeof seed];
    ct_fill_secret(k, sizeof k, variant);
    ct_fill_secret(l, sizeof l, variant);
    ct_fill_secret(entropy, sizeof entropy, variant);
    ct_fill_secret(msg, sizeof msg, variant);
    ct_fill_secret(letters, sizeof letters, variant);
    for (size_t i = 0; i < sizeof seed; i++)
        seed[i] = (char)('a' + letters[i] % 16);
    ncv_fourq_mul_base(&p, l);
    ncv_fourq_point_double(&q, &p);
    hash = strcmp(subject, "KT128") == 0 ? NCV_KT128 : NCV_SHA512;
    ct_require(ncv_fourq_point_encode(hidden, sizeof hidden, &p));
    ct_require(ncv_fourq_dh_public(peers, 32, PEER[0]));
    ct_require(ncv_fourq_dh_public(peers + 32, 32, PEER[1]));
    for (size_t i = 64; i < sizeof peers; i++)
        peers[i] = peers[i - 64];
    ct_require(ncv_schnorrq_secret_import(&key, hash, k));
}

#define SECRET_CALL(function, names, words)                                                        \
    CT_CASE(function, .covers = (names), .subjects = (words), .prepare = prepare,                  \
            .call = (function))
#define PLAIN(name, covers, subjects, ...)                                                         \
    static ncv_status name(void)                                                                   \
    {                                                                                              \
        __VA_ARGS__;                                                                               \
        return NCV_OK;                                                                             \
    }                                                                                              \
    SECRET_CALL(name, covers, subjects)
#define CALL(function, ...) PLAIN(call_##function, #function, "-", function(__VA_ARGS__))
#define CHECKED_FOR(subjects, function, ...)                                                       \
    static ncv_status call_##function(void)                                                        \
    {                                                                                              \
        return function(__VA_ARGS__);                                                              \
    }                                                                                              \
    SECRET_CALL(call_##function, #function, subjects)
#define CHECKED(...) CHECKED_FOR("-", __VA_ARGS__)

CHECKED(ncv_fourq_dh_keygen, out, 32, out + 32, &RNG)
CHECKED(ncv_fourq_dh_public, out, 64, k)
CHECKED(ncv_fourq_dh, out, k, peers, 32)
/* Four is the least batch that needs the deeper wipe of the lanes. */
CHECKED(ncv_fourq_dh_batch, out, NULL, k, peers, 32, POINTS < 4 ? POINTS : 4)

static ncv_fourq_input input;
static size_t point_size;

static void prepare_batch(const char *subject, unsigned variant)
{
    input = strcmp(subject, "map") == 0 ? NCV_FOURQ_MAP : NCV_FOURQ_DECODE;
    point_size = strcmp(subject, "64") == 0 ? 64 : 32;
    prepare(subject, variant);
    for (size_t i = 0; i < POINTS; i++)
        ct_require(
            ncv_fourq_point_encode(secret_points + i * point_size, point_size, i % 2 ? &p : &q));
}

static ncv_status mul_batch(void)
{
    return ncv_fourq_mul_batch(out, NULL, k, input, secret_points, point_size, POINTS);
}
CT_CASE(mul_batch, .covers = "ncv_fourq_mul_batch", .subjects = "map 32 64",
        .prepare = prepare_batch, .call = mul_batch)

CALL(ncv_fourq_mul, &r, k, &p)
CALL(ncv_fourq_mul_base, &r, k)
CALL(ncv_fourq_point_map, &r, k)
CALL(ncv_fourq_point_add, &r, &p, &q)
CALL(ncv_fourq_point_double, &r, &p)
CALL(ncv_fourq_point_negate, &r, &p)
CALL(ncv_fourq_point_equal, &p, &q)
CALL(ncv_fourq_point_is_identity, &p)
CHECKED(ncv_fourq_point_decode, &r, hidden, 64)
CHECKED(ncv_fourq_point_decode_cleared, &r, hidden, 64)
CHECKED(ncv_fourq_point_encode, out, 32, &p)
CHECKED(ncv_fourq_point_to_affine, out, out + 32, &p)

CHECKED(ncv_fourq_scalar_random, out, &RNG)
CALL(ncv_fourq_scalar_reduce, out, entropy, sizeof entropy)
CALL(ncv_fourq_scalar_add, out, k, l)
CALL(ncv_fourq_scalar_sub, out, k, l)
CALL(ncv_fourq_scalar_mul, out, k, l)
CHECKED(ncv_fourq_scalar_invert, out, k)

CHECKED(ncv_schnorrq_keygen, out, out + 32, hash, &RNG)
CHECKED_FOR("SHA-512 KT128", ncv_schnorrq_secret_import, &key, hash, k)
CHECKED_FOR("SHA-512 KT128", ncv_schnorrq_sign, out, &key, msg, 40)
CHECKED_FOR("SHA-512 KT128", ncv_schnorrq_sign_hedged, out, &key, msg, sizeof msg, &RNG)
CHECKED(ncv_qubic_secret_from_seed, out, seed, sizeof seed)
