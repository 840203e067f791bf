/* FourQ on the generated kernels for ARMv7 or AArch64 NEON. */
#include "fourq/radix26.h"

#include "fourq/kernels.h"

#include "fourq/group.inc"

const ncv_fourq_ops ncv_fourq_neon = NCV_FOURQ_OPS;
