/* GHASH on NEON's 8-bit multiplier: Câmara's products for a few blocks, byte slicing for more.
 * It needs SHORT_STACK and HASH_STACK, and gives what software.inc asks of a hash. */
#include "gcm/field.h"
#include "gcm/ghash_neon.h"

_Static_assert(SHORT_STACK > 0 && HASH_STACK > 0, "define the depths without and with a group");

enum {
    POWERS = 32,                       /* blocks hashed with one reduction */
    GROUP = NCV_ARCH_AARCH64 ? 16 : 8, /* blocks in the multiplier's lanes */
    GROUPS = POWERS / GROUP,

    /* The numbers of blocks from which building each size of table pays. */
    ONE_GROUP_FROM = 48,
    ALL_GROUPS_FROM = 16 * GROUP,
};

#define HASH_KEY_FROM ONE_GROUP_FROM
#define hash_without_key ncv_ghash_neon_blocks

typedef struct {
    /* The last `groups` rows hold z H^(groups * GROUP) down to z H, sliced. */
    NCV_ALIGNED(8) uint8_t table[GROUPS][81 * GROUP];
    uint8_t powers[GROUP][GCM_BLOCK]; /* z H^GROUP down to z H */
    size_t groups;
} hash_key;

static NCV_NOINLINE void hash_init(hash_key *key, const uint8_t zh[16], size_t blocks)
{
    uint8_t room[1 + POWERS][GCM_BLOCK], (*powers)[GCM_BLOCK] = room + 1; /* Pairs make one more. */
    key->groups = blocks >= ALL_GROUPS_FROM ? GROUPS : 1;
    memcpy(powers[POWERS - 1], zh, GCM_BLOCK);
    ncv_ghash_neon_powers(powers[POWERS - 1], GROUP * key->groups / 2);
    memcpy(key->powers, powers + POWERS - GROUP, sizeof key->powers);
    for (size_t g = GROUPS - key->groups; g < GROUPS; g++)
        ncv_ghash_neon_table(key->table[g], (const uint8_t *)(powers + GROUP * g));
}

static NCV_NOINLINE void hash_sliced(uint8_t y[16], const hash_key *key, const uint8_t *blocks,
                                     size_t groups)
{
    NCV_ALIGNED(8) uint8_t scratch[36 * POWERS];
    uint8_t sum[4 * GCM_BLOCK] = {0};
    memcpy(sum, y, GCM_BLOCK);
    while (groups) {
        const size_t now = groups < key->groups ? groups : key->groups;
        ncv_ghash_neon_groups(sum, key->table[GROUPS - now], blocks, now, scratch);
        blocks += now * GROUP * GCM_BLOCK;
        groups -= now;
    }
    memcpy(y, sum, GCM_BLOCK);
}

static size_t hash(uint8_t y[16], const hash_key *key, const uint8_t *blocks, size_t count)
{
    const size_t left = count % GROUP;
    if (count >= GROUP)
        hash_sliced(y, key, blocks, count / GROUP);
    blocks += (count - left) * GCM_BLOCK;
    if (left > 1)
        ncv_ghash_neon_sum(y, key->powers[GROUP - left], blocks, left);
    else if (left)
        ncv_ghash_neon_blocks(y, key->powers[GROUP - 1], blocks, 1);
    return count >= GROUP ? HASH_STACK : SHORT_STACK;
}
