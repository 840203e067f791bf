/* Masks, byte order, wiping, random bytes and the choice of back end. */
#include <neoncurve/cpu.h>

#include "base/args.h"
#include "base/bytes.h"
#include "base/cpu.h"
#include "base/ct.h"
#include "harness/harness.h"

TEST_ONCE(masks_agree_with_comparisons)
{
    const uint64_t edges[] = {0, 1, 2, UINT32_MAX, 1ULL << 32, INT64_MAX, 1ULL << 63, UINT64_MAX};
    for (size_t i = 0; i < NCV_COUNT(edges); i++) {
        for (size_t j = 0; j < NCV_COUNT(edges); j++) {
            uint64_t a = edges[i], b = edges[j];
            CHECK(ncv_mask_equal(a, b) == (a == b ? UINT64_MAX : 0));
            CHECK(ncv_mask_below(a, b) == (a < b ? UINT64_MAX : 0));
            CHECK(ncv_select(ncv_mask_bit(a), a, b) == (a & 1 ? a : b));
        }
    }
}

TEST_ONCE(byte_comparison_sees_every_bit)
{
    uint8_t a[19] = {0}, b[19] = {0};
    CHECK(ncv_mask_bytes_equal(a, b, sizeof a) == UINT64_MAX);
    for (size_t bit = 0; bit < 8 * sizeof a; bit++) {
        b[bit / 8] = (uint8_t)(1 << bit % 8);
        CHECK(ncv_mask_bytes_equal(a, b, sizeof a) == 0);
        b[bit / 8] = 0;
    }
}

TEST_ONCE(loads_and_stores_keep_their_byte_order)
{
    uint8_t bytes[9] = {0, 1, 2, 3, 4, 5, 6, 7, 8};
    CHECK(ncv_load_le64(bytes + 1) == 0x0807060504030201);
    CHECK(ncv_load_be64(bytes + 1) == 0x0102030405060708);
    ncv_store_be32(bytes + 1, 0xa1b2c3d4);
    CHECK(bytes[1] == 0xa1 && ncv_load_le32(bytes + 1) == 0xd4c3b2a1);
}

TEST_ONCE(names_match_in_any_case_and_only_whole)
{
    CHECK(ncv_same_name("Sect283K1", "sect283k1"));
    CHECK(!ncv_same_name("K-28", "K-283") && !ncv_same_name("K-283", "K-28"));
    CHECK(!ncv_same_name("K\r283", "K-283"));
}

TEST_ONCE(only_letters_have_a_case)
{
    for (int c = 1; c < 256; c++) {
        const unsigned char one[2] = {(unsigned char)c}, other[2] = {(unsigned char)(c ^ 0x20)};
        bool is_letter = (c >= 'A' && c <= 'Z') || (c >= 'a' && c <= 'z');
        CHECK(ncv_same_name((const char *)one, (const char *)other) == is_letter);
    }
}

TEST_ONCE(wipe_zeroes_exactly_its_range)
{
    uint8_t bytes[5] = {1, 2, 3, 4, 5};
    ncv_wipe(NULL, 0);
    ncv_wipe(bytes + 1, 3);
    CHECK_BYTES(bytes, "\1\0\0\0\5", 5);
}

TEST_ONCE(system_generator_fills_the_whole_buffer)
{
    uint8_t bytes[1024] = {0};
    CHECK_OK(ncv_random(bytes, sizeof bytes, NULL));
    for (size_t i = 0; i < sizeof bytes; i += 16)
        CHECK(!all_bytes(bytes + i, 16, 0));
}

TEST_ONCE(failed_generator_leaves_zeros)
{
    uint8_t bytes[32];
    CHECK_STATUS(ncv_random(bytes, sizeof bytes, &FAILING_RNG), NCV_ERR_RANDOM);
    CHECK_ZERO(bytes, sizeof bytes);
    CHECK_STATUS(ncv_random(bytes, sizeof bytes, &(ncv_rng){NULL, NULL}), NCV_ERR_RANDOM);
}

TEST_ONCE(an_empty_request_does_not_reach_the_generator)
{
    uint8_t byte = 7;
    CHECK_OK(ncv_random(&byte, 0, &FAILING_RNG));
    CHECK(byte == 7);
}

TEST_ONCE(every_status_has_its_own_text)
{
    for (int a = NCV_OK; a <= NCV_ERR_CHANGED; a++)
        for (int b = a + 1; b <= NCV_ERR_CHANGED + 1; b++)
            CHECK(strcmp(ncv_status_text((ncv_status)a), ncv_status_text((ncv_status)b)) != 0);
}

TEST_ONCE(restriction_only_removes_features)
{
    CHECK_OK(ncv_cpu_restrict(NCV_CPU_ALL));
    uint32_t detected = ncv_cpu_features();
    CHECK_OK(ncv_cpu_restrict(~(uint32_t)NCV_CPU_SHA2));
    CHECK(ncv_cpu_features() == (detected & ~(uint32_t)NCV_CPU_SHA2));
    CHECK_OK(ncv_cpu_restrict(UINT32_MAX));
    CHECK(ncv_cpu_features() == detected);
}

TEST(dispatch_sees_exactly_the_features_in_use)
{
    for (uint32_t feature = 1; feature & NCV_CPU_ALL; feature <<= 1)
        CHECK(ncv_cpu_has(feature) == ((ncv_cpu_features() & feature) != 0));
}

/* Every other test relies on this list, and would pass without a back end that it left out. */
TEST_ONCE(every_back_end_that_can_be_selected_is_listed)
{
#define NAME(name, NAME, unused) #name,
    const char *const names[] = {NCV_EACH_BACKEND(NAME, )};
    size_t listed = 0;
    for (size_t i = 0; i < NCV_COUNT(names); i++) {
        if (ncv_backend_select(names[i]) == NCV_OK) {
            const char *name = ncv_backend_at(listed++);
            CHECK(name && strcmp(name, names[i]) == 0);
        }
    }
    CHECK(!ncv_backend_at(listed));
}

TEST(selection_refuses_unknown_and_foreign_back_ends)
{
    uint32_t before = ncv_cpu_features();
    CHECK((before == 0) == (strcmp(test_backend(), "portable") == 0));
    CHECK_STATUS(ncv_backend_select("mmx"), NCV_ERR_ARGUMENT);
    CHECK_STATUS(ncv_backend_select(NULL), NCV_ERR_ARGUMENT);
    CHECK_STATUS(ncv_backend_select(NCV_ARCH_X86_64 ? "neon" : "avx2"), NCV_ERR_UNSUPPORTED);
    CHECK(ncv_cpu_features() == before);
}
