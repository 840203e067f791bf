/* FourQ in C alone, on 64-bit products. */
#include "fourq/group.h"

#if !NCV_FOURQ_RADIX26
#include "fourq/radix64.h"

#include "fourq/kernels.inc"

#include "fourq/group.inc"

const ncv_fourq_ops ncv_fourq_portable64 = NCV_FOURQ_OPS;
#endif
