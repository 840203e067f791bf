/* Claims the features whose instructions lower.py has replaced. */
#include "base/core_type.h"
#include "base/cpu.h"

/* NOLINTBEGIN(bugprone-reserved-identifier): the linker's names. */
uint32_t __real_ncv_cpu_detect(void);
uint32_t __wrap_ncv_cpu_detect(void);

uint32_t __wrap_ncv_cpu_detect(void)
{
    const uint32_t real = __real_ncv_cpu_detect();
    const uint32_t basis = NCV_CPU_AVX2 | NCV_CPU_AES | NCV_CPU_PCLMUL;
    return (real & basis) == basis ? real | NCV_CPU_SHA2 | NCV_CPU_VAES | ncv_core_type() : real;
}
/* NOLINTEND(bugprone-reserved-identifier) */
