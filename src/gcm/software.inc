/* Counter mode for back ends whose AES works on a buffer of blocks and cannot overlap GHASH.
 *
 * Beyond what mode.inc asks for, the including file defines
 *   encrypt_blocks(out, key, in, count), for 1 <= count <= 8, which may write 8 blocks
 *   xor_batch(out, key, in, blocks): out = in ^ AES(blocks), for 8 blocks
 */

/* Text is hashed in pieces that stay in the first-level cache. */
enum { PIECE_BATCHES = 32, COUNTER_AT = 12 };

NCV_INLINE void copy_j0(uint8_t blocks[GCM_BATCH], const uint8_t j0[16])
{
    for (size_t i = 0; i < GCM_LANES; i++)
        memcpy(blocks + GCM_BLOCK * i, j0, GCM_BLOCK);
}

NCV_INLINE void set_counters(uint8_t *blocks, const uint8_t j0[16], uint32_t first, size_t count)
{
    /* The barrier keeps the counter, which may be secret, from becoming a loop's variable. */
    const uint32_t counter = ncv_load_be32(j0 + COUNTER_AT) + first;
    for (uint32_t i = 0; i < count; i++)
        ncv_store_be32(blocks + GCM_BLOCK * i + COUNTER_AT, counter + ncv_barrier32(i));
}

static void key_stream(uint8_t pad[GCM_BATCH], uint8_t *mask, const cipher_key *key,
                       const uint8_t j0[16], uint32_t first, size_t count)
{
    const bool spare_lane = mask && count < GCM_LANES;
    copy_j0(pad, j0);
    set_counters(pad, j0, first, count);
    encrypt_blocks(pad, key, pad, count + spare_lane);
    if (spare_lane)
        memcpy(mask, pad + GCM_BLOCK * count, GCM_BLOCK);
    else if (mask)
        encrypt_block(mask, key, j0);
}

static NCV_NOINLINE void bulk(uint8_t *out, gcm_state *state, const cipher_key *cipher,
                              const hash_key *hasher, const uint8_t *in, size_t batches,
                              gcm_direction direction)
{
    uint8_t blocks[GCM_BATCH];
    uint32_t next = gcm_next_block(state);
    copy_j0(blocks, state->j0);
    while (batches) {
        const size_t piece = batches < PIECE_BATCHES ? batches : PIECE_BATCHES;
        if (direction == GCM_DECRYPT)
            hash(state->y, hasher, in, GCM_LANES * piece);
        for (size_t i = 0; i < piece; i++, next += GCM_LANES) {
            set_counters(blocks, state->j0, next, GCM_LANES);
            xor_batch(out + GCM_BATCH * i, cipher, in + GCM_BATCH * i, blocks);
        }
        if (direction == GCM_ENCRYPT)
            hash(state->y, hasher, out, GCM_LANES * piece);
        in += GCM_BATCH * piece;
        out += GCM_BATCH * piece;
        batches -= piece;
    }
}
