/* Sums, products and reduction modulo n. Montgomery's R = 2^(64 words) never leaves this file. */
#include "scalar/modn.h"

#include "base/bytes.h"
#include "scalar/product.h"

static const uint64_t ZERO[NCV_MAX_WORDS] = {0};

ncv_mask ncv_modn_in_range(const uint64_t *a, const ncv_modulus *m)
{
    uint64_t difference[NCV_MAX_WORDS];
    return ncv_mask_bit(ncv_words_sub(difference, a, m->n, m->words));
}

/* r = a + carry R mod n, given that this sum is below 2n. `r` is not `a`. */
static void reduce_once(uint64_t *r, const uint64_t *a, uint64_t carry, const ncv_modulus *m)
{
    const uint64_t borrow = ncv_words_sub(r, a, m->n, m->words);
    ncv_words_select(r, ncv_mask_bit(borrow ^ carry), a, r, m->words);
}

NCV_NOINLINE void ncv_modn_add(uint64_t *r, const uint64_t *a, const uint64_t *b,
                               const ncv_modulus *m)
{
    uint64_t sum[NCV_MAX_WORDS];
    const uint64_t carry = ncv_words_add(sum, a, b, m->words);
    reduce_once(r, sum, carry, m);
}

void ncv_modn_sub(uint64_t *r, const uint64_t *a, const uint64_t *b, const ncv_modulus *m)
{
    uint64_t correction[NCV_MAX_WORDS];
    const ncv_mask negative = ncv_mask_bit(ncv_words_sub(r, a, b, m->words));
    ncv_words_select(correction, negative, m->n, ZERO, m->words);
    ncv_words_add(r, r, correction, m->words);
}

NCV_NOINLINE void ncv_modn_negate(uint64_t *r, const uint64_t *a, const ncv_modulus *m)
{
    ncv_modn_sub(r, ZERO, a, m);
}

/* r = (a b + c) / R mod n. One of `a` and `b` is below n, so a b + c < R n and the quotient, after
 * adding a multiple of n below R n, is below 2n. `c` has room for NCV_MAX_WORDS. */
static void montgomery(uint64_t *r, const uint64_t *a, const uint64_t *b, const uint64_t *c,
                       const ncv_modulus *m)
{
    const size_t words = m->words;
    uint64_t t[2 * NCV_MAX_WORDS];
    uint64_t top = 0;
    memcpy(t, c, NCV_MAX_WORDS * sizeof *c);
    for (size_t i = 0; i < words; i++) {
        uint64_t unused = 0;
        const uint64_t carry_b = add_multiple(t + i, a[i], b, words);
        const uint64_t q = word_mul_add(t[i], m->neg_inverse, 0, &unused);
        t[i + words] = word_add(carry_b, add_multiple(t + i, q, m->n, words), &top);
    }
    reduce_once(r, t + words, top, m);
}

NCV_NOINLINE void ncv_modn_mul(uint64_t *r, const uint64_t *a, const uint64_t *b,
                               const ncv_modulus *m)
{
    montgomery(r, a, b, ZERO, m);
    montgomery(r, r, m->r_squared, ZERO, m);
}

void ncv_modn_divide_two_vartime(uint64_t *r, uint64_t *s, const uint64_t *b, const uint64_t *c,
                                 const uint64_t *a, const ncv_modulus *m)
{
    uint64_t factor[NCV_MAX_WORDS];
    ncv_modn_divide_vartime(factor, m->r, a, m); /* R/a, so that one reduction serves each */
    montgomery(r, b, factor, ZERO, m);
    montgomery(s, c, factor, ZERO, m);
}

/* Loads `count` bytes of a `len`-byte integer, from its byte of weight 256^offset up. */
typedef void chunk_loader(uint64_t *r, size_t words, const uint8_t *in, size_t len, size_t offset,
                          size_t count);

/* Horner's rule in radix R, on x/R for the part x read so far:
 * (x R + chunk) / R = ((x/R) R^2 + chunk) / R. The top chunk is x itself, so its factor is R. */
static void reduce(uint64_t *r, chunk_loader *load, const uint8_t *in, size_t len,
                   const ncv_modulus *m)
{
    const size_t step = 8 * (size_t)m->words;
    uint64_t sum[NCV_MAX_WORDS] = {0};
    uint64_t chunk[NCV_MAX_WORDS] = {0};
    size_t offset = 0;
    while (len - offset > step)
        offset += step;
    if (len > 0)
        load(sum, m->words, in, len, offset, len - offset);
    const uint64_t *factor = m->r;
    for (; offset > 0; factor = m->r_squared) {
        offset -= step;
        load(chunk, m->words, in, len, offset, step);
        montgomery(sum, sum, factor, chunk, m);
    }
    montgomery(r, sum, factor, ZERO, m);
}

static void load_be(uint64_t *r, size_t words, const uint8_t *in, size_t len, size_t offset,
                    size_t count)
{
    ncv_words_load_be(r, words, in + (len - offset - count), count);
}

static void load_le(uint64_t *r, size_t words, const uint8_t *in, size_t len, size_t offset,
                    size_t count)
{
    (void)len;
    ncv_words_load_le(r, words, in + offset, count);
}

NCV_NOINLINE void ncv_modn_reduce_be(uint64_t *r, const uint8_t *in, size_t len,
                                     const ncv_modulus *m)
{
    reduce(r, load_be, in, len, m);
}

void ncv_modn_reduce_le(uint64_t *r, const uint8_t *in, size_t len, const ncv_modulus *m)
{
    reduce(r, load_le, in, len, m);
}
