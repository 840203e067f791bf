/* Verification, against vectors. */
#include "ec2m/support.h"

/* An invalid key is passed on as it is, as a careless caller would. */
static void check_ecdsa(const test_record *record)
{
    uint8_t sig[NCV_EC_MAX_SIGNATURE_SIZE];
    size_t len = join(sig, record, "r", "s");
    ncv_ec_public pub;
    ncv_status want = import_public(&pub, record, "qx", "qy");
    if (!record_flag(record, "ok"))
        want = want == NCV_OK ? NCV_ERR_VERIFY : NCV_ERR_PUBLIC_KEY;
    else
        CHECK_OK(want);

    if (record_has(record, "digest")) {
        test_bytes digest = record_get(record, "digest");
        CHECK_STATUS(ncv_ecdsa_verify_digest(&pub, digest.data, digest.len, sig, len), want);
    } else {
        test_bytes msg = record_get(record, "msg");
        CHECK_STATUS(ncv_ecdsa_verify(&pub, hash_of(record), msg.data, msg.len, sig, len), want);
    }
}

static void check_schnorr(const test_record *record)
{
    test_bytes msg = record_get(record, "msg"), sig = record_get(record, "sig");
    size_t size = ncv_hash_size(hash_of(record)) + ncv_curve_scalar_size(curve_of(record));
    ncv_ec_public pub;
    ncv_status refusal = import_public(&pub, record, "qx", "qy");
    if (refusal == NCV_OK)
        refusal = sig.len == size ? NCV_ERR_VERIFY : NCV_ERR_LENGTH;
    CHECK_STATUS(ncv_ecsdsa_verify(&pub, hash_of(record), msg.data, msg.len, sig.data, sig.len),
                 record_flag(record, "ok") ? NCV_OK : refusal);
}

TEST(verdicts_match_public_vectors)
{
    each_shared_record("cavp_sigver.txt", check_ecdsa);
    each_shared_record("ecdsa_verify.txt", check_ecdsa);
    each_shared_record("ecdsa_verify_digest.txt", check_ecdsa);
    each_shared_record("sdsa_verify.txt", check_schnorr);
}

TEST(verdicts_match_the_model)
{
    each_model_record("ecdsa_sign.txt", check_ecdsa);
    each_model_record("sdsa_sign.txt", check_schnorr);
}
