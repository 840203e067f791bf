/* Loads and stores at any alignment, in either byte order. */
#ifndef NCV_BASE_BYTES_H
#define NCV_BASE_BYTES_H

#include <stddef.h>
#include <stdint.h>

#include "base/compiler.h"

/* Freestanding builds have no <string.h>, but the compiler requires these of every environment. */
#if __STDC_HOSTED__
#include <string.h>
#else
void *memcpy(void *restrict to, const void *restrict from, size_t len);
void *memmove(void *to, const void *from, size_t len);
void *memset(void *to, int value, size_t len);
int memcmp(const void *a, const void *b, size_t len);
#endif

enum { NCV_BIG_ENDIAN = __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__ };

#define NCV_DEFINE_ACCESS(order, bits, swapped)                                                    \
    NCV_INLINE uint##bits##_t ncv_load_##order##bits(const uint8_t *in)                            \
    {                                                                                              \
        uint##bits##_t x;                                                                          \
        __builtin_memcpy(&x, in, sizeof x);                                                        \
        return (swapped) ? __builtin_bswap##bits(x) : x;                                           \
    }                                                                                              \
    NCV_INLINE void ncv_store_##order##bits(uint8_t *out, uint##bits##_t x)                        \
    {                                                                                              \
        x = (swapped) ? __builtin_bswap##bits(x) : x;                                              \
        __builtin_memcpy(out, &x, sizeof x);                                                       \
    }

/* ncv_load_le32, ncv_store_le32, ncv_load_le64, ... ncv_store_be64 */
NCV_DEFINE_ACCESS(le, 32, NCV_BIG_ENDIAN)
NCV_DEFINE_ACCESS(le, 64, NCV_BIG_ENDIAN)
NCV_DEFINE_ACCESS(be, 32, !NCV_BIG_ENDIAN)
NCV_DEFINE_ACCESS(be, 64, !NCV_BIG_ENDIAN)

/* memmove for a caller's pointers, which may be NULL when `len` is 0. */
NCV_INLINE void ncv_copy(void *to, const void *from, size_t len)
{
    if (len)
        memmove(to, from, len);
}

#endif
