/* The benchmark's copies of Seo's listings agree with the library, and obey the calling convention.
 */
#include "../../bench/papers/seo.h"

#include <neoncurve/cpu.h>
#include <neoncurve/poly.h>

#include "gf2m/field.h"
#include "harness/harness.h"

/* Calls `product` with marks in the registers that it must preserve. */
static void call(seo_product *product, uint64_t *r, const uint64_t *a, const uint64_t *b)
{
    if (!(ncv_cpu_features() & NCV_CPU_PMULL))
        test_skip("the listings need pmull");
    register double d8 __asm__("d8") = 8, d9 __asm__("d9") = 9, d10 __asm__("d10") = 10;
    register double d11 __asm__("d11") = 11, d12 __asm__("d12") = 12, d13 __asm__("d13") = 13;
    register double d14 __asm__("d14") = 14, d15 __asm__("d15") = 15;
#define MARKS "+w"(d8), "+w"(d9), "+w"(d10), "+w"(d11), "+w"(d12), "+w"(d13), "+w"(d14), "+w"(d15)
    __asm__ volatile("" : MARKS::"memory");
    product(r, a, b);
    __asm__ volatile("" : MARKS::"memory");
    CHECK(d8 == 8 && d9 == 9 && d10 == 10 && d11 == 11);
    CHECK(d12 == 12 && d13 == 13 && d14 == 14 && d15 == 15);
}

TEST_ONCE(products_match_the_library)
{
    static const struct {
        seo_product *product;
        size_t words;
    } methods[] = {
        {seo_mul128, 2}, {seo_mul192, 3},       {seo_mul256, 4},       {seo_mul384, 6},
        {seo_mul512, 8}, {seo_karatsuba128, 2}, {seo_karatsuba192, 3}, {seo_ordinary256, 4},
    };
    for (size_t i = 0; i < NCV_COUNT(methods); i++) {
        const size_t n = methods[i].words;
        uint64_t *a = (void *)guarded_end(8 * n), *b = (void *)guarded_end(8 * n);
        uint64_t *got = (void *)guarded_end(16 * n), want[16];
        test_note("method %zu, of %zu words", i, n);
        for (int round = 0; round < 100; round++) {
            test_random_bytes(a, 8 * n);
            test_random_bytes(b, 8 * n);
            CHECK_OK(ncv_poly_mul(want, a, n, b, n, NULL, 0));
            call(methods[i].product, got, a, b);
            CHECK_BYTES(got, want, 16 * n);
        }
    }
}

static void check_field_product(const uint64_t *a, const uint64_t *b)
{
    ncv_fe x, y;
    uint64_t got[4], want[NCV_FE_WORDS];
    ncv_fe_from_words(&ncv_f251, x, a);
    ncv_fe_from_words(&ncv_f251, y, b);
    ncv_fe_mul(&ncv_f251, x, x, y);
    ncv_fe_to_words(&ncv_f251, want, x);
    call(seo_f251_mul, got, a, b);
    CHECK_BYTES(got, want, sizeof got);
}

/* The reduction is linear, so this proves it. As printed it fails from z^187. */
TEST_ONCE(every_monomial_is_reduced)
{
    for (unsigned degree = 0; degree <= 500; degree++) {
        const unsigned i = degree / 2, j = degree - i;
        uint64_t a[4] = {0}, b[4] = {0};
        a[i / 64] = (uint64_t)1 << i % 64;
        b[j / 64] = (uint64_t)1 << j % 64;
        test_note("z^%u", degree);
        check_field_product(a, b);
    }
}

TEST_ONCE(field_products_match_the_library)
{
    for (int round = 0; round < 100; round++) {
        uint64_t a[4], b[4];
        test_random_bytes(a, sizeof a);
        test_random_bytes(b, sizeof b);
        a[3] >>= 5;
        b[3] >>= 5;
        check_field_product(a, b);
    }
}
