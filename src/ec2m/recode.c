/* Recodings in base 2. */
#include "ec2m/recode.h"

#include "base/bytes.h"

void ncv_ec_make_odd(uint64_t *r, const uint64_t *k, const ncv_curve *curve)
{
    const size_t words = curve->order.words;
    uint64_t sum[NCV_MAX_WORDS];
    ncv_words_add(sum, k, curve->order.n, words);
    ncv_words_select(r, ncv_mask_bit(k[0]), k, sum, words);
}

/* Room for the widest comb, and for signs_from() to read a word at its last sign. */
enum { SIGN_BYTES = 8 * (NCV_MAX_WORDS + 1) };

typedef struct {
    uint8_t bytes[SIGN_BYTES];
} signs;

/* Writes bits e_i with k = the sum of (2 e_i - 1) 2^i over i < count, modulo n (Hamburg 2012).
 * `count` exceeds the bits of n. */
static void recode_signs(signs *r, const uint64_t *k, unsigned count, const ncv_curve *curve)
{
    /* e = (k + 2^count - 1) / 2, for odd k below 2^count. */
    uint64_t e[NCV_MAX_WORDS + 1] = {0};
    NCV_ASSERT(count / 8 + 4 <= SIGN_BYTES);
    ncv_ec_make_odd(e, k, curve);
    ncv_words_shift_right(e, e, curve->order.words, 1);
    e[(count - 1) / 64] |= (uint64_t)1 << (count - 1) % 64;
    for (size_t i = 0; i < NCV_COUNT(e); i++)
        ncv_store_le64(r->bytes + 8 * i, e[i]);
}

/* At least 25 of them. */
NCV_INLINE uint32_t signs_from(const signs *e, unsigned first)
{
    return ncv_load_le32(e->bytes + first / 8) >> first % 8;
}

void ncv_ec_recode_regular(int8_t digits[NCV_MAX_REGULAR_DIGITS], const uint64_t *k,
                           const ncv_curve *curve)
{
    const unsigned places = curve->window - 1U, all = (1U << places) - 1;
    signs e;
    recode_signs(&e, k, curve->regular_digits * places, curve);
    for (unsigned i = 0; i < curve->regular_digits; i++)
        digits[i] = (int8_t)(2 * (int)(signs_from(&e, i * places) & all) - (int)all);
}

/* Four columns at a time, one in each byte of a word. */
void ncv_ec_recode_comb(int8_t digits[NCV_MAX_COLUMNS], const uint64_t *k, ncv_comb comb,
                        const ncv_curve *curve)
{
    const uint32_t ones = 0x01010101, tops = 0x80808080;
    signs e;
    recode_signs(&e, k, (unsigned)comb.teeth * comb.columns, curve);
    for (unsigned column = 0; column < comb.columns; column += 4) {
        uint32_t bits = 0;
        for (unsigned tooth = comb.teeth; tooth-- > 0;) {
            uint32_t row = signs_from(&e, tooth * comb.columns + column) & 15;
            row |= row << 14;
            bits = bits << 1 | ((row | row << 7) & ones);
        }
        /* 2 bits - (2^teeth - 1). The bias of 128 keeps each byte from borrowing. */
        const uint32_t biased = 2 * bits + (tops + ones - (ones << comb.teeth));
        ncv_store_le32((uint8_t *)digits + column, biased ^ tops);
    }
}
