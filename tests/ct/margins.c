/* See margins.h. Only ct_margins is linked so that the wrapper is called. */
#include "ct/margins.h"

#include "base/cpu.h"
#include "harness/watch.h"

static size_t deepest;
static bool was_clear;

static bool timing_is_fixed(void)
{
    uint64_t dit = 0;
#if NCV_ARCH_AARCH64
    if (ncv_cpu_now() & NCV_CPU_DIT)
        __asm__ volatile("mrs %0, s3_3_c4_c2_5" : "=r"(dit));
#endif
    return dit != 0;
}

/* NOLINTBEGIN(bugprone-reserved-identifier): the linker's name. */
void __wrap_ncv_wipe_stack_deep(size_t len);
void __wrap_ncv_wipe_stack_deep(size_t len)
{
    const size_t depth = watch_depth_of(__builtin_frame_address(0)) + len;
    deepest = depth > deepest ? depth : deepest;
    was_clear |= !timing_is_fixed();
}
/* NOLINTEND(bugprone-reserved-identifier) */

ct_wipes ct_take_wipes(void)
{
    const ct_wipes wipes = {deepest, timing_is_fixed() ? "left set"
                                     : was_clear       ? "clear"
                                                       : "set, restored"};
    deepest = 0;
    was_clear = false;
    return wipes;
}
