/* Classifies AArch64 cores by their MIDR_EL1 register.
 *
 * A thread can move between big and little cores, and 64-bit products take a data-dependent time on
 * the Cortex-A53 and A55. So only cores that are never paired with those count as wide.
 */
#include "base/core_type.h"

#include "base/cpu.h"

#define PART(implementer, number) ((implementer) << 12 | (number))

static uint32_t part_of(uint64_t midr)
{
    return (uint32_t)PART(midr >> 24 & 0xff, midr >> 4 & 0xfff);
}

/* Apple's cores; Neoverse V1, N2, V2, V3 and N3; Microsoft's N2; Qualcomm's Oryon. No machine pairs
 * one of these with a core whose multiplier exits early. */
static bool is_wide(uint32_t part)
{
    return part >> 12 == 0x61 || part == PART(0x41, 0xd40) || part == PART(0x41, 0xd49) ||
           part == PART(0x41, 0xd4f) || part == PART(0x41, 0xd84) || part == PART(0x41, 0xd8e) ||
           part == PART(0x6d, 0xd49) || part == PART(0x51, 0x001);
}

/* Cortex-A34, A53, A35, A55, A510 and A520; the Kryo "silver" cores; Broadcom's B53. */
static bool is_in_order(uint32_t part)
{
    return (part >= PART(0x41, 0xd02) && part <= PART(0x41, 0xd05)) || part == PART(0x41, 0xd46) ||
           part == PART(0x41, 0xd80) || part == PART(0x51, 0x801) || part == PART(0x51, 0x803) ||
           part == PART(0x51, 0x805) || part == PART(0x42, 0x100);
}

uint32_t ncv_core_type(void)
{
    uint64_t midr;
    __asm__ volatile("mrs %0, midr_el1" : "=r"(midr));
    uint32_t part = part_of(midr);
    return (is_wide(part) ? NCV_CPU_WIDE : 0) | (is_in_order(part) ? 0 : NCV_CPU_OUT_OF_ORDER);
}
