/* What each back end supplies for carry-less products. */
#ifndef NCV_POLY_BACKEND_H
#define NCV_POLY_BACKEND_H

#include <neoncurve/poly.h>

#include "base/choice.h"

/* A product of fixed size. `r` may start at either operand. */
typedef void ncv_poly_kernel(uint64_t *r, const uint64_t *a, const uint64_t *b);

enum {
    NCV_POLY_MOST_KERNELS = 16,
    NCV_POLY_LEAST_FFT = 3072,   /* No back end takes the FFT for fewer words. */
    NCV_POLY_FFT_MULTIPLE = 256, /* It evaluates at a multiple of this many points. */
};

typedef struct {
    size_t kernel_words;                            /* at least NCV_POLY_SMALL_WORDS */
    ncv_poly_kernel *kernel[NCV_POLY_MOST_KERNELS]; /* For 1 to kernel_words words. */
    uint16_t stack[NCV_POLY_MOST_KERNELS];          /* The bytes in which each may leave secrets. */

    /* In both, `r` overlaps nothing, and `scratch` is aligned to 32 bytes. */

    /* Operands of n words each, with ncv_poly_split_words(n, lanes) of scratch. */
    size_t lanes; /* How many products it works on at a time: 1 or 2. */
    void (*split)(uint64_t *r, const uint64_t *a, const uint64_t *b, size_t n, uint64_t *scratch);

    /* Faster from fft_words on. Scratch is twice ncv_poly_fft_points(a_words + b_words) words. */
    size_t fft_words;
    void (*fft)(uint64_t *r, const uint64_t *a, size_t a_words, const uint64_t *b, size_t b_words,
                uint64_t *scratch);
} ncv_poly_backend;

NCV_DECLARE_LIST(ncv_poly_ops, ncv_poly_backend)

/* At least the depth to which either method recurses. */
NCV_INLINE size_t ncv_poly_levels(size_t words)
{
    size_t levels = 0;
    for (; words > NCV_POLY_SMALL_WORDS; words = (words + 1) / 2)
        levels++;
    return levels;
}

/* A step on n words takes at most 2n + 2 (Karatsuba) or 8n/3 + 17 (Toom) for itself, so a product
 * takes 4n and a little for each level. Below the first step, two may run at a time. */
NCV_INLINE size_t ncv_poly_split_words(size_t n, size_t lanes)
{
    return (2 + 2 * lanes) * n + ncv_poly_levels(n) * (n < 64 ? 8 : 64);
}

/* Two for each word of the product, and a power of two. */
NCV_INLINE size_t ncv_poly_fft_points(size_t product_words)
{
    size_t points = NCV_POLY_FFT_MULTIPLE;
    while (points < 2 * product_words)
        points *= 2;
    return points;
}

extern const uint64_t ncv_poly_cantor_sums[63];

#endif
