/* Processor features and back ends. The library detects and chooses by itself; these calls are for
 * reports, tests and benchmarks. */
#ifndef NEONCURVE_CPU_H
#define NEONCURVE_CPU_H

#include "common.h"

NCV_BEGIN_DECLS

/** Feature bits. Later versions may add more. */
enum {
    NCV_CPU_NEON = 1 << 0,   /**< ARM: Advanced SIMD. */
    NCV_CPU_PMULL = 1 << 1,  /**< ARMv8: 64-bit carry-less products. */
    NCV_CPU_AES = 1 << 2,    /**< ARMv8 or x86-64: AES rounds. */
    NCV_CPU_SHA2 = 1 << 3,   /**< ARMv8 or x86-64: SHA-256 rounds. */
    NCV_CPU_PCLMUL = 1 << 4, /**< x86-64: carry-less products. */
    NCV_CPU_AVX2 = 1 << 5,   /**< x86-64: AVX2, BMI1 and BMI2, enabled by the system. */
    NCV_CPU_ADX = 1 << 6,    /**< x86-64: two carry chains. */
    /** AArch64: every core has a fast, fixed-time 64-bit multiplier. x86-64: VPCLMULQDQ is as fast
     * at 256 bits as at 128. */
    NCV_CPU_WIDE = 1 << 7,
    NCV_CPU_OUT_OF_ORDER = 1 << 8, /**< AArch64: every core reorders instructions. */
    NCV_CPU_VAES = 1 << 9,         /**< x86-64: VAES and VPCLMULQDQ at 256 bits. */
    NCV_CPU_ALL = 0xffffff         /**< Every feature, present and future. */
};

/** The parts of the library that choose a back end separately. */
typedef enum {
    NCV_MODULE_BINARY = 1, /**< Carry-less products, binary fields and binary curves. */
    NCV_MODULE_X25519 = 2,
    NCV_MODULE_FOURQ = 3,
    NCV_MODULE_GCM = 4,
    NCV_MODULE_SHA256 = 5
} ncv_module;

/** The features in use: those detected, less those removed by a restriction. */
NCV_API uint32_t ncv_cpu_features(void);

/** The name of one feature bit, such as "neon"; NULL for any other value. */
NCV_API const char *ncv_cpu_feature_name(uint32_t feature);

/** Lets the whole process use only the detected features that are also in `allowed_features`.
 *
 * Each call replaces the last, so NCV_CPU_ALL lifts the restriction. Existing objects stay valid.
 *
 * @retval NCV_ERR_UNSUPPORTED  This build has no back end that works without the features left out.
 */
NCV_API NCV_MUST_CHECK ncv_status ncv_cpu_restrict(uint32_t allowed_features);

/** The back ends that this build can run on this processor, slowest first; NULL past the last.
 *
 * The names include "portable", "neon", "pmull" and "avx2". The set is open: later versions add
 * more.
 */
NCV_API const char *ncv_backend_at(size_t index);

/** Calls ncv_cpu_restrict() with the features of the named back end.
 *
 * @retval NCV_ERR_ARGUMENT     No back end has this name.
 * @retval NCV_ERR_UNSUPPORTED  This build or this processor cannot run it.
 */
NCV_API NCV_MUST_CHECK ncv_status ncv_backend_select(const char *name);

/** A module's name, such as "gcm". Modules count up from 1, and this is NULL past the last. */
NCV_API const char *ncv_module_name(ncv_module module);

/** Names the code that a module runs now, for display: a back end or a variant of one.
 * NULL if it is not in this build. */
NCV_API const char *ncv_backend_name(ncv_module module);

NCV_END_DECLS

#endif
