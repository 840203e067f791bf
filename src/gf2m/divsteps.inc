/* Inversion by the polynomial divsteps of Bernstein and Yang (2019), for hardware multipliers.
 *
 * From (delta, f, g) = (1, modulus, a), 2m - 1 steps leave f = 1. Steps run on the low words in
 * batches, and each batch's matrix is then applied to (f, g) and to the cofactors (d, e), for which
 * a d = f z^(steps so far - all steps) modulo the modulus.
 *
 * Needs: fe.h, on a back end with VEC_HAS_PRODUCTS.
 * Gives: invert_divsteps.
 */
#if !defined(NCV_GF2M_FE_H) || !VEC_HAS_PRODUCTS
#error "include fe.h first, on a back end with products"
#endif

enum {
    RUN_STEPS = 20, /* as many as fit one word together with their matrix row */
    BATCH_STEPS = 3 * RUN_STEPS,
    BATCHES = (2 * FE_BITS - 1 + BATCH_STEPS - 1) / BATCH_STEPS,
};

/* z^steps (f', g') = (uf + vg, qf + rg). Each vector is one row: (u, v) or (q, r). */
typedef struct {
    vec f_row, g_row;
} transition;

/* If g is odd, f is added to it; and if z is negative too, f becomes the old g and z is negated.
 * Then g is halved and z falls by 1. Conditional moves take half the time of masks. */
NCV_INLINE void divstep(uint64_t *z, uint64_t *f, uint64_t *g)
{
    uint64_t sum = *g ^ *f, less = *z - 1;
#if NCV_ARCH_AARCH64 && !defined(NCV_NO_BARRIER)
    __asm__("tst   %[g], #1\n"
            "csel  %[sum], %[sum], %[g], ne\n"
            "ccmp  %[z], #0, #0, ne\n"
            "csel  %[f], %[g], %[f], mi\n"
            "csinv %[less], %[less], %[z], pl\n"
            : [sum] "+&r"(sum), [f] "+&r"(*f), [less] "+&r"(less)
            : [g] "r"(*g), [z] "r"(*z)
            : "cc");
#elif NCV_ARCH_X86_64 && !defined(NCV_NO_BARRIER)
    __asm__("test   $1, %b[g]\n"
            "cmovz  %[g], %[sum]\n"
            "test   %[negative], %[g]\n"
            "cmovnz %[g], %[f]\n"
            "cmovnz %[negated], %[less]\n"
            : [sum] "+&r"(sum), [f] "+&r"(*f), [less] "+&r"(less)
            : [g] "r"(*g), [negative] "r"(*z >> 63), [negated] "r"(~*z)
            : "cc");
#else
    const ncv_mask odd = ncv_mask_bit(*g), swap = ncv_mask_bit(*z >> 63) & odd;
    sum = ncv_select(odd, sum, *g);
    less = ncv_select(swap, ~*z, less);
    *f = ncv_select(swap, *g, *f);
#endif
    *g = sum >> 1;
    *z = less;
}

/* Each word holds a polynomial's low 20 bits and above them its row, in 21 bits an entry. The rows
 * start as z^20 times the identity, so halving a word shifts nothing from one part to the next.
 * `minus_delta` is kept negated so that its sign bit is the condition delta > 0. */
NCV_INLINE transition run_divsteps(uint64_t *minus_delta, vec low_words)
{
    const int first = RUN_STEPS, second = 2 * RUN_STEPS + 1;
    const uint64_t unit = (uint64_t)1 << RUN_STEPS;
    uint64_t f = (low_words[0] & (unit - 1)) | unit << first;
    uint64_t g = (low_words[1] & (unit - 1)) | unit << second;
    uint64_t z = *minus_delta;
    NCV_UNROLL
    for (int i = 0; i < RUN_STEPS; i++)
        divstep(&z, &f, &g);
    *minus_delta = z;
    return (transition){{f >> first & (2 * unit - 1), f >> second},
                        {g >> first & (2 * unit - 1), g >> second}};
}

/* The low words of a . b and c . d. */
NCV_INLINE vec dot_products(vec a, vec b, vec c, vec d)
{
    return vec_lows(vec_mul_ll(a, b) ^ vec_mul_hh(a, b), vec_mul_ll(c, d) ^ vec_mul_hh(c, d));
}

NCV_INLINE transition batch_divsteps(uint64_t *minus_delta, vec low_words)
{
    transition all = {{1, 0}, {0, 1}};
#pragma GCC unroll 1
    for (int done = 0; done < BATCH_STEPS; done += RUN_STEPS) {
        transition t = run_divsteps(minus_delta, low_words);
        low_words = dot_products(t.f_row, low_words, t.g_row, low_words) >> RUN_STEPS;
        vec left = vec_lows(all.f_row, all.g_row), right = vec_highs(all.f_row, all.g_row);
        all.f_row = dot_products(t.f_row, left, t.f_row, right);
        all.g_row = dot_products(t.g_row, left, t.g_row, right);
    }
    return all;
}

NCV_INLINE void combine(vec *part, vec row, const vec *a, const vec *b)
{
    product_clear(part, FE_WORDS + 1);
    product_add_word(part, a, vec_lows(row, row), FE_WORDS);
    product_add_word(part, b, vec_highs(row, row), FE_WORDS);
}

/* r = (row . (f, g)) / z^BATCH_STEPS, which is exact. */
NCV_INLINE void apply_and_shift(vec *r, vec row, const vec *f, const vec *g)
{
    vec part[FE_PARTS + 2];
    combine(part, row, f, g);
    FE_EACH(i) {
        vec words = product_words(part, 2 * i), next = product_words(part, 2 * i + 2);
        r[i] = words >> BATCH_STEPS ^ vec_middle(words, next) << (64 - BATCH_STEPS);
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
    for (int i = 0; i < BATCHES; i++) {
        transition t = batch_divsteps(&minus_delta, vec_lows(f[0], g[0]));
        apply_and_shift(next, t.f_row, f, g);
        apply_and_shift(g, t.g_row, f, g);
        fe_copy(f, next);
        apply_and_reduce(next, t.f_row, d, e);
        apply_and_reduce(e, t.g_row, d, e);
        fe_copy(d, next);
    }
    fe_copy(r, d);
}
