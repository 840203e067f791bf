/* Verification against vectors, with each key as it is and then precomputed. */
#include "base/config.h"
#include "ec2m/support.h"

static bool both_ways;

/* Vectors often repeat a key, and its table then serves again. */
static void precompute(ncv_ec_public *pub)
{
    static uint8_t table[MAX_TABLE_SIZE];
    static ncv_ec_public plain, fast;
    static ncv_status status = NCV_ERR_PUBLIC_KEY;
    if (memcmp(pub, &plain, sizeof plain) != 0) {
        fast = plain = *pub;
        status = ncv_ec_public_precompute(&fast, table, sizeof table);
    }
    CHECK_STATUS(status, ncv_ec_public_curve(pub) ? NCV_OK : NCV_ERR_PUBLIC_KEY);
    *pub = fast;
}

static ncv_status verify_ecdsa(const test_record *record, const ncv_ec_public *pub)
{
    uint8_t sig[NCV_EC_MAX_SIGNATURE_SIZE];
    size_t len = join(sig, record, "r", "s");
    if (record_has(record, "digest")) {
        test_bytes digest = record_get(record, "digest");
        return ncv_ecdsa_verify_digest(pub, digest.data, digest.len, sig, len);
    }
    test_bytes msg = record_get(record, "msg");
    return ncv_ecdsa_verify(pub, hash_of(record), msg.data, msg.len, sig, len);
}

/* An invalid key is passed on as it is, as a careless caller would. */
static void check_ecdsa(const test_record *record)
{
    ncv_ec_public pub;
    ncv_status want = import_public(&pub, record, "qx", "qy");
    if (!record_flag(record, "ok"))
        want = want == NCV_OK ? NCV_ERR_VERIFY : NCV_ERR_PUBLIC_KEY;
    else
        CHECK_OK(want);

    CHECK_STATUS(verify_ecdsa(record, &pub), want);
    if (!both_ways)
        return;
    precompute(&pub);
    CHECK_STATUS(verify_ecdsa(record, &pub), want);
}

static void check_schnorr(const test_record *record)
{
    test_bytes msg = record_get(record, "msg"), sig = record_get(record, "sig");
    size_t size = ncv_hash_size(hash_of(record)) + ncv_curve_scalar_size(curve_of(record));
    ncv_ec_public pub;
    ncv_status refusal = import_public(&pub, record, "qx", "qy");
    if (refusal == NCV_OK)
        refusal = sig.len == size ? NCV_ERR_VERIFY : NCV_ERR_LENGTH;
    const ncv_status want = record_flag(record, "ok") ? NCV_OK : refusal;
    const ncv_hash hash = hash_of(record);
    CHECK_STATUS(ncv_ecsdsa_verify(&pub, hash, msg.data, msg.len, sig.data, sig.len), want);
    if (!both_ways)
        return;
    precompute(&pub);
    CHECK_STATUS(ncv_ecsdsa_verify(&pub, hash, msg.data, msg.len, sig.data, sig.len), want);
}

TEST(verdicts_match_public_vectors)
{
    /* Under an emulator, a table for each of these keys would take half a minute. */
    both_ways = NCV_ARCH_X86_64 || test_full();
    each_shared_record("cavp_sigver.txt", check_ecdsa);
    each_shared_record("ecdsa_verify.txt", check_ecdsa);
    each_shared_record("ecdsa_verify_digest.txt", check_ecdsa);
    each_shared_record("sdsa_verify.txt", check_schnorr);
}

TEST(verdicts_match_the_model)
{
    both_ways = true;
    each_model_record("ecdsa_sign.txt", check_ecdsa);
    each_model_record("sdsa_sign.txt", check_schnorr);
}
