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

void ncv_ec_recode_signs(uint8_t signs[NCV_SIGN_BYTES], const uint64_t *k, unsigned count,
                         const ncv_curve *curve)
{
    /* e = (k + 2^count - 1) / 2, for odd k below 2^count. */
    uint64_t e[NCV_MAX_WORDS + 1] = {0};
    ncv_ec_make_odd(e, k, curve);
    ncv_words_shift_right(e, e, curve->order.words, 1);
    e[(count - 1) / 64] |= (uint64_t)1 << (count - 1) % 64;
    for (size_t i = 0; i < NCV_COUNT(e); i++)
        ncv_store_le64(signs + 8 * i, e[i]);
}

unsigned ncv_ec_recode_regular(int8_t digits[NCV_MAX_REGULAR_DIGITS], const uint64_t *k,
                               const ncv_curve *curve)
{
    if (curve->koblitz)
        return ncv_tau_recode_regular(digits, k, curve);

    const unsigned places = curve->window - 1U;
    uint8_t signs[NCV_SIGN_BYTES];
    unsigned count = curve->regular_digits;
    ncv_ec_recode_signs(signs, k, count * places, curve);
    for (unsigned i = 0; i < count; i++)
        digits[i] = (int8_t)ncv_ec_sign_digit(signs, i * places, 1, places);
    return count;
}

unsigned ncv_ec_recode_naf_vartime(int8_t digits[NCV_MAX_NAF_DIGITS], const uint64_t *k, bool fixed,
                                   const ncv_curve *curve)
{
    const ncv_koblitz *koblitz = curve->koblitz;
    memset(digits, 0, NCV_MAX_NAF_DIGITS);
    if (koblitz)
        return ncv_tau_recode_naf_vartime(digits, k, fixed ? &koblitz->fixed : &koblitz->variable,
                                          curve);
    return (unsigned)ncv_words_naf_vartime(digits, curve->order.bits + 1U, k, curve->order.words,
                                           fixed ? curve->naf_width : curve->window);
}
