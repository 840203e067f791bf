/* Multi-word integers: bytes, comparisons, sums and products. */
#include "scalar/words.h"

#include "base/bytes.h"
#include "scalar/product.h"

void ncv_words_load_be(uint64_t *r, size_t words, const uint8_t *in, size_t len)
{
    size_t i = 0;
    for (; len >= 8; len -= 8)
        r[i++] = ncv_load_be64(in + len - 8);
    uint64_t top = 0;
    for (size_t j = 0; j < len; j++)
        top = top << 8 | in[j];
    for (; i < words; top = 0)
        r[i++] = top;
}

void ncv_words_load_le(uint64_t *r, size_t words, const uint8_t *in, size_t len)
{
    size_t i = 0;
    for (; i < len / 8; i++)
        r[i] = ncv_load_le64(in + 8 * i);
    uint64_t top = 0;
    for (size_t j = len; j > 8 * i; j--)
        top = top << 8 | in[j - 1];
    for (; i < words; top = 0)
        r[i++] = top;
}

void ncv_words_store_be(uint8_t *out, size_t len, const uint64_t *a)
{
    for (; len >= 8; len -= 8)
        ncv_store_be64(out + len - 8, *a++);
    for (uint64_t top = len ? *a : 0; len > 0; top >>= 8)
        out[--len] = (uint8_t)top;
}

void ncv_words_store_le(uint8_t *out, size_t len, const uint64_t *a)
{
    size_t done = 0;
    for (; len - done >= 8; done += 8)
        ncv_store_le64(out + done, *a++);
    for (uint64_t top = done < len ? *a : 0; done < len; top >>= 8)
        out[done++] = (uint8_t)top;
}

ncv_mask ncv_words_is_zero(const uint64_t *a, size_t words)
{
    uint64_t any = 0;
    for (size_t i = 0; i < words; i++)
        any |= a[i];
    return ncv_mask_zero(any);
}

ncv_mask ncv_words_equal(const uint64_t *a, const uint64_t *b, size_t words)
{
    uint64_t any = 0;
    for (size_t i = 0; i < words; i++)
        any |= a[i] ^ b[i];
    return ncv_mask_zero(any);
}

void ncv_words_select(uint64_t *r, ncv_mask mask, const uint64_t *a, const uint64_t *b,
                      size_t words)
{
    for (size_t i = 0; i < words; i++)
        r[i] = b[i] ^ (mask & (a[i] ^ b[i]));
}

uint64_t ncv_words_add(uint64_t *r, const uint64_t *a, const uint64_t *b, size_t words)
{
    uint64_t carry = 0;
    for (size_t i = 0; i < words; i++)
        r[i] = word_add(a[i], b[i], &carry);
    return carry;
}

uint64_t ncv_words_sub(uint64_t *r, const uint64_t *a, const uint64_t *b, size_t words)
{
    uint64_t carry = 1; /* a - b = a + ~b + 1 */
    for (size_t i = 0; i < words; i++)
        r[i] = word_add(a[i], ~b[i], &carry);
    return carry ^ 1;
}

void ncv_words_shift_right(uint64_t *r, const uint64_t *a, size_t words, unsigned shift)
{
    for (size_t i = 0; i < words; i++) {
        uint64_t above = i + 1 < words ? a[i + 1] : 0;
        r[i] = a[i] >> shift | above << 1 << (63 - shift);
    }
}

void ncv_words_mul(uint64_t *r, size_t r_words, const uint64_t *a, size_t a_words,
                   const uint64_t *b, size_t b_words)
{
    memset(r, 0, 8 * r_words);
    for (size_t i = 0; i < a_words && i < r_words; i++) {
        const size_t count = b_words < r_words - i ? b_words : r_words - i;
        const uint64_t carry = add_multiple(r + i, a[i], b, count);
        if (i + count < r_words)
            r[i + count] = carry;
    }
}
