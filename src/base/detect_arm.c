/* Feature detection on ARM, where only the system knows. Compiler macros such as
 * __ARM_FEATURE_CRYPTO are never consulted: -mcpu=cortex-a72 sets them for boards that lack the
 * instructions. */
#define _DEFAULT_SOURCE /* NOLINT(bugprone-reserved-identifier) */

#include "base/core_type.h"
#include "base/cpu.h"

enum { NEON = NCV_CPU_NEON | (NCV_ARCH_ARMV7 ? NCV_CPU_MORE_REGISTERS : 0) };
enum { CRYPTO = NCV_CPU_AES | NCV_CPU_PMULL | NCV_CPU_SHA2 };

#if !__STDC_HOSTED__
/* With no system to ask, name the back end when building. */
uint32_t ncv_cpu_detect(void)
{
    return 0;
}

#elif defined(__APPLE__)
#include <sys/sysctl.h>

static bool ask(const char *name, bool if_unknown)
{
    int value = 0;
    size_t size = sizeof value;
    return sysctlbyname(name, &value, &size, NULL, 0) == 0 ? value != 0 : if_unknown;
}

/* Systems too old to know the name run only on processors that have the feature. */
static bool optional(const char *name)
{
    return ask(name, true);
}

uint32_t ncv_cpu_detect(void)
{
    if (!NCV_ARCH_AARCH64)
        return optional("hw.optional.neon") ? NEON : 0;
    return NCV_CPU_NEON | NCV_CPU_WIDE | NCV_CPU_OUT_OF_ORDER |
           (optional("hw.optional.arm.FEAT_AES") ? NCV_CPU_AES : 0) |
           (optional("hw.optional.arm.FEAT_PMULL") ? NCV_CPU_PMULL : 0) |
           (optional("hw.optional.arm.FEAT_SHA256") ? NCV_CPU_SHA2 : 0) |
           (ask("hw.optional.arm.FEAT_DIT", false) ? NCV_CPU_DIT : 0);
}

#elif defined(_WIN32)
#include <windows.h>

uint32_t ncv_cpu_detect(void)
{
    /* Windows requires NEON. */
    bool crypto = IsProcessorFeaturePresent(PF_ARM_V8_CRYPTO_INSTRUCTIONS_AVAILABLE);
    return NEON | (crypto ? CRYPTO : 0);
}

#elif defined(__NetBSD__)
#include <sys/sysctl.h>
#if NCV_ARCH_AARCH64
#include <aarch64/armreg.h>

uint32_t ncv_cpu_detect(void)
{
    struct aarch64_sysctl_cpu_id id;
    size_t size = sizeof id;
    if (sysctlbyname("machdep.cpu0.cpu_id", &id, &size, NULL, 0) != 0)
        return NCV_CPU_NEON;
    uint64_t aes = id.ac_aa64isar0 >> 4 & 15, sha2 = id.ac_aa64isar0 >> 12 & 15;
    return NCV_CPU_NEON | (aes >= 1 ? NCV_CPU_AES : 0) | (aes >= 2 ? NCV_CPU_PMULL : 0) |
           (sha2 >= 1 ? NCV_CPU_SHA2 : 0) | (id.ac_aa64pfr0 >> 48 & 15 ? NCV_CPU_DIT : 0);
}
#else
uint32_t ncv_cpu_detect(void)
{
    int present = 0;
    size_t size = sizeof present;
    bool known = sysctlbyname("machdep.neon_present", &present, &size, NULL, 0) == 0;
    return known && present ? NEON : 0;
}
#endif

#elif defined(__linux__) || defined(__FreeBSD__) || defined(__OpenBSD__)
#include <sys/auxv.h>

/* The bits of AT_HWCAP, and on ARMv7 of AT_HWCAP2, which these systems share. */
enum { V7_NEON = 1 << 12, V7_AES = 1 << 0, V7_PMULL = 1 << 1, V7_SHA2 = 1 << 3 };
enum {
    V8_ASIMD = 1 << 1,
    V8_AES = 1 << 3,
    V8_PMULL = 1 << 4,
    V8_SHA2 = 1 << 6,
    V8_CPUID = 1 << 11,
    V8_DIT = 1 << 24
};

static unsigned long capabilities(int which)
{
#ifdef __linux__
    return getauxval((unsigned long)which);
#else
    unsigned long value = 0;
    return elf_aux_info(which, &value, sizeof value) == 0 ? value : 0;
#endif
}

uint32_t ncv_cpu_detect(void)
{
    const unsigned long caps = capabilities(AT_HWCAP);
#if NCV_ARCH_AARCH64
    if (!(caps & V8_ASIMD))
        return 0;
    uint64_t described = 0; /* Some emulators tell of DIT only here. */
    if (caps & V8_CPUID)
        __asm__ volatile("mrs %0, id_aa64pfr0_el1" : "=r"(described));
    const bool has_dit = caps & V8_DIT || described >> 48 & 15;
    const bool wants_hints = NCV_CPU_POSSIBLE & NCV_CPU_HINTS;
    return NEON | (caps & V8_AES ? NCV_CPU_AES : 0) | (caps & V8_PMULL ? NCV_CPU_PMULL : 0) |
           (caps & V8_SHA2 ? NCV_CPU_SHA2 : 0) | (has_dit ? NCV_CPU_DIT : 0) |
           (wants_hints && caps & V8_CPUID ? ncv_core_type() : 0);
#else
    if (!(caps & V7_NEON))
        return 0;
    const unsigned long more = capabilities(AT_HWCAP2);
    return NEON | (more & V7_AES ? NCV_CPU_AES : 0) | (more & V7_PMULL ? NCV_CPU_PMULL : 0) |
           (more & V7_SHA2 ? NCV_CPU_SHA2 : 0);
#endif
}

#else
uint32_t ncv_cpu_detect(void)
{
    /* The AArch64 calling convention of every hosted system uses the vector registers. */
    return NCV_ARCH_AARCH64 ? NCV_CPU_NEON : 0;
}
#endif
