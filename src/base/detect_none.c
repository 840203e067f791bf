/* Architectures with only the portable back end. */
#include "base/cpu.h"

uint32_t ncv_cpu_detect(void)
{
    return 0;
}
