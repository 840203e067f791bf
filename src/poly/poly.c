/* The public product: checks, scratch space, and operands of unequal lengths. */
#include "base/bytes.h"
#include "base/compiler.h"
#include "base/wipe.h"
#include "poly/backend.h"
#include "poly/words.h"

extern const ncv_poly_backend ncv_poly_portable, ncv_poly_neon, ncv_poly_pmull, ncv_poly_sse,
    ncv_poly_avx2, ncv_poly_vaes;

static const ncv_entry BACKENDS[] = {
#if NCV_HAVE_VAES
    {"vaes", NCV_VAES_NEEDS, &ncv_poly_vaes},
#endif
#if NCV_HAVE_AVX2
    {"avx2", NCV_AVX2_NEEDS, &ncv_poly_avx2},
#endif
#if NCV_HAVE_SSE
    {"sse", NCV_SSE_NEEDS, &ncv_poly_sse},
#endif
#if NCV_HAVE_PMULL
    {"pmull", NCV_PMULL_NEEDS, &ncv_poly_pmull},
#endif
#if NCV_HAVE_NEON
    {"neon", NCV_NEON_NEEDS, &ncv_poly_neon},
#endif
    {"portable", 0, &ncv_poly_portable},
};
NCV_LIST(ncv_poly_ops, ncv_poly_backend, BACKENDS)

#define MAX_WORDS (SIZE_MAX / 128) /* Up to here, no size of scratch overflows. */

enum {
    SCRATCH_ALIGNMENT = 32,
    DRIVER_STACK = 1024, /* Bytes that the frames of this file and the innermost ones take, */
    LEVEL_STACK = 256,   /* and that each level of recursion adds. */
};

typedef struct {
    const uint64_t *words;
    size_t count;
} operand;

static size_t min(size_t a, size_t b)
{
    return a < b ? a : b;
}

static size_t max(size_t a, size_t b)
{
    return a > b ? a : b;
}

/* Whole vectors, so that what follows in the scratch space stays aligned. */
static size_t rounded(size_t words)
{
    return (words + 3) / 4 * 4;
}

/* Whether the product is done whole, if the FFT starts at `fft_words`. */
static bool is_one_block(size_t a_words, size_t b_words, size_t fft_words)
{
    const size_t n = min(a_words, b_words);
    return a_words == b_words || (n >= fft_words && max(a_words, b_words) <= 2 * n);
}

/* Room for the product of one square block, and for what a back end's method needs. */
static size_t work_words(size_t a_words, size_t b_words, size_t lanes, size_t fft_words)
{
    const size_t n = min(a_words, b_words), block = a_words == b_words ? 0 : rounded(2 * n);
    if (n <= NCV_POLY_SMALL_WORDS)
        return block;
    if (n < fft_words)
        return block + ncv_poly_split_words(n, lanes);
    const bool whole = is_one_block(a_words, b_words, fft_words);
    return block + 2 * ncv_poly_fft_points(whole ? a_words + b_words : 2 * n); /* at least 8n */
}

size_t ncv_poly_mul_scratch_size(size_t a_words, size_t b_words)
{
    size_t longer = max(a_words, b_words);
    if (longer > MAX_WORDS)
        return SIZE_MAX;
    if (longer <= NCV_POLY_SMALL_WORDS || !a_words || !b_words)
        return 0;
    /* A copy of an operand that the result would overwrite, and the most that any back end takes.
     */
    const size_t words = rounded(longer) + work_words(a_words, b_words, 2, NCV_POLY_LEAST_FFT);
    return words * sizeof(uint64_t) + SCRATCH_ALIGNMENT - 1;
}

static void mul_block(const ncv_poly_backend *backend, uint64_t *r, operand a, operand b,
                      uint64_t *scratch)
{
    if (min(a.count, b.count) >= backend->fft_words)
        backend->fft(r, a.words, a.count, b.words, b.count, scratch);
    else
        backend->split(r, a.words, b.words, a.count, scratch);
}

/* Tiles the rectangle of word products with the largest squares, as Euclid's algorithm does. */
static void mul_by_squares(const ncv_poly_backend *backend, uint64_t *r, operand a, operand b,
                           uint64_t *scratch)
{
    memset(r, 0, (a.count + b.count) * sizeof *r);
    while (a.count && b.count) {
        operand *longer = a.count >= b.count ? &a : &b;
        const size_t n = min(a.count, b.count);
        mul_block(backend, scratch, (operand){a.words, n}, (operand){b.words, n},
                  scratch + rounded(2 * n));
        add(r, r, scratch, 2 * n);
        r += n;
        longer->words += n;
        longer->count -= n;
    }
}

static NCV_NOINLINE void mul(const ncv_poly_backend *backend, uint64_t *r, operand a, operand b,
                             uint64_t *scratch)
{
    const size_t overwritten = max(r == a.words ? a.count : 0, r == b.words ? b.count : 0);
    uint64_t *work = scratch + rounded(overwritten);
    if (overwritten) {
        memcpy(scratch, r, overwritten * sizeof *r);
        a.words = r == a.words ? scratch : a.words;
        b.words = r == b.words ? scratch : b.words;
    }
    if (is_one_block(a.count, b.count, backend->fft_words))
        mul_block(backend, r, a, b, work);
    else
        mul_by_squares(backend, r, a, b, work);
    const size_t used = work_words(a.count, b.count, backend->lanes, backend->fft_words);
    ncv_wipe(scratch, (rounded(overwritten) + used) * sizeof *r);
}

static NCV_NOINLINE ncv_status mul_any(uint64_t *r, const uint64_t *a_start, size_t a_words,
                                       const uint64_t *b_start, size_t b_words, uint8_t *scratch,
                                       size_t scratch_len)
{
    const ncv_poly_backend *backend = ncv_poly_ops();
    operand a = {a_start, a_words}, b = {b_start, b_words};
    size_t size = ncv_poly_mul_scratch_size(a.count, b.count);
    if (size == SIZE_MAX)
        return NCV_ERR_LENGTH;
    if (scratch_len < size)
        return NCV_ERR_BUFFER;
    if (!a.count || !b.count) {
        ncv_wipe(r, (a.count + b.count) * sizeof *r);
        return NCV_OK;
    }
    uint64_t small[3 * NCV_POLY_SMALL_WORDS];
    void *room = size ? scratch + -(uintptr_t)scratch % SCRATCH_ALIGNMENT : (void *)small;
    mul(backend, r, a, b, room);
    const size_t levels = ncv_poly_levels(min(a.count, b.count));
    ncv_wipe_traces(DRIVER_STACK + levels * LEVEL_STACK +
                    backend->stack[backend->kernel_words - 1]);
    return NCV_OK;
}

static NCV_NOINLINE ncv_status mul_small(uint64_t *r, const uint64_t *a, const uint64_t *b,
                                         size_t n)
{
    const ncv_poly_backend *backend = ncv_poly_ops();
    backend->kernel[n - 1](r, a, b);
    ncv_wipe_traces(backend->stack[n - 1]);
    return NCV_OK;
}

ncv_status ncv_poly_mul(uint64_t *r, const uint64_t *a, size_t a_words, const uint64_t *b,
                        size_t b_words, void *scratch, size_t scratch_len)
{
    if (a_words != b_words || !a_words || a_words > NCV_POLY_SMALL_WORDS)
        return mul_any(r, a, a_words, b, b_words, scratch, scratch_len);
    return mul_small(r, a, b, a_words);
}
