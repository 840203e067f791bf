/* Erasing what a call leaves on the stack, spills included. */
#ifndef NCV_BASE_WIPE_H
#define NCV_BASE_WIPE_H

#include <neoncurve/common.h>

#include "base/compiler.h"

void ncv_wipe_stack_top(void);
void ncv_wipe_stack_deep(size_t len);

/* The depths were measured on ARM and x86-64. Other 64-bit machines can have larger frames: each
 * one on s390x has 160 bytes for saved registers. */
enum { NCV_WIPE_MARGIN = NCV_ARCH_AARCH64 || NCV_ARCH_X86_64 || sizeof(void *) < 8 ? 0 : 1024 };

/* Zeroes `len` bytes below the caller's frame. A public call does its secret work in an
 * NCV_NOINLINE function and then calls this with at least that function's depth. */
NCV_INLINE void ncv_wipe_stack(size_t len)
{
    ncv_wipe_stack_top(); /* It covers the padding that the compiler leaves above an alloca. */
    ncv_wipe_stack_deep(len + NCV_WIPE_MARGIN);
    __asm__ volatile(""); /* A tail call would start higher, and so end short. */
}

#endif
