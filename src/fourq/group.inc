/* Everything that is built on a representation and its kernels. The files below are its chapters.
 *
 * Needs: radix26.h or radix64.h, and then kernels.h or kernels.inc.
 * Gives: NCV_FOURQ_OPS, the initialiser of an ncv_fourq_ops.
 */
#ifndef NCV_FOURQ_TYPES_H
#error "include a radix and its kernels first"
#endif

#include "fourq/linear.h"
#include "generated/fourq_constants.inc"

#include "fourq/one_lane.inc"
#include "fourq/field.inc"
#include "fourq/point.inc"
#include "fourq/single.inc"
#include "fourq/endomorphism.inc"
#include "fourq/mul.inc"
#include "fourq/mul_base.inc"
#include "fourq/known.inc"
#include "fourq/validate.inc"
#include "fourq/map.inc"

#ifndef LANES
#define LANES NULL
#endif

#define NCV_FOURQ_OPS                                                                              \
    {                                                                                              \
        .mul_stack = NCV_ARCH_AARCH64 ? 6144 : 5120,                                               \
        .stack = NCV_ARCH_AARCH64 ? 4096 : 3072,                                                   \
        .lanes = LANES,                                                                            \
        .mul = mul,                                                                                \
        .mul_base = mul_base,                                                                      \
        .mul_double_vartime = mul_double_vartime,                                                  \
        .radix = FP_RADIX,                                                                         \
        .known_build_vartime = known_build_vartime,                                                \
        .mul_known_vartime = mul_known_vartime,                                                    \
        .add = add,                                                                                \
        .twice = twice,                                                                            \
        .clear_cofactor = clear_cofactor,                                                          \
        .equal = equal,                                                                            \
        .make_affine = make_affine,                                                                \
        .reader = READER,                                                                          \
    }
