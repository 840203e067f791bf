/* SHA-384 and SHA-512: the choice of back end. */
#include "hash/sha512.h"

#include "generated/sha512_constants.h"
#include "hash/md.h"

enum { BLOCK_SIZE = 128 };

static const ncv_entry BACKENDS[] = {
#if NCV_HAVE_AVX2
    {"avx2", NCV_AVX2_NEEDS, &(const ncv_sha512_backend){ncv_sha512_block_avx2}},
#endif
#if NCV_ARCH_ARMV7 && NCV_HAVE_NEON
    {"neon", NCV_NEON_NEEDS, &(const ncv_sha512_backend){ncv_sha512_block_neon}},
#endif
    {"portable", 0, &(const ncv_sha512_backend){ncv_sha512_block_portable}},
};
NCV_LIST(ncv_sha512_ops, ncv_sha512_backend, BACKENDS)

static void compress(ncv_md_state *state, const uint8_t *blocks, size_t count)
{
    ncv_sha512_block *compress_block = ncv_sha512_ops()->compress;
    for (; count > 0; count--, blocks += BLOCK_SIZE)
        compress_block(state->w64, blocks, SHA512_K);
}

const ncv_md ncv_md_sha384 = {compress, BLOCK_SIZE, 48, SHA384_STATES};
const ncv_md ncv_md_sha512 = {compress, BLOCK_SIZE, 64, SHA512_STATES};
