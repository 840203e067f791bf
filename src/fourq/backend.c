/* The choice of back end. */
#include "fourq/group.h"

static const ncv_entry GROUPS[] = {
#if NCV_HAVE_AVX2
    {"avx2", NCV_AVX2_NEEDS, &ncv_fourq_avx2},
#endif
#if NCV_HAVE_NEON && NCV_ARCH_AARCH64
    {"wide", NCV_NEON_NEEDS | NCV_CPU_WIDE, &ncv_fourq_wide},
    {"neon-out-of-order", NCV_NEON_NEEDS | NCV_CPU_OUT_OF_ORDER, &ncv_fourq_out_of_order},
#endif
#if NCV_HAVE_NEON
    {"neon", NCV_NEON_NEEDS, &ncv_fourq_neon},
#endif
#if NCV_FOURQ_RADIX26
    {"portable", 0, &ncv_fourq_portable26},
#else
    {"portable", 0, &ncv_fourq_portable64},
#endif
};
NCV_LIST(ncv_fourq_group, ncv_fourq_ops, GROUPS)
