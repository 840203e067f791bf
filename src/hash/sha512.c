/* SHA-384 and SHA-512. */
#include "base/bytes.h"
#include "generated/sha512_constants.h"
#include "hash/md.h"

typedef uint64_t word;
enum { ROUNDS = 80, BLOCK_SIZE = 128 };
static const unsigned SMALL0[3] = {1, 8, 7}, SMALL1[3] = {19, 61, 6};
static const unsigned BIG0[3] = {28, 34, 39}, BIG1[3] = {14, 18, 41};

static inline word load_word(const uint8_t *in)
{
    return ncv_load_be64(in);
}

#include "hash/sha2.inc"

static void compress(ncv_md_state *state, const uint8_t *blocks, size_t count)
{
    for (; count > 0; count--, blocks += BLOCK_SIZE)
        sha2_block(state->w64, blocks, SHA512_K);
}

const ncv_md ncv_md_sha384 = {compress, BLOCK_SIZE, 48, SHA384_STATES};
const ncv_md ncv_md_sha512 = {compress, BLOCK_SIZE, 64, SHA512_STATES};
