/* Counter mode on NEON, which skips most of two rounds (gen/kernels/aes_counter.py). Where the
 * counter carries steers it, so a secret counter goes through all rounds instead.
 *
 * It needs aes_neon.inc, and gives the key stream that software.inc asks for.
 */
_Static_assert(sizeof(sliced), "include aes_neon.inc first");

void ncv_aes_neon_columns(uint8_t *table, const uint8_t blocks[128], const uint8_t *keys);
size_t ncv_aes_neon_passes(uint8_t *out, const uint8_t *in, size_t len, const uint8_t *fixed,
                           const uint8_t *table, size_t place, const uint8_t *keys, size_t rounds);

enum {
    LONGEST_PASS = sizeof(sliced),          /* There is a lane for each of its vectors. */
    SKIP_FROM = NCV_ARCH_AARCH64 ? 0 : 768, /* bytes that repay the preparation */
    PERIOD = 256,                           /* of the counter's last byte */
    AT_ONCE = 32,                           /* counters in a vector of the table */
};

typedef struct {
    NCV_ALIGNED(8) uint8_t table[8][PERIOD / AT_ONCE][AES_BLOCK];
    sliced column_keys[2], fixed;
    const cipher_key *key;
    const uint8_t *j0;
    uint32_t first;
    size_t done, in_table, before_carry; /* in blocks */
    bool skips;
} key_stream;

/* What the first round makes its first column from, in all four. */
NCV_INLINE uint8x16_t diagonals(const uint8_t block[16])
{
    return look_up(vld1q_u8(block), (uint8x16_t)vdupq_n_u32(0x0f0a0500));
}

/* The state of block `index` after the second SubBytes, less the bytes that the table holds. */
static void find_fixed(sliced *fixed, const key_stream *s, size_t index)
{
    const uint8x16_t kept = {0,   255, 255, 255, 255, 255, 255, 0,
                             255, 255, 0,   255, 255, 0,   255, 255};
    const aes_schedule *schedule = &s->key->schedule;
    uint8_t block[GCM_BLOCK];
    memcpy(block, s->j0, GCM_BLOCK);
    gcm_set_counters(block, s->j0, s->first + (uint32_t)index, 1);
    ncv_aes_neon_blocks1(block, block, (const uint8_t *)schedule->key, 2);
    slice(fixed, (vld1q_u8(block) ^ vld1q_u8(schedule->key[2])) & kept, 2);
}

static void fill_table(key_stream *s, size_t blocks)
{
    const uint32x4_t columns = {0, 8 << 24, 16 << 24, 24 << 24};
    for (; s->in_table < blocks && s->in_table < PERIOD; s->in_table += AT_ONCE) {
        uint8_t inputs[GCM_BATCH];
        const uint32x4_t base = (uint32x4_t)diagonals(s->j0) + columns;
        uint32x4_t x = base + vdupq_n_u32((s->first + (uint32_t)s->in_table) << 24);
        for (size_t at = 0; at < GCM_BATCH; at += GCM_BLOCK, x += vdupq_n_u32(1 << 24))
            vst1q_u8(inputs + at, (uint8x16_t)x);
        ncv_aes_neon_columns((uint8_t *)s->table + AES_BLOCK * (s->in_table / AT_ONCE), inputs,
                             (const uint8_t *)s->column_keys);
    }
}

static void start_key_stream(key_stream *s, const cipher_key *key, const gcm_state *state,
                             size_t len)
{
    s->key = key;
    s->j0 = state->j0;
    s->first = state->next;
    s->done = s->in_table = 0;
    s->skips = state->counts_from_one && len > SKIP_FROM;
    if (!s->skips)
        return;
    s->before_carry = PERIOD - (s->first + 1) % PERIOD;
    find_fixed(&s->fixed, s, 0);
    slice(&s->column_keys[0], diagonals(key->schedule.key[0]), 0);
    slice(&s->column_keys[1], (uint8x16_t)vdupq_n_u32(ncv_load_le32(key->schedule.key[1])), 0);
}

/* Returns the length of the whole passes. */
static size_t run_passes(uint8_t *out, key_stream *s, const uint8_t *in, size_t len)
{
    fill_table(s, s->done + len / GCM_BLOCK);
    len -=
        ncv_aes_neon_passes(out, in, len, (const uint8_t *)&s->fixed, (const uint8_t *)s->table,
                            s->done, (const uint8_t *)(s->key->keys + 2), s->key->schedule.rounds);
    s->done += len / GCM_BLOCK;
    s->before_carry -= len / GCM_BLOCK;
    return len;
}

/* One pass, in some lane of which the counter carries. */
static size_t run_carry(uint8_t *out, key_stream *s, const uint8_t *in)
{
    sliced next;
    find_fixed(&next, s, s->done + s->before_carry);
    const uint32_t lanes = UINT32_MAX << s->before_carry;
    for (size_t i = 0; i < NCV_COUNT(next.vectors); i++) {
        const uint8x16_t mask = vdupq_n_u8((uint8_t)(i < 8 ? lanes : 0x11 * (lanes >> 8 & 15)));
        uint8_t *mixed = s->fixed.vectors[i];
        vst1q_u8(mixed, vbslq_u8(mask, vld1q_u8(next.vectors[i]), vld1q_u8(mixed)));
    }
    s->before_carry += PERIOD;
    run_passes(out, s, in, LONGEST_PASS);
    s->fixed = next;
    return LONGEST_PASS;
}

static size_t add_key_stream(uint8_t *out, key_stream *s, const uint8_t *in, size_t len)
{
    size_t at = 0;
    if (s->skips) {
        while (len - at >= LONGEST_PASS) {
            const size_t room = GCM_BLOCK * s->before_carry;
            at += room < LONGEST_PASS
                      ? run_carry(out + at, s, in + at)
                      : run_passes(out + at, s, in + at, room < len - at ? room : len - at);
        }
        return at;
    }
    uint8_t blocks[GCM_BATCH];
    gcm_copy_j0(blocks, s->j0);
    for (; len - at >= GCM_BATCH; at += GCM_BATCH, s->done += GCM_LANES) {
        gcm_set_counters(blocks, s->j0, s->first + (uint32_t)s->done, GCM_LANES);
        xor_batch(out + at, s->key, in + at, blocks);
    }
    return at;
}
