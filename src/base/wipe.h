/* Erasing what a call leaves on the stack, spills included. */
#ifndef NCV_BASE_WIPE_H
#define NCV_BASE_WIPE_H

#include <neoncurve/common.h>

#include "base/compiler.h"

void ncv_wipe_stack_top(void);
void ncv_wipe_stack_deep(size_t len);

/* Zeroes `len` bytes below the caller's frame. A public call does its secret work in an
 * NCV_NOINLINE function and then calls this with at least that function's depth. */
NCV_INLINE void ncv_wipe_stack(size_t len)
{
    ncv_wipe_stack_top(); /* It covers the padding that the compiler leaves above an alloca. */
    ncv_wipe_stack_deep(len);
    __asm__ volatile(""); /* A tail call would start higher, and so end short. */
}

#endif
