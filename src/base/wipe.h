/* Erasing what a call leaves on the stack, spills included. */
#ifndef NCV_BASE_WIPE_H
#define NCV_BASE_WIPE_H

#include <neoncurve/common.h>

#include "base/compiler.h"

void ncv_wipe_stack_top(void);
void ncv_wipe_stack_deep(size_t len);

/* The depths were measured on ARM and x86-64 Linux. Other 64-bit systems can have larger frames:
 * s390x and Windows each give a function up to 160 bytes for saved registers. */
#if defined(_WIN32) || (__SIZEOF_POINTER__ == 8 && !NCV_ARCH_AARCH64 && !NCV_ARCH_X86_64)
enum { NCV_WIPE_MARGIN = 1024 };
#else
enum { NCV_WIPE_MARGIN = 0 };
#endif

/* Zeroes `len` bytes below the caller's frame. A public call does its secret work in an
 * NCV_NOINLINE function and then calls this with at least that function's depth. */
NCV_INLINE void ncv_wipe_stack(size_t len)
{
    ncv_wipe_stack_top(); /* It covers the padding that the compiler leaves above an alloca. */
    ncv_wipe_stack_deep(len + NCV_WIPE_MARGIN);
    __asm__ volatile(""); /* A tail call would start higher, and so end short. */
}

#endif
