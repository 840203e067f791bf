/* The state of the Montgomery ladder, over the including file's `fe`. The kernels rely on this
 * layout (gen/kernels/x25519/state.py). */
#ifndef NCV_X25519_LADDER_H
#define NCV_X25519_LADDER_H

#include <stdint.h>

#include "base/compiler.h"

typedef struct {
    fe x, z;
} xz;

typedef struct {
    NCV_ALIGNED(16) uint64_t moves[4]; /* step i doubles q if bit i is set, and otherwise p */
    fe x1;
    xz p, q;
} ladder_state;

#endif
