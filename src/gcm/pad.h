/* Blocks and key stream that lie in memory. */
#ifndef NCV_GCM_PAD_H
#define NCV_GCM_PAD_H

#include "base/bytes.h"
#include "gcm/backend.h"

/* One vector register where the unit has them; the compiler splits it elsewhere. */
typedef uint64_t gcm_chunk __attribute__((vector_size(GCM_BLOCK)));

/* Writes two little-endian words. One store suits x86-64, where a load would stall on two. */
NCV_INLINE void gcm_store_words(uint8_t out[16], uint64_t first, uint64_t second)
{
    if (NCV_ARCH_X86_64) {
        const gcm_chunk both = {first, second};
        __builtin_memcpy(out, &both, sizeof both);
    } else {
        ncv_store_le64(out, first);
        ncv_store_le64(out + 8, second);
    }
}

NCV_INLINE void gcm_store_lengths(uint8_t out[16], uint64_t aad_len, uint64_t text_len)
{
    gcm_store_words(out, __builtin_bswap64(8 * aad_len), __builtin_bswap64(8 * text_len));
}

/* After this the compiler cannot read the caller's memory again in place of a copy of it. */
NCV_INLINE void gcm_keep_copies(void)
{
    __asm__ volatile("" : : : "memory");
}

/* out = in ^ pad over `size` <= 16 bytes, and the ciphertext replaces the pad. */
NCV_INLINE void gcm_apply_piece(uint8_t *out, uint8_t *pad, const uint8_t *in, size_t size,
                                gcm_task task)
{
    gcm_chunk before = {0}, after = {0};
    __builtin_memcpy(&before, in, size);
    gcm_keep_copies();
    __builtin_memcpy(&after, pad, size);
    after ^= before;
    const gcm_chunk ciphertext = task & GCM_ENCRYPT ? after : before;
    __builtin_memcpy(out, &after, size);
    __builtin_memcpy(pad, &ciphertext, size);
}

/* The same for any length. */
NCV_INLINE void gcm_apply_pad(uint8_t *out, uint8_t *pad, const uint8_t *in, size_t len,
                              gcm_task task)
{
    size_t at = 0;
    for (; len - at >= GCM_BLOCK; at += GCM_BLOCK)
        gcm_apply_piece(out + at, pad + at, in + at, GCM_BLOCK, task);
    for (; at < len; at++) {
        const uint8_t before = in[at];
        gcm_keep_copies();
        const uint8_t after = before ^ pad[at];
        out[at] = after;
        pad[at] = task & GCM_ENCRYPT ? after : before;
    }
}

#endif
