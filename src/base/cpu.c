/* The cached features, their restriction, and back ends by name. */
#include "base/cpu.h"
#include "base/args.h"

_Atomic uint32_t ncv_cpu_state;

#define DESCRIBE(name, NAME, unused)                                                               \
    {#name, NCV_HAVE_##NAME == 1, NCV_##NAME##_NEEDS, NCV_##NAME##_USES},

static const struct {
    const char *name;
    bool offered;
    uint32_t needs, uses;
} BACKENDS[] = {NCV_EACH_BACKEND(DESCRIBE, )};

/* The features and traits of this processor that this build can use. */
static uint32_t available(void)
{
    enum { WITH_NEON = NCV_ARCH_ARMV7 && (NCV_CPU_ASSUMED & NCV_CPU_NEON) };
    enum { ASSUMED = NCV_CPU_ASSUMED | (WITH_NEON ? NCV_CPU_MORE_REGISTERS : 0) };
    return (ncv_cpu_detect() & (NCV_CPU_POSSIBLE | NCV_CPU_TRAITS)) | ASSUMED;
}

uint32_t ncv_cpu_start(void)
{
    /* Another thread's detection, or its restriction, wins. */
    uint32_t state = 0;
    const uint32_t detected = available() | NCV_CPU_KNOWN;
    return atomic_compare_exchange_strong(&ncv_cpu_state, &state, detected) ? detected : state;
}

uint32_t ncv_cpu_features(void)
{
    return ncv_cpu_now() & NCV_CPU_ALL;
}

void ncv_cpu_force(uint32_t features)
{
    atomic_store(&ncv_cpu_state, (features & NCV_CPU_ALL) | (ncv_cpu_now() & ~NCV_CPU_ALL));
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
    return BACKENDS[backend].offered && !(BACKENDS[backend].needs & ~available());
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
