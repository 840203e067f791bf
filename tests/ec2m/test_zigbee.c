/* ECMQV and ECQV, and Zigbee's key establishment on top of them. */
#include <neoncurve/kdf.h>

#include "ec2m/keys.h"
#include "support.h"

enum { UNTOUCHED = 0xa5 };

/* The specification has a key above the order. */
static ncv_ec_secret secret_of(const test_record *record, const char *key)
{
    const ncv_ec_scalar k = scalar_of(record, key);
    uint8_t bytes[NCV_EC_MAX_SCALAR_SIZE];
    size_t len = sizeof bytes;
    ncv_ec_secret secret;
    CHECK_OK(ncv_ec_scalar_encode(bytes, &len, &k));
    CHECK_OK(ncv_ec_secret_import(&secret, curve_of(record), bytes, len));
    return secret;
}

static ncv_ec_public public_of(const test_record *record, const char *key)
{
    const test_bytes point = record_get(record, key);
    ncv_ec_public pub;
    CHECK_OK(ncv_ec_public_import(&pub, curve_of(record), point.data, point.len));
    return pub;
}

/* A record without a result is one of the identity. */
static void check_ecmqv(const test_record *record)
{
    const ncv_ec_secret d = secret_of(record, "d"), e = secret_of(record, "e");
    const ncv_ec_public peer = public_of(record, "peer"), peer_e = public_of(record, "peer_e");
    size_t len = ncv_curve_field_size(curve_of(record));
    const size_t size = len;
    uint8_t *z = memset(guarded_end(size), UNTOUCHED, size);
    const ncv_status status = ncv_ecmqv(z, &len, &d, &e, &peer, &peer_e);
    if (record_has(record, "z")) {
        CHECK_OK(status);
        CHECK_RECORD(record, "z", z, len);
    } else {
        CHECK_STATUS(status, NCV_ERR_PUBLIC_KEY);
        CHECK(len == 0 && all_bytes(z, size, 0));
    }
}

TEST(ecmqv_matches_the_model)
{
    each_model_record("ecmqv.txt", check_ecmqv);
}

TEST(ecmqv_matches_bouncycastle)
{
    each_shared_record("zigbee/ecmqv.txt", check_ecmqv);
}

static void check_ecqv(const test_record *record)
{
    const test_bytes digest = record_get(record, "digest");
    const ncv_ec_public authority = public_of(record, "ca");
    ncv_ec_public pub = public_of(record, "point");
    static uint8_t table[32768];
    if (digest.len > ncv_curve_scalar_size(curve_of(record))) /* The result must not inherit it. */
        CHECK_OK(ncv_ec_public_precompute(&pub, table, sizeof table));
    const ncv_status status = ncv_ecqv_public(&pub, &pub, &authority, digest.data, digest.len);
    if (record_flag(record, "inf")) {
        CHECK_STATUS(status, NCV_ERR_PUBLIC_KEY);
        CHECK_ZERO(&pub, sizeof pub);
    } else {
        CHECK_OK(status);
        expect_public(record, &pub, "x", "y");
        CHECK(!((const ncv_public_data *)&pub)->tables);
    }
}

TEST(ecqv_matches_the_model)
{
    each_model_record("ecqv.txt", check_ecqv);
}

/* One device's side. The keys of a record end in the letter of their device. */
static void check_side(const test_record *record, char self, char other, uint8_t role)
{
    const ncv_curve *curve = curve_of(record);
    const size_t point_size = 1 + ncv_curve_field_size(curve);
    const ncv_ec_secret d = secret_of(record, (char[]){'d', self, 0});
    const ncv_ec_secret e[2] = {secret_of(record, (char[]){'e', self, 0}),
                                secret_of(record, (char[]){'e', other, 0})};
    uint8_t message[1 + 2 * 8 + 2 * 37] = {role};
    size_t used = 1 + join(message + 1, record, (char[]){self, 0}, (char[]){other, 0});
    ncv_ec_public ephemeral; /* the other's, in the end */
    for (size_t i = 0, len = point_size; i < 2; i++, used += len) {
        CHECK_OK(ncv_ec_public_from_secret(&ephemeral, &e[i]));
        CHECK_OK(ncv_ec_public_export(message + used, &len, &ephemeral, NCV_COMPRESSED));
    }

    const test_bytes cert = record_get(record, other == 'u' ? "cert_u" : "cert_v");
    const ncv_ec_public authority = public_of(record, "ca");
    uint8_t digest[16], z[36], keys[32];
    size_t digest_len = sizeof digest, z_len = sizeof z;
    ncv_ec_public peer;
    CHECK_OK(ncv_hash_digest(digest, &digest_len, NCV_AES_MMO, cert.data, cert.len));
    CHECK_OK(ncv_ec_public_import(&peer, curve, cert.data + (cert.len == 74 ? 37 : 0), point_size));
    CHECK_OK(ncv_ecqv_public(&peer, &peer, &authority, digest, digest_len));
    CHECK_OK(ncv_ecmqv(z, &z_len, &d, &e[0], &peer, &ephemeral));
    CHECK_RECORD(record, "z", z, z_len);
    CHECK_OK(ncv_x963_kdf(keys, sizeof keys, NCV_AES_MMO, z, z_len, NULL, 0));
    CHECK_RECORD(record, "key", keys + 16, 16);
    CHECK_OK(ncv_hmac(digest, &digest_len, NCV_AES_MMO, keys, 16, message, used));
    CHECK_RECORD(record, self == 'u' ? "mac_u" : "mac_v", digest, digest_len);
}

static void check_establishment(const test_record *record)
{
    check_side(record, 'u', 'v', 2);
    check_side(record, 'v', 'u', 3);
}

TEST(both_suites_match_the_specification)
{
    each_shared_record("zigbee/zigbee_cbke.txt", check_establishment);
}

/* Keys on K-163, on B-163, and invalid ones. */
enum { GOOD, OTHER_CURVE, INVALID };
static ncv_ec_secret secrets[3];
static ncv_ec_public publics[3];

static void make_keys(void)
{
    CHECK_OK(ncv_ec_keygen(&publics[GOOD], &secrets[GOOD], ncv_curve_k163(), &TEST_RNG));
    CHECK_OK(
        ncv_ec_keygen(&publics[OTHER_CURVE], &secrets[OTHER_CURVE], ncv_curve_b163(), &TEST_RNG));
    const uint8_t order_two[22] = {2};
    publics[INVALID] = publics[GOOD];
    CHECK_STATUS(ncv_ec_public_import(&publics[INVALID], ncv_curve_k163(), order_two, 22),
                 NCV_ERR_PUBLIC_KEY);
}

TEST_ONCE(ecmqv_names_each_wrong_key)
{
    static const struct {
        uint8_t keys[4];
        ncv_status status;
    } CASES[] = {
        {{INVALID, GOOD, GOOD, GOOD}, NCV_ERR_SECRET_KEY},
        {{GOOD, INVALID, GOOD, GOOD}, NCV_ERR_SECRET_KEY},
        {{GOOD, GOOD, INVALID, GOOD}, NCV_ERR_PUBLIC_KEY},
        {{GOOD, GOOD, GOOD, INVALID}, NCV_ERR_PUBLIC_KEY},
        {{OTHER_CURVE, GOOD, GOOD, GOOD}, NCV_ERR_CURVE_MISMATCH},
        {{GOOD, OTHER_CURVE, GOOD, GOOD}, NCV_ERR_CURVE_MISMATCH},
        {{GOOD, GOOD, OTHER_CURVE, GOOD}, NCV_ERR_CURVE_MISMATCH},
        {{GOOD, GOOD, GOOD, OTHER_CURVE}, NCV_ERR_CURVE_MISMATCH},
        {{GOOD, GOOD, OTHER_CURVE, OTHER_CURVE}, NCV_ERR_CURVE_MISMATCH},
    };
    uint8_t z[30];
    make_keys();
    for (size_t i = 0; i < sizeof CASES / sizeof CASES[0]; i++) {
        const uint8_t *k = CASES[i].keys;
        size_t len = sizeof z;
        test_note("case %zu", i);
        memset(z, UNTOUCHED, sizeof z);
        CHECK_STATUS(
            ncv_ecmqv(z, &len, secrets + k[0], secrets + k[1], publics + k[2], publics + k[3]),
            CASES[i].status);
        CHECK(len == 0 && all_bytes(z, sizeof z, 0));
    }
    size_t len = 20;
    memset(z, UNTOUCHED, sizeof z);
    CHECK_STATUS(ncv_ecmqv(z, &len, secrets, secrets, publics, publics), NCV_ERR_BUFFER);
    CHECK(len == 21 && all_bytes(z, sizeof z, UNTOUCHED));
}

TEST_ONCE(ecqv_names_each_wrong_argument)
{
    const uint8_t digest[16] = {1};
    ncv_ec_public pub;
    make_keys();
    for (size_t wrong = OTHER_CURVE; wrong <= INVALID; wrong++)
        for (size_t first = 0; first < 2; first++) {
            pub = publics[GOOD];
            CHECK_STATUS(ncv_ecqv_public(&pub, &publics[first ? wrong : GOOD],
                                         &publics[first ? GOOD : wrong], digest, sizeof digest),
                         wrong == INVALID ? NCV_ERR_PUBLIC_KEY : NCV_ERR_CURVE_MISMATCH);
            CHECK_ZERO(&pub, sizeof pub);
        }
    memset(&pub, UNTOUCHED, sizeof pub);
    CHECK_STATUS(ncv_ecqv_public(&pub, publics, publics, digest, 0), NCV_ERR_LENGTH);
    CHECK(all_bytes(&pub, sizeof pub, UNTOUCHED));
}

TEST_ONCE(signatures_take_aes_mmo_only_as_a_digest)
{
    uint8_t digest[16], sig[NCV_EC_MAX_SIGNATURE_SIZE];
    size_t digest_len = sizeof digest, len = sizeof sig;
    make_keys();
    CHECK_STATUS(ncv_ecdsa_sign(sig, &len, secrets, NCV_AES_MMO, NULL, 0), NCV_ERR_ARGUMENT);
    CHECK_STATUS(ncv_ecsdsa_sign(sig, &len, secrets, NCV_AES_MMO, NULL, 0), NCV_ERR_ARGUMENT);
    CHECK_OK(ncv_hash_digest(digest, &digest_len, NCV_AES_MMO, NULL, 0));
    CHECK_OK(ncv_ecdsa_sign_digest(sig, &len, secrets, NCV_SHA256, digest, digest_len));
    CHECK_OK(ncv_ecdsa_verify_digest(publics, digest, digest_len, sig, len));
    CHECK_STATUS(ncv_ecdsa_verify(publics, NCV_AES_MMO, NULL, 0, sig, len), NCV_ERR_ARGUMENT);
}
