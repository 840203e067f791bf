/* The Câmara paper's GHASH. The subject is the length in bytes. */
#include "camara_ghash.h"

#include <neoncurve/gcm.h>
#include <string.h>

#include "../frame/bench.h"

typedef struct {
    uint8_t out[16], h[16];
    const uint8_t *blocks;
    size_t len;
} input;

static int run(void *state)
{
    input *s = state;
    camara_ghash(s->out, s->h, s->blocks, s->len / 16);
    return 0;
}

static void prepare(void *state, const char *subject)
{
    input *s = state;
    uint8_t want[16];
    s->len = bench_number(subject);
    s->blocks = bench_buffer(s->len);
    bench_fill(s->h, sizeof s->h);
    BENCH_REQUIRE(s->len && ncv_ghash(want, s->h, s->blocks, s->len) == NCV_OK);
    run(s);
    BENCH_REQUIRE(!memcmp(s->out, want, sizeof want));
}

BENCH_OP(camara_ghash, input, .prepare = prepare, .run = run)
