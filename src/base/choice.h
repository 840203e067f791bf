/* The one way to choose code at run time.
 *
 * Each thing that a program can do without has a struct of operations, which is its contract, and a
 * list of the implementations, best first:
 *
 *     static const ncv_entry LADDERS[] = {
 *     #if NCV_HAVE_AVX2
 *         {"avx2", NCV_AVX2_NEEDS | NCV_CPU_ADX, &ncv_x25519_ladder_adx},
 *     #endif
 *         {"portable", 0, &ncv_x25519_ladder_portable},
 *     };
 *     NCV_LIST(ncv_x25519_best_ladder, ncv_x25519_ladder, LADDERS)
 *
 * Where the build decides, the choice folds away and the linker drops the other entries. The tests
 * run every entry of every list (tests/harness/tiers.h).
 */
#ifndef NCV_BASE_CHOICE_H
#define NCV_BASE_CHOICE_H

#include "base/cpu.h"

typedef struct {
    const char *name; /* For display: its back end's name, with a suffix for a further variant. */
    uint32_t needs;   /* Features. The last entry needs none. */
    const void *ops;
} ncv_entry;

typedef struct {
    const ncv_entry *entries;
    size_t count;
} ncv_list;

enum { NCV_LONGEST_LIST = 8 };

/* The first entry that the features in use allow. */
NCV_INLINE ncv_entry ncv_choose(ncv_list list)
{
    NCV_UNROLL
    for (size_t i = 0; i < NCV_LONGEST_LIST; i++)
        if (i + 1 < list.count && ncv_cpu_has(list.entries[i].needs))
            return list.entries[i];
    return list.entries[list.count - 1];
}

/* `chooser()` gives the operations to use now, and `chooser_list` all of them. */
#define NCV_DECLARE_LIST(chooser, type)                                                            \
    extern const ncv_list chooser##_list;                                                          \
    const type *chooser(void); /* NOLINT(bugprone-macro-parentheses) */

#define NCV_LIST(chooser, type, entries)                                                           \
    _Static_assert(NCV_COUNT(entries) <= NCV_LONGEST_LIST, "raise NCV_LONGEST_LIST");              \
    NCV_DECLARE_LIST(chooser, type)                                                                \
    const ncv_list chooser##_list = {entries, NCV_COUNT(entries)};                                 \
    const type *chooser(void) /* NOLINT(bugprone-macro-parentheses) */                             \
    {                                                                                              \
        return ncv_choose((ncv_list){entries, NCV_COUNT(entries)}).ops;                            \
    }

#endif
