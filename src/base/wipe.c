/* Erasure that survives the optimiser. */
#include "base/wipe.h"

#include "base/bytes.h"

void ncv_wipe(void *memory, size_t len)
{
    if (!len)
        return;
    memset(memory, 0, len);
    __asm__ volatile("" : : "r"(memory) : "memory"); /* May read it, for all the compiler knows. */
}

/* A canary, and the padding beside it, would be a hole in what is wiped. */
#if __has_attribute(no_stack_protector)
#define UNPROTECTED __attribute__((no_stack_protector))
#else
#define UNPROTECTED __attribute__((optimize("no-stack-protector")))
#endif

UNPROTECTED NCV_NOINLINE void ncv_wipe_stack_top(void)
{
    volatile uintptr_t words[12];
    NCV_UNROLL
    for (size_t i = 0; i < NCV_COUNT(words); i++)
        words[i] = 0;
}

/* Not by ncv_wipe, which could save the caller's registers below what it wipes. */
UNPROTECTED NCV_NOINLINE void ncv_wipe_stack_deep(size_t len)
{
    __asm__ volatile("" : : "r"(memset(__builtin_alloca(len), 0, len)) : "memory");
}
