/* The choice of back end. */
#include "base/backend_name.h"
#include "base/cpu.h"
#include "fourq/group.h"

const ncv_fourq_ops *ncv_fourq_group(void)
{
#if NCV_HAVE_AVX2
    if (ncv_cpu_has(NCV_CPU_AVX2 | NCV_CPU_ADX))
        return &ncv_fourq_avx2;
#endif
#if NCV_FOURQ_RADIX64 && NCV_FOURQ_RADIX26
    if (ncv_cpu_has(NCV_CPU_WIDE))
        return &ncv_fourq_portable64;
#endif
#if NCV_HAVE_NEON
    if (ncv_cpu_has(NCV_CPU_NEON))
        return &ncv_fourq_neon;
#endif
#if NCV_FOURQ_RADIX26
    return &ncv_fourq_portable26;
#else
    return &ncv_fourq_portable64;
#endif
}

const char *ncv_fourq_backend(void)
{
    return ncv_fourq_group()->name;
}
