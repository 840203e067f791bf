/* How a public call that handles a secret begins and ends.
 *
 *     NCV_FIXED_TIMING;            if it takes a private key or a secret scalar
 *     work(...);                   in an NCV_NOINLINE function
 *     ncv_wipe_traces(ops->stack);  last, and inline in the public function
 */
#ifndef NCV_BASE_WIPE_H
#define NCV_BASE_WIPE_H

#include <neoncurve/common.h>

#include "base/cpu.h"

void ncv_wipe_stack_top(void);
void ncv_wipe_stack_deep(size_t len);
NCV_KERNEL void ncv_clear_registers(uint32_t state);

/* Depths are those of optimised code on ARM and x86-64 Linux; this is the only rule for others. */
NCV_INLINE size_t ncv_wipe_depth(size_t depth)
{
#if !defined(__OPTIMIZE__) || defined(NCV_CHECKING) || defined(__SANITIZE_ADDRESS__)
    return 2 * depth + 6144;
#elif defined(_WIN32) || (__SIZEOF_POINTER__ == 8 && !NCV_ARCH_AARCH64 && !NCV_ARCH_X86_64)
    return depth + 1024; /* s390x and Windows give each function up to 160 bytes for registers. */
#elif defined(__SSP__) || defined(__SSP_STRONG__) || defined(__SSP_ALL__)
    return depth + 256; /* A canary in each frame, and arrays that no longer stay in registers. */
#else
    return depth;
#endif
}

/* Zeroes `depth` bytes below the caller's frame, spills included, and then every caller-saved
 * register. The depth comes from the implementation's entry; it is 0 for work that stays in
 * registers. Nothing that depends on a secret may be touched afterwards. */
NCV_INLINE void ncv_wipe_traces(size_t depth)
{
    const uint32_t state = NCV_ARCH_X86_64 || NCV_ARCH_ARMV7 ? ncv_cpu_now() : 0;
    if (ncv_wipe_depth(depth)) {
        ncv_wipe_stack_top(); /* It covers the padding that the compiler leaves above an alloca. */
        ncv_wipe_stack_deep(ncv_wipe_depth(depth));
    }
#if NCV_ARCH_X86_64 || NCV_ARCH_ARMV7 || NCV_ARCH_ARMV6 || NCV_ARCH_AARCH64
    ncv_clear_registers(state);
#endif
    (void)state;
    __asm__ volatile(""); /* A tail call would start higher, and so end short. */
}

/* Sets AArch64's DIT bit, where the core has one, until the enclosing block ends. */
#if NCV_ARCH_AARCH64
#define NCV_FIXED_TIMING                                                                           \
    __attribute__((cleanup(ncv_restore_timing), unused)) const bool ncv_dit_was_clear =            \
        ncv_fix_timing()

NCV_INLINE bool ncv_fix_timing(void)
{
    if (!(ncv_cpu_now() & NCV_CPU_DIT))
        return false;
    uint64_t dit;
    __asm__ volatile("mrs %0, s3_3_c4_c2_5" : "=r"(dit)); /* DIT, for assemblers of ARMv8.0 */
    if (!dit)
        __asm__ volatile("msr s3_3_c4_c2_5, %0" : : "r"((uint64_t)1 << 24) : "memory");
    return !dit;
}

NCV_INLINE void ncv_restore_timing(const bool *was_clear)
{
    if (*was_clear)
        __asm__ volatile("msr s3_3_c4_c2_5, xzr" : : : "memory");
}
#else
#define NCV_FIXED_TIMING ((void)0)
#endif

#endif
