/* Prints each list of implementations: `module/list`, the entry chosen here, then the others. */
#include <stdio.h>

#include "bench.h"
#include "harness/tiers.h"

static void print_lists(void *state, const char *subject)
{
    (void)state;
    (void)subject;
    for (const test_list *l = TEST_LISTS; l->module; l++) {
        const char *chosen = ncv_choose(*l->list).name;
        printf("%s/%s %s", l->module, l->name, chosen);
        for (size_t i = 0; i < l->list->count; i++)
            if (l->list->entries[i].name != chosen)
                printf(" %s", l->list->entries[i].name);
        putchar('\n');
    }
}

static int nothing(void *state)
{
    (void)state;
    return 0;
}

BENCH_OP(choices, char, .prepare = print_lists, .run = nothing)
