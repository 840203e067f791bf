/* One block of SHA-512. On x86-64 it is also compiled with BMI, for its three-operand rotations. */
#include "base/bytes.h"
#include "hash/sha512.h"

typedef uint64_t word;
enum { ROUNDS = 80 };
static const unsigned SMALL0[3] = {1, 8, 7}, SMALL1[3] = {19, 61, 6};
static const unsigned BIG0[3] = {28, 34, 39}, BIG1[3] = {14, 18, 41};

static inline word load_word(const uint8_t *in)
{
    return ncv_load_be64(in);
}

#include "hash/sha2.inc"

void NCV_PER_BACKEND(ncv_sha512_block)(uint64_t state[8], const uint8_t block[128],
                                       const uint64_t k[80])
{
    sha2_block(state, block, k);
}
