/* Carry-less products, compiled for each back end: a kernel for each small size, and the two
 * methods that build on them. */
#define WANT_BATCH
#include <stdbool.h>

#include "base/ct.h"
#include "poly/backend.h"
#include "poly/words.h"
#include "vec.h"

#include "arch/batch.h"

extern const ncv_poly_backend NCV_PER_BACKEND(ncv_poly);

#define KERNEL(words) NCV_PER_BACKEND(ncv_poly_mul##words)
#define UP_TO_8(X) X(1) X(2) X(3) X(4) X(5) X(6) X(7) X(8)
#define LANES VEC_BATCH
#define IS_PMULL_portable 0
#define IS_PMULL_pmull 1

/* For each kind of multiplier: the kernels, the bytes that they spill (tests/ct checks these), and
 * the lengths from which Toom's method and the FFT are faster. */
#if !VEC_HAS_PRODUCTS /* generated/poly_*.S */
#define KERNEL_WORDS 8
#define EACH_KERNEL UP_TO_8
#define STACK(n) (((n) > 2) * 64 * (n))
#define TOOM_WORDS 64
#define FFT_WORDS 32768
#elif NCV_ARCH_AARCH64 && NCV_PER_BACKEND(IS_PMULL) /* generated/poly_pmull_aarch64.S */
#define KERNEL_WORDS 16
#define EACH_KERNEL(X) UP_TO_8(X) X(9) X(10) X(11) X(12) X(13) X(14) X(15) X(16)
#define STACK(n) 0
#define TOOM_WORDS 200
#define FFT_WORDS 8192
#else
#define COMPILED_KERNELS
#define KERNEL_WORDS 9
#define EACH_KERNEL(X) UP_TO_8(X) X(9)
#define SPILLS(n) ((n) > (NCV_ARCH_ARMV7 ? 2 : 4))
#define STACK(n)                                                                                   \
    (VEC_FAST_PRODUCTS ? SPILLS(n) * LANES * (768 + 64 * (n)) : 256 + 80 * (n) + ((n) > 2) * 768)
#define TOOM_WORDS (VEC_FAST_PRODUCTS ? 260 : 100)
#define FFT_WORDS 3072
#endif

/* r = ab */
typedef struct {
    uint64_t *r;
    const uint64_t *a, *b;
} job;

#ifdef COMPILED_KERNELS
#include "poly/product.inc"

NCV_INLINE vec load_pair(const uint64_t *a, int at, int words)
{
    return at + 1 < words ? (vec)IN(two_words, a + at) : (vec){a[at], 0};
}

/* `count` is 1 or LANES. */
NCV_INLINE void mul_small(const job *jobs, int count, int words)
{
    const job first = jobs[0], last = jobs[count - 1];
    batch x[PRODUCT_MAX_VECS], y[PRODUCT_MAX_VECS], part[2 * PRODUCT_MAX_WORDS];
    NCV_UNROLL
    for (int i = 0; i < words; i += 2) {
        x[i / 2] = batch_of(load_pair(first.a, i, words), load_pair(last.a, i, words));
        y[i / 2] = batch_of(load_pair(first.b, i, words), load_pair(last.b, i, words));
    }
    product_clear(part, words);
    product_add(part, x, y, words);
    NCV_UNROLL
    for (int k = 0; k < 2 * words; k += 2) {
        const batch both = product_words(part, k);
        OUT(two_words, first.r + k) = batch_first(both);
        if (count == 2)
            OUT(two_words, last.r + k) = batch_second(both);
    }
}

#define DEFINE_KERNEL(words)                                                                       \
    NCV_SCHEDULE_EARLY static void KERNEL(words)(uint64_t *r, const uint64_t *a,                   \
                                                 const uint64_t *b)                                \
    {                                                                                              \
        mul_small(&(job){r, a, b}, 1, words);                                                      \
    }
#else
#define DEFINE_KERNEL(words) ncv_poly_kernel KERNEL(words);
#endif
EACH_KERNEL(DEFINE_KERNEL)

#if !VEC_HAS_PRODUCTS
NCV_INLINE vec mul_words(uint64_t a, uint64_t b)
{
    uint64_t r[2];
    KERNEL(1)(r, &a, &b);
    return (vec){r[0], r[1]};
}
#define vec_mul_ll(a, b) mul_words((a)[0], (b)[0])
#define vec_mul_hh(a, b) mul_words((a)[1], (b)[1])
#endif

#if LANES == 2
#define DEFINE_TWO(words)                                                                          \
    NCV_SCHEDULE_EARLY static void mul_two##words(const job *jobs)                                 \
    {                                                                                              \
        mul_small(jobs, 2, words);                                                                 \
    }
EACH_KERNEL(DEFINE_TWO)
#define LIST_TWO(words) mul_two##words,
static void (*const MUL_TWO[])(const job *) = {EACH_KERNEL(LIST_TWO)};
#endif

NCV_INLINE void kernels(const job *jobs, int count, size_t n)
{
#if LANES == 2
    if (count == 2) {
        MUL_TWO[n - 1](jobs);
        return;
    }
#endif
    (void)count;
    NCV_PER_BACKEND(ncv_poly).kernel[n - 1](jobs->r, jobs->a, jobs->b);
}

#include "poly/fft.inc"
#include "poly/split.inc"

_Static_assert(FFT_WORDS >= NCV_POLY_LEAST_FFT, "scratch is sized for the FFT only from there");

#define LIST_KERNEL(words) KERNEL(words),
#define LIST_STACK(words) STACK(words),

const ncv_poly_backend NCV_PER_BACKEND(ncv_poly) = {
    .kernel_words = KERNEL_WORDS,
    .kernel = {EACH_KERNEL(LIST_KERNEL)},
    .stack = {EACH_KERNEL(LIST_STACK)},
    .lanes = LANES,
    .split = split,
    .fft_words = FFT_WORDS,
    .fft = fft,
};
