/* See tiers.h. */
#include "harness/tiers.h"

#include <stdlib.h>
#include <string.h>

#define FIELD_LIST(field) LIST(gf2m, field##_ops)
#define GROUP_LIST(group) LIST(ec2m, group##_ops)

#define LIST(module, chooser) extern const ncv_list ncv_##chooser##_list;
#include "harness/lists.h"
#undef LIST

#define LIST(module, chooser) {#module, #chooser, &ncv_##chooser##_list},
const test_list TEST_LISTS[] = {
#include "harness/lists.h"
    {NULL, NULL, NULL},
};

bool test_tiers_reach(const test_tiers *tiers, const ncv_list *list, size_t entry)
{
    for (size_t i = 0; i < tiers->count; i++) {
        ncv_cpu_force(tiers->at[i].features);
        if (ncv_choose(*list).ops == list->entries[entry].ops)
            return true;
    }
    return false;
}

static void add(test_tiers *tiers, const char *name, uint32_t features)
{
    if (tiers->count == NCV_COUNT(tiers->at))
        abort();
    tiers->at[tiers->count++] = (test_tier){name, features | NCV_CPU_ASSUMED};
}

#define ADD_BACKEND(name, NAME, unused)                                                            \
    if (NCV_HAVE_##NAME == 1 && !(NCV_##NAME##_NEEDS & ~available))                                \
        add(&tiers, #name, NCV_##NAME##_USES &available & ~(uint32_t)NCV_CPU_HINTS);

test_tiers test_tiers_of(const char *module, uint32_t available)
{
    test_tiers tiers = {0};
    available = (available | NCV_CPU_HINTS | NCV_CPU_ASSUMED) & NCV_CPU_POSSIBLE;
    NCV_EACH_BACKEND(ADD_BACKEND, )
    tiers.backends = tiers.count;
    for (const test_list *l = TEST_LISTS; l->module; l++) {
        if (module && strcmp(module, l->module) != 0)
            continue;
        for (size_t i = 0; i < l->list->count; i++) {
            const ncv_entry *entry = &l->list->entries[i];
            if (!(entry->needs & ~available) && !test_tiers_reach(&tiers, l->list, i))
                add(&tiers, entry->name, entry->needs);
        }
    }
    return tiers;
}
