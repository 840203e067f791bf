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
#if defined(__x86_64__) && !defined(__ILP32__)
#define NCV_ARCH_X86_64 1
#else
#define NCV_ARCH_X86_64 0
#endif

/* Back ends. The portable one is always compiled; without it the linker drops its code. */
#ifndef NCV_HAVE_PORTABLE
#define NCV_HAVE_PORTABLE 1
#endif
#ifndef NCV_HAVE_NEON
#define NCV_HAVE_NEON (NCV_ARCH_AARCH64 || NCV_ARCH_ARMV7)
#endif
#ifndef NCV_HAVE_PMULL
#define NCV_HAVE_PMULL NCV_ARCH_AARCH64
#endif
#ifndef NCV_HAVE_AVX2
#define NCV_HAVE_AVX2 NCV_ARCH_X86_64
#endif

/* 1 trades speed for smaller fixed-base tables. */
#ifndef NCV_SMALL_TABLES
#define NCV_SMALL_TABLES 0
#endif

/* Modules */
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

/* Binary curves, and the fields under them */
#ifndef NCV_WITH_K163
#define NCV_WITH_K163 NCV_WITH_EC2M
#endif
#ifndef NCV_WITH_B163
#define NCV_WITH_B163 NCV_WITH_EC2M
#endif
#ifndef NCV_WITH_K233
#define NCV_WITH_K233 NCV_WITH_EC2M
#endif
#ifndef NCV_WITH_B233
#define NCV_WITH_B233 NCV_WITH_EC2M
#endif
#ifndef NCV_WITH_B251
#define NCV_WITH_B251 NCV_WITH_EC2M
#endif
#ifndef NCV_WITH_K283
#define NCV_WITH_K283 NCV_WITH_EC2M
#endif
#ifndef NCV_WITH_B283
#define NCV_WITH_B283 NCV_WITH_EC2M
#endif
#ifndef NCV_WITH_K409
#define NCV_WITH_K409 NCV_WITH_EC2M
#endif
#ifndef NCV_WITH_B409
#define NCV_WITH_B409 NCV_WITH_EC2M
#endif
#ifndef NCV_WITH_K571
#define NCV_WITH_K571 NCV_WITH_EC2M
#endif
#ifndef NCV_WITH_B571
#define NCV_WITH_B571 NCV_WITH_EC2M
#endif
#ifndef NCV_WITH_F128
#define NCV_WITH_F128 NCV_WITH_GF2M
#endif
#ifndef NCV_WITH_F163
#define NCV_WITH_F163 NCV_WITH_GF2M
#endif
#ifndef NCV_WITH_F233
#define NCV_WITH_F233 NCV_WITH_GF2M
#endif
#ifndef NCV_WITH_F251
#define NCV_WITH_F251 NCV_WITH_GF2M
#endif
#ifndef NCV_WITH_F283
#define NCV_WITH_F283 NCV_WITH_GF2M
#endif
#ifndef NCV_WITH_F409
#define NCV_WITH_F409 NCV_WITH_GF2M
#endif
#ifndef NCV_WITH_F571
#define NCV_WITH_F571 NCV_WITH_GF2M
#endif

#endif
