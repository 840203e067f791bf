/* Alone in its file, so that a test program can supply its own. It stays an opaque call even under
 * link-time optimisation, so that its callers compile to the code that the tests ran. */
#include "base/ct.h"

#ifdef __clang__
#define OPAQUE __attribute__((noinline, used))
#else
#define OPAQUE __attribute__((noipa))
#endif

OPAQUE void ncv_declassify(const void *memory, size_t len)
{
    __asm__ volatile("" : : "r"(memory), "r"(len) : "memory");
}
