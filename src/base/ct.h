/* Masks: the only way in which a secret may choose between values. */
#ifndef NCV_BASE_CT_H
#define NCV_BASE_CT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "base/compiler.h"

/* All ones or zero. */
typedef uint64_t ncv_mask;

#if defined(__has_feature)
#if __has_feature(memory_sanitizer)
#define NCV_NO_BARRIER /* MemorySanitizer counts any assembly operand as a use. */
#endif
#endif

/* Hides a value from the optimiser, which could otherwise turn a mask back into a branch. */
NCV_INLINE uint32_t ncv_barrier32(uint32_t x)
{
#ifndef NCV_NO_BARRIER
    __asm__("" : "+r"(x));
#endif
    return x;
}

NCV_INLINE uint64_t ncv_barrier(uint64_t x)
{
#if defined(NCV_NO_BARRIER)
    return x;
#elif UINTPTR_MAX > UINT32_MAX
    __asm__("" : "+r"(x));
    return x;
#else
    return (uint64_t)ncv_barrier32((uint32_t)(x >> 32)) << 32 | ncv_barrier32((uint32_t)x);
#endif
}

/* All ones if the lowest bit of `bit` is set. */
NCV_INLINE ncv_mask ncv_mask_bit(uint64_t bit)
{
#if UINTPTR_MAX > UINT32_MAX
    return ncv_barrier(0 - (bit & 1));
#else
    uint32_t half = ncv_barrier32(0 - ((uint32_t)bit & 1));
    return (uint64_t)half << 32 | half;
#endif
}

NCV_INLINE ncv_mask ncv_mask_zero(uint64_t x)
{
    x = ncv_barrier(x);
    return ncv_mask_bit((~x & (x - 1)) >> 63);
}

NCV_INLINE ncv_mask ncv_mask_equal(uint64_t a, uint64_t b)
{
    return ncv_mask_zero(a ^ b);
}

/* a < b: the borrow of a - b. */
NCV_INLINE ncv_mask ncv_mask_below(uint64_t a, uint64_t b)
{
    return ncv_mask_bit(((~a & b) | (~(a ^ b) & (ncv_barrier(a) - b))) >> 63);
}

/* mask ? a : b */
NCV_INLINE uint64_t ncv_select(ncv_mask mask, uint64_t a, uint64_t b)
{
    return b ^ (mask & (a ^ b));
}

NCV_INLINE ncv_mask ncv_mask_bytes_equal(const uint8_t *a, const uint8_t *b, size_t len)
{
    uint32_t difference = 0;
    for (size_t i = 0; i < len; i++)
        difference |= (uint32_t)(a[i] ^ b[i]);
    return ncv_mask_zero(difference);
}

/* Marks bytes derived from a secret as public; each call says why they are. It does nothing, and
 * the constant-time checks replace it at link time, so they test the code that users get. */
void ncv_declassify(const void *memory, size_t len);

NCV_INLINE bool ncv_declassify_mask(ncv_mask mask)
{
    uint8_t bit = (uint8_t)(mask & 1);
    ncv_declassify(&bit, sizeof bit);
    return bit;
}

#endif
