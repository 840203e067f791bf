/* GCM keys, one-shot sealing and opening, and GHASH by itself. */
#include "base/choice.h"
#include "gcm/checks.h"

_Static_assert(sizeof(gcm_key) == sizeof(ncv_gcm_key), "the views of a key differ");

static const ncv_entry ENTRIES[] = {
#if NCV_HAVE_VAES
    {"vaes", NCV_VAES_NEEDS, &ncv_gcm_vaes},
#endif
#if NCV_HAVE_AVX2
    {"avx2", NCV_AVX2_NEEDS | NCV_CPU_AES, &ncv_gcm_avx2},
#endif
#if NCV_HAVE_SSE
    {"sse", NCV_SSE_NEEDS, &ncv_gcm_sse},
#endif
#if NCV_HAVE_PMULL && NCV_ARCH_AARCH64
    {"pmull-out-of-order", NCV_PMULL_NEEDS | NCV_CPU_OUT_OF_ORDER, &ncv_gcm_pmull_out_of_order},
#endif
#if NCV_HAVE_PMULL
    {"pmull", NCV_PMULL_NEEDS, &ncv_gcm_pmull},
#endif
#if NCV_HAVE_NEON
    {"neon", NCV_NEON_NEEDS, &ncv_gcm_neon},
#endif
    {"portable", 0, &ncv_gcm_portable},
};
NCV_LIST(ncv_gcm_ops, gcm_ops, ENTRIES)

/* It passes over the entries that this build cannot choose, so that the linker may drop them. */
NCV_INLINE const gcm_ops *ops_of(const gcm_key *key)
{
    const gcm_ops *ops = NULL;
    bool reached = true;
    NCV_UNROLL
    for (size_t i = 0; i < NCV_COUNT(ENTRIES); i++) {
        const uint32_t needs = ENTRIES[i].needs;
        const bool possible = reached && !(needs & ~(uint32_t)NCV_CPU_POSSIBLE);
        ops = possible && key->entry == (needs | NCV_CPU_KNOWN) ? ENTRIES[i].ops : ops;
        reached = reached && (needs & ~(uint32_t)NCV_CPU_ASSUMED);
    }
    return ops;
}

const gcm_ops *ncv_gcm_ops_of(const gcm_key *key)
{
    return ops_of(key);
}

size_t ncv_gcm_key_sizeof(void)
{
    return sizeof(ncv_gcm_key);
}

ncv_status ncv_gcm_key_init(ncv_gcm_key *key, const uint8_t *bytes, size_t len)
{
    if (len != 16 && len != 24 && len != 32)
        return NCV_ERR_LENGTH;
    uint8_t copy[32]; /* `bytes` may be `key` */
    memcpy(copy, bytes, len);
    memset(key, 0, sizeof *key); /* An earlier key may have filled more of it. */

    gcm_key *prepared = (gcm_key *)key;
    prepared->entry = ncv_choose((ncv_list){ENTRIES, NCV_COUNT(ENTRIES)}).needs | NCV_CPU_KNOWN;
    const size_t depth = ops_of(prepared)->key_init(prepared, copy, len);
    ncv_wipe(copy, sizeof copy);
    ncv_wipe_traces(depth);
    return NCV_OK;
}

ncv_status ncv_ghash(uint8_t out[16], const uint8_t h[16], const uint8_t *blocks, size_t len)
{
    if (len % GCM_BLOCK)
        return NCV_ERR_LENGTH;
    ncv_wipe_traces(ncv_gcm_ops()->ghash(out, h, blocks, len / GCM_BLOCK));
    return NCV_OK;
}

NCV_NOINLINE size_t ncv_gcm_hash_iv(uint8_t j0[16], const gcm_ops *ops, const gcm_key *key,
                                    const uint8_t *iv, size_t len)
{
    enum { OWN_FRAME = 128 };
    uint8_t y[GCM_BLOCK] = {0}, lengths[GCM_BLOCK];
    gcm_store_lengths(lengths, 0, len);
    const size_t depth = ops->absorb(y, key, iv, len);
    ops->absorb(y, key, lengths, sizeof lengths);
    memcpy(j0, y, sizeof y);
    return depth + OWN_FRAME;
}

typedef struct {
    const uint8_t *iv, *aad, *in;
    uint8_t *out;
    size_t iv_len, aad_len, len;
} message;

NCV_INLINE bool lengths_allowed(const message *m)
{
    return gcm_iv_allowed(m->iv_len) && gcm_within(0, m->aad_len, GCM_MAX_HASHED_BYTES) &&
           gcm_within(0, m->len, NCV_GCM_MAX_TEXT_SIZE);
}

/* Leaves the untruncated tag in `state->y`, and returns the depth to wipe. */
NCV_INLINE size_t run(gcm_state *state, const gcm_ops *ops, const gcm_key *key, const message *m,
                      gcm_task direction)
{
    size_t depth = gcm_begin(state, ops, key, m->iv, m->iv_len);
    state->aad_len = m->aad_len;
    state->text_len = m->len;
    if (__builtin_expect(m->aad_len != 0, 0))
        depth = gcm_deeper(depth, ops->absorb(state->y, key, m->aad, m->aad_len));
    return gcm_deeper(depth, ops->crypt(m->out, state, key, m->in, m->len, direction | GCM_LAST));
}

/* The state lies in the public call's own frame. */
NCV_INLINE void end_message(gcm_state *state, size_t depth)
{
    gcm_wipe_block(state->j0);
    gcm_wipe_block(state->y);
    gcm_wipe_block(state->mask);
    gcm_wipe_block(state->partial);
    ncv_wipe_traces(depth);
}

NCV_INLINE ncv_status seal(uint8_t *tag, size_t tag_len, uint32_t tag_lengths,
                           const ncv_gcm_key *public_key, const message *m)
{
    if (__builtin_expect(!gcm_tag_allowed(tag_len, tag_lengths) || !lengths_allowed(m), 0))
        return NCV_ERR_LENGTH;
    const gcm_key *key = (const gcm_key *)public_key;
    const gcm_ops *ops = ops_of(key);
    if (__builtin_expect(!ops, 0)) {
        ncv_wipe(m->out, m->len);
        ncv_wipe(tag, tag_len);
        return NCV_ERR_STATE;
    }
    gcm_state state;
    const size_t depth = run(&state, ops, key, m, GCM_ENCRYPT);
    gcm_copy_tag(tag, state.y, tag_len);
    end_message(&state, depth);
    return NCV_OK;
}

NCV_INLINE ncv_status unseal(const uint8_t *tag, size_t tag_len, uint32_t tag_lengths,
                             const ncv_gcm_key *public_key, const message *m)
{
    if (__builtin_expect(!gcm_tag_allowed(tag_len, tag_lengths) || !lengths_allowed(m), 0))
        return NCV_ERR_LENGTH;
    const gcm_key *key = (const gcm_key *)public_key;
    const gcm_ops *ops = ops_of(key);
    if (__builtin_expect(!ops, 0)) {
        ncv_wipe(m->out, m->len);
        return NCV_ERR_STATE;
    }
    gcm_state state;
    uint8_t claimed[GCM_BLOCK];
    gcm_copy_tag(claimed, tag, tag_len); /* The output may be where the tag is. */
    const size_t depth = run(&state, ops, key, m, GCM_DECRYPT);
    const bool genuine = gcm_tag_matches(claimed, state.y, tag_len);
    if (__builtin_expect(!genuine, 0))
        ncv_wipe(m->out, m->len);
    gcm_wipe_block(claimed);
    end_message(&state, depth);
    return genuine ? NCV_OK : NCV_ERR_VERIFY;
}

ncv_status ncv_gcm_seal(uint8_t *ct, uint8_t *tag, size_t tag_len, const ncv_gcm_key *key,
                        const uint8_t *iv, size_t iv_len, const uint8_t *aad, size_t aad_len,
                        const uint8_t *pt, size_t len)
{
    const message m = {iv, aad, pt, ct, iv_len, aad_len, len};
    return seal(tag, tag_len, GCM_FULL_TAGS, key, &m);
}

ncv_status ncv_gcm_open(uint8_t *pt, const ncv_gcm_key *key, const uint8_t *iv, size_t iv_len,
                        const uint8_t *aad, size_t aad_len, const uint8_t *ct, size_t len,
                        const uint8_t *tag, size_t tag_len)
{
    const message m = {iv, aad, ct, pt, iv_len, aad_len, len};
    return unseal(tag, tag_len, GCM_FULL_TAGS, key, &m);
}

ncv_status ncv_gcm_seal_short_tag(uint8_t *ct, uint8_t *tag, size_t tag_len, const ncv_gcm_key *key,
                                  const uint8_t *iv, size_t iv_len, const uint8_t *aad,
                                  size_t aad_len, const uint8_t *pt, size_t len)
{
    const message m = {iv, aad, pt, ct, iv_len, aad_len, len};
    return seal(tag, tag_len, GCM_SHORT_TAGS, key, &m);
}

ncv_status ncv_gcm_open_short_tag(uint8_t *pt, const ncv_gcm_key *key, const uint8_t *iv,
                                  size_t iv_len, const uint8_t *aad, size_t aad_len,
                                  const uint8_t *ct, size_t len, const uint8_t *tag, size_t tag_len)
{
    const message m = {iv, aad, ct, pt, iv_len, aad_len, len};
    return unseal(tag, tag_len, GCM_SHORT_TAGS, key, &m);
}
