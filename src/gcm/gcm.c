/* GCM keys, one-shot sealing and opening, and GHASH by itself. */
#include "base/backend_name.h"
#include "gcm/checks.h"

_Static_assert(sizeof(gcm_key) == sizeof(ncv_gcm_key), "the views of a key differ");

static uint64_t best_backend(void)
{
    if (ncv_cpu_has(NCV_ARCH_X86_64 ? NCV_AVX2_NEEDS | NCV_CPU_AES : NCV_PMULL_NEEDS))
        return GCM_HARDWARE;
    return NCV_HAVE_NEON && ncv_cpu_has(NCV_NEON_NEEDS) ? GCM_NEON : GCM_PORTABLE;
}

const char *ncv_gcm_backend(void)
{
    return gcm_backend_numbered(best_backend())->name;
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
    prepared->backend = best_backend();
    const gcm_backend *backend = gcm_backend_numbered(prepared->backend);
    backend->key_init(prepared, copy, len);
    ncv_wipe_stack(backend->long_stack + GCM_SETUP_STACK);
    ncv_wipe(copy, sizeof copy);
    return NCV_OK;
}

ncv_status ncv_ghash(uint8_t out[16], const uint8_t h[16], const uint8_t *blocks, size_t len)
{
    if (len % GCM_BLOCK)
        return NCV_ERR_LENGTH;
    const gcm_backend *backend = gcm_backend_numbered(best_backend());
    backend->ghash(out, h, blocks, len / GCM_BLOCK);
    ncv_wipe_stack(backend->short_stack);
    return NCV_OK;
}

NCV_INLINE bool lengths_allowed(const gcm_message *m)
{
    return gcm_iv_allowed(m->iv_len) && gcm_within(0, m->aad_len, GCM_MAX_HASHED_BYTES) &&
           gcm_within(0, m->len, NCV_GCM_MAX_TEXT_SIZE);
}

/* Computes the untruncated tag and, unless `claimed` is NULL, compares the two. */
NCV_INLINE ncv_status run(uint8_t full[16], const gcm_key *key, const gcm_message *m,
                          const uint8_t *claimed, size_t tag_len)
{
    const gcm_backend *backend = gcm_backend_numbered(key->backend);
    ncv_status status = NCV_ERR_STATE;
    if (backend) {
        backend->message(full, key, m);
        status = !claimed || gcm_tag_matches(claimed, full, tag_len) ? NCV_OK : NCV_ERR_VERIFY;
        const size_t longer = m->len > m->aad_len ? m->len : m->aad_len;
        gcm_wipe_stack(backend, longer > m->iv_len ? longer : m->iv_len);
    }
    if (status != NCV_OK)
        ncv_wipe(m->out, m->len);
    return status;
}

NCV_INLINE ncv_status seal(uint8_t *tag, size_t tag_len, uint32_t tag_lengths,
                           const ncv_gcm_key *key, const gcm_message *message)
{
    if (!gcm_tag_allowed(tag_len, tag_lengths) || !lengths_allowed(message))
        return NCV_ERR_LENGTH;
    uint8_t full[GCM_BLOCK] = {0};
    const ncv_status status = run(full, (const gcm_key *)key, message, NULL, 0);
    gcm_copy_tag(tag, full, tag_len);
    gcm_wipe_block(full);
    return status;
}

NCV_INLINE ncv_status unseal(const uint8_t *tag, size_t tag_len, uint32_t tag_lengths,
                             const ncv_gcm_key *key, const gcm_message *message)
{
    if (!gcm_tag_allowed(tag_len, tag_lengths) || !lengths_allowed(message))
        return NCV_ERR_LENGTH;
    uint8_t claimed[GCM_BLOCK], full[GCM_BLOCK];
    gcm_copy_tag(claimed, tag, tag_len); /* The output may be where the tag is. */
    const ncv_status status = run(full, (const gcm_key *)key, message, claimed, tag_len);
    gcm_wipe_block(claimed);
    gcm_wipe_block(full);
    return status;
}

ncv_status ncv_gcm_seal(uint8_t *ct, uint8_t *tag, size_t tag_len, const ncv_gcm_key *key,
                        const uint8_t *iv, size_t iv_len, const uint8_t *aad, size_t aad_len,
                        const uint8_t *pt, size_t len)
{
    const gcm_message message = {iv, aad, pt, ct, iv_len, aad_len, len, GCM_ENCRYPT};
    return seal(tag, tag_len, GCM_FULL_TAGS, key, &message);
}

ncv_status ncv_gcm_open(uint8_t *pt, const ncv_gcm_key *key, const uint8_t *iv, size_t iv_len,
                        const uint8_t *aad, size_t aad_len, const uint8_t *ct, size_t len,
                        const uint8_t *tag, size_t tag_len)
{
    const gcm_message message = {iv, aad, ct, pt, iv_len, aad_len, len, GCM_DECRYPT};
    return unseal(tag, tag_len, GCM_FULL_TAGS, key, &message);
}

ncv_status ncv_gcm_seal_short_tag(uint8_t *ct, uint8_t *tag, size_t tag_len, const ncv_gcm_key *key,
                                  const uint8_t *iv, size_t iv_len, const uint8_t *aad,
                                  size_t aad_len, const uint8_t *pt, size_t len)
{
    const gcm_message message = {iv, aad, pt, ct, iv_len, aad_len, len, GCM_ENCRYPT};
    return seal(tag, tag_len, GCM_SHORT_TAGS, key, &message);
}

ncv_status ncv_gcm_open_short_tag(uint8_t *pt, const ncv_gcm_key *key, const uint8_t *iv,
                                  size_t iv_len, const uint8_t *aad, size_t aad_len,
                                  const uint8_t *ct, size_t len, const uint8_t *tag, size_t tag_len)
{
    const gcm_message message = {iv, aad, ct, pt, iv_len, aad_len, len, GCM_DECRYPT};
    return unseal(tag, tag_len, GCM_SHORT_TAGS, key, &message);
}
