/* The library's lists of implementations, and the names that it reports. */
#include "harness/harness.h"
#include "harness/tiers.h"

TEST_ONCE(each_entry_is_chosen_where_only_its_needs_are_met)
{
    for (const test_list *l = TEST_LISTS; l->module; l++) {
        CHECK(l->list->entries[l->list->count - 1].needs == 0);
        for (size_t i = 0; i < l->list->count; i++) {
            const ncv_entry *entry = &l->list->entries[i];
            test_note("%s of %s", entry->name, l->name);
            ncv_cpu_force(entry->needs);
            CHECK(ncv_choose(*l->list).ops == entry->ops);
        }
    }
}

TEST_ONCE(an_entry_that_no_tier_chooses_is_noticed)
{
    static const int fast, slow;
    static const ncv_entry ENTRIES[] = {{"fast", NCV_CPU_POSSIBLE, &fast}, {"slow", 0, &slow}};
    const ncv_list list = {ENTRIES, 2};
    const test_tiers without_features = test_tiers_of(NULL, 0);
    if (!NCV_CPU_POSSIBLE)
        test_skip("this architecture has one back end");
    CHECK(!test_tiers_reach(&without_features, &list, 0));
    CHECK(test_tiers_reach(&without_features, &list, 1));
}

TEST_ONCE(features_and_modules_have_names)
{
    for (uint32_t feature = 1; feature <= NCV_CPU_VAES; feature <<= 1)
        CHECK(ncv_cpu_feature_name(feature));
    CHECK(strcmp(ncv_cpu_feature_name(NCV_CPU_AVX2), "avx2") == 0);
    CHECK(!ncv_cpu_feature_name(0) && !ncv_cpu_feature_name(NCV_CPU_NEON | NCV_CPU_AES));
    CHECK(!(NCV_CPU_USED & ~(2 * NCV_CPU_VAES - 1)));
    CHECK(strcmp(ncv_module_name(NCV_MODULE_SHA256), "sha256") == 0);
    CHECK(!ncv_module_name((ncv_module)0) && !ncv_module_name(NCV_MODULE_SHA256 + 1));
}

TEST_ONCE(the_back_ends_offered_are_those_that_the_processor_has)
{
    const test_tiers tiers = test_tiers_of(NULL, ncv_cpu_detect());
    for (size_t i = 0; i < tiers.backends; i++)
        CHECK(ncv_backend_at(i) && strcmp(ncv_backend_at(i), tiers.at[i].name) == 0);
    CHECK(!ncv_backend_at(tiers.backends));
}
