/* Applying key stream that lies in memory. */
#ifndef NCV_GCM_PAD_H
#define NCV_GCM_PAD_H

#include "base/bytes.h"
#include "gcm/backend.h"

/* One vector register where the unit has them; the compiler splits it elsewhere. */
typedef uint64_t gcm_chunk __attribute__((vector_size(GCM_BLOCK)));

/* out = in ^ pad over `size` <= 16 bytes, and the ciphertext replaces the pad. */
NCV_INLINE void gcm_apply_piece(uint8_t *out, uint8_t *pad, const uint8_t *in, size_t size,
                                gcm_direction direction)
{
    gcm_chunk before = {0}, after = {0};
    __builtin_memcpy(&before, in, size);
    __builtin_memcpy(&after, pad, size);
    after ^= before;
    const gcm_chunk ciphertext = direction == GCM_ENCRYPT ? after : before;
    __builtin_memcpy(out, &after, size);
    __builtin_memcpy(pad, &ciphertext, size);
}

/* The same for any length. */
NCV_INLINE void gcm_apply_pad(uint8_t *out, uint8_t *pad, const uint8_t *in, size_t len,
                              gcm_direction direction)
{
    size_t at = 0;
    for (; len - at >= GCM_BLOCK; at += GCM_BLOCK)
        gcm_apply_piece(out + at, pad + at, in + at, GCM_BLOCK, direction);
    for (; at < len; at++) {
        const uint8_t before = in[at], after = before ^ pad[at];
        out[at] = after;
        pad[at] = direction == GCM_ENCRYPT ? after : before;
    }
}

#endif
