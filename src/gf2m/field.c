/* The field operations that are too rare to compile for each field and back end. */
#include "gf2m/field.h"

#include "base/bytes.h"
#include "scalar/words.h"

/* The bits of the top word from z^m up, moved down. None if m is a multiple of 64. */
static uint64_t excess(const ncv_gf2m *field, const uint64_t *a)
{
    return field->degree % 64 ? a[field->words - 1] >> field->degree % 64 : 0;
}

/* r += word z^shift */
static void add_shifted(uint64_t *r, uint64_t word, unsigned shift)
{
    r[shift / 64] ^= word << shift % 64;
    r[shift / 64 + 1] ^= word >> 1 >> (63 - shift % 64);
}

void ncv_fe_to_words(const ncv_gf2m *field, uint64_t *r, const vec *a)
{
    for (unsigned i = 0; i < NCV_FE_WORDS; i++)
        r[i] = i < field->words ? a[i / 2][i % 2] : 0;
    /* Adding a multiple of f clears the excess. Every tap is below m - 64, so once is enough. */
    uint64_t over = excess(field, r);
    add_shifted(r, over, field->degree);
    for (unsigned i = 0; i < field->tap_count; i++)
        add_shifted(r, over, field->taps[i]);
}

void ncv_fe_from_words(const ncv_gf2m *field, vec *r, const uint64_t *a)
{
    for (unsigned i = 0; i < field->words; i += 2)
        r[i / 2] = (vec){a[i], i + 1 < field->words ? a[i + 1] : 0};
}

ncv_mask ncv_fe_decode(const ncv_gf2m *field, vec *r, const uint8_t *in)
{
    uint64_t words[NCV_FE_WORDS];
    ncv_words_load_be(words, field->words, in, field->bytes);
    ncv_fe_from_words(field, r, words);
    return ncv_mask_zero(excess(field, words));
}

NCV_NOINLINE void ncv_fe_encode(const ncv_gf2m *field, uint8_t *out, const vec *a)
{
    uint64_t words[NCV_FE_WORDS];
    ncv_fe_to_words(field, words, a);
    ncv_words_store_be(out, field->bytes, words);
}

void ncv_fe_reduce(const ncv_gf2m *field, vec *r, const uint8_t *in, size_t len)
{
    /* Horner's rule, a whole element's worth of words at a time. */
    const size_t chunk = 8 * (size_t)field->words;
    uint64_t words[NCV_FE_WORDS] = {0};
    ncv_fe radix, next;
    for (unsigned i = 0; i < field->tap_count; i++) /* z^(64 words) = z^(64 words - m) (f - z^m) */
        add_shifted(words, 1, 64U * field->words - field->degree + field->taps[i]);
    ncv_fe_from_words(field, radix, words);

    memset(r, 0, field->vecs * sizeof(vec));
    size_t head = len;
    while (head > chunk)
        head -= chunk;
    for (size_t done = 0, take = head; done < len; done += take, take = chunk) {
        ncv_words_load_be(words, field->words, in + done, take);
        ncv_fe_from_words(field, next, words);
        ncv_fe_mul(field, r, r, radix);
        ncv_fe_add(field, r, r, next);
    }
}

ncv_mask ncv_fe_is_zero(const ncv_gf2m *field, const vec *a)
{
    uint64_t words[NCV_FE_WORDS];
    ncv_fe_to_words(field, words, a);
    return ncv_words_is_zero(words, field->words);
}

ncv_mask ncv_fe_equal(const ncv_gf2m *field, const vec *a, const vec *b)
{
    ncv_fe sum = {0};
    ncv_fe_add(field, sum, a, b);
    return ncv_fe_is_zero(field, sum);
}

unsigned ncv_fe_low_bit(const ncv_gf2m *field, const vec *a)
{
    uint64_t words[NCV_FE_WORDS];
    ncv_fe_to_words(field, words, a);
    return words[0] & 1;
}

unsigned ncv_fe_trace(const ncv_gf2m *field, const vec *a)
{
    uint64_t words[NCV_FE_WORDS], sum = 0;
    ncv_fe_to_words(field, words, a);
    for (unsigned i = 0; i < field->trace_count; i++)
        sum ^= words[field->trace_bits[i] / 64] >> field->trace_bits[i] % 64;
    return sum & 1;
}

void ncv_fe_invert(const ncv_gf2m *field, vec *r, const vec *a)
{
    uint64_t words[NCV_FE_WORDS];
    ncv_fe reduced;
    ncv_fe_to_words(field, words, a);
    ncv_fe_from_words(field, reduced, words);
    field->ops()->invert(r, reduced);
}

/* Moves bit 2i to bit i. */
static uint64_t even_bits(uint64_t a)
{
    a &= 0x5555555555555555;
    a = (a | a >> 1) & 0x3333333333333333;
    a = (a | a >> 2) & 0x0f0f0f0f0f0f0f0f;
    a = (a | a >> 4) & 0x00ff00ff00ff00ff;
    a = (a | a >> 8) & 0x0000ffff0000ffff;
    return (uint32_t)(a | a >> 16);
}

/* a = even^2 + z odd^2, so its root is even + sqrt(z) odd. */
void ncv_fe_sqrt(const ncv_gf2m *field, vec *r, const vec *a)
{
    ncv_fe even = {0}, odd = {0};
    for (unsigned i = 0; i < field->vecs; i++) {
        even[i / 2][i % 2] = even_bits(a[i][0]) | even_bits(a[i][1]) << 32;
        odd[i / 2][i % 2] = even_bits(a[i][0] >> 1) | even_bits(a[i][1] >> 1) << 32;
    }
    ncv_fe_mul(field, odd, odd, field->sqrt_z);
    ncv_fe_add(field, r, even, odd);
}

/* With h(k) the sum of a^(4^i) over i < k: h(2k) = h(k) + h(k)^(4^k) and h(k + 1) = a + h(k)^4. */
void ncv_fe_half_trace(const ncv_gf2m *field, vec *r, const vec *a)
{
    const ncv_field_ops *ops = field->ops();
    const unsigned terms = (field->degree + 1U) / 2;
    ncv_fe sum, power;
    memcpy(sum, a, field->vecs * sizeof(vec));
    for (int bit = 30 - __builtin_clz(terms); bit >= 0; bit--) {
        ops->sqr_n(power, sum, 2 * (terms >> (bit + 1)));
        ncv_fe_add(field, sum, sum, power);
        if (terms >> bit & 1) {
            ops->sqr_n(power, sum, 2);
            ncv_fe_add(field, sum, power, a);
        }
    }
    memcpy(r, sum, field->vecs * sizeof(vec));
}
