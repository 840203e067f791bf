/* FourQ on the NEON kernels that are scheduled for out-of-order AArch64 cores. */
#include "fourq/radix26.h"

#define TIER(name) ncv_fourq_##name##_out_of_order
#include "fourq/kernels.h"

#include "fourq/group.inc"

const ncv_fourq_ops ncv_fourq_out_of_order = NCV_FOURQ_OPS;
