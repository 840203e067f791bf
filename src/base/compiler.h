/* Attributes of GCC and Clang, and the names of code compiled once per back end. */
#ifndef NCV_BASE_COMPILER_H
#define NCV_BASE_COMPILER_H

#include "base/config.h"

#define NCV_INLINE static inline __attribute__((always_inline, unused))
#define NCV_NOINLINE __attribute__((noinline))
#define NCV_ALIGNED(bytes) __attribute__((aligned(bytes)))

/* For data of the library's own, which is then reached without the global offset table. */
#ifdef _WIN32
#define NCV_HIDDEN
#else
#define NCV_HIDDEN __attribute__((visibility("hidden")))
#endif

/* For functions in assembly, which on x86-64 follow the System V convention everywhere. */
#if NCV_ARCH_X86_64
#define NCV_KERNEL __attribute__((sysv_abi))
#else
#define NCV_KERNEL
#endif

/* For the types through which the library reaches a caller's opaque struct. */
#define NCV_MAY_ALIAS __attribute__((may_alias))

/* Before a loop with a constant count whose index must fold away. */
#ifdef __clang__
#define NCV_UNROLL _Pragma("clang loop unroll(full)")
#else
#define NCV_UNROLL _Pragma("GCC unroll 128")
#endif

/* For a loop of many independent products. On x86 GCC orders instructions only after it has
 * allocated registers, which is too late to keep the multiplier busy. */
#if NCV_ARCH_X86_64 && !defined(__clang__) && __GNUC__ >= 12 && defined(__OPTIMIZE__)
#define NCV_SCHEDULE_EARLY __attribute__((optimize("schedule-insns", "sched-pressure")))
#else
#define NCV_SCHEDULE_EARLY
#endif

/* name_portable, name_neon, ...: the build defines NCV_BACKEND for each such unit. */
#define NCV_PER_BACKEND(name) NCV_PASTE(name, NCV_BACKEND)
#define NCV_PASTE(a, b) NCV_PASTE_EXPANDED(a, b)
#define NCV_PASTE_EXPANDED(a, b) a##_##b

#define NCV_COUNT(array) (sizeof(array) / sizeof((array)[0]))

/* Bounds and invariants. They branch on secrets, so only checking builds evaluate them. */
#ifdef NCV_CHECKING
#define NCV_ASSERT(condition) ((condition) ? (void)0 : __builtin_trap())
#else
#define NCV_ASSERT(condition) ((void)sizeof(!(condition)))
#endif

#endif
