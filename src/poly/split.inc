/* Products of operands of one length, by splitting them in two (Karatsuba) or three (Toom).
 *
 * Needs: KERNEL_WORDS, TOOM_WORDS, and kernels(jobs, count, n) for n up to KERNEL_WORDS.
 *        LANES is 2 if that does two products as fast as one, and otherwise 1.
 * Gives: split().
 */
#if !defined(KERNEL_WORDS) || !defined(TOOM_WORDS) || !defined(LANES)
#error "define KERNEL_WORDS, TOOM_WORDS and LANES first"
#endif
_Static_assert(TOOM_WORDS >= 64, "ncv_poly_split_words() relies on it");

/* NOLINTBEGIN(misc-no-recursion): the depth is log2 of a public length. */
static void split_one(const job *jobs, size_t n, uint64_t *scratch);
static void split_two(const job *jobs, size_t n, uint64_t *scratch);

/* `count` products of n words, as many at a time as there are lanes. */
NCV_INLINE void products(const job *jobs, int count, size_t n, uint64_t *scratch)
{
    NCV_UNROLL
    for (int i = 0; i < 2 * LANES; i += LANES) {
        const int now = count - i < LANES ? count - i : LANES;
        if (now > 0 && n <= KERNEL_WORDS)
            kernels(jobs + i, now, n);
        else if (now > 0)
            (now == 1 ? split_one : split_two)(jobs + i, n, scratch);
    }
}

/* Karatsuba */

/* sum = a0 + a1, where a0 has `half` words and a1 has the other n - half. */
NCV_INLINE void add_halves(uint64_t *sum, const uint64_t *a, size_t half, size_t n)
{
    sum[half - 1] = a[half - 1];
    add(sum, a, a + half, n - half);
}

/* With r = L + H Y^2 on entry, adds (L + H + middle) Y, where Y shifts by `half` words. The upper
 * half of L and the lower half of H meet twice, so their sum is formed once. */
NCV_INLINE void add_middle(uint64_t *r, const uint64_t *middle, size_t half, size_t n)
{
    uint64_t *r1 = r + half, *r2 = r1 + half, *r3 = r2 + half;
    const size_t top = 2 * n - 3 * half; /* The words in r3: half, or two fewer. */
    size_t i = 0;
#define COMBINE(type, above)                                                                       \
    const type shared = IN(type, r1 + i) ^ IN(type, r2 + i);                                       \
    OUT(type, r1 + i) = shared ^ IN(type, r + i) ^ IN(type, middle + i);                           \
    OUT(type, r2 + i) = shared ^ (above) ^ IN(type, middle + half + i)
#define BELOW_TOP(type) COMBINE(type, IN(type, r3 + i))
    BY_VECTORS(i, top, BELOW_TOP);
    if (i < half) {
        COMBINE(two_words, 0);
    }
}

NCV_INLINE void karatsuba(const job *jobs, int count, size_t n, uint64_t *scratch)
{
    const size_t half = (n + 1) / 2;
    job longer[2 * LANES], high[LANES];
    NCV_UNROLL
    for (int i = 0; i < LANES; i++) {
        if (i == count)
            break;
        const job *j = &jobs[i];
        add_halves(scratch, j->a, half, n);
        add_halves(scratch + half, j->b, half, n);
        longer[2 * i] = *j;
        longer[2 * i + 1] = (job){scratch + 2 * half, scratch, scratch + half};
        high[i] = (job){j->r + 2 * half, j->a + half, j->b + half};
        scratch += 4 * half;
    }
    products(longer, 2 * count, half, scratch);
    products(high, count, n - half, scratch);
    for (int i = 0; i < count; i++)
        add_middle(longer[2 * i].r, longer[2 * i + 1].r, half, n);
}

/* Toom-3 at 0, 1, x, x + 1 and infinity (Bodrato 2007), where x = z^64 shifts by a word. An operand
 * is u0 + u1 Y + u2 Y^2, in k, k and n - 2k words, and the product has coefficients c0 to c4. */

/* Writes u(1) in k words, and u(x) and u(x + 1) in k + 2. */
static void evaluate(uint64_t *at_1, uint64_t *at_x, uint64_t *at_x_1, const uint64_t *u, size_t k,
                     size_t n)
{
    const size_t top = n - 2 * k;
    add_long(at_1, u, u + k, k);
    add_long(at_1, at_1, u + 2 * k, top);

    at_x_1[0] = at_x_1[k + 1] = 0; /* First it is u1 x + u2 x^2. */
    at_x_1[1] = u[k];
    at_x_1[k] = u[2 * k - 1];
    at_x_1[k - 1] = u[2 * k - 2];
    add_long(at_x_1 + 2, u + k + 1, u + 2 * k, top < k ? top : k - 1);
    if (top == k)
        at_x_1[k + 1] = u[n - 1];

    add_long(at_x, at_x_1, u, k);
    at_x[k] = at_x_1[k];
    at_x[k + 1] = at_x_1[k + 1];
    add_long(at_x_1, at_x_1, at_1, k);
}

/* On entry r has c0 and c4 in their places, and w1, wx and wy are the values at 1, x and x + 1:
 *
 *   Q = (wx + c0 + c4 x^4) / x             = c1 + c2 x + c3 x^2
 *   R = (wy + c0 + c4 (x^4 + 1)) / (x + 1) = Q + c2 + c3
 *   c1 = w1 + c0 + c4 + Q + R,   c3 = ((Q + c1) / x + Q + R) / (x + 1),   c2 = Q + R + c3
 *
 * Dividing by x + 1 is a running sum, so one pass from the lowest word does it all. */
static void interpolate(uint64_t *r, uint64_t *w1, uint64_t *wx, uint64_t *wy, size_t k, size_t n)
{
    const uint64_t *c0 = r, *c4 = r + 4 * k;
    const size_t top = 2 * (n - 2 * k);
    uint64_t *c1 = w1, *c2 = wy, *c3 = wx;
    uint64_t big_r = 0, running = 0, q_plus_r = 0, c4_back[4] = {0};
    r[2 * k] = r[2 * k + 1] = w1[2 * k] = 0;
#pragma GCC unroll 4
    for (size_t i = 0; i <= 2 * k; i++) {
        const uint64_t c4_here = i < top ? c4[i] : 0, ends = c0[i] ^ c4_here;
        const uint64_t q = wx[i + 1] ^ c0[i + 1] ^ c4_back[2];
        big_r ^= wy[i] ^ ends ^ c4_back[3];
        const uint64_t q_plus_c1 = w1[i] ^ ends ^ big_r;
        c1[i] = q_plus_c1 ^ q;
        running ^= q_plus_c1 ^ q_plus_r; /* word i - 1 of c3; 0 at first, as x divides Q + c1 */
        c3[i] = running;
        c2[i] = running ^ q_plus_r;
        q_plus_r = q ^ big_r;
        c4_back[3] = c4_back[2];
        c4_back[2] = c4_back[1];
        c4_back[1] = c4_back[0];
        c4_back[0] = c4_here;
    }
    add_long(r + k, r + k, c1, k);
    add_long(r + 2 * k, c1 + k, c2 + 1, k);
    add_long(r + 3 * k, c2 + 1 + k, c3 + 1, k);
    add_long(r + 4 * k, r + 4 * k, c3 + 1 + k, k);
}

NCV_INLINE void toom(const job *jobs, int count, size_t n, uint64_t *scratch)
{
    const size_t k = (n + 2) / 3, wide = k + 2;
    job shifted[2 * LANES], plain[2 * LANES], high[LANES];
    for (int i = 0; i < count; i++) {
        const job *j = &jobs[i];
        uint64_t *at = j->r, *at_1 = scratch; /* r is free until c0 and c4 are computed. */
        uint64_t *wx = at_1 + 2 * k, *wy = wx + 2 * wide, *w1 = wy + 2 * wide;
        evaluate(at_1, at, at + wide, j->a, k, n);
        evaluate(at_1 + k, at + 2 * wide, at + 3 * wide, j->b, k, n);
        shifted[2 * i] = (job){wx, at, at + 2 * wide};
        shifted[2 * i + 1] = (job){wy, at + wide, at + 3 * wide};
        plain[2 * i] = *j;
        plain[2 * i + 1] = (job){w1, at_1, at_1 + k};
        high[i] = (job){j->r + 4 * k, j->a + 2 * k, j->b + 2 * k};
        scratch = w1 + 2 * wide;
    }
    products(shifted, 2 * count, wide, scratch);
    products(plain, 2 * count, k, scratch);
    products(high, count, n - 2 * k, scratch);
    for (int i = 0; i < count; i++)
        interpolate(plain[2 * i].r, plain[2 * i + 1].r, shifted[2 * i].r, shifted[2 * i + 1].r, k,
                    n);
}

static NCV_NOINLINE void toom_one(const job *jobs, size_t n, uint64_t *scratch)
{
    toom(jobs, 1, n, scratch);
}

static NCV_NOINLINE __attribute__((unused)) void toom_two(const job *jobs, size_t n,
                                                          uint64_t *scratch)
{
    toom(jobs, LANES, n, scratch);
}

/* Next to fast kernels the loops would cost more than their sums, so each length gets its own code.
 */
#define UNROLLED(n)                                                                                \
    case n:                                                                                        \
        if (VEC_FAST_PRODUCTS && (n) > KERNEL_WORDS) {                                             \
            karatsuba(jobs, count, n, scratch);                                                    \
            return true;                                                                           \
        }                                                                                          \
        break;
#define UNROLLED_ABOVE(half) UNROLLED(2 * (half) - 1) UNROLLED(2 * (half))

NCV_INLINE bool last_step(const job *jobs, int count, size_t n, uint64_t *scratch)
{
    switch (n) {
        EACH_KERNEL(UNROLLED_ABOVE)
    default:
        break;
    }
    return false;
}

static NCV_NOINLINE void split_one(const job *jobs, size_t n, uint64_t *scratch)
{
    if (last_step(jobs, 1, n, scratch))
        return;
    if (n >= TOOM_WORDS)
        toom_one(jobs, n, scratch);
    else
        karatsuba(jobs, 1, n, scratch);
}

static NCV_NOINLINE __attribute__((unused)) void split_two(const job *jobs, size_t n,
                                                           uint64_t *scratch)
{
    if (n >= TOOM_WORDS)
        toom_two(jobs, n, scratch);
    else
        karatsuba(jobs, LANES, n, scratch);
}
/* NOLINTEND(misc-no-recursion) */

static void split(uint64_t *r, const uint64_t *a, const uint64_t *b, size_t n, uint64_t *scratch)
{
    products(&(job){r, a, b}, 1, n, scratch);
}
