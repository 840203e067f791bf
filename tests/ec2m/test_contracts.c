/* Bad arguments, zeroed objects, aliasing and alignment. */
#include "ec2m/support.h"

typedef ncv_status signer(uint8_t *, size_t *, const ncv_ec_secret *, ncv_hash, const uint8_t *,
                          size_t);
typedef ncv_status verifier(const ncv_ec_public *, ncv_hash, const uint8_t *, size_t,
                            const uint8_t *, size_t);

static const struct {
    signer *sign;
    verifier *verify;
} SCHEMES[] = {{ncv_ecdsa_sign, ncv_ecdsa_verify}, {ncv_ecsdsa_sign, ncv_ecsdsa_verify}};

static ncv_ec_secret secret;
static ncv_ec_public pub;
static uint8_t out[160];
static size_t len;

static void make_key(const ncv_curve *curve)
{
    CHECK_OK(ncv_ec_keygen(&pub, &secret, curve, &TEST_RNG));
}

/* Refills the output, and offers `capacity` bytes of it. */
static size_t *offer(size_t capacity)
{
    memset(out, 0xaa, sizeof out);
    len = capacity;
    return &len;
}

#define CHECK_UNTOUCHED(call, status, reported)                                                    \
    (CHECK_STATUS(call, status), CHECK(len == (reported) && all_bytes(out, sizeof out, 0xaa)))
#define CHECK_ZEROED(call, status)                                                                 \
    (CHECK_STATUS(call, status), CHECK(!len && all_bytes(out, 16, 0)))

TEST_ONCE(curves_are_found_by_every_name)
{
    const ncv_curve *k283 = ncv_curve_k283();
    CHECK(ncv_curve_by_name("k-283") == k283 && ncv_curve_by_name("SECT283K1") == k283);
    CHECK(ncv_curve_by_name("ansit283k1") == k283 && ncv_curve_at(5) == k283);
    CHECK(ncv_curve_by_name("sect163r2") == ncv_curve_b163() && !ncv_curve_by_name("sect163r1"));
    CHECK(!ncv_curve_by_name("") && !ncv_curve_by_name(NULL) && !ncv_curve_by_name("P-256"));
    CHECK(ncv_curve_at(10) == ncv_curve_b571() && !ncv_curve_at(SIZE_MAX));
    CHECK(!ncv_curve_sec_name(ncv_curve_b251()) && !ncv_curve_name(NULL));
    CHECK(ncv_curve_field(k283) == ncv_gf2m_by_degree(283) && ncv_curve_cofactor(k283) == 4);
    CHECK(ncv_curve_order_bits(k283) == 281 && ncv_curve_field_size(NULL) == 0);
}

TEST_ONCE(scalars_are_refused_from_the_order_up)
{
    const ncv_curve *curve;
    ncv_ec_scalar k;
    EACH_CURVE(curve) {
        CHECK_OK(ncv_curve_order(out, offer(sizeof out), curve));
        CHECK_STATUS(ncv_ec_secret_import(&secret, curve, out, len), NCV_ERR_SECRET_KEY);
        CHECK_STATUS(ncv_ec_scalar_decode(&k, curve, out, len), NCV_ERR_SECRET_KEY);
        CHECK_ZERO(&secret, sizeof secret);
        out[len - 1]--;
        CHECK_OK(ncv_ec_secret_import(&secret, curve, out, len));
        CHECK_STATUS(ncv_ec_secret_import(&secret, curve, out, len - 1), NCV_ERR_LENGTH);
        CHECK_STATUS(ncv_ec_secret_import(&secret, curve, out, len + 2), NCV_ERR_LENGTH);
        CHECK(ncv_ec_secret_curve(&secret) == curve);
        memset(out, 0, len);
        CHECK_STATUS(ncv_ec_secret_import(&secret, curve, out, len), NCV_ERR_SECRET_KEY);
        CHECK_OK(ncv_ec_scalar_decode(&k, curve, out, len));
    }
}

TEST(field_width_keys_and_signatures_are_read_where_the_order_is_shorter)
{
    const ncv_curve *curves[] = {ncv_curve_k233(), ncv_curve_k409()};
    for (int i = 0; i < 2; i++) {
        size_t half = ncv_curve_scalar_size(curves[i]);
        uint8_t wide[NCV_EC_MAX_SIGNATURE_SIZE] = {0};
        CHECK(ncv_curve_field_size(curves[i]) == half + 1);
        make_key(curves[i]);
        CHECK_OK(ncv_ec_secret_export(out, offer(half), &secret));
        memcpy(wide + 1, out, half);
        CHECK_OK(ncv_ec_secret_import(&secret, curves[i], wide, half + 1));

        CHECK_OK(ncv_ecdsa_sign(out, offer(sizeof out), &secret, NCV_SHA1, NULL, 0));
        CHECK(len == 2 * half);
        memcpy(wide + 1, out, half);
        memcpy(wide + half + 2, out + half, half);
        CHECK_OK(ncv_ecdsa_verify(&pub, NCV_SHA1, NULL, 0, wide, len + 2));
        CHECK_STATUS(ncv_ecdsa_verify(&pub, NCV_SHA1, NULL, 0, wide, len + 1), NCV_ERR_LENGTH);
        CHECK_STATUS(ncv_ecdsa_verify(&pub, NCV_SHA1, NULL, 0, wide, len - 2), NCV_ERR_LENGTH);
        wide[0] = 1;
        CHECK_STATUS(ncv_ecdsa_verify(&pub, NCV_SHA1, NULL, 0, wide, len + 2), NCV_ERR_VERIFY);
        CHECK_STATUS(ncv_ec_secret_import(&secret, curves[i], wide, half + 1), NCV_ERR_SECRET_KEY);
    }
}

TEST_ONCE(short_buffers_and_bad_options_write_nothing)
{
    ncv_ec_point p;
    make_key(ncv_curve_k283());
    ncv_ec_point_from_public(&p, &pub);
    CHECK_UNTOUCHED(ncv_curve_order(out, offer(35), ncv_curve_k283()), NCV_ERR_BUFFER, 36);
    CHECK_UNTOUCHED(ncv_ec_secret_export(out, offer(35), &secret), NCV_ERR_BUFFER, 36);
    CHECK_UNTOUCHED(ncv_ec_public_export(out, offer(72), &pub, NCV_UNCOMPRESSED), NCV_ERR_BUFFER,
                    73);
    CHECK_UNTOUCHED(ncv_ec_public_export(out, offer(99), &pub, (ncv_point_form)2), NCV_ERR_ARGUMENT,
                    99);
    CHECK_UNTOUCHED(ncv_ec_point_encode(out, offer(36), &p, NCV_COMPRESSED), NCV_ERR_BUFFER, 37);
    CHECK_UNTOUCHED(ncv_ec_point_to_affine(out, out + 40, offer(35), &p), NCV_ERR_BUFFER, 36);
    CHECK_UNTOUCHED(ncv_ecdh(NULL, offer(0), &secret, &pub), NCV_ERR_BUFFER, 36);
    CHECK_UNTOUCHED(ncv_ecdsa_sign(out, offer(71), &secret, NCV_SHA256, NULL, 0), NCV_ERR_BUFFER,
                    72);
    CHECK_UNTOUCHED(ncv_ecsdsa_sign(out, offer(67), &secret, NCV_SHA256, NULL, 0), NCV_ERR_BUFFER,
                    68);
    CHECK_UNTOUCHED(ncv_ecdsa_sign(out, offer(99), &secret, NCV_KT128, NULL, 0), NCV_ERR_ARGUMENT,
                    99);
    CHECK_UNTOUCHED(ncv_ecsdsa_sign(out, offer(99), &secret, NCV_SHA1, NULL, 0), NCV_ERR_ARGUMENT,
                    99);
    CHECK_STATUS(ncv_ecdsa_verify(&pub, (ncv_hash)0, NULL, 0, out, 72), NCV_ERR_ARGUMENT);
    CHECK_STATUS(ncv_ecsdsa_verify(&pub, NCV_SHA1, NULL, 0, out, 56), NCV_ERR_ARGUMENT);
    CHECK_STATUS(ncv_ec_point_from_affine(&p, ncv_curve_k283(), out, out, 35), NCV_ERR_LENGTH);
    CHECK(ncv_ec_point_curve(&p));
}

TEST_ONCE(no_point_is_made_without_a_curve)
{
    ncv_ec_point p;
    ncv_ec_point_generator(&p, ncv_curve_k283());
    CHECK_STATUS(ncv_ec_point_from_affine(&p, NULL, out, out, 36), NCV_ERR_ARGUMENT);
    CHECK_ZERO(&p, sizeof p);
    ncv_ec_point_generator(&p, ncv_curve_k283());
    CHECK_STATUS(ncv_ec_point_decode(&p, NULL, out, 37), NCV_ERR_ARGUMENT);
    CHECK_ZERO(&p, sizeof p);
    CHECK_ZEROED(ncv_ec_point_to_affine(out + 40, out, offer(36), &p), NCV_ERR_PUBLIC_KEY);
    CHECK_STATUS(ncv_ec_public_from_point(&pub, &p), NCV_ERR_PUBLIC_KEY);
}

TEST_ONCE(no_curve_has_no_parameters)
{
    CHECK(!ncv_curve_field(NULL) && !ncv_curve_scalar_size(NULL));
    CHECK(!ncv_curve_order_bits(NULL) && !ncv_curve_cofactor(NULL));
    CHECK_ZEROED(ncv_curve_order(out, offer(36), NULL), NCV_ERR_ARGUMENT);
}

TEST(zeroed_and_mismatched_keys_are_refused)
{
    ncv_ec_secret no_secret = {{0}};
    ncv_ec_public no_pub = {{0}}, foreign;
    make_key(ncv_curve_b283());
    foreign = pub;
    make_key(ncv_curve_k283());
    CHECK_ZEROED(ncv_ecdh(out, offer(36), &secret, &foreign), NCV_ERR_CURVE_MISMATCH);
    CHECK_ZEROED(ncv_ecdh(out, offer(36), &secret, &no_pub), NCV_ERR_PUBLIC_KEY);
    CHECK_ZEROED(ncv_ecdh_cofactor(out, offer(36), &no_secret, &pub), NCV_ERR_SECRET_KEY);
    CHECK_ZEROED(ncv_ec_secret_export(out, offer(36), &no_secret), NCV_ERR_SECRET_KEY);
    CHECK_ZEROED(ncv_ec_public_export(out, offer(73), &no_pub, NCV_COMPRESSED), NCV_ERR_PUBLIC_KEY);
    for (int i = 0; i < 2; i++) {
        CHECK_ZEROED(SCHEMES[i].sign(out, offer(72), &no_secret, NCV_SHA256, NULL, 0),
                     NCV_ERR_SECRET_KEY);
        CHECK_STATUS(SCHEMES[i].verify(&no_pub, NCV_SHA256, NULL, 0, out, 72), NCV_ERR_PUBLIC_KEY);
    }
    CHECK_STATUS(ncv_ec_public_from_secret(&foreign, &no_secret), NCV_ERR_SECRET_KEY);
    CHECK_ZERO(&foreign, sizeof foreign);
    CHECK_STATUS(ncv_ec_public_import(&pub, NULL, out, 73), NCV_ERR_ARGUMENT);
    CHECK_STATUS(ncv_ec_secret_import(&secret, NULL, out, 36), NCV_ERR_ARGUMENT);
    CHECK(!ncv_ec_public_curve(&pub) && !ncv_ec_secret_curve(&secret));
    CHECK_STATUS(ncv_ec_public_import(&pub, ncv_curve_k283(), NULL, 0), NCV_ERR_PUBLIC_KEY);
}

#define CHECK_INVALIDATES(r, valid, call) ((r) = (valid), (call), CHECK_ZERO(&(r), sizeof(r)))

TEST_ONCE(invalid_points_and_scalars_pass_their_invalidity_on)
{
    ncv_ec_point g, foreign, none = {{0}}, r;
    ncv_ec_scalar k, other, no_k = {{0}}, s;
    ncv_ec_point_generator(&g, ncv_curve_k163());
    ncv_ec_point_generator(&foreign, ncv_curve_b163());
    CHECK_OK(ncv_ec_scalar_reduce(&k, ncv_curve_k163(), (const uint8_t *)"\7", 1));
    CHECK_OK(ncv_ec_scalar_reduce(&other, ncv_curve_b163(), (const uint8_t *)"\7", 1));

    CHECK_INVALIDATES(r, g, ncv_ec_point_identity(&r, NULL));
    CHECK_INVALIDATES(r, g, ncv_ec_point_add(&r, &g, &foreign));
    CHECK_INVALIDATES(r, g, ncv_ec_point_double(&r, &none));
    CHECK_INVALIDATES(r, g, ncv_ec_mul(&r, &other, &g));
    CHECK_INVALIDATES(r, g, ncv_ec_mul_base(&r, &no_k));
    CHECK_INVALIDATES(r, g, ncv_ec_mul_double_vartime(&r, &k, &other, &g));
    CHECK_INVALIDATES(r, g, ncv_ec_mul_double_vartime(&r, &no_k, &k, &g));
    CHECK_INVALIDATES(s, k, ncv_ec_scalar_add(&s, &k, &other));
    CHECK_INVALIDATES(s, k, ncv_ec_scalar_invert(&s, &no_k));
    CHECK_STATUS(ncv_ec_scalar_reduce(&s, NULL, out, 1), NCV_ERR_ARGUMENT);
    CHECK(!ncv_ec_point_equal(&none, &none) && !ncv_ec_point_equal(&g, &foreign));
    CHECK(!ncv_ec_point_is_identity(&none));
    CHECK_ZEROED(ncv_ec_scalar_encode(out, offer(21), &no_k), NCV_ERR_SECRET_KEY);
    CHECK_ZEROED(ncv_ec_point_encode(out, offer(43), &none, NCV_COMPRESSED), NCV_ERR_PUBLIC_KEY);

    ncv_ec_point_identity(&r, ncv_curve_k163());
    CHECK_ZEROED(ncv_ec_point_encode(out, offer(43), &r, NCV_COMPRESSED), NCV_ERR_PUBLIC_KEY);
    CHECK_ZEROED(ncv_ec_point_to_affine(out + 40, out, offer(21), &r), NCV_ERR_PUBLIC_KEY);
    make_key(ncv_curve_k163());
    CHECK_STATUS(ncv_ec_public_from_point(&pub, &r), NCV_ERR_PUBLIC_KEY);
    CHECK_ZERO(&pub, sizeof pub);
}

static int fill_constant(void *user, uint8_t *bytes, size_t count)
{
    memset(bytes, *(const int *)user, count);
    return 0;
}

TEST_ONCE(failed_or_stuck_generators_give_no_key_and_no_signature)
{
    int zeros = 0, ones = 0xff;
    const ncv_rng broken[] = {FAILING_RNG, {fill_constant, &zeros}, {fill_constant, &ones}};
    for (int i = 0; i < 3; i++) {
        make_key(ncv_curve_k233());
        CHECK_STATUS(ncv_ec_keygen(&pub, &secret, ncv_curve_k233(), &broken[i]), NCV_ERR_RANDOM);
        CHECK_ZERO(&pub, sizeof pub);
        CHECK_ZERO(&secret, sizeof secret);
    }
    CHECK_STATUS(ncv_ec_keygen(&pub, &secret, NULL, NULL), NCV_ERR_ARGUMENT);
    CHECK_OK(ncv_ec_keygen(NULL, &secret, ncv_curve_k233(), NULL));
    CHECK_ZEROED(ncv_ecdsa_sign_hedged(out, offer(58), &secret, NCV_SHA256, NULL, 0, broken),
                 NCV_ERR_RANDOM);
    CHECK_ZEROED(ncv_ecsdsa_sign_hedged(out, offer(61), &secret, NCV_SHA256, NULL, 0, broken),
                 NCV_ERR_RANDOM);
}

TEST_ONCE(generated_keys_use_their_top_bits)
{
    /* K-283's order is just below 2^281, so bit 280 is set in half of all keys. */
    int set = 0;
    for (int i = 0; i < 400; i++) {
        CHECK_OK(ncv_ec_keygen(NULL, &secret, ncv_curve_k283(), &TEST_RNG));
        CHECK_OK(ncv_ec_secret_export(out, offer(36), &secret));
        set += out[0];
    }
    CHECK(set > 140 && set < 260);
}

TEST(a_signature_may_overwrite_its_message)
{
    uint8_t msg[100];
    make_key(ncv_curve_b233());
    test_random_bytes(msg, sizeof msg);
    for (int i = 0; i < 2; i++) {
        offer(sizeof out);
        memcpy(out, msg, sizeof msg);
        CHECK_OK(SCHEMES[i].sign(out, &len, &secret, NCV_SHA384, out, sizeof msg));
        CHECK_OK(SCHEMES[i].verify(&pub, NCV_SHA384, msg, sizeof msg, out, len));
    }
}

/* Passes every byte string through `at`, or through the last bytes before `end`. */
static void use_buffer(uint8_t *at, uint8_t *end, const uint8_t *shared)
{
    const ncv_curve *curve = ncv_ec_secret_curve(&secret);
    ncv_ec_secret d;
    ncv_ec_public q;
    uint8_t *p = at ? at : end - 21;
    CHECK_OK(ncv_ec_secret_export(p, offer(21), &secret));
    CHECK_OK(ncv_ec_secret_import(&d, curve, p, 21));
    p = at ? at : end - 43;
    CHECK_OK(ncv_ec_public_export(p, offer(43), &pub, NCV_UNCOMPRESSED));
    CHECK_OK(ncv_ec_public_import(&q, curve, p, 43));
    p = at ? at : end - 21;
    CHECK_OK(ncv_ecdh(p, offer(21), &d, &q));
    CHECK_BYTES(p, shared, 21);
    p = at ? at : end - 42;
    CHECK_OK(ncv_ecdsa_sign(p, offer(42), &d, NCV_SHA256, shared, 21));
    CHECK_OK(ncv_ecdsa_verify(&q, NCV_SHA256, shared, 21, p, 42));
}

TEST(buffers_may_have_any_alignment_and_are_not_overrun)
{
    uint8_t shared[21];
    make_key(ncv_curve_k163());
    CHECK_OK(ncv_ecdh(shared, offer(sizeof shared), &secret, &pub));
    uint8_t *start = guarded_start(64);
    for (int offset = 0; offset < 16; offset++)
        use_buffer(start + offset, NULL, shared);
    use_buffer(NULL, guarded_end(64) + 64, shared);
}
