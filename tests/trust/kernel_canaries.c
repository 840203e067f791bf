/* Stands between the library and each assembly kernel, by the linker's --wrap, where a C caller
 * cannot hide a changed register by restoring it. Every kernel must be called, and none may change
 * one. test_assembly.py defines KERNELS as X(name) X(name) ... */
#include <stdio.h>
#include <stdlib.h>

#include "harness/watch.h"

#ifndef KERNELS
#define KERNELS X(ncv_kernel)
#endif

static _Noreturn void fail(const char *name, const char *problem)
{
    fprintf(stderr, "%s %s\n", name, problem);
    _Exit(EXIT_FAILURE);
}

static uintptr_t call_kernel(const char *name, watched_function kernel, watch_arguments arguments)
{
    static _Alignas(64) uint8_t stack[1 << 16];
    canary_call call = {arguments, kernel, stack + sizeof stack - REGISTERS_AT - WATCHED_REGISTERS,
                        0,         0,      0};
    call_with_canaries(&call);
    if (call.clobbered || call.x18)
        fail(name, "changes a register that it must keep");
    return call.result;
}

typedef uintptr_t word;

/* It passes on more arguments than any kernel has. NOLINTBEGIN(bugprone-reserved-identifier) */
#define X(name)                                                                                    \
    static bool name##_ran;                                                                        \
    void __real_##name(void);                                                                      \
    word __wrap_##name(word a, word b, word c, word d, word e, word f, word g, word h, word i)     \
    {                                                                                              \
        name##_ran = true;                                                                         \
        return call_kernel(#name, __real_##name, (watch_arguments){{a, b, c, d, e, f, g, h, i}});  \
    }                                                                                              \
    __attribute__((destructor)) static void name##_must_run(void)                                  \
    {                                                                                              \
        if (!name##_ran)                                                                           \
            fail(#name, "was never called");                                                       \
    }
KERNELS

#if defined(__arm__) || defined(__aarch64__)
void ncv_f128_mul_sum_neon(void *r, const void *a, const void *b, const void *c, const void *d);
void ncv_f128_sqr_neon(void *r, const void *a);

/* No curve lies over this field, so nothing else calls these. */
__attribute__((constructor)) static void call_the_unused(void)
{
    uint64_t a[2] = {3, 5};
    ncv_f128_mul_sum_neon(a, a, a, a, a);
    ncv_f128_sqr_neon(a, a);
}
#endif
/* NOLINTEND(bugprone-reserved-identifier) */
