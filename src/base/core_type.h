/* Which kind of AArch64 cores the process may run on. */
#ifndef NCV_BASE_CORE_TYPE_H
#define NCV_BASE_CORE_TYPE_H

#include <stdint.h>

/* NCV_CPU_WIDE and NCV_CPU_OUT_OF_ORDER. The system must let programs read MIDR_EL1. */
uint32_t ncv_core_type(void);

#endif
