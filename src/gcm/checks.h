/* The limits, the first counter and the tag handling that one-shot and streaming GCM share. */
#ifndef NCV_GCM_CHECKS_H
#define NCV_GCM_CHECKS_H

#include "base/bytes.h"
#include "base/ct.h"
#include "base/wipe.h"
#include "gcm/backend.h"
#include "gcm/pad.h"

/* The length in bits of the IV, and of the AAD, must fit 64 bits. */
#define GCM_MAX_HASHED_BYTES ((UINT64_C(1) << 61) - 1)

/* Sets of tag lengths, a bit for each. */
enum { GCM_FULL_TAGS = 0x1f << 12, GCM_SHORT_TAGS = 1 << 4 | 1 << 8 };

NCV_INLINE bool gcm_tag_allowed(size_t len, uint32_t lengths)
{
    return len <= GCM_BLOCK && (lengths >> len & 1);
}

NCV_INLINE bool gcm_within(uint64_t so_far, uint64_t more, uint64_t limit)
{
    return more <= limit - so_far;
}

NCV_INLINE bool gcm_iv_allowed(size_t len)
{
    return len && gcm_within(0, len, GCM_MAX_HASHED_BYTES);
}

/* A tag has 4 bytes, or is covered by two words that may overlap. */
NCV_INLINE void gcm_copy_tag(uint8_t *tag, const uint8_t full[16], size_t len)
{
    if (__builtin_expect(len < 8, 0)) {
        memcpy(tag, full, 4);
    } else {
        memcpy(tag, full, 8);
        memcpy(tag + len - 8, full + len - 8, 8);
    }
}

/* Not inlined, so that wiping the stack afterwards reaches what it spills. */
static NCV_NOINLINE __attribute__((unused)) bool gcm_tag_matches(const uint8_t *tag,
                                                                 const uint8_t full[16], size_t len)
{
    const uint64_t difference =
        __builtin_expect(len < 8, 0)
            ? ncv_load_le32(tag) ^ ncv_load_le32(full)
            : (ncv_load_le64(tag) ^ ncv_load_le64(full)) |
                  (ncv_load_le64(tag + len - 8) ^ ncv_load_le64(full + len - 8));
    return ncv_declassify_mask(ncv_mask_zero(difference)); /* The verdict is the call's status. */
}

/* ncv_wipe without the call, which a short message would notice. */
NCV_INLINE void gcm_wipe_block(uint8_t block[16])
{
    memset(block, 0, GCM_BLOCK);
    __asm__ volatile("" : : "r"(block) : "memory");
}

/* j0 for an IV of any length but 12. It returns the depth to wipe. */
size_t ncv_gcm_hash_iv(uint8_t j0[16], const gcm_ops *ops, const gcm_key *key, const uint8_t *iv,
                       size_t len);

/* Sets all but `mask` and `partial`, and returns the depth to wipe. */
NCV_INLINE size_t gcm_begin(gcm_state *state, const gcm_ops *ops, const gcm_key *key,
                            const uint8_t *iv, size_t iv_len)
{
    memset(state->y, 0, sizeof state->y);
    state->aad_len = 0;
    state->text_len = 0;
    state->next = 1;
    state->has_mask = false;
    state->counts_from_one = iv_len == NCV_GCM_IV_SIZE;
    if (__builtin_expect(!state->counts_from_one, 0))
        return ncv_gcm_hash_iv(state->j0, ops, key, iv, iv_len);
    gcm_store_words(state->j0, ncv_load_le64(iv), ncv_load_le32(iv + 8) | UINT64_C(1) << 56);
    return 0;
}

#endif
