/* Streaming GCM: the order of calls, and pieces that begin or end inside a block. */
#include "gcm/checks.h"
#include "gcm/pad.h"

typedef enum { INVALID, TAKING_AAD, ENCRYPTING, DECRYPTING } stream_phase;

typedef struct NCV_MAY_ALIAS {
    gcm_state state;
    uint64_t identity; /* of the key */
    uint64_t phase;
} gcm_stream;

_Static_assert(sizeof(gcm_stream) <= sizeof(ncv_gcm_stream), "a stream outgrew its public type");

size_t ncv_gcm_stream_sizeof(void)
{
    return sizeof(ncv_gcm_stream);
}

enum { OWN_STACK = 96 }; /* the depth of this file's functions */

/* The key's implementation if the stream belongs to that key and may go on to `phase`; else NULL.
 */
static NCV_NOINLINE const gcm_ops *admit(const gcm_stream *s, const gcm_key *key,
                                         stream_phase phase)
{
    if (s->phase != TAKING_AAD && s->phase != phase)
        return NULL;
    /* Only whether the caller passed the same key becomes public. */
    if (!ncv_declassify_mask(ncv_mask_equal(s->identity, key->identity)))
        return NULL;
    return ncv_gcm_ops_of(key);
}

/* How many of `len` bytes go into the block that `so_far` bytes have begun. */
static size_t head_length(uint64_t so_far, size_t len)
{
    const size_t room = (size_t)(0 - so_far) % GCM_BLOCK;
    return len < room ? len : room;
}

ncv_status ncv_gcm_start(ncv_gcm_stream *stream, const ncv_gcm_key *key, const uint8_t *iv,
                         size_t iv_len)
{
    if (!gcm_iv_allowed(iv_len))
        return NCV_ERR_LENGTH;
    gcm_stream *s = (gcm_stream *)stream;
    const gcm_key *prepared = (const gcm_key *)key;
    const gcm_ops *ops = ncv_gcm_ops_of(prepared);
    if (!ops) {
        ncv_wipe(stream, sizeof *stream);
        return NCV_ERR_STATE;
    }
    const size_t depth = gcm_begin(&s->state, ops, prepared, iv, iv_len);
    memset(s->state.mask, 0, GCM_BLOCK);
    memset(s->state.partial, 0, GCM_BLOCK);
    s->identity = prepared->identity;
    s->phase = TAKING_AAD;
    ncv_wipe_traces(depth);
    return NCV_OK;
}

ncv_status ncv_gcm_aad(ncv_gcm_stream *stream, const ncv_gcm_key *key, const uint8_t *aad,
                       size_t len)
{
    gcm_stream *s = (gcm_stream *)stream;
    gcm_state *state = &s->state;
    const gcm_key *prepared = (const gcm_key *)key;
    const gcm_ops *ops = admit(s, prepared, TAKING_AAD);
    if (!ops)
        return NCV_ERR_STATE;
    if (!gcm_within(state->aad_len, len, GCM_MAX_HASHED_BYTES))
        return NCV_ERR_LENGTH;
    if (!len)
        return NCV_OK;

    const size_t used = state->aad_len % GCM_BLOCK;
    const size_t head = head_length(used, len);
    const size_t tail = (len - head) % GCM_BLOCK;
    size_t depth = 0;
    if (head)
        memcpy(state->partial + used, aad, head);
    if (used + head == GCM_BLOCK)
        depth = ops->absorb(state->y, prepared, state->partial, GCM_BLOCK);
    if (len > head + tail)
        depth = gcm_deeper(depth, ops->absorb(state->y, prepared, aad + head, len - head - tail));
    memcpy(state->partial, aad + len - tail, tail);
    state->aad_len += len;
    ncv_wipe_traces(depth);
    return NCV_OK;
}

/* Not inlined, so that no text stays in a register that the next call would save. */
static NCV_NOINLINE void continue_block(uint8_t *out, uint8_t *pad, const uint8_t *in, size_t len,
                                        gcm_task direction)
{
    gcm_apply_pad(out, pad, in, len, direction);
}

static ncv_status continue_text(uint8_t *out, gcm_stream *s, const gcm_key *key, const uint8_t *in,
                                size_t len, gcm_task direction)
{
    gcm_state *state = &s->state;
    if (!gcm_within(state->text_len, len, NCV_GCM_MAX_TEXT_SIZE))
        return NCV_ERR_LENGTH;
    const stream_phase phase = direction == GCM_ENCRYPT ? ENCRYPTING : DECRYPTING;
    const gcm_ops *ops = admit(s, key, phase);
    if (!ops) {
        ncv_wipe(out, len);
        return NCV_ERR_STATE;
    }
    size_t depth = 0;
    if (s->phase == TAKING_AAD && state->aad_len % GCM_BLOCK)
        depth = ops->absorb(state->y, key, state->partial, state->aad_len % GCM_BLOCK);
    s->phase = phase;

    const size_t used = state->text_len % GCM_BLOCK;
    const size_t head = head_length(used, len);
    if (head)
        continue_block(out, state->partial + used, in, head, direction);
    state->next = (uint32_t)((state->text_len + head) / GCM_BLOCK) + 1;
    state->text_len += len;
    if (used + head == GCM_BLOCK)
        depth = ops->absorb(state->y, key, state->partial, GCM_BLOCK);
    if (len > head)
        depth =
            gcm_deeper(depth, ops->crypt(out + head, state, key, in + head, len - head, direction));
    ncv_wipe_traces(gcm_deeper(depth, head ? OWN_STACK : 0));
    return NCV_OK;
}

ncv_status ncv_gcm_encrypt(uint8_t *ct, ncv_gcm_stream *stream, const ncv_gcm_key *key,
                           const uint8_t *pt, size_t len)
{
    return continue_text(ct, (gcm_stream *)stream, (const gcm_key *)key, pt, len, GCM_ENCRYPT);
}

ncv_status ncv_gcm_decrypt_unverified(uint8_t *pt, ncv_gcm_stream *stream, const ncv_gcm_key *key,
                                      const uint8_t *ct, size_t len)
{
    return continue_text(pt, (gcm_stream *)stream, (const gcm_key *)key, ct, len, GCM_DECRYPT);
}

/* Ends the stream, and either writes its tag to `tag` or compares it with `claimed`. */
static ncv_status conclude(uint8_t *tag, const uint8_t *claimed, size_t tag_len,
                           uint32_t tag_lengths, ncv_gcm_stream *stream, const ncv_gcm_key *key,
                           stream_phase phase)
{
    if (!gcm_tag_allowed(tag_len, tag_lengths))
        return NCV_ERR_LENGTH;
    gcm_stream *s = (gcm_stream *)stream;
    const gcm_ops *ops = admit(s, (const gcm_key *)key, phase);
    if (!ops) {
        if (phase == ENCRYPTING)
            ncv_wipe(tag, tag_len);
        return NCV_ERR_STATE;
    }
    gcm_state *state = &s->state;
    const size_t used = (s->phase == TAKING_AAD ? state->aad_len : state->text_len) % GCM_BLOCK;
    size_t depth = used ? ops->absorb(state->y, (const gcm_key *)key, state->partial, used) : 0;
    depth = gcm_deeper(depth, ops->crypt(NULL, state, (const gcm_key *)key, NULL, 0, GCM_LAST));

    const bool wrong = phase == DECRYPTING && !gcm_tag_matches(claimed, state->y, tag_len);
    uint8_t full[GCM_BLOCK]; /* The tag may be written where the stream was. */
    memcpy(full, state->y, sizeof full);
    ncv_wipe(stream, sizeof *stream);
    if (phase == ENCRYPTING)
        gcm_copy_tag(tag, full, tag_len);
    gcm_wipe_block(full);
    ncv_wipe_traces(gcm_deeper(depth, OWN_STACK));
    return wrong ? NCV_ERR_VERIFY : NCV_OK;
}

ncv_status ncv_gcm_finish(uint8_t *tag, size_t tag_len, ncv_gcm_stream *stream,
                          const ncv_gcm_key *key)
{
    return conclude(tag, NULL, tag_len, GCM_FULL_TAGS, stream, key, ENCRYPTING);
}

ncv_status ncv_gcm_finish_short_tag(uint8_t *tag, size_t tag_len, ncv_gcm_stream *stream,
                                    const ncv_gcm_key *key)
{
    return conclude(tag, NULL, tag_len, GCM_SHORT_TAGS, stream, key, ENCRYPTING);
}

ncv_status ncv_gcm_verify(ncv_gcm_stream *stream, const ncv_gcm_key *key, const uint8_t *tag,
                          size_t tag_len)
{
    return conclude(NULL, tag, tag_len, GCM_FULL_TAGS, stream, key, DECRYPTING);
}

ncv_status ncv_gcm_verify_short_tag(ncv_gcm_stream *stream, const ncv_gcm_key *key,
                                    const uint8_t *tag, size_t tag_len)
{
    return conclude(NULL, tag, tag_len, GCM_SHORT_TAGS, stream, key, DECRYPTING);
}
