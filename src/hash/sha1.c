/* SHA-1 (FIPS 180-4, section 6.1). */
#include "base/bytes.h"
#include "generated/sha1_constants.h"
#include "hash/md.h"

enum { BLOCK_SIZE = 64 };

static inline uint32_t rotate_left(uint32_t x, unsigned count)
{
    return x << count | x >> (32 - count);
}

static inline uint32_t mix(size_t t, uint32_t b, uint32_t c, uint32_t d)
{
    if (t < 20)
        return d ^ (b & (c ^ d)); /* choice */
    if (t >= 40 && t < 60)
        return (b & c) | (d & (b | c)); /* majority */
    return b ^ c ^ d;
}

static void sha1_block(uint32_t state[5], const uint8_t *block)
{
    uint32_t a = state[0], b = state[1], c = state[2], d = state[3], e = state[4];
    uint32_t w[16];
#pragma GCC unroll 80
    for (size_t t = 0; t < 80; t++) {
        if (t < 16)
            w[t] = ncv_load_be32(block + 4 * t);
        else
            w[t % 16] =
                rotate_left(w[(t - 3) % 16] ^ w[(t - 8) % 16] ^ w[(t - 14) % 16] ^ w[t % 16], 1);
        const uint32_t sum = e + SHA1_K[t / 20] + w[t % 16] + mix(t, b, c, d) + rotate_left(a, 5);
        e = d;
        d = c;
        c = rotate_left(b, 30);
        b = a;
        a = sum;
    }
    state[0] += a;
    state[1] += b;
    state[2] += c;
    state[3] += d;
    state[4] += e;
}

static void compress(ncv_md_state *state, const uint8_t *blocks, size_t count)
{
    for (; count > 0; count--, blocks += BLOCK_SIZE)
        sha1_block(state->w32, blocks);
}

const ncv_md ncv_md_sha1 = {compress, BLOCK_SIZE, 20, SHA1_STATES};
