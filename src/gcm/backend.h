/* What the public GCM calls need from a back end. mode.inc builds it from AES and GHASH. */
#ifndef NCV_GCM_BACKEND_H
#define NCV_GCM_BACKEND_H

#include <neoncurve/gcm.h>

#include "base/cpu.h"

enum { GCM_BLOCK = 16, GCM_LANES = 8, GCM_BATCH = GCM_LANES * GCM_BLOCK, GCM_LONG = 80 };
enum { GCM_PORTABLE = 1, GCM_NEON, GCM_HARDWARE };

typedef struct NCV_MAY_ALIAS {
    uint64_t backend;  /* 0 in an invalid key */
    uint64_t identity; /* a check value, by which a stream recognises its key */
    uint64_t material[sizeof(ncv_gcm_key) / 8 - 2];
} gcm_key;

/* A message in progress; the same on every back end. */
typedef struct NCV_MAY_ALIAS {
    uint8_t j0[GCM_BLOCK];      /* the first counter block; secret unless the IV has 12 bytes */
    uint8_t y[GCM_BLOCK];       /* GHASH of the whole blocks so far */
    uint8_t partial[GCM_BLOCK]; /* the unhashed start of a block; after text, then key stream */
    uint8_t mask[GCM_BLOCK];    /* AES(j0), if `has_mask` */
    uint64_t aad_len, text_len;
    bool has_mask;
    bool counts_from_one; /* the IV has 12 bytes */
} gcm_state;

/* The distance from j0 of the next counter block, at a block boundary. */
NCV_INLINE uint32_t gcm_next_block(const gcm_state *state)
{
    return (uint32_t)(state->text_len / GCM_BLOCK) + 1;
}

typedef enum { GCM_ENCRYPT, GCM_DECRYPT } gcm_direction;

typedef struct {
    const uint8_t *iv, *aad, *in;
    uint8_t *out;
    size_t iv_len, aad_len, len;
    gcm_direction direction;
} gcm_message;

/* A depth measured in optimised builds, scaled for those whose frames are larger. */
#if defined(__OPTIMIZE__) && !defined(NCV_CHECKING) && !defined(__SANITIZE_ADDRESS__)
#define GCM_STACK(bytes) (bytes)
#else
#define GCM_STACK(bytes) ((bytes) + 6144)
#endif

/* What `key_init` needs beyond `long_stack`. */
enum { GCM_SETUP_STACK = 768 };

/* None of these checks its arguments; the caller wipes the stack. */
typedef struct {
    const char *name;
    /* Their depth in bytes: for short input, and once `GCM_LONG` bytes go into one call. */
    size_t short_stack, long_stack;

    void (*key_init)(gcm_key *key, const uint8_t *bytes, size_t len);
    void (*ghash)(uint8_t out[16], const uint8_t h[16], const uint8_t *blocks, size_t count);
    void (*message)(uint8_t tag[16], const gcm_key *key, const gcm_message *message);

    void (*start)(gcm_state *state, const gcm_key *key, const uint8_t *iv, size_t iv_len);
    /* Hashes `data`, padded with zeros to whole blocks. */
    void (*absorb)(uint8_t y[16], const gcm_key *key, const uint8_t *data, size_t len);
    /* Continues the text from a block boundary. */
    void (*crypt)(uint8_t *out, gcm_state *state, const gcm_key *key, const uint8_t *in, size_t len,
                  gcm_direction direction);
    /* After `state->partial`, of which `used` bytes count. */
    void (*finish)(uint8_t tag[16], gcm_state *state, const gcm_key *key, size_t used);
} gcm_backend;

extern const gcm_backend ncv_gcm_portable, ncv_gcm_neon, ncv_gcm_pmull, ncv_gcm_avx2;

/* NULL if the key is invalid. */
NCV_INLINE const gcm_backend *gcm_backend_numbered(uint64_t number)
{
#if NCV_HAVE_AVX2
    if (number == GCM_HARDWARE)
        return &ncv_gcm_avx2;
#elif NCV_HAVE_PMULL
    if (number == GCM_HARDWARE)
        return &ncv_gcm_pmull;
#endif
#if NCV_HAVE_NEON
    if (number == GCM_NEON)
        return &ncv_gcm_neon;
#endif
#if NCV_HAVE_PORTABLE || !NCV_HAVE_NEON
    if (number == GCM_PORTABLE)
        return &ncv_gcm_portable;
#endif
    return NULL;
}

#endif
