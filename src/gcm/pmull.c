/* AES-GCM on AArch64's AES and PMULL instructions. */
#include <arm_neon.h>

#include "aes/schedule.h"
#include "gcm/backend.h"

#define NAME "pmull"
enum { SHORT_STACK = 512, LONG_STACK = 1024 };

typedef uint8x16_t block;

#define load vld1q_u8
#define store vst1q_u8
#define zero() vdupq_n_u8(0)
#define twice(word) ((block)vdupq_n_u64(word))
#define settle(x) (x) /* There are registers enough for any grouping of sums. */

/* A block as a field element, or the reverse. The first word is the high one, unlike a product's.
 */
#define mirror vrev64q_u8
#define from_product swap
#define multiply_low multiply_second
#define multiply_high multiply_first

NCV_INLINE block swap(block x)
{
    return vextq_u8(x, x, 8);
}

NCV_INLINE block firsts(block a, block b)
{
    return (block)vzip1q_u64((uint64x2_t)a, (uint64x2_t)b);
}

NCV_INLINE block seconds(block a, block b)
{
    return (block)vzip2q_u64((uint64x2_t)a, (uint64x2_t)b);
}

NCV_INLINE block multiply_first(block a, block b)
{
    const poly64_t x = vgetq_lane_p64((poly64x2_t)a, 0), y = vgetq_lane_p64((poly64x2_t)b, 0);
    return vreinterpretq_u8_p128(vmull_p64(x, y));
}

NCV_INLINE block multiply_second(block a, block b)
{
    return vreinterpretq_u8_p128(vmull_high_p64((poly64x2_t)a, (poly64x2_t)b));
}

/* A counter is a block with each lane's bytes reversed, so that its last lane counts. */
NCV_INLINE block counter_at(block j0, uint32_t distance)
{
    return (block)vaddq_u32((uint32x4_t)vrev32q_u8(j0), (uint32x4_t){0, 0, 0, distance});
}

NCV_INLINE block next_counter_block(block *counter)
{
    const block x = vrev32q_u8(*counter);
    *counter = (block)vaddq_u32((uint32x4_t)*counter, (uint32x4_t){0, 0, 0, 1});
    return x;
}

/* A round begins with its key. */
enum { FIRST_ROUND_KEY = 0 };
#define aes_begin(x, key) (x)

NCV_INLINE block aes_round(block x, block key)
{
    return vaesmcq_u8(vaeseq_u8(x, key));
}

/* The last round, plus `text`. */
NCV_INLINE block aes_end(block x, const aes_schedule *key, block text)
{
    return vaeseq_u8(x, load(key->key[key->rounds - 1])) ^ (load(key->key[key->rounds]) ^ text);
}

/* A last round, on four equal columns. */
static uint32_t sub_word(uint32_t word)
{
    return vgetq_lane_u32((uint32x4_t)vaeseq_u8((block)vdupq_n_u32(word), zero()), 0);
}

#include "gcm/hardware.inc"

void ncv_gcm_pmull_batches(uint8_t *out, const uint8_t *in, const uint8_t *hashed, size_t batches,
                           const uint8_t counter[16], uint8_t y[16], const aes_schedule *cipher,
                           const void *hasher);

_Static_assert(offsetof(aes_schedule, rounds) == 240 && offsetof(hash_key, folded) == 144,
               "gen/kernels/gcm_pmull.py knows these offsets");

static void interleave(uint8_t *out, const uint8_t *in, const uint8_t *hashed, size_t batches,
                       block first, uint8_t y[16], const cipher_key *cipher, const hash_key *hasher)
{
    ncv_gcm_pmull_batches(out, in, hashed, batches, (const uint8_t *)&first, y, cipher, hasher);
}

#include "gcm/mode.inc"
