/* The operations of session.h. Every output has its exact size, so that an overrun faults. */
#include <string.h>

#include "base/config.h"
#include "session.h"

#define CAPACITY(size) (&(size_t){size})
#define ONE(part) +1 /* NOLINT(bugprone-macro-parentheses) */
enum { FIELDS = NCV_EACH_FIELD(ONE), CURVES = NCV_EACH_CURVE(ONE) };

static void hashes(session *s)
{
    const ncv_hash hash = (ncv_hash)(NCV_SHA1 + s->subject);
    const size_t size = ncv_hash_size(hash), len = pick_length(s, hash == NCV_KT128 ? 14 : 9);
    const size_t cut = pick(s, len + 1), derived = pick_length(s, 8);
    const uint8_t *msg = given(s, "message", len);
    MUST(ncv_hash_digest(room(s, "digest", size), CAPACITY(size), hash, msg, len));
    ncv_hash_ctx ctx;
    MUST(ncv_hash_init(&ctx, hash));
    ncv_hash_update(&ctx, msg, cut);
    ncv_hash_update(&ctx, msg + cut, len - cut);
    if (hash == NCV_KT128) {
        MUST(ncv_hash_final_xof(room(s, "stream", derived), derived, &ctx));
        return;
    }
    MUST(ncv_hash_final(room(s, "in pieces", size), CAPACITY(size), &ctx));

    const size_t key_len = 1 + pick_length(s, 8);
    const uint8_t *key = given(s, "key", key_len);
    uint8_t *tag = room(s, "hmac", size);
    MUST(ncv_hmac(tag, CAPACITY(size), hash, key, key_len, msg, len));
    ncv_hmac_ctx mac;
    MUST(ncv_hmac_init(&mac, hash, key, key_len));
    ncv_hmac_update(&mac, msg, len);
    MUST(ncv_hmac_verify(&mac, tag, size));
    MUST(ncv_hkdf(room(s, "hkdf", derived), derived, hash, key, key_len, tag, size, msg, len));
    MUST(ncv_x963_kdf(room(s, "x963", derived), derived, hash, key, key_len, msg, len));
}

static void gcm(session *s)
{
    const size_t key_len = 16 + 8 * s->subject, iv_len = pick(s, 2) ? 12 : 1 + pick_length(s, 7);
    const size_t aad_len = pick_length(s, 10), len = pick_length(s, 13), tag_len = 12 + pick(s, 5);
    const uint8_t *iv = given(s, "iv", iv_len), *aad = given(s, "aad", aad_len);
    const uint8_t *pt = given(s, "plain", len);
    uint8_t *ct = room(s, "sealed", len), *tag = room(s, "tag", tag_len);
    ncv_gcm_key key;
    MUST(ncv_gcm_key_init(&key, given(s, "key", key_len), key_len));
    MUST(ncv_gcm_seal(ct, tag, tag_len, &key, iv, iv_len, aad, aad_len, pt, len));
    uint8_t *opened = room(s, "opened", len);
    MUST(ncv_gcm_open(opened, &key, iv, iv_len, aad, aad_len, ct, len, tag, tag_len));

    const size_t cut = pick(s, len + 1);
    ncv_gcm_stream stream;
    MUST(ncv_gcm_start(&stream, &key, iv, iv_len));
    MUST(ncv_gcm_aad(&stream, &key, aad, aad_len));
    MUST(ncv_gcm_encrypt(opened, &stream, &key, opened, cut));
    MUST(ncv_gcm_encrypt(opened + cut, &stream, &key, opened + cut, len - cut));
    MUST(ncv_gcm_finish(room(s, "stream tag", tag_len), tag_len, &stream, &key));
    EXPECT(memcmp(opened, ct, len) == 0);
    const uint8_t *h = given(s, "h", 16);
    MUST(ncv_ghash(room(s, "ghash", 16), h, pt + (len & 15), len & ~(size_t)15));
}

static void polynomials(session *s)
{
    /* Every other run is the subject's own square, so that each kernel is called. */
    const size_t m = s->seed & 1 ? pick_length(s, 7) : s->subject + 1;
    const size_t n = s->seed & 1 && pick(s, 2) ? pick_length(s, 6) : m;
    const size_t size = ncv_poly_mul_scratch_size(m, n);
    const void *a = given(s, "_a", 8 * m), *b = given(s, "_b", 8 * n);
    void *r = room(s, "_product", 8 * (m + n)), *scratch = room(s, "scratch", size);
    MUST(ncv_poly_mul(r, a, m, b, n, scratch, size));
    memset(scratch, 0, size);
}

static void put_element(session *s, const char *name, const ncv_gf2m *f, const ncv_gf2m_elem *a)
{
    const size_t size = ncv_gf2m_size(f);
    MUST(ncv_gf2m_encode(f, room(s, name, size), CAPACITY(size), a));
}

static void fields(session *s)
{
    unsigned degree = 0;
    for (unsigned passed = 0; passed <= s->subject;)
        passed += ncv_gf2m_by_degree(++degree) != NULL;
    const ncv_gf2m *f = ncv_gf2m_by_degree(degree);
    const size_t size = ncv_gf2m_size(f), len = pick(s, 2) ? size : pick_length(s, 8);
    ncv_gf2m_elem a, b, r;
    MUST(ncv_gf2m_reduce(f, &a, given(s, "a", size), size));
    MUST(ncv_gf2m_reduce(f, &b, given(s, "b", len), len));
    ncv_gf2m_mul(f, &r, &a, &b);
    put_element(s, "product", f, &r);
    MUST(ncv_gf2m_decode(f, &r, field_named(s, "product")->data, size));
    ncv_gf2m_sqr_n(f, &r, &r, (unsigned)keep(s, "times", (int)pick(s, 9)));
    put_element(s, "power", f, &r);
    ncv_gf2m_invert(f, &r, &a);
    put_element(s, "inverse", f, &r);
    ncv_gf2m_sqrt(f, &r, &a);
    put_element(s, "root", f, &r);
    keep(s, "trace", ncv_gf2m_trace(f, &a));
    if (degree & 1) {
        ncv_gf2m_half_trace(f, &r, &a);
        put_element(s, "half trace", f, &r);
    }
}

/* Half of the scalars are negated, which puts the edges next to n. */
static const uint8_t *draw_scalar(session *s, const char *name, ncv_ec_scalar *k)
{
    const ncv_curve *curve = ncv_curve_at(s->subject);
    const size_t size = ncv_curve_scalar_size(curve), len = pick(s, 4) ? size : pick_length(s, 7);
    MUST(ncv_ec_scalar_reduce(k, curve, given(s, "unreduced", len), len));
    if (pick(s, 2))
        ncv_ec_scalar_negate(k, k);
    uint8_t *bytes = room(s, name, size);
    MUST(ncv_ec_scalar_encode(bytes, CAPACITY(size), k));
    return bytes;
}

static void draw_key(session *s, ncv_ec_public *pub, ncv_ec_secret *secret)
{
    const ncv_curve *curve = ncv_curve_at(s->subject);
    const size_t size = ncv_curve_scalar_size(curve), len = 1 + 2 * ncv_curve_field_size(curve);
    ncv_ec_scalar d;
    if (ncv_ec_secret_import(secret, curve, draw_scalar(s, "drawn", &d), size) == NCV_OK)
        MUST(ncv_ec_public_from_secret(pub, secret));
    else /* It was 0. */
        MUST(ncv_ec_keygen(pub, secret, curve, &s->rng));
    MUST(ncv_ec_secret_export(room(s, "secret", size), CAPACITY(size), secret));
    uint8_t *point = room(s, "public", len);
    MUST(ncv_ec_public_export(point, CAPACITY(len), pub, NCV_UNCOMPRESSED));
    MUST(ncv_ec_public_import(pub, curve, point, len));
}

static void ecdh(session *s)
{
    const ncv_curve *curve = ncv_curve_at(s->subject);
    const size_t size = ncv_curve_field_size(curve);
    ncv_ec_secret secret;
    ncv_ec_public pub, peer;
    draw_key(s, &pub, &secret);
    uint8_t *point = given(s, "peer", 1 + size);
    point[0] = 2 + (point[0] & 1);
    point[1] >>= 8 * size - ncv_gf2m_degree(ncv_curve_field(curve));
    if (keep(s, "refused", ncv_ec_public_import(&peer, curve, point, 1 + size)))
        peer = pub;
    uint8_t *shared = room(s, "shared", size);
    if (keep(s, "cofactor", (int)pick(s, 2)))
        MUST(ncv_ecdh_cofactor(shared, CAPACITY(size), &secret, &peer));
    else
        MUST(ncv_ecdh(shared, CAPACITY(size), &secret, &peer));
}

static void ec_signatures(session *s)
{
    const ncv_curve *curve = ncv_curve_at(s->subject);
    const size_t size = ncv_curve_scalar_size(curve), len = 1 + pick_length(s, 7);
    const ncv_hash hash = (ncv_hash)(NCV_SHA224 + pick(s, 4));
    const uint8_t *msg = given(s, "digest", len);
    ncv_ec_secret secret;
    ncv_ec_public pub;
    draw_key(s, &pub, &secret);
    if ((s->seed + s->subject) & 1) { /* Its layout is the build's own, so the table is no field. */
        const size_t table_len = ncv_ec_table_size(curve);
        MUST(ncv_ec_public_precompute(&pub, unkept(s, table_len), table_len));
    }
    if (pick(s, 4) == 0) {
        const size_t total = ncv_hash_size(hash) + size;
        uint8_t *sig = room(s, "schnorr", total);
        MUST(ncv_ecsdsa_sign_hedged(sig, CAPACITY(total), &secret, hash, msg, len, &s->rng));
        MUST(ncv_ecsdsa_verify(&pub, hash, msg, len, sig, total));
        return;
    }
    uint8_t *sig = room(s, "ecdsa", 2 * size);
    MUST(ncv_ecdsa_sign_digest(sig, CAPACITY(2 * size), &secret, hash, msg, len));
    const bool damaged = pick(s, 4) == 0;
    sig[pick(s, 2 * size)] ^= damaged;
    const ncv_status verdict = ncv_ecdsa_verify_digest(&pub, msg, len, sig, 2 * size);
    EXPECT(keep(s, "wrong", verdict != NCV_OK) == damaged);

    size_t der_len = 0;
    EXPECT(ncv_ecdsa_to_der(NULL, &der_len, curve, sig, 2 * size) == NCV_ERR_BUFFER);
    uint8_t *der = room(s, "der", der_len);
    MUST(ncv_ecdsa_to_der(der, &der_len, curve, sig, 2 * size));
    MUST(ncv_ecdsa_from_der(sig, CAPACITY(2 * size), curve, der, der_len));
}

/* The identity is one zero byte, as in SEC 1. */
static void put_point(session *s, const char *name, const ncv_ec_point *p)
{
    const size_t len = 1 + ncv_curve_field_size(ncv_ec_point_curve(p));
    if (ncv_ec_point_is_identity(p))
        keep(s, name, 0);
    else
        MUST(ncv_ec_point_encode(room(s, name, len), CAPACITY(len), p, NCV_COMPRESSED));
}

static void ec_group(session *s)
{
    ncv_ec_scalar k, l;
    ncv_ec_point p, q, r;
    draw_scalar(s, "k", &k);
    draw_scalar(s, "l", &l);
    ncv_ec_mul_base(&p, &k);
    put_point(s, "kG", &p);
    ncv_ec_mul(&q, &l, &p);
    put_point(s, "lkG", &q);
    ncv_ec_mul_double_vartime(&r, &k, &l, &p);
    ncv_ec_point_add(&q, &q, &p);
    put_point(s, "kG + lkG", &q);
    EXPECT(ncv_ec_point_equal(&q, &r));
}

static void x25519(session *s)
{
    const uint8_t *secret = given(s, "secret", 32), *peer = given(s, "peer", 32);
    MUST(ncv_x25519_public(room(s, "public", 32), secret));
    keep(s, "refused", ncv_x25519(room(s, "shared", 32), secret, peer));
    uint8_t *drawn = room(s, "drawn", 32);
    MUST(ncv_x25519_keygen(room(s, "drawn public", 32), drawn, &s->rng));
}

/* Enough points for every lane and a tail; some of FourQ's are refused. */
static void batches(session *s)
{
    const size_t count = 9 + pick(s, 2); /* two vectors of points, and a tail */
    const uint8_t *k = given(s, "k", 32), *in = given(s, "points", 32 * count);
    uint8_t *out = room(s, "results", 32 * count);
    if (s->subject == 0)
        keep(s, "refused", ncv_x25519_batch(out, NULL, k, in, count));
    else if (s->subject == 1)
        MUST(ncv_fourq_mul_batch(out, NULL, k, NCV_FOURQ_MAP, in, 32, count));
    else
        keep(s, "refused", ncv_fourq_dh_batch(out, NULL, k, in, 32, count));
}

static void zigbee(session *s)
{
    const ncv_curve *curve = s->subject ? ncv_curve_k283() : ncv_curve_k163();
    const size_t size = ncv_curve_field_size(curve), len = pick_length(s, 7);
    ncv_ec_secret secret[2];
    ncv_ec_public pub[2], peer;
    for (size_t i = 0; i < 2; i++)
        MUST(ncv_ec_keygen(&pub[i], &secret[i], curve, &s->rng));
    const uint8_t *certificate = given(s, "certificate", len);
    uint8_t *digest = room(s, "digest", 16), *shared = room(s, "shared", size);
    MUST(ncv_hash_digest(digest, CAPACITY(16), NCV_AES_MMO, certificate, len));
    if (keep(s, "identity", ncv_ecqv_public(&peer, &pub[0], &pub[1], digest, 16)))
        peer = pub[0];
    keep(s, "refused", ncv_ecmqv(shared, CAPACITY(size), &secret[0], &secret[1], &peer, &pub[1]));
    MUST(ncv_x963_kdf(room(s, "keys", 32), 32, NCV_AES_MMO, shared, size, NULL, 0));
}

static void fourq(session *s)
{
    const size_t len = 32 + 32 * s->subject;
    const uint8_t *k = given(s, "k", 32), *l = given(s, "l", 32);
    uint8_t *peers = given(s, "peers", 2 * len), *product = room(s, "kl", 32);
    ncv_fourq_point p, q, r;
    MUST(ncv_fourq_dh_public(peers, len, l));
    keep(s, "kind", ncv_fourq_point_classify(peers + len, len));
    keep(s, "refused", ncv_fourq_dh(room(s, "shared", 32), k, peers, len));
    keep(s, "batch", ncv_fourq_dh_batch(room(s, "both", 64), NULL, k, peers, len, 2));
    uint8_t *multiples = room(s, "multiples", 2 * len);
    keep(s, "batch",
         ncv_fourq_mul_batch(multiples, NULL, k, NCV_FOURQ_DECODE_CLEARED, peers, len, 2));
    ncv_fourq_point_map(&p, given(s, "mapped", 32));
    ncv_fourq_mul(&q, l, &p);
    ncv_fourq_mul_base(&r, k);
    ncv_fourq_point_add(&q, &q, &r);
    ncv_fourq_mul_double_vartime(&r, k, l, &p);
    EXPECT(ncv_fourq_point_equal(&q, &r));
    uint8_t *sum = room(s, "sum", len);
    MUST(ncv_fourq_point_encode(sum, len, &q));
    MUST(ncv_fourq_point_decode(&q, sum, len));
    ncv_fourq_scalar_mul(product, k, l);
    keep(s, "zero", ncv_fourq_scalar_invert(room(s, "1/kl", 32), product));
}

static void schnorrq(session *s)
{
    const ncv_hash hash = s->subject ? NCV_KT128 : NCV_SHA512;
    const size_t len = pick_length(s, 8);
    const uint8_t *msg = given(s, "message", len);
    uint8_t *secret = room(s, "secret", 32), *pub = room(s, "public", 32);
    uint8_t *sig = room(s, "signature", 64);
    char *identity = (char *)room(s, "identity", NCV_QUBIC_IDENTITY_LENGTH + 1);
    ncv_schnorrq_secret key;
    ncv_schnorrq_public verifier;
    MUST(ncv_schnorrq_keygen(pub, secret, hash, &s->rng));
    MUST(ncv_schnorrq_secret_import(&key, hash, secret));
    MUST(ncv_schnorrq_sign(sig, &key, msg, len));
    ncv_qubic_identity_from_public(identity, pub);
    MUST(ncv_qubic_public_from_identity(pub, identity, NCV_QUBIC_IDENTITY_LENGTH));
    MUST(ncv_schnorrq_public_import(&verifier, hash, pub));
    MUST(ncv_schnorrq_verify(&verifier, msg, len, sig));
    const size_t table_len = ncv_schnorrq_table_size();
    MUST(ncv_schnorrq_public_precompute(&verifier, unkept(s, table_len), table_len));
    MUST(ncv_schnorrq_sign_hedged(sig, &key, msg, len, &s->rng));
    MUST(ncv_schnorrq_verify(&verifier, msg, len, sig));
}

static void through_a_file(session *s, ncv_key *key, const ncv_key_options *options)
{
    size_t len = 0;
    ncv_key_report report;
    EXPECT(ncv_key_write(NULL, &len, key, options, &report) == NCV_ERR_BUFFER);
    const size_t size = ncv_key_scratch_size(len);
    uint8_t *file = room(s, "file", len), *scratch = room(s, "scratch", size);
    MUST(ncv_key_write(file, &len, key, options, &report));
    MUST(ncv_key_read(key, ncv_key_get_kind(key), file, len, options, scratch, size, &report));
    memset(scratch, 0, size);
}

static const uint8_t *through_a_signature_file(session *s, const ncv_key *pub, const uint8_t *sig,
                                               size_t len)
{
    const ncv_format format = (ncv_format)(NCV_FORMAT_HEX + pick(s, 3));
    size_t file_len = 0;
    EXPECT(ncv_signature_write(NULL, &file_len, pub, NULL, format, sig, len, NULL) ==
           NCV_ERR_BUFFER);
    const size_t size = ncv_key_scratch_size(file_len);
    uint8_t *file = room(s, "signature file", file_len), *scratch = room(s, "scratch", size);
    uint8_t *again = room(s, "signature read", len);
    MUST(ncv_signature_write(file, &file_len, pub, NULL, format, sig, len, NULL));
    MUST(ncv_signature_read(again, &len, pub, NULL, format, file, file_len, scratch, size, NULL));
    memset(scratch, 0, size);
    return again;
}

static void key_files(session *s)
{
    static const char *const NAMES[] = {"K-163", "X25519", "B-233", "FourQ", "SchnorrQ-K12"};
    const bool has_der = s->subject < 3, agrees = s->subject < 4, signs = !(s->subject & 1);
    const size_t format = has_der ? NCV_FORMAT_PEM + pick(s, 5) : NCV_FORMAT_HEX + pick(s, 3);
    ncv_key_options options = {.curve = NAMES[s->subject], .format = (ncv_format)format};
    ncv_key key, pub;
    MUST(ncv_key_generate(&key, options.curve, &s->rng, NULL));
    MUST(ncv_key_public(&pub, &key));
    through_a_file(s, &pub, &options);
    if (format <= NCV_FORMAT_DER && pick(s, 2)) {
        uint8_t *passphrase = given(s, "passphrase", options.passphrase_len = 9);
        passphrase[0] |= 1; /* Only NULs would be refused. */
        options.passphrase = passphrase;
        options.iterations = 2;
        options.rng = &s->rng;
    }
    through_a_file(s, &key, &options);

    size_t len = 0;
    if (agrees) {
        EXPECT(ncv_key_agree(NULL, &len, &key, &pub, 0, NULL) == NCV_ERR_BUFFER);
        MUST(ncv_key_agree(room(s, "shared", len), &len, &key, &pub, 0, NULL));
    }
    if (signs) {
        const uint8_t *msg = given(s, "message", 5);
        EXPECT(ncv_key_sign(NULL, (len = 0, &len), &key, NULL, msg, 5, NULL) == NCV_ERR_BUFFER);
        uint8_t *sig = room(s, "signature", len);
        MUST(ncv_key_sign(sig, &len, &key, NULL, msg, 5, NULL));
        const uint8_t *read = through_a_signature_file(s, &pub, sig, len);
        MUST(ncv_key_verify(&pub, NULL, msg, 5, read, len, NULL));
    }
}

const operation OPERATIONS[] = {
    {"hashes", hashes, 6, 4},
    {"gcm", gcm, 3, 12},
    {"polynomials", polynomials, 16, 4},
    {"fields", fields, FIELDS, 2},
    {"ecdh", ecdh, CURVES, 1},
    {"ec_signatures", ec_signatures, CURVES, 1},
    {"ec_group", ec_group, CURVES, 1},
    {"x25519", x25519, 1, 4},
    {"fourq", fourq, 2, 2},
    {"batches", batches, 3, 1},
    {"zigbee", zigbee, 2, 1},
    {"schnorrq", schnorrq, 2, 1},
    {"key_files", key_files, 5, 1},
};
const size_t OPERATION_COUNT = sizeof OPERATIONS / sizeof *OPERATIONS;
