/* NEON without a 64-bit carry-less multiplier. Its products are whole generated kernels. */
#ifndef NCV_ARCH_VEC_H
#define NCV_ARCH_VEC_H

#include "arch/lanes.h"

#define VEC_HAS_PRODUCTS 0
enum { VEC_FAST_PRODUCTS = 0 };

#endif
