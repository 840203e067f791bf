/* Classifies AArch64 cores by their MIDR_EL1 register.
 *
 * A thread can move between big and little cores, and 64-bit products take a data-dependent time on
 * the Cortex-A53 and A55. So only cores that are never paired with those count as wide, and
 * the cores count as out of order only if all of them are.
 */
#define _DEFAULT_SOURCE /* NOLINT(bugprone-reserved-identifier) */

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

#if defined(__linux__) && __STDC_HOSTED__
#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <unistd.h>

enum { MOST_MIXED_CORES = 30 }; /* Machines with more have one kind, and take long to ask. */

/* 0 if Linux does not list the core: it is offline, or a sandbox hides it. Neither printf nor
 * strtoul is used, since a static program would link them, and its first call would need their
 * stack. */
static uint32_t listed_part(unsigned tens, unsigned units)
{
    static const char CORES[] = "/sys/devices/system/cpu/cpu";
    static const char REGISTER[] = "/regs/identification/midr_el1";
    char path[sizeof CORES + 2 + sizeof REGISTER], *end = path + sizeof CORES - 1;
    memcpy(path, CORES, sizeof CORES);
    if (tens)
        *end++ = (char)('0' + tens);
    *end++ = (char)('0' + units);
    memcpy(end, REGISTER, sizeof REGISTER);

    const int file = open(path, O_RDONLY | O_CLOEXEC);
    if (file < 0)
        return 0;
    char text[2 + 16]; /* 0x, and small hexadecimal digits */
    const bool whole = read(file, text, sizeof text) == sizeof text;
    close(file);
    uint64_t midr = 0;
    for (size_t i = 2; whole && i < sizeof text; i++)
        midr = midr << 4 | (uint64_t)(text[i] <= '9' ? text[i] - '0' : text[i] - 'a' + 10);
    return part_of(midr);
}

static bool any_listed_core_is_in_order(void)
{
    const int callers_errno = errno;
    bool found = false;
    for (unsigned tens = 0; tens < MOST_MIXED_CORES / 10; tens++)
        for (unsigned units = 0; units < 10 && !found; units++)
            found = is_in_order(listed_part(tens, units));
    errno = callers_errno;
    return found;
}
#else
static bool any_listed_core_is_in_order(void)
{
    return false;
}
#endif

uint32_t ncv_core_type(void)
{
    uint64_t midr;
    __asm__ volatile("mrs %0, midr_el1" : "=r"(midr));
    const uint32_t part = part_of(midr);
    if (is_wide(part))
        return NCV_CPU_WIDE | NCV_CPU_OUT_OF_ORDER;
    return is_in_order(part) || any_listed_core_is_in_order() ? 0 : NCV_CPU_OUT_OF_ORDER;
}
