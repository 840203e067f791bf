/* ct_margins is ct_cases with the deep wipe replaced by a note of it, so that what stays on the
 * stack shows how deep each call's secrets reach. ct_cases itself notes nothing. */
#ifndef TESTS_CT_MARGINS_H
#define TESTS_CT_MARGINS_H

#include <stddef.h>

typedef struct {
    size_t depth;       /* of the deepest wipe; 0 if there was none */
    const char *timing; /* AArch64's DIT bit at the wipes and afterwards, such as "set, restored" */
} ct_wipes;

/* Those since the last call. */
ct_wipes ct_take_wipes(void);

#endif
