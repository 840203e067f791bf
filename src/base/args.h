/* Argument conventions that the public calls share. */
#ifndef NCV_BASE_ARGS_H
#define NCV_BASE_ARGS_H

#include <neoncurve/common.h>
#include <stdbool.h>

#include "base/compiler.h"

/* Sets `*len` to the size of an output, and tells whether the capacity that it held suffices. */
NCV_INLINE bool ncv_fits(size_t *len, size_t needed)
{
    size_t capacity = *len;
    *len = needed;
    return capacity >= needed;
}

/* Fails a call whose output size is unknown: zeroes the whole buffer and reports nothing written.
 */
NCV_INLINE ncv_status ncv_fail(uint8_t *out, size_t *len, ncv_status status)
{
    ncv_wipe(out, *len);
    *len = 0;
    return status;
}

/* Compares ASCII names in any case, whatever the locale. */
NCV_INLINE bool ncv_same_name(const char *a, const char *b)
{
    for (;; a++, b++) {
        bool is_letter = (*a | 0x20) >= 'a' && (*a | 0x20) <= 'z';
        if (is_letter ? (*a | 0x20) != (*b | 0x20) : *a != *b)
            return false;
        if (!*a)
            return true;
    }
}

#endif
