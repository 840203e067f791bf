/* The sets of features under which tests run, taken from the library's own lists.
 *
 * First come the back ends, slowest first, each with all that it may use but for the hints about
 * the kind of core. Then, for each entry of a module's lists that none of those chooses, comes what
 * that entry needs.
 */
#ifndef TESTS_TIERS_H
#define TESTS_TIERS_H

#include "base/choice.h"

typedef struct {
    const char *module, *name;
    const ncv_list *list;
} test_list;

/* Ends with a NULL module. tests/base/test_lists.py checks that it has every list of the library.
 */
extern const test_list TEST_LISTS[];

typedef struct {
    const char *name; /* of a back end, or of an entry */
    uint32_t features;
} test_tier;

typedef struct {
    size_t count, backends; /* all tiers, and how many of them are back ends */
    test_tier at[24];
} test_tiers;

/* Those that `available` features can run. A NULL module stands for all. Changes the features. */
test_tiers test_tiers_of(const char *module, uint32_t available);

/* Whether any of the tiers chooses that entry. Changes the features. */
bool test_tiers_reach(const test_tiers *tiers, const ncv_list *list, size_t entry);

#endif
