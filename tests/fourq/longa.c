/* Known answers for the four variants of Longa's method that the benchmark holds. */
#include "base/cpu.h"
#include "fourq/encode.h"
#include "fourq/support.h"
#include "longa_method.h"

static void check_result(const test_record *record, const ncv_fourq_ops *method, ncv_fourq_xyz *r)
{
    uint8_t out[64];
    method->make_affine(r, 1);
    ncv_fourq_encode(out, sizeof out, r);
    CHECK_RECORD(record, "out", out, sizeof out);
}

static void check_variants(const test_record *record)
{
    const ncv_fourq_ops *methods[] = {&longa_plain, &longa_interleaved, &longa_mixed, &longa_both};
    ncv_fourq_xyz p, r;
    ncv_fourq_digits digits;
    ncv_fourq_comb comb;
    ncv_fourq_nafs k, l;
    if (!ncv_cpu_has(NCV_CPU_NEON))
        test_skip("this processor has no NEON");
    CHECK(ncv_fourq_read(&p, NCV_FOURQ_DECODE, value(record, "p"), 64));
    for (size_t i = 0; i < NCV_COUNT(methods); i++) {
        if (record_has(record, "l")) {
            ncv_fourq_recode_vartime(&k, value(record, "k"), NAF_WIDTH);
            ncv_fourq_recode_vartime(&l, value(record, "l"), NCV_FOURQ_POINT_NAF_WIDTH);
            methods[i]->mul_double_vartime(&r, &k, &l, &p);
        } else if (strcmp(record_section(record), "FourQ,base") == 0) {
            ncv_fourq_recode_comb(&comb, value(record, "k"));
            methods[i]->mul_base(&r, &comb);
        } else {
            ncv_fourq_recode(&digits, value(record, "k"));
            methods[i]->mul(&r, &digits, &p);
        }
        check_result(record, methods[i], &r);
    }
}

TEST_FILES(TEST_ONCE, mul, "fourq_mul.txt", check_variants)
TEST_FILES(TEST_ONCE, mul_double, "fourq_mul_double.txt", check_variants)
