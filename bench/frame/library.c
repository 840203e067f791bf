/* The part of the frame that only programs on neoncurve have. */
#include <neoncurve/cpu.h>
#include <stdlib.h>

#include "bench.h"

/* BENCH_FEATURES holds the platform's mask for ncv_cpu_restrict(). */
__attribute__((constructor)) static void restrict_features(void)
{
    const char *allowed = getenv("BENCH_FEATURES");
    if (allowed)
        BENCH_REQUIRE(ncv_cpu_restrict((uint32_t)bench_number(allowed)) == NCV_OK);
}
