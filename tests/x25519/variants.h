/* Runs a case on each distinct X25519 implementation that a back end can choose. */
#ifndef TESTS_X25519_VARIANTS_H
#define TESTS_X25519_VARIANTS_H

#include "harness/harness.h"
#include "x25519/dispatch.h"

/* The kind of core changes only speed, so any AArch64 processor can pose as every kind. */
static inline void each_variant(void (*run)(void))
{
    static const uint32_t kinds[] = {0, NCV_CPU_OUT_OF_ORDER, NCV_CPU_WIDE};
    const bool several = NCV_ARCH_AARCH64 && ncv_cpu_has(NCV_CPU_NEON);
    if (!several) {
        run();
        return;
    }
    /* The pmull back end runs the same code as neon: one variant shows that it gets there. */
    const uint32_t features = ncv_cpu_features();
    const size_t count = ncv_cpu_has(NCV_CPU_PMULL) ? 1 : NCV_COUNT(kinds);
    for (size_t i = 0; i < count; i++) {
        test_note("core features %#x", (unsigned)kinds[i]);
        ncv_cpu_force((features & ~(uint32_t)(NCV_CPU_OUT_OF_ORDER | NCV_CPU_WIDE)) | kinds[i]);
        run();
    }
}

#define VARIANT_TEST(name)                                                                         \
    static void name##_once(void);                                                                 \
    TEST(name)                                                                                     \
    {                                                                                              \
        each_variant(name##_once);                                                                 \
    }                                                                                              \
    static void name##_once(void)

#endif
