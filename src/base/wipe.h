/* Erasing what a call leaves on the stack, spills included. */
#ifndef NCV_BASE_WIPE_H
#define NCV_BASE_WIPE_H

#include <neoncurve/common.h>

/* Zeroes `len` bytes below the caller's frame. A public call does its secret work in an
 * NCV_NOINLINE function and then calls this with at least that function's depth. */
void ncv_wipe_stack(size_t len);

#endif
