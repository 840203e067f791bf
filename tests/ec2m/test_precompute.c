/* Precomputed public keys. test_verify.c runs the vectors through them. */
#include <neoncurve/cpu.h>

#include "ec2m/keys.h"
#include "ec2m/support.h"

typedef struct {
    ncv_ec_secret secret;
    ncv_ec_public pub;
    uint8_t sig[NCV_EC_MAX_SIGNATURE_SIZE];
    size_t len;
} signer;

static const uint8_t MESSAGE[] = "known key";

static signer new_signer(const ncv_curve *curve)
{
    signer s = {.len = sizeof s.sig};
    CHECK_OK(ncv_ec_keygen(&s.pub, &s.secret, curve, &TEST_RNG));
    CHECK_OK(ncv_ecdsa_sign(s.sig, &s.len, &s.secret, NCV_SHA256, MESSAGE, sizeof MESSAGE));
    return s;
}

static ncv_status verify(const signer *s)
{
    return ncv_ecdsa_verify(&s->pub, NCV_SHA256, MESSAGE, sizeof MESSAGE, s->sig, s->len);
}

/* Each table ends at an inaccessible page, or starts just after one. */
TEST_ONCE(a_table_of_the_stated_size_serves_at_any_alignment)
{
    const ncv_curve *curve;
    EACH_CURVE(curve) {
        const size_t size = ncv_ec_table_size(curve);
        CHECK(size <= MAX_TABLE_SIZE);
        signer s = new_signer(curve);
        uint8_t *end = guarded_end(size), *start = guarded_start(size + 16);
        for (size_t offset = 0; offset < 16; offset += size < 8192 ? 1 : 15) {
            CHECK_OK(ncv_ec_public_precompute(&s.pub, start + offset, size));
            CHECK_OK(verify(&s));
        }
        CHECK_OK(ncv_ec_public_precompute(&s.pub, end, size));
        CHECK_OK(verify(&s));
        memset(end, 0, size); /* So the table is what verification reads. */
        CHECK_STATUS(verify(&s), NCV_ERR_VERIFY);
    }
}

TEST_ONCE(a_refusal_changes_nothing)
{
    static uint8_t table[MAX_TABLE_SIZE], other[MAX_TABLE_SIZE];
    const size_t size = ncv_ec_table_size(ncv_curve_k163());
    signer s = new_signer(ncv_curve_k163());
    for (int precomputed = 0; precomputed < 2; precomputed++) {
        const ncv_ec_public before = s.pub;
        CHECK_STATUS(ncv_ec_public_precompute(&s.pub, other, size - 1), NCV_ERR_BUFFER);
        CHECK_STATUS(ncv_ec_public_precompute(&s.pub, NULL, 0), NCV_ERR_BUFFER);
        CHECK_BYTES(&s.pub, &before, sizeof before);
        CHECK_OK(verify(&s));
        CHECK_OK(ncv_ec_public_precompute(&s.pub, table, size));
    }
    ncv_wipe(&s.pub, sizeof s.pub);
    CHECK_STATUS(ncv_ec_public_precompute(&s.pub, other, sizeof other), NCV_ERR_PUBLIC_KEY);
    CHECK_ZERO(&s.pub, sizeof s.pub);
    CHECK_ZERO(other, sizeof other);
    CHECK(ncv_ec_table_size(NULL) == 0);
}

TEST_ONCE(a_new_key_forgets_the_old_table)
{
    static uint8_t table[MAX_TABLE_SIZE];
    signer old = new_signer(ncv_curve_b163()), s = new_signer(ncv_curve_b163());
    uint8_t point[NCV_EC_MAX_POINT_SIZE];
    size_t len = sizeof point;
    CHECK_OK(ncv_ec_public_export(point, &len, &s.pub, NCV_UNCOMPRESSED));
    CHECK_OK(ncv_ec_public_precompute(&old.pub, table, sizeof table));

    s.pub = old.pub;
    CHECK_OK(ncv_ec_public_import(&s.pub, ncv_curve_b163(), point, len));
    CHECK_OK(verify(&s));
    s.pub = old.pub;
    CHECK_OK(ncv_ec_public_from_secret(&s.pub, &s.secret));
    CHECK_OK(verify(&s));
}

TEST(a_table_stays_right_on_another_back_end)
{
    static uint8_t table[MAX_TABLE_SIZE];
    const ncv_curve *const curves[] = {ncv_curve_k233(), ncv_curve_b163()};
    const uint32_t features = ncv_cpu_features();
    for (size_t i = 0; i < 2 * NCV_COUNT(curves); i++) {
        signer s = new_signer(curves[i / 2]);
        CHECK_OK(ncv_cpu_restrict(i % 2 ? features : 0));
        CHECK_OK(ncv_ec_public_precompute(&s.pub, table, sizeof table));
        CHECK_OK(ncv_cpu_restrict(i % 2 ? 0 : features));
        CHECK_OK(verify(&s));
    }
}

/* The scalars that signatures cannot be made to reach, with the generator itself as the key, so
 * that sums meet equal and opposite points. */
TEST_ONCE(extreme_scalars_give_the_plain_result)
{
    static uint8_t table[MAX_TABLE_SIZE];
    const ncv_curve *curve;
    EACH_CURVE(curve) {
        uint64_t k[5][NCV_MAX_WORDS] = {{0}, {1}, {2}};
        ncv_modn_negate(k[3], k[1], &curve->order);
        ncv_modn_invert(k[4], k[2], &curve->order);
        ncv_ec_public pub;
        ncv_ec_public_store(&pub, &curve->generator, curve);
        CHECK_OK(ncv_ec_public_precompute(&pub, table, sizeof table));
        for (size_t i = 0; i < NCV_COUNT(k); i++) {
            for (size_t j = 0; j < NCV_COUNT(k); j++) {
                uint64_t sum[NCV_MAX_WORDS];
                ncv_xzs got, want;
                ncv_modn_add(sum, k[i], k[j], &curve->order);
                ncv_xzs_mul_base(&want, sum, curve);
                ncv_ec_public_mul_double_vartime(&got, k[i], k[j], &pub);
                CHECK(!ncv_fe_is_zero(curve->field, got.x) && ncv_xzs_equal(&got, &want, curve));
            }
        }
    }
}
