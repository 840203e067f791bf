/* Constant time of arithmetic modulo n. The subject names the modulus. */
#include "ct/ct.h"
#include "moduli.h"

static const ncv_modulus *m;
static uint8_t wide[150];
static uint64_t a[NCV_MAX_WORDS], b[NCV_MAX_WORDS], r[2 * NCV_MAX_WORDS];

/* Variant 0 makes a = 0, whose inversion never swaps. */
static void prepare(const char *subject, unsigned variant)
{
    m = modulus_named(subject);
    ct_require(m ? NCV_OK : NCV_ERR_ARGUMENT);
    ct_fill_secret(wide, sizeof wide, variant);
    ncv_modn_reduce_be(a, wide, 40, m);
}

static ncv_status arithmetic(void)
{
    ncv_modn_reduce_le(b, wide, sizeof wide, m);
    ncv_modn_reduce_be(r, wide, sizeof wide, m);
    ncv_modn_add(r, r, b, m);
    ncv_modn_sub(r, r, a, m);
    ncv_modn_negate(r, r, m);
    ncv_modn_mul(b, r, a, m);
    ncv_words_mul(r, 2 * (size_t)m->words, a, m->words, b, m->words);
    ncv_words_shift_right(r, r, 2 * (size_t)m->words, 5);
    ncv_modn_reduce_le(r, (const uint8_t *)r, 16 * (size_t)m->words, m);
    const ncv_mask mask =
        ncv_modn_in_range(r, m) ^ ncv_words_is_zero(a, m->words) ^ ncv_words_equal(a, b, m->words);
    ncv_words_select(r, mask, a, r, m->words);
    ncv_modn_invert(r, a, m);
    ncv_modn_divide(r, b, r, m);
    ncv_words_store_be(wide, m->bytes, r);
    ncv_words_store_le(wide, m->bytes, r);
    return NCV_OK;
}

CT_CASE(modn, .covers = "", .subjects = "2^127-1 K-283", .full_subjects = "2^255-19 B-571",
        .prepare = prepare, .call = arithmetic)
