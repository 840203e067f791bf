/* Alone in its file, so that a test program can supply its own. */
#include "base/ct.h"

void ncv_declassify(const void *memory, size_t len)
{
    (void)memory;
    (void)len;
}
