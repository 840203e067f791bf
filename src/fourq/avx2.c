/* FourQ on the generated kernels for x86-64 with MULX and AVX2. */
#define NCV_FOURQ_CARRY_FLAG
#include "fourq/radix64.h"

#include "fourq/kernels.h"

#define LANES (&ncv_fourq_avx2_lanes)
#include "fourq/group.inc"

const ncv_fourq_ops ncv_fourq_avx2 = NCV_FOURQ_OPS;
