/* What this build contains. Everything is in unless the build defines its macro as 0, so that any
 * build system can compile the sources as they are. Assembly includes this file too. */
#ifndef NCV_BASE_CONFIG_H
#define NCV_BASE_CONFIG_H

/* An architecture counts only in the byte order and pointer size that its kernels assume. */
#if defined(__aarch64__) && !defined(__AARCH64EB__) && !defined(__ILP32__)
#define NCV_ARCH_AARCH64 1
#else
#define NCV_ARCH_AARCH64 0
#endif
#if defined(__arm__) && !defined(__ARMEB__) && !defined(__SOFTFP__) && defined(__ARM_ARCH_ISA_ARM)
#define NCV_ARCH_ARMV7 1
#else
#define NCV_ARCH_ARMV7 0
#endif
/* Any 32-bit ARM with UMAAL, ARMv7 included: ARMv6 and later, and the Cortex-M4 and M7. */
#if defined(__arm__) && !defined(__ARMEB__) && defined(__ARM_FEATURE_SIMD32) && defined(__ELF__)
#define NCV_ARCH_ARMV6 1
#else
#define NCV_ARCH_ARMV6 0
#endif
#if defined(__x86_64__) && !defined(__ILP32__)
#define NCV_ARCH_X86_64 1
#else
#define NCV_ARCH_X86_64 0
#endif

/* NCV_HAVE_<back end> is 0 if it is left out, 1 if it is offered, and 2 if it is compiled only to
 * serve the modules that a better one lacks. The processor must have what all offered ones need. */
#include "generated/backends.h"

/* 1 trades speed for smaller fixed-base tables. */
#ifndef NCV_SMALL_TABLES
#define NCV_SMALL_TABLES 0
#endif

/* Modules */
#ifndef NCV_WITH_SCALAR
#define NCV_WITH_SCALAR 1
#endif
#ifndef NCV_WITH_HASH
#define NCV_WITH_HASH 1
#endif
#ifndef NCV_WITH_POLY
#define NCV_WITH_POLY 1
#endif
#ifndef NCV_WITH_GF2M
#define NCV_WITH_GF2M 1
#endif
#ifndef NCV_WITH_EC2M
#define NCV_WITH_EC2M 1
#endif
#ifndef NCV_WITH_X25519
#define NCV_WITH_X25519 1
#endif
#ifndef NCV_WITH_FOURQ
#define NCV_WITH_FOURQ 1
#endif
#ifndef NCV_WITH_GCM
#define NCV_WITH_GCM 1
#endif
#ifndef NCV_WITH_KEYFILE
#define NCV_WITH_KEYFILE 1
#endif

#include "generated/parts.h"

#endif
