/* The cached features, their restriction, and back ends by name. */
#include "base/cpu.h"
#include "base/args.h"

_Atomic uint32_t ncv_cpu_state;

static const struct {
    char name[9];
    bool built;
    uint32_t needs, uses;
} BACKENDS[] = {
    {"portable", NCV_HAVE_PORTABLE, 0, 0},
    {"neon", NCV_HAVE_NEON, NCV_NEON_NEEDS, NCV_NEON_USES},
    {"pmull", NCV_HAVE_PMULL, NCV_PMULL_NEEDS, NCV_PMULL_USES},
    {"avx2", NCV_HAVE_AVX2, NCV_AVX2_NEEDS, NCV_AVX2_USES},
};

static uint32_t available(void)
{
    if (NCV_CPU_POSSIBLE == NCV_CPU_ASSUMED)
        return NCV_CPU_ASSUMED;
    return (ncv_cpu_detect() & NCV_CPU_POSSIBLE) | NCV_CPU_ASSUMED;
}

uint32_t ncv_cpu_features(void)
{
    uint32_t state = atomic_load_explicit(&ncv_cpu_state, memory_order_relaxed);
    if (!state) {
        /* Another thread's detection, or its restriction, wins. */
        uint32_t detected = available() | NCV_CPU_KNOWN;
        if (atomic_compare_exchange_strong(&ncv_cpu_state, &state, detected))
            state = detected;
    }
    return state & NCV_CPU_ALL;
}

void ncv_cpu_force(uint32_t features)
{
    atomic_store(&ncv_cpu_state, features | NCV_CPU_KNOWN);
}

ncv_status ncv_cpu_restrict(uint32_t allowed_features)
{
    if (NCV_CPU_ASSUMED & ~allowed_features)
        return NCV_ERR_UNSUPPORTED;
    ncv_cpu_force(available() & allowed_features);
    return NCV_OK;
}

static bool runs(size_t backend)
{
    return BACKENDS[backend].built && !(BACKENDS[backend].needs & ~available()) &&
           !(NCV_CPU_ASSUMED & ~BACKENDS[backend].uses);
}

const char *ncv_backend_at(size_t index)
{
    for (size_t i = 0; i < NCV_COUNT(BACKENDS); i++)
        if (runs(i) && index-- == 0)
            return BACKENDS[i].name;
    return NULL;
}

ncv_status ncv_backend_select(const char *name)
{
    for (size_t i = 0; name && i < NCV_COUNT(BACKENDS); i++)
        if (ncv_same_name(name, BACKENDS[i].name))
            return runs(i) ? ncv_cpu_restrict(BACKENDS[i].uses) : NCV_ERR_UNSUPPORTED;
    return NCV_ERR_ARGUMENT;
}
