/* Which kind of cores the process may run on. */
#ifndef NCV_BASE_CORE_TYPE_H
#define NCV_BASE_CORE_TYPE_H

#include <stdint.h>

/* The hints of cpu.h. On AArch64 the system must let programs read MIDR_EL1; on x86-64 the
 * processor must have VPCLMULQDQ. */
uint32_t ncv_core_type(void);

#endif
