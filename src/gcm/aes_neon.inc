/* AES on NEON: byte permutations for a few blocks, bitslicing for more. It gives the keys and
 * `encrypt_blocks` that software.inc asks for. */
#include "aes/schedule.h"
#include "gcm/counters.h"

void ncv_aes_neon_blocks1(uint8_t out[16], const uint8_t in[16], const uint8_t *round_keys,
                          size_t rounds);
void ncv_aes_neon_blocks2(uint8_t out[32], const uint8_t in[32], const uint8_t *round_keys,
                          size_t rounds);
void ncv_aes_neon_blocks5(uint8_t out[80], const uint8_t in[80], const uint8_t *round_keys,
                          size_t rounds, const uint8_t *sliced_keys);
void ncv_aes_neon_xor8(uint8_t out[128], const uint8_t in[128], const uint8_t blocks[128],
                       const uint8_t *keys, size_t rounds);

/* One block in every lane: eight planes and then, on AArch64, eight words for general registers. */
typedef struct {
    NCV_ALIGNED(8) uint8_t vectors[NCV_ARCH_AARCH64 ? 12 : 8][AES_BLOCK];
} sliced;

typedef struct {
    sliced keys[AES_MAX_ROUNDS + 1]; /* of which the last is one vector, merely put in order */
    aes_schedule schedule;           /* with the S-box's constant added */
} cipher_key;

/* A last round, on four equal columns. */
static uint32_t sub_word(uint32_t word)
{
    static const uint64_t keys[4] = {0, 0, 0x6363636363636363, 0x6363636363636363};
    uint32_t block[4] = {word, word, word, word};
    ncv_aes_neon_blocks1((uint8_t *)block, (const uint8_t *)block, (const uint8_t *)keys, 1);
    return block[0];
}

NCV_INLINE uint8x16_t look_up(uint8x16_t x, uint8x16_t places)
{
#if NCV_ARCH_AARCH64
    return vqtbl1q_u8(x, places);
#else
    const uint8x8x2_t table = {{vget_low_u8(x), vget_high_u8(x)}};
    return vcombine_u8(vtbl2_u8(table, vget_low_u8(places)), vtbl2_u8(table, vget_high_u8(places)));
#endif
}

/* The bytes at `places` of a state whose rows lag (gen/kernels/aes_sliced.py). */
NCV_INLINE uint8x16_t lagging(uint8x16_t x, uint8x16_t places, size_t lag)
{
    return look_up(x, places * vdupq_n_u8((uint8_t)(1 - 4 * lag)) & vdupq_n_u8(15));
}

NCV_INLINE uint8x16_t in_plane_order(uint8x16_t x, size_t lag)
{
    const uint8x16_t straight = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
    const uint8x16_t by_rows = {0, 2, 4, 6, 8, 10, 12, 14, 1, 3, 5, 7, 9, 11, 13, 15};
    return lagging(x, NCV_ARCH_AARCH64 ? straight : by_rows, lag);
}

static void slice(sliced *out, uint8x16_t x, size_t lag)
{
    const uint8x16_t bytes = in_plane_order(x, lag);
    NCV_UNROLL
    for (size_t bit = 0; bit < 8; bit++)
        vst1q_u8(out->vectors[bit], vtstq_u8(bytes, vdupq_n_u8((uint8_t)(1 << bit))));

    /* Each byte of a word has an even column and an odd one (gen/kernels/aes_words.py). */
    const uint8x16_t places = {0, 8, 1, 9, 2, 10, 3, 11, 0, 8, 1, 9, 2, 10, 3, 11};
    const uint8x16_t even = lagging(x, places, lag), odd = lagging(x, places + vdupq_n_u8(4), lag);
    uint8x16_t bits = vcombine_u8(vdup_n_u8(1), vdup_n_u8(2));
    for (size_t i = 8; i < NCV_COUNT(out->vectors); i++, bits = vshlq_n_u8(bits, 2))
        vst1q_u8(out->vectors[i], vsliq_n_u8(vtstq_u8(even, bits), vtstq_u8(odd, bits), 4));
}

static void cipher_init(cipher_key *key, const uint8_t *bytes, size_t len)
{
    aes_expand(&key->schedule, bytes, len, sub_word);
    for (size_t round = 0; round <= key->schedule.rounds; round++) {
        uint8_t *plain = key->schedule.key[round];
        const uint8x16_t x = vld1q_u8(plain) ^ vdupq_n_u8(round ? AES_SBOX_CONSTANT : 0);
        vst1q_u8(plain, x);
        if (round < key->schedule.rounds)
            slice(&key->keys[round], x, round);
        else
            vst1q_u8(key->keys[round].vectors[0], in_plane_order(x, 0));
    }
}

NCV_INLINE void xor_batch(uint8_t *out, const cipher_key *key, const uint8_t *in,
                          const uint8_t *blocks)
{
    ncv_aes_neon_xor8(out, in, blocks, (const uint8_t *)key->keys, key->schedule.rounds);
}

static void encrypt_blocks(uint8_t *out, const cipher_key *key, const uint8_t *in, size_t count)
{
    static const uint8_t zeros[GCM_BATCH] = {0};
    const uint8_t *keys = (const uint8_t *)key->schedule.key;
    const size_t rounds = key->schedule.rounds;
    if (count > (NCV_ARCH_AARCH64 ? 5 : 2))
        xor_batch(out, key, zeros, in);
#if NCV_ARCH_AARCH64
    else if (count > 2)
        ncv_aes_neon_blocks5(out, in, keys, rounds, (const uint8_t *)key->keys);
    else if (count == 2)
        ncv_aes_neon_blocks2(out, in, keys, rounds);
#endif
    else
        for (size_t at = 0; at < GCM_BLOCK * count; at += GCM_BLOCK)
            ncv_aes_neon_blocks1(out + at, in + at, keys, rounds);
}
