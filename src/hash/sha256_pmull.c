/* SHA-256 compression with the AArch64 SHA-2 instructions, four rounds at a time. */
#include <arm_neon.h>

#include "hash/sha256.h"

static void compress(uint32_t state[8], const uint8_t *blocks, size_t count, const uint32_t k[64])
{
    uint32x4_t abcd = vld1q_u32(state);
    uint32x4_t efgh = vld1q_u32(state + 4);
    for (; count > 0; count--, blocks += 64) {
        const uint32x4_t start[2] = {abcd, efgh};
        uint32x4_t w[4];
#pragma GCC unroll 16
        for (size_t i = 0; i < 16; i++) {
            if (i < 4)
                w[i] = vreinterpretq_u32_u8(vrev32q_u8(vld1q_u8(blocks + 16 * i)));
            else
                w[i % 4] = vsha256su1q_u32(vsha256su0q_u32(w[i % 4], w[(i - 3) % 4]),
                                           w[(i - 2) % 4], w[(i - 1) % 4]);
            const uint32x4_t wk = vaddq_u32(w[i % 4], vld1q_u32(k + 4 * i));
            const uint32x4_t before = abcd;
            abcd = vsha256hq_u32(abcd, efgh, wk);
            efgh = vsha256h2q_u32(efgh, before, wk);
        }
        abcd = vaddq_u32(abcd, start[0]);
        efgh = vaddq_u32(efgh, start[1]);
    }
    vst1q_u32(state, abcd);
    vst1q_u32(state + 4, efgh);
}

const ncv_sha256_backend ncv_sha256_pmull = {compress};
