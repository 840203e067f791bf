/* A message, and the ways of sealing and opening it that must all agree. */
#ifndef TESTS_GCM_SUPPORT_H
#define TESTS_GCM_SUPPORT_H

#include <neoncurve/gcm.h>

#include "base/compiler.h"
#include "harness/harness.h"

typedef struct {
    const ncv_gcm_key *key;
    test_bytes iv, aad;
    size_t len, tag_len;
} message;

static inline void random_key(ncv_gcm_key *key, size_t len)
{
    uint8_t bytes[32];
    test_random_bytes(bytes, len);
    CHECK_OK(ncv_gcm_key_init(key, bytes, len));
}

static inline ncv_status seal(uint8_t *ct, uint8_t *tag, const message *m, const uint8_t *pt)
{
    return (m->tag_len < 12 ? ncv_gcm_seal_short_tag : ncv_gcm_seal)(
        ct, tag, m->tag_len, m->key, m->iv.data, m->iv.len, m->aad.data, m->aad.len, pt, m->len);
}

static inline ncv_status unseal(uint8_t *pt, const message *m, const uint8_t *ct,
                                const uint8_t *tag)
{
    return (m->tag_len < 12 ? ncv_gcm_open_short_tag : ncv_gcm_open)(
        pt, m->key, m->iv.data, m->iv.len, m->aad.data, m->aad.len, ct, m->len, tag, m->tag_len);
}

static inline size_t least(size_t a, size_t b)
{
    return a < b ? a : b;
}

/* Streams the AAD and the text, each as `first` bytes and then pieces of `step`. */
static inline void feed(uint8_t *out, ncv_gcm_stream *stream, const message *m, const uint8_t *in,
                        size_t first, size_t step, bool decrypt)
{
    CHECK_OK(ncv_gcm_start(stream, m->key, m->iv.data, m->iv.len));
    for (size_t at = 0, n = first; at < m->aad.len; at += n, n = step)
        CHECK_OK(ncv_gcm_aad(stream, m->key, m->aad.data + at, least(n, m->aad.len - at)));
    for (size_t at = 0, n = first; at < m->len; at += n, n = step)
        CHECK_OK((decrypt ? ncv_gcm_decrypt_unverified : ncv_gcm_encrypt)(
            out + at, stream, m->key, in + at, least(n, m->len - at)));
}

static inline ncv_status seal_in_pieces(uint8_t *ct, uint8_t *tag, const message *m,
                                        const uint8_t *pt, size_t first, size_t step)
{
    ncv_gcm_stream stream;
    feed(ct, &stream, m, pt, first, step, false);
    return (m->tag_len < 12 ? ncv_gcm_finish_short_tag : ncv_gcm_finish)(tag, m->tag_len, &stream,
                                                                         m->key);
}

static inline ncv_status open_in_pieces(uint8_t *pt, const message *m, const uint8_t *ct,
                                        const uint8_t *tag, size_t first, size_t step)
{
    ncv_gcm_stream stream;
    feed(pt, &stream, m, ct, first, step, true);
    return (m->tag_len < 12 ? ncv_gcm_verify_short_tag : ncv_gcm_verify)(&stream, m->key, tag,
                                                                         m->tag_len);
}

#endif
