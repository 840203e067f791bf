/* Counter mode for back ends whose AES works on a buffer of blocks and cannot overlap GHASH.
 *
 * Beyond what mode.inc asks for, the including file defines
 *   encrypt_blocks(out, key, in, count), for 1 <= count <= 8, which may write 8 blocks
 *   counter_mode(out, key, in, state, first, batches), from the counter block j0 + first
 */
#include "gcm/counters.h"

/* Text is hashed in pieces that are still in the cache. */
enum { PIECE_BATCHES = 512 };

static void key_stream(uint8_t pad[GCM_BATCH], uint8_t *mask, const cipher_key *key,
                       const uint8_t j0[16], uint32_t first, size_t count)
{
    const bool spare_lane = mask && count < GCM_LANES;
    gcm_copy_j0(pad, j0);
    gcm_set_counters(pad, j0, first, count);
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
    for (size_t done = 0; done < batches; done += PIECE_BATCHES) {
        const size_t piece = batches - done < PIECE_BATCHES ? batches - done : PIECE_BATCHES;
        const size_t at = GCM_BATCH * done;
        const uint32_t first = gcm_next_block(state) + (uint32_t)(GCM_LANES * done);
        if (direction == GCM_DECRYPT)
            hash(state->y, hasher, in + at, GCM_LANES * piece);
        counter_mode(out + at, cipher, in + at, state, first, piece);
        if (direction == GCM_ENCRYPT)
            hash(state->y, hasher, out + at, GCM_LANES * piece);
    }
}
