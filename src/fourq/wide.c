/* FourQ on the 64-bit products of wide AArch64 cores. */
#include "fourq/radix64.h"

#define TIER(name) ncv_fourq_##name##_wide
#include "fourq/kernels.h"

#include "fourq/group.inc"

const ncv_fourq_ops ncv_fourq_wide = NCV_FOURQ_OPS;
