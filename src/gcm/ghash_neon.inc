/* GHASH on NEON's 8-bit multiplier: Câmara's products for a few blocks, byte slicing for more. */
#include "gcm/field.h"

void ncv_ghash_neon_blocks(uint8_t y[16], const uint8_t key[16], const uint8_t *blocks,
                           size_t count);
void ncv_ghash_neon_table(uint8_t *table, const uint8_t *powers);
void ncv_ghash_neon_groups(uint8_t y[64], const uint8_t *table, const uint8_t *blocks,
                           size_t groups, uint8_t *scratch);

enum {
    POWERS = 32,                       /* blocks hashed with one reduction */
    GROUP = NCV_ARCH_AARCH64 ? 16 : 8, /* blocks in the multiplier's lanes */
    GROUPS = POWERS / GROUP,

    /* The numbers of blocks from which slicing pays, and building each size of table. */
    SLICED_HASH_FROM = 7,
    ONE_GROUP_FROM = 48,
    ALL_GROUPS_FROM = 16 * GROUP,
};

_Static_assert(GCM_LONG <= (SLICED_HASH_FROM - 2) * GCM_BLOCK + 1, "short calls need no scratch");

#define HASH_KEY_FROM ONE_GROUP_FROM
#define hash_without_key ncv_ghash_neon_blocks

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
    key->groups = blocks >= ALL_GROUPS_FROM ? GROUPS : 1;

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
    const size_t left = count >= SLICED_HASH_FROM ? hash_sliced(y, key, blocks, count) : count;
    if (left)
        ncv_ghash_neon_blocks(y, key->zh, blocks + (count - left) * GCM_BLOCK, left);
}
