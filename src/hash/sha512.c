/* SHA-384 and SHA-512: the choice of back end. */
#include "hash/sha512.h"

#include "base/cpu.h"
#include "generated/sha512_constants.h"
#include "hash/md.h"

enum { BLOCK_SIZE = 128 };

static void compress(ncv_md_state *state, const uint8_t *blocks, size_t count)
{
    ncv_sha512_block *compress_block = ncv_sha512_block_portable;
#if NCV_HAVE_AVX2
    if (ncv_cpu_has(NCV_AVX2_NEEDS))
        compress_block = ncv_sha512_block_avx2;
#elif NCV_ARCH_ARMV7 && NCV_HAVE_NEON
    if (ncv_cpu_has(NCV_CPU_NEON))
        compress_block = ncv_sha512_block_neon;
#endif
    for (; count > 0; count--, blocks += BLOCK_SIZE)
        compress_block(state->w64, blocks, SHA512_K);
}

const ncv_md ncv_md_sha384 = {compress, BLOCK_SIZE, 48, SHA384_STATES};
const ncv_md ncv_md_sha512 = {compress, BLOCK_SIZE, 64, SHA512_STATES};
