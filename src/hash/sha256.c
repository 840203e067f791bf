/* SHA-224 and SHA-256: the portable compression function and the choice of back end. */
#include "hash/sha256.h"

#include "base/backend_name.h"
#include "base/bytes.h"
#include "base/cpu.h"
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

static bool has_instructions(void)
{
    return ncv_cpu_has(NCV_CPU_SHA2 | (NCV_HAVE_AVX2 ? NCV_AVX2_NEEDS : NCV_PMULL_NEEDS));
}

static void compress(ncv_md_state *state, const uint8_t *blocks, size_t count)
{
#if NCV_HAVE_PMULL || NCV_HAVE_AVX2
    if (has_instructions()) {
        ncv_sha256_hardware(state->w32, blocks, count, SHA256_K);
        return;
    }
#endif
    void (*compress_block)(word *, const uint8_t *, const word *) = sha2_block;
#if NCV_ARCH_ARMV7 && NCV_HAVE_NEON
    if (ncv_cpu_has(NCV_CPU_NEON))
        compress_block = ncv_sha256_neon;
#endif
    for (; count > 0; count--, blocks += BLOCK_SIZE)
        compress_block(state->w32, blocks, SHA256_K);
}

const char *ncv_sha256_backend(void)
{
    if (has_instructions())
        return NCV_HAVE_PMULL ? "pmull" : "avx2";
    return NCV_ARCH_ARMV7 && ncv_cpu_has(NCV_CPU_NEON) ? "neon" : "portable";
}

const ncv_md ncv_md_sha224 = {compress, BLOCK_SIZE, 28, SHA224_STATES};
const ncv_md ncv_md_sha256 = {compress, BLOCK_SIZE, 32, SHA256_STATES};
