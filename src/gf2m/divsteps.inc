/* Inversion by the polynomial divsteps of Bernstein and Yang (2019), for hardware multipliers.
 *
 * From (delta, f, g) = (1, modulus, a), 2m - 1 steps leave f = 1. Steps run on the low words in
 * batches, and each batch's matrix is then applied to (f, g) and to the cofactors (d, e), for which
 * a d = f z^(steps so far - all steps) modulo the modulus.
 */

enum { BATCH_STEPS = 63, BATCHES = (2 * FE_BITS - 1 + BATCH_STEPS - 1) / BATCH_STEPS };

/* z^BATCH_STEPS (f', g') = (uf + vg, qf + rg). Each vector is one row: (u, v) or (q, r). */
typedef struct {
    vec f_row, g_row;
} transition;

/* `minus_delta` is kept negated so that its sign bit is the condition delta > 0. */
NCV_INLINE transition divsteps(uint64_t *minus_delta, uint64_t f, uint64_t g)
{
    uint64_t u = 1, v = 0, q = 0, r = 1, z = *minus_delta;
#pragma GCC unroll 7
    for (int i = 0; i < BATCH_STEPS; i++) {
        ncv_mask odd = ncv_mask_bit(g), swap = ncv_mask_bit(z >> 63) & odd;
        g ^= f & odd;
        q ^= u & odd;
        r ^= v & odd;
        f ^= g & swap; /* g is now f + g, so this makes f the old g. */
        u ^= q & swap;
        v ^= r & swap;
        z = (z ^ swap) + ~swap; /* (swap ? -z : z) - 1 */
        g >>= 1;
        u <<= 1;
        v <<= 1;
    }
    *minus_delta = z;
    return (transition){{u, v}, {q, r}};
}

NCV_INLINE void combine(vec *part, vec row, const vec *a, const vec *b)
{
    product_clear(part, FE_WORDS + 1);
    product_add_word(part, a, vec_lows(row, row), FE_WORDS);
    product_add_word(part, b, vec_highs(row, row), FE_WORDS);
}

/* r = (row . (f, g)) / z^63, which is exact. */
NCV_INLINE void apply_and_shift(vec *r, vec row, const vec *f, const vec *g)
{
    vec part[FE_PARTS + 2];
    combine(part, row, f, g);
    FE_EACH(i) {
        vec words = product_words(part, 2 * i), next = product_words(part, 2 * i + 2);
        r[i] = words >> 63 ^ vec_middle(words, next) << 1;
    }
}

NCV_INLINE void apply_and_reduce(vec *r, vec row, const vec *d, const vec *e)
{
    vec part[FE_PARTS + 2];
    combine(part, row, d, e);
    reduce(r, part, FE_WORDS + 1);
}

/* The modulus must fit an element, so m is not a multiple of 64. */
static __attribute__((unused)) void invert_divsteps(vec *r, const vec *a)
{
    static const fe modulus = FE_MODULUS, start = FE_DIVSTEPS_START; /* z^-(all steps) */
    _Static_assert(BATCHES * BATCH_STEPS == FE_DIVSTEPS, "the constant assumes this count");
    fe f, g, d, e, next;
    fe_copy(f, modulus);
    fe_copy(g, a);
    fe_set_word(d, 0);
    fe_copy(e, start);
    uint64_t minus_delta = UINT64_MAX;
    for (int batch = 0; batch < BATCHES; batch++) {
        transition t = divsteps(&minus_delta, f[0][0], g[0][0]);
        apply_and_shift(next, t.f_row, f, g);
        apply_and_shift(g, t.g_row, f, g);
        fe_copy(f, next);
        apply_and_reduce(next, t.f_row, d, e);
        apply_and_reduce(e, t.g_row, d, e);
        fe_copy(d, next);
    }
    fe_copy(r, d);
}
