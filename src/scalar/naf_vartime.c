/* The width-w non-adjacent form of a public integer. */
#include "base/bytes.h"
#include "scalar/words.h"

/* The 32 bits of k from `position` on. */
static uint32_t bits_at(const uint64_t *k, size_t words, size_t position)
{
    const size_t i = position / 64;
    const unsigned shift = position % 64;
    uint64_t bits = i < words ? k[i] >> shift : 0;
    if (shift > 32 && i + 1 < words)
        bits |= k[i + 1] << (64 - shift);
    return (uint32_t)bits;
}

size_t ncv_words_naf_vartime(int8_t *digits, size_t count, const uint64_t *k, size_t words,
                             unsigned w)
{
    enum { MAX_SKIP = 24 }; /* leaves a whole window among the 32 bits */
    size_t length = 0;
    uint32_t carry = 0;
    memset(digits, 0, count);
    /* What remains to be written is (k >> position) + carry. */
    for (size_t position = 0; position < count;) {
        const uint32_t rest = bits_at(k, words, position) + carry;
        const unsigned zeros = (unsigned)__builtin_ctz(rest | 1U << MAX_SKIP);
        position += zeros;
        if (zeros == MAX_SKIP || position >= count)
            continue;
        const uint32_t window = rest >> zeros & ((1U << w) - 1);
        carry = window >> (w - 1);
        digits[position] = (int8_t)((int)window - (int)(carry << w));
        length = position + 1;
        position += w;
    }
    return length;
}
