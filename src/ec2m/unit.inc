/* The body of each field's group unit: the inner loops, and their table. */
#include "ec2m/curve.h"
#include "gf2m/fe.h"

#include "ec2m/ladder.inc"
#include "ec2m/lookup.inc"
#include "ec2m/point.inc"

const ncv_group_ops NCV_PER_BACKEND(FE_GROUP) = {
    .mul_stack = 10240,
    .stack = 5632,
    .prepare = point_prepare,
    .add = point_add,
    .add_fixed = point_add_fixed,
    .double_n = point_double_n,
    .frobenius_n = point_frobenius_n,
    .pack = pack,
    .lookup = lookup,
    .lookup_fixed = lookup_fixed,
    .ladder = ladder,
};
