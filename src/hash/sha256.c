/* SHA-224 and SHA-256: the portable compression function and the choice of back end. */
#include "hash/sha256.h"

#include "base/bytes.h"
#include "generated/sha256_constants.h"
#include "hash/md.h"

typedef uint32_t word;
enum { ROUNDS = 64, BLOCK_SIZE = 64 };
static const unsigned SMALL0[3] = {7, 18, 3}, SMALL1[3] = {17, 19, 10};
static const unsigned BIG0[3] = {2, 13, 22}, BIG1[3] = {6, 11, 25};

static inline word load_word(const uint8_t *in)
{
    return ncv_load_be32(in);
}

#include "hash/sha2.inc"

static void compress_portable(word state[8], const uint8_t *blocks, size_t count, const word k[64])
{
    for (; count > 0; count--, blocks += BLOCK_SIZE)
        sha2_block(state, blocks, k);
}

/* The kernels of gen/kernels/sha256*.py. */

void ncv_sha256_pmull(word state[8], const uint8_t *blocks, size_t count, const word k[64]);

#if NCV_HAVE_AVX2
NCV_KERNEL void ncv_sha256_blocks_avx2(word state[8], const uint8_t block[64], const word k[64],
                                       const uint8_t next[64]);

static void compress_avx2(word state[8], const uint8_t *blocks, size_t count, const word k[64])
{
    for (size_t i = 0; i < count; i += 2) {
        const uint8_t *block = blocks + BLOCK_SIZE * i;
        ncv_sha256_blocks_avx2(state, block, k, i + 1 < count ? block + BLOCK_SIZE : block);
    }
}
#endif

#if NCV_HAVE_SSE
NCV_KERNEL void ncv_sha256_block_sse(word state[8], const uint8_t block[64], const word k[64]);

static void compress_sse(word state[8], const uint8_t *blocks, size_t count, const word k[64])
{
    for (; count > 0; count--, blocks += BLOCK_SIZE)
        ncv_sha256_block_sse(state, blocks, k);
}
#endif

#if NCV_HAVE_NEON
void ncv_sha256_block_neon(word state[8], const uint8_t block[64], const word k[64]);

static void compress_neon(word state[8], const uint8_t *blocks, size_t count, const word k[64])
{
    for (; count > 0; count--, blocks += BLOCK_SIZE)
        ncv_sha256_block_neon(state, blocks, k);
}
#endif

static const ncv_entry BACKENDS[] = {
#if NCV_HAVE_AVX2
    {"avx2", NCV_AVX2_NEEDS | NCV_CPU_SHA2, &ncv_sha256_avx2},
#endif
#if NCV_HAVE_SSE
    {"sse", NCV_SSE_NEEDS | NCV_CPU_SHA2, &ncv_sha256_sse},
#endif
#if NCV_HAVE_AVX2
    {"avx2-plain", NCV_AVX2_NEEDS, &(const ncv_sha256_backend){compress_avx2}},
#endif
#if NCV_HAVE_SSE
    {"sse-plain", NCV_SSE_NEEDS, &(const ncv_sha256_backend){compress_sse}},
#endif
#if NCV_HAVE_PMULL
    {"pmull", NCV_PMULL_NEEDS | NCV_CPU_SHA2, &(const ncv_sha256_backend){ncv_sha256_pmull}},
#endif
#if NCV_HAVE_NEON
    {"neon", NCV_NEON_NEEDS, &(const ncv_sha256_backend){compress_neon}},
#endif
    {"portable", 0, &(const ncv_sha256_backend){compress_portable}},
};
NCV_LIST(ncv_sha256_ops, ncv_sha256_backend, BACKENDS)

static void compress(ncv_md_state *state, const uint8_t *blocks, size_t count)
{
    ncv_sha256_ops()->compress(state->w32, blocks, count, SHA256_K);
}

const ncv_md ncv_md_sha224 = {compress, BLOCK_SIZE, 28, SHA224_STATES};
const ncv_md ncv_md_sha256 = {compress, BLOCK_SIZE, 32, SHA256_STATES};
