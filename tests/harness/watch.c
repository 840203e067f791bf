/* See watch.h. */
#include "harness/watch.h"

#include <string.h>

#include "base/wipe.h"

enum { PAINT = 0xa5, SPARE = 1 << 17 };

watch_report *(*watch_next_report)(void);

/* clang-format off */
typedef uintptr_t any_function(uintptr_t, uintptr_t, uintptr_t, uintptr_t, uintptr_t, uintptr_t,
                               uintptr_t, uintptr_t, uintptr_t, uintptr_t, uintptr_t, uintptr_t);
/* clang-format on */

static struct {
    _Alignas(64) uint8_t spare[SPARE];
    uint8_t watched[WATCHED_STACK], above[REGISTERS_AT], registers[WATCHED_REGISTERS];
} stack;

size_t watch_depth_of(const void *address)
{
    return (uintptr_t)stack.above - (uintptr_t)address;
}

uintptr_t watch_call(const char *name, watched_function function, watch_arguments arguments)
{
    if (!watch_next_report) {
        const uintptr_t *a = arguments.word;
        return ((any_function *)function)(a[0], a[1], a[2], a[3], a[4], a[5], a[6], a[7], a[8],
                                          a[9], a[10], a[11]);
    }
    canary_call call = {.arguments = arguments, .function = function, .stack_top = stack.above};
    memset(stack.watched, PAINT, WATCHED_STACK);
    ncv_clear_registers(ncv_cpu_now()); /* Of what the test itself has handled. */
    call_with_canaries(&call);

    watch_report *report = watch_next_report();
    report->name = name;
    report->clobbered = call.clobbered;
    report->x18 = call.x18;
    memcpy(report->registers, stack.registers, WATCHED_REGISTERS);
    memcpy(report->stack, stack.watched, WATCHED_STACK);
    return call.result;
}

size_t watch_depth(const watch_report *report)
{
    size_t untouched = 0;
    while (untouched < WATCHED_STACK && report->stack[untouched] == PAINT)
        untouched++;
    return WATCHED_STACK - untouched;
}
