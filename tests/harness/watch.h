/* Makes calls on a painted stack of their own, with canaries in the callee-saved registers.
 *
 * In a file compiled with `-include watched.h`, which interface.py writes, every call of a public
 * function by its name goes through watch_call(). For one thread.
 */
#ifndef TESTS_WATCH_H
#define TESTS_WATCH_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { STACK_LIMIT = 16 << 10, WATCHED_STACK = STACK_LIMIT + 4096 };

/* canaries.S stores the caller-saved registers, all but the result, this far above `stack_top`. */
enum { REGISTERS_AT = 128, WATCHED_REGISTERS = 256 + 32 * 64 };

typedef void (*watched_function)(void);

/* Every parameter of the library is an integer or a pointer that fits a register. */
typedef struct {
    uintptr_t word[12];
} watch_arguments;

/* canaries.S knows this layout. */
typedef struct {
    watch_arguments arguments;
    watched_function function;
    void *stack_top; /* Aligned to 16 bytes. Arguments on the stack go above it. */
    uintptr_t result;
    uintptr_t clobbered; /* Not 0 if a callee-saved register changed. */
    uintptr_t x18;       /* On AArch64, where it starts as 0. */
} canary_call;

/* Every other general register starts as 0, so that the callee can save nothing of ours. */
void call_with_canaries(canary_call *call);

typedef struct {
    const char *name;
    bool clobbered;
    uintptr_t x18;
    uint8_t registers[WATCHED_REGISTERS]; /* General ones first, and vectors from byte 256. */
    uint8_t stack[WATCHED_STACK];         /* As the call left it. The last byte is the top. */
} watch_report;

/* While this is set, it supplies the room for each call's report. */
extern watch_report *(*watch_next_report)(void);

/* Its own branches and addresses do not depend on what the call does. */
uintptr_t watch_call(const char *name, watched_function function, watch_arguments arguments);

/* How far below the top of the watched stack an address lies. */
size_t watch_depth_of(const void *address);

/* The bytes of stack that the call used. */
size_t watch_depth(const watch_report *report);

#endif
