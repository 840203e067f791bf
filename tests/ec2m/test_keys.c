/* Key validation and key agreement, against vectors. */
#include "ec2m/encode.h"
#include "ec2m/support.h"

static void check_key_pair(const test_record *record)
{
    ncv_ec_secret secret;
    ncv_ec_public pub;
    CHECK_OK(import_secret(&secret, record));
    CHECK_OK(ncv_ec_public_from_secret(&pub, &secret));
    expect_public(record, &pub, "qx", "qy");
}

static void check_validation(const test_record *record)
{
    ncv_ec_public pub;
    CHECK_STATUS(import_public(&pub, record, "qx", "qy"),
                 record_flag(record, "ok") ? NCV_OK : NCV_ERR_PUBLIC_KEY);
}

static void check_decoding(const test_record *record)
{
    ncv_ec_public pub;
    ncv_ec_point point;
    test_bytes encoded = record_get(record, "encoded");
    bool ok = record_flag(record, "ok");
    ncv_point_fault fault = ncv_ec_public_parse(&pub, curve_of(record), encoded.data, encoded.len);
    CHECK((fault == NCV_POINT_OK) == ok);
    CHECK((fault == NCV_POINT_OUTSIDE_SUBGROUP) == (!ok && record_flag(record, "decodes")));
    CHECK_STATUS(ncv_ec_point_decode(&point, curve_of(record), encoded.data, encoded.len),
                 ok ? NCV_OK : NCV_ERR_PUBLIC_KEY);
    if (!ok) {
        CHECK_ZERO(&pub, sizeof pub);
        CHECK_ZERO(&point, sizeof point);
        return;
    }
    expect_public(record, &pub, "x", "y");

    /* Writing must give the same prefix: a round trip alone would hide a wrong compression bit. */
    uint8_t out[NCV_EC_MAX_POINT_SIZE];
    size_t len = sizeof out;
    ncv_point_form form = encoded.data[0] == 4 ? NCV_UNCOMPRESSED : NCV_COMPRESSED;
    CHECK_OK(ncv_ec_public_export(out, &len, &pub, form));
    CHECK_RECORD(record, "encoded", out, len);
}

static void check_agreement(const test_record *record)
{
    ncv_ec_secret secret;
    ncv_ec_public peer;
    test_bytes encoded = record_get(record, "peer");
    bool ok = record_flag(record, "ok");
    ncv_status own = import_secret(&secret, record);
    ncv_status other = ncv_ec_public_import(&peer, curve_of(record), encoded.data, encoded.len);
    CHECK((own == NCV_OK && other == NCV_OK) == ok);

    /* A caller who ignores those statuses still gets nothing. */
    for (int cofactor = 0; cofactor < 2; cofactor++) {
        uint8_t z[NCV_EC_MAX_FIELD_SIZE];
        size_t len = sizeof z;
        CHECK_STATUS((cofactor ? ncv_ecdh_cofactor : ncv_ecdh)(z, &len, &secret, &peer),
                     own != NCV_OK ? own : other);
        CHECK_RECORD(record, cofactor ? "zc" : "z", z, len);
    }
}

static void check_nist_agreement(const test_record *record)
{
    ncv_ec_secret secret;
    ncv_ec_public peer;
    uint8_t z[NCV_EC_MAX_FIELD_SIZE];
    size_t len = sizeof z;
    check_key_pair(record);
    CHECK_OK(import_secret(&secret, record));
    CHECK_OK(import_public(&peer, record, "px", "py"));
    CHECK_OK(ncv_ecdh_cofactor(z, &len, &secret, &peer));
    CHECK_RECORD(record, "z", z, len);
}

TEST(keys_match_public_vectors)
{
    each_shared_record("cavp_keypair.txt", check_key_pair);
    each_shared_record("cavp_pkv.txt", check_validation);
    each_shared_record("ec_point.txt", check_decoding);
}

TEST(agreement_matches_public_vectors)
{
    each_shared_record("ecdh.txt", check_agreement);
    each_shared_record("cavp_cdh.txt", check_nist_agreement);
}

TEST(keys_and_agreement_match_the_model)
{
    each_model_record("ec_point.txt", check_decoding);
    each_model_record("ecdh.txt", check_agreement);
}
