/* AES-GCM on NEON without the crypto extension: picks among the generated kernels by length. */
#include <arm_neon.h>

#include "gcm/aes_schedule.h"
#include "gcm/backend.h"
#include "gcm/field.h"

void ncv_aes_neon_xor8(uint8_t out[128], const uint8_t in[128], const uint8_t blocks[128],
                       const uint8_t *planes, size_t rounds);
void ncv_aes_neon_block(uint8_t out[16], const uint8_t in[16], const uint8_t *round_keys,
                        size_t rounds);
void ncv_ghash_neon_blocks(uint8_t y[16], const uint8_t key[16], const uint8_t *blocks,
                           size_t count);
void ncv_ghash_neon_table(uint8_t *table, const uint8_t *powers);
void ncv_ghash_neon_groups(uint8_t y[64], const uint8_t *table, const uint8_t *blocks,
                           size_t groups, uint8_t *scratch);

#define NAME "neon"
enum { SHORT_STACK = 640, LONG_STACK = 2304 };

enum {
    POWERS = 32,                       /* blocks hashed with one reduction */
    GROUP = NCV_ARCH_AARCH64 ? 16 : 8, /* blocks in the multiplier's lanes */
    GROUPS = POWERS / GROUP,

    /* Where the wider method starts to pay, in blocks. */
    SLICED_AES_FROM = NCV_ARCH_AARCH64 ? 4 : 3,
    SLICED_HASH_FROM = 7,
    ONE_GROUP_FROM = 4 * GROUP,
    ALL_GROUPS_FROM = 12 * POWERS,
};

_Static_assert(GCM_LONG <= (SLICED_HASH_FROM - 2) * GCM_BLOCK + 1, "short calls need no scratch");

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

static void xor_batch(uint8_t *out, const cipher_key *key, const uint8_t *in, const uint8_t *blocks)
{
    ncv_aes_neon_xor8(out, in, blocks, (const uint8_t *)key->planes, key->schedule.rounds);
}

static void encrypt_blocks(uint8_t *out, const cipher_key *key, const uint8_t *in, size_t count)
{
    static const uint8_t zeros[GCM_BATCH] = {0};
    if (count >= SLICED_AES_FROM) {
        xor_batch(out, key, zeros, in);
        return;
    }
    for (size_t i = 0; i < count; i++)
        encrypt_block(out + GCM_BLOCK * i, key, in + GCM_BLOCK * i);
}

typedef struct {
    /* The last `groups` rows hold z H^(groups * GROUP) down to z H, sliced. */
    NCV_ALIGNED(8) uint8_t table[GROUPS][81 * GROUP];
    uint8_t zh[GCM_BLOCK];
    size_t groups;
} hash_key;

static NCV_NOINLINE void hash_init(hash_key *key, const uint8_t zh[16], size_t blocks)
{
    static const uint8_t zero[GCM_BLOCK] = {0};
    memcpy(key->zh, zh, GCM_BLOCK);
    key->groups = blocks >= ALL_GROUPS_FROM ? GROUPS : blocks >= ONE_GROUP_FROM;

    uint8_t power[GCM_BLOCK], group[GROUP][GCM_BLOCK];
    memcpy(power, zh, GCM_BLOCK);
    for (size_t g = 0; g < key->groups; g++) {
        for (size_t i = 0; i < GROUP; i++) {
            if (g || i)
                ncv_ghash_neon_blocks(power, zh, zero, 1);
            memcpy(group[GROUP - 1 - i], power, GCM_BLOCK);
        }
        ncv_ghash_neon_table(key->table[GROUPS - 1 - g], (const uint8_t *)group);
    }
}

/* Returns how many blocks, at the end, are too few for this method. */
static NCV_NOINLINE size_t hash_sliced(uint8_t y[16], const hash_key *key, const uint8_t *blocks,
                                       size_t count)
{
    NCV_ALIGNED(8) uint8_t scratch[36 * POWERS];
    uint8_t sum[4 * GCM_BLOCK] = {0};
    memcpy(sum, y, GCM_BLOCK);
    while (count >= GROUP) {
        const size_t groups = count / GROUP < key->groups ? count / GROUP : key->groups;
        ncv_ghash_neon_groups(sum, key->table[GROUPS - groups], blocks, groups, scratch);
        blocks += groups * GROUP * GCM_BLOCK;
        count -= groups * GROUP;
    }
    if (count >= SLICED_HASH_FROM) {
        /* Leading zero blocks fill the group. One group uses less than half of the scratch. */
        uint8_t *group = scratch + sizeof scratch - GROUP * GCM_BLOCK;
        uint8_t *first = group + (GROUP - count) * GCM_BLOCK;
        memset(group, 0, (GROUP - count) * GCM_BLOCK);
        memcpy(first, blocks, count * GCM_BLOCK);
        vst1q_u8(first, veorq_u8(vld1q_u8(first), vld1q_u8(sum)));
        memset(sum, 0, GCM_BLOCK);
        ncv_ghash_neon_groups(sum, key->table[GROUPS - 1], group, 1, scratch);
        count = 0;
    }
    memcpy(y, sum, GCM_BLOCK);
    return count;
}

static void hash(uint8_t y[16], const hash_key *key, const uint8_t *blocks, size_t count)
{
    const bool sliced = key->groups && count >= SLICED_HASH_FROM;
    const size_t left = sliced ? hash_sliced(y, key, blocks, count) : count;
    if (left)
        ncv_ghash_neon_blocks(y, key->zh, blocks + (count - left) * GCM_BLOCK, left);
}

#include "gcm/software.inc"

#include "gcm/mode.inc"
