/* Known answers for the public interface. The includer defines CASE as TEST or TEST_ONCE. */

static ncv_fourq_point record_point(const test_record *record, const char *key)
{
    ncv_fourq_point p;
    CHECK_OK(ncv_fourq_point_decode(&p, value(record, key), 64));
    return p;
}

static void check_point(const test_record *record, const char *key, const ncv_fourq_point *p)
{
    uint8_t out[64];
    CHECK_OK(ncv_fourq_point_encode(out, sizeof out, p));
    CHECK_RECORD(record, key, out, sizeof out);
}

static void check_mul(const test_record *record)
{
    ncv_fourq_point p = record_point(record, "p");
    ncv_fourq_mul(&p, value(record, "k"), &p);
    check_point(record, "out", &p);
    if (strcmp(record_section(record), "FourQ,base") == 0) {
        ncv_fourq_mul_base(&p, value(record, "k"));
        check_point(record, "out", &p);
    }
}
TEST_FILES(CASE, mul, "fourq_mul.txt", check_mul)

static void check_mul_double(const test_record *record)
{
    ncv_fourq_point p = record_point(record, "p");
    ncv_fourq_mul_double_vartime(&p, value(record, "k"), value(record, "l"), &p);
    check_point(record, "out", &p);
}
TEST_FILES(CASE, mul_double, "fourq_mul_double.txt", check_mul_double)

static void check_decoding(const test_record *record)
{
    static const uint8_t IDENTITY[64] = {[32] = 1}, COFACTOR[32] = {392 % 256, 392 / 256};
    test_bytes in = record_get(record, "encoded");
    bool on_curve = record_flag(record, "ok"), order_n = record_flag(record, "order_n");
    bool identity = on_curve && memcmp(value(record, "p"), IDENTITY, 64) == 0;
    ncv_fourq_point p, cleared;
    CHECK_STATUS(ncv_fourq_point_decode(&p, in.data, in.len),
                 order_n || identity ? NCV_OK : NCV_ERR_PUBLIC_KEY);
    CHECK_STATUS(ncv_fourq_point_decode_cleared(&cleared, in.data, in.len),
                 on_curve ? NCV_OK : NCV_ERR_PUBLIC_KEY);

    ncv_fourq_point_kind kind = ncv_fourq_point_classify(in.data, in.len);
    if (order_n || identity) {
        uint8_t again[64];
        CHECK(kind == (order_n ? NCV_FOURQ_ORDER_N : NCV_FOURQ_IDENTITY));
        check_point(record, "p", &p);
        CHECK_OK(ncv_fourq_point_encode(again, in.len, &p));
        CHECK_BYTES(again, in.data, in.len);
        ncv_fourq_mul(&p, COFACTOR, &p);
        CHECK(ncv_fourq_point_equal(&p, &cleared));
    } else if (on_curve) {
        bool small = ncv_fourq_point_is_identity(&cleared);
        CHECK(kind == (small ? NCV_FOURQ_SMALL_ORDER : NCV_FOURQ_MIXED_ORDER));
        CHECK_ZERO(&p, sizeof p);
    } else {
        CHECK(kind == NCV_FOURQ_OFF_CURVE || kind == NCV_FOURQ_NONCANONICAL);
        CHECK_ZERO(&cleared, sizeof cleared);
    }
}
TEST_FILES(CASE, decoding, "fourq_point.txt", check_decoding)

static void check_dh(const test_record *record)
{
    test_bytes peer = record_get(record, "peer");
    uint8_t pub[64], shared[32];
    CHECK_OK(ncv_fourq_dh_public(pub, peer.len, value(record, "secret")));
    CHECK_RECORD(record, "public", pub, peer.len);

    memset(shared, 0xaa, sizeof shared);
    bool ok = record_flag(record, "ok");
    CHECK_STATUS(ncv_fourq_dh(shared, value(record, "secret"), peer.data, peer.len),
                 ok ? NCV_OK : NCV_ERR_PUBLIC_KEY);
    if (ok)
        CHECK_RECORD(record, "shared", shared, sizeof shared);
    else
        CHECK_ZERO(shared, sizeof shared);
}
TEST_FILES(CASE, dh, "fourq_dh.txt", check_dh)

static void check_map(const test_record *record)
{
    ncv_fourq_point p;
    ncv_fourq_point_map(&p, value(record, "r"));
    check_point(record, "out", &p);
}
TEST_FILES(CASE, map, "fourq_map.txt", check_map)

static ncv_status precompute(ncv_schnorrq_public *pub)
{
    static uint8_t table[24000];
    return ncv_schnorrq_public_precompute(pub, table, sizeof table);
}

static void check_signing(const test_record *record, ncv_hash hash)
{
    test_bytes msg = record_get(record, "msg");
    ncv_schnorrq_secret secret;
    ncv_schnorrq_public pub;
    uint8_t out[64];
    CHECK_OK(ncv_schnorrq_secret_import(&secret, hash, value(record, "secret")));
    CHECK_OK(ncv_schnorrq_public_from_secret(&pub, &secret));
    CHECK_OK(ncv_schnorrq_public_export(out, &pub));
    CHECK_RECORD(record, "public", out, 32);
    CHECK_OK(ncv_schnorrq_sign(out, &secret, msg.data, msg.len));
    CHECK_RECORD(record, "sig", out, 64);
    CHECK_OK(ncv_schnorrq_verify(&pub, msg.data, msg.len, out));
    CHECK_OK(precompute(&pub));
    CHECK_OK(ncv_schnorrq_verify(&pub, msg.data, msg.len, out));
}

static void check_sha512_signing(const test_record *record)
{
    check_signing(record, NCV_SHA512);
}
TEST_FILES(CASE, schnorrq_sign, "schnorrq_sign.txt", check_sha512_signing)

static void check_k12_signing(const test_record *record)
{
    check_signing(record, NCV_KT128);
    if (!record_has(record, "seed"))
        return;
    test_bytes seed = record_get(record, "seed"), data = record_get(record, "data");
    uint8_t out[32];
    size_t len = sizeof out;
    char identity[NCV_QUBIC_IDENTITY_LENGTH + 1];
    CHECK_OK(ncv_qubic_secret_from_seed(out, (const char *)seed.data, seed.len));
    CHECK_RECORD(record, "secret", out, sizeof out);
    CHECK_OK(ncv_hash_digest(out, &len, NCV_KT128, data.data, data.len));
    CHECK_RECORD(record, "msg", out, len);
    ncv_qubic_identity_from_public(identity, value(record, "public"));
    CHECK_RECORD(record, "identity", identity, strlen(identity));
    CHECK_OK(ncv_qubic_public_from_identity(out, identity, strlen(identity)));
    CHECK_RECORD(record, "public", out, sizeof out);
}
TEST_FILES(CASE, schnorrq_k12_sign, "schnorrq_k12_sign.txt", check_k12_signing)

static void check_verification(const test_record *record)
{
    test_bytes msg = record_get(record, "msg");
    ncv_schnorrq_public pub;
    CHECK(record_get(record, "sig").len == 64);
    ncv_status imported = ncv_schnorrq_public_import(&pub, NCV_SHA512, value(record, "public"));
    ncv_status refusal = imported == NCV_OK ? NCV_ERR_VERIFY : NCV_ERR_PUBLIC_KEY;
    ncv_status verdict = record_flag(record, "ok") ? NCV_OK : refusal;
    CHECK_STATUS(ncv_schnorrq_verify(&pub, msg.data, msg.len, value(record, "sig")), verdict);
    CHECK_STATUS(precompute(&pub), imported);
    CHECK_STATUS(ncv_schnorrq_verify(&pub, msg.data, msg.len, value(record, "sig")), verdict);
}
TEST_FILES(CASE, schnorrq_verify, "schnorrq_verify.txt", check_verification)
