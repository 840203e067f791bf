/* AES on NEON: byte permutations for a few blocks, bitslicing for more. */
#include "base/wipe.h"
#include "aes/schedule.h"
#include "gcm/counters.h"

void ncv_aes_neon_block(uint8_t out[16], const uint8_t in[16], const uint8_t *round_keys,
                        size_t rounds);
void ncv_aes_neon_begin8(uint8_t state[128], const uint8_t blocks[128], const uint8_t *planes);
void ncv_aes_neon_xor8(uint8_t out[128], const uint8_t in[128], const uint8_t blocks[128],
                       const uint8_t *planes, size_t rounds, const uint8_t *offset);

enum {
    SLICED_AES_FROM = 3,      /* blocks */
    PERIOD = 256 / GCM_LANES, /* batches until the counter's last byte repeats */
    CACHE_FROM = 48,          /* batches */
};

typedef struct {
    NCV_ALIGNED(8) uint8_t planes[AES_MAX_ROUNDS + 1][8][AES_BLOCK];
    aes_schedule schedule; /* with the S-box's constant added */
} cipher_key;

/* A last round, on four equal columns. */
static uint32_t sub_word(uint32_t word)
{
    static const uint64_t keys[4] = {0, 0, 0x6363636363636363, 0x6363636363636363};
    uint32_t block[4] = {word, word, word, word};
    ncv_aes_neon_block((uint8_t *)block, (const uint8_t *)block, (const uint8_t *)keys, 1);
    return block[0];
}

/* Orders a round key like the state that it meets (gen/kernels/aes_sliced.py), and spreads each
 * bit over a byte. */
static void slice_round_key(uint8_t planes[8][AES_BLOCK], const uint8_t key[16], size_t lag)
{
    uint8_t ordered[AES_BLOCK];
    NCV_UNROLL
    for (size_t i = 0; i < AES_BLOCK; i++)
        ordered[NCV_ARCH_AARCH64 ? i : i / 2 + i % 2 * 8] = key[(i - 4 * lag * i) % AES_BLOCK];
    const uint8x16_t bytes = vld1q_u8(ordered);
    for (size_t bit = 0; bit < 8; bit++)
        vst1q_u8(planes[bit], vtstq_u8(bytes, vdupq_n_u8((uint8_t)(1 << bit))));
}

static void cipher_init(cipher_key *key, const uint8_t *bytes, size_t len)
{
    aes_expand(&key->schedule, bytes, len, sub_word);
    for (size_t round = 0; round <= key->schedule.rounds; round++) {
        uint8_t *plain = key->schedule.key[round];
        if (round)
            vst1q_u8(plain, veorq_u8(vld1q_u8(plain), vdupq_n_u8(AES_SBOX_CONSTANT)));
        slice_round_key(key->planes[round], plain, round < key->schedule.rounds ? round : 0);
    }
}

static void encrypt_block(uint8_t out[16], const cipher_key *key, const uint8_t in[16])
{
    ncv_aes_neon_block(out, in, (const uint8_t *)key->schedule.key, key->schedule.rounds);
}

static void xor_batch(uint8_t *out, const cipher_key *key, const uint8_t *in, const uint8_t *blocks,
                      const uint8_t *offset)
{
    ncv_aes_neon_xor8(out, in, blocks, (const uint8_t *)key->planes, key->schedule.rounds, offset);
}

static void encrypt_blocks(uint8_t *out, const cipher_key *key, const uint8_t *in, size_t count)
{
    static const uint8_t zeros[GCM_BATCH] = {0};
    if (count >= SLICED_AES_FROM) {
        xor_batch(out, key, zeros, in, NULL);
        return;
    }
    for (size_t i = 0; i < count; i++)
        encrypt_block(out + GCM_BLOCK * i, key, in + GCM_BLOCK * i);
}

/* The first round sends each byte of the counter to a column of its own, and the second round's
 * S-boxes are the first to see those columns. So the state after two rounds is a function of the
 * counter's last byte plus a function of the others. This keeps the states of one period, and finds
 * their offset to later ones anew only where the other bytes change: the counter must be public. */
static NCV_NOINLINE void counter_mode_cached(uint8_t *out, const cipher_key *key, const uint8_t *in,
                                             const uint8_t j0[16], uint32_t first, size_t batches)
{
    NCV_ALIGNED(8) uint8_t states[PERIOD][GCM_BATCH], offset[GCM_BATCH] = {0}, blocks[GCM_BATCH];
    gcm_copy_j0(blocks, j0);
    for (size_t i = 0; i < batches; i++, first += GCM_LANES) {
        uint8_t *state = states[i % PERIOD];
        const bool carried = (uint8_t)(1 + first + GCM_LANES - 1) < 2 * GCM_LANES - 1;
        if (i < PERIOD || i % PERIOD == 0 || carried) {
            gcm_set_counters(blocks, j0, first, GCM_LANES);
            ncv_aes_neon_begin8(i < PERIOD ? state : offset, blocks, (const uint8_t *)key->planes);
            for (size_t at = 0; i >= PERIOD && at < GCM_BATCH; at += GCM_BLOCK)
                vst1q_u8(offset + at, veorq_u8(vld1q_u8(offset + at), vld1q_u8(state + at)));
        }
        xor_batch(out + GCM_BATCH * i, key, in + GCM_BATCH * i, state, offset);
    }
}

static void counter_mode(uint8_t *out, const cipher_key *key, const uint8_t *in,
                         const gcm_state *state, uint32_t first, size_t batches)
{
    if (batches >= CACHE_FROM && state->counts_from_one) {
        counter_mode_cached(out, key, in, state->j0, first, batches);
        ncv_wipe_stack(GCM_STACK(PERIOD * GCM_BATCH + 768)); /* so that shorter calls wipe less */
        return;
    }
    uint8_t blocks[GCM_BATCH];
    gcm_copy_j0(blocks, state->j0);
    for (size_t i = 0; i < batches; i++, first += GCM_LANES) {
        gcm_set_counters(blocks, state->j0, first, GCM_LANES);
        xor_batch(out + GCM_BATCH * i, key, in + GCM_BATCH * i, blocks, NULL);
    }
}
