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

/* The key's back end if the stream belongs to that key and may go on to `phase`; else NULL. */
static NCV_NOINLINE const gcm_backend *admit(const gcm_stream *s, const gcm_key *key,
                                             stream_phase phase)
{
    if (s->phase != TAKING_AAD && s->phase != phase)
        return NULL;
    /* Only whether the caller passed the same key becomes public. */
    if (!ncv_declassify_mask(ncv_mask_equal(s->identity, key->identity)))
        return NULL;
    return gcm_backend_numbered(key->backend);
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
    const gcm_backend *backend = gcm_backend_numbered(prepared->backend);
    if (!backend) {
        ncv_wipe(stream, sizeof *stream);
        return NCV_ERR_STATE;
    }
    backend->start(&s->state, prepared, iv, iv_len);
    s->identity = prepared->identity;
    s->phase = TAKING_AAD;
    /* Here gcc would make memset a slow `rep stos`. */
    ncv_wipe(s + 1, sizeof *stream - sizeof *s);
    if (iv_len != NCV_GCM_IV_SIZE) /* No secret goes into a 12-byte IV's counter. */
        gcm_wipe_stack(backend, iv_len);
    return NCV_OK;
}

ncv_status ncv_gcm_aad(ncv_gcm_stream *stream, const ncv_gcm_key *key, const uint8_t *aad,
                       size_t len)
{
    gcm_stream *s = (gcm_stream *)stream;
    gcm_state *state = &s->state;
    const gcm_key *prepared = (const gcm_key *)key;
    const gcm_backend *backend = admit(s, prepared, TAKING_AAD);
    if (!backend)
        return NCV_ERR_STATE;
    if (!gcm_within(state->aad_len, len, GCM_MAX_HASHED_BYTES))
        return NCV_ERR_LENGTH;
    if (!len)
        return NCV_OK;

    const size_t used = state->aad_len % GCM_BLOCK;
    const size_t head = head_length(used, len);
    const size_t tail = (len - head) % GCM_BLOCK;
    memcpy(state->partial + used, aad, head);
    if (used + head == GCM_BLOCK)
        backend->absorb(state->y, prepared, state->partial, GCM_BLOCK);
    if (len > head + tail)
        backend->absorb(state->y, prepared, aad + head, len - head - tail);
    memcpy(state->partial, aad + len - tail, tail);
    state->aad_len += len;
    if (used + len >= GCM_BLOCK)
        gcm_wipe_stack(backend, len);
    return NCV_OK;
}

static ncv_status continue_text(uint8_t *out, gcm_stream *s, const gcm_key *key, const uint8_t *in,
                                size_t len, gcm_direction direction)
{
    gcm_state *state = &s->state;
    if (!gcm_within(state->text_len, len, NCV_GCM_MAX_TEXT_SIZE))
        return NCV_ERR_LENGTH;
    const stream_phase phase = direction == GCM_ENCRYPT ? ENCRYPTING : DECRYPTING;
    const gcm_backend *backend = admit(s, key, phase);
    if (!backend) {
        ncv_wipe(out, len);
        return NCV_ERR_STATE;
    }
    if (s->phase == TAKING_AAD && state->aad_len % GCM_BLOCK)
        backend->absorb(state->y, key, state->partial, state->aad_len % GCM_BLOCK);
    s->phase = phase;

    const size_t used = state->text_len % GCM_BLOCK;
    const size_t head = head_length(used, len);
    gcm_apply_pad(out, state->partial + used, in, head, direction);
    state->text_len += head;
    if (used + head == GCM_BLOCK)
        backend->absorb(state->y, key, state->partial, GCM_BLOCK);
    if (len > head)
        backend->crypt(out + head, state, key, in + head, len - head, direction);
    gcm_wipe_stack(backend, len);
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
    const gcm_backend *backend = admit(s, (const gcm_key *)key, phase);
    uint8_t full[GCM_BLOCK] = {0};
    ncv_status status = NCV_ERR_STATE;
    if (backend) {
        const uint64_t last = s->phase == TAKING_AAD ? s->state.aad_len : s->state.text_len;
        backend->finish(full, &s->state, (const gcm_key *)key, last % GCM_BLOCK);
        const bool wrong = phase == DECRYPTING && !gcm_tag_matches(claimed, full, tag_len);
        status = wrong ? NCV_ERR_VERIFY : NCV_OK;
        gcm_wipe_stack(backend, GCM_BLOCK);
        ncv_wipe(s, sizeof *s);
    }
    if (phase == ENCRYPTING)
        gcm_copy_tag(tag, full, tag_len);
    gcm_wipe_block(full);
    return status;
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
