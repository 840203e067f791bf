/* The benchmark's copy of the Câmara paper's GHASH gives the right answers. */
#include <neoncurve/cpu.h>

#include "../../bench/papers/camara_ghash.h"
#include "harness/harness.h"

static void check_hash(const test_record *r)
{
    const test_bytes data = record_get(r, "data");
    uint8_t out[16];
    if (!(ncv_cpu_features() & NCV_CPU_NEON))
        test_skip("the method needs NEON");
    if (data.len) {
        camara_ghash(out, record_get(r, "h").data, data.data, data.len / 16);
        CHECK_RECORD(r, "out", out, sizeof out);
    }
}

TEST_ONCE(the_papers_ghash_matches_the_model)
{
    each_model_record("gcm_hashes.txt", check_hash);
}

TEST_ONCE(the_papers_ghash_matches_published_vectors)
{
    each_shared_record("ghash.txt", check_hash);
}
