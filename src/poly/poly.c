/* The public product: checks, scratch space, and operands of unequal lengths. */
#include "base/bytes.h"
#include "base/compiler.h"
#include "base/wipe.h"
#include "poly/backend.h"

extern const ncv_poly_backend ncv_poly_portable, ncv_poly_neon, ncv_poly_pmull, ncv_poly_avx2;

static const ncv_entry BACKENDS[] = {
#if NCV_HAVE_AVX2
    {"avx2", NCV_AVX2_NEEDS, &ncv_poly_avx2},
#endif
#if NCV_HAVE_PMULL && NCV_ARCH_AARCH64
    {"pmull", NCV_PMULL_NEEDS, &ncv_poly_pmull},
#endif
#if NCV_HAVE_NEON
    {"neon", NCV_NEON_NEEDS, &ncv_poly_neon},
#endif
    {"portable", 0, &ncv_poly_portable},
};
NCV_LIST(ncv_poly_ops, ncv_poly_backend, BACKENDS)

#define MAX_WORDS (SIZE_MAX / 128) /* Scratch is under 8 words a word, so no size overflows. */

enum {
    SCRATCH_ALIGNMENT = 16,
    DRIVER_STACK = 384, /* Bytes that the frames of this file take, */
    LEVEL_STACK = 256,  /* and that each level of Karatsuba adds. */
};

typedef struct {
    const uint64_t *words;
    size_t count;
} operand;

typedef struct {
    size_t scratch_words, stack_bytes;
} needs;

static size_t min(size_t a, size_t b)
{
    return a < b ? a : b;
}

static size_t max(size_t a, size_t b)
{
    return a > b ? a : b;
}

/* Scratch holds a copy of an operand that the result would overwrite, the product of one square
 * block, and Karatsuba's sums. */
static needs needs_of(size_t a_words, size_t b_words)
{
    size_t n = min(a_words, b_words);
    needs total = {max(a_words, b_words) + 2 * n, DRIVER_STACK};
    while (n > NCV_POLY_SMALL_WORDS) {
        n = (n + 1) / 2;
        total.scratch_words += 4 * n;
        total.stack_bytes += LEVEL_STACK;
    }
    return total;
}

size_t ncv_poly_mul_scratch_size(size_t a_words, size_t b_words)
{
    size_t longer = max(a_words, b_words);
    if (longer > MAX_WORDS)
        return SIZE_MAX;
    if (longer <= NCV_POLY_SMALL_WORDS || !a_words || !b_words)
        return 0;
    return needs_of(a_words, b_words).scratch_words * sizeof(uint64_t) + SCRATCH_ALIGNMENT - 1;
}

/* Tiles the rectangle of word products with the largest squares, as Euclid's algorithm does. */
static void mul_by_squares(const ncv_poly_backend *backend, uint64_t *r, operand a, operand b,
                           uint64_t *scratch)
{
    memset(r, 0, (a.count + b.count) * sizeof *r);
    while (a.count && b.count) {
        operand *longer = a.count >= b.count ? &a : &b;
        size_t n = min(a.count, b.count);
        backend->mul(scratch, a.words, b.words, n, scratch + 2 * n);
        for (size_t i = 0; i < 2 * n; i++)
            r[i] ^= scratch[i];
        r += n;
        longer->words += n;
        longer->count -= n;
    }
}

static NCV_NOINLINE void mul(const ncv_poly_backend *backend, uint64_t *r, operand a, operand b,
                             uint64_t *scratch)
{
    size_t overwritten = max(r == a.words ? a.count : 0, r == b.words ? b.count : 0);
    if (overwritten) {
        memcpy(scratch, r, overwritten * sizeof *r);
        a.words = r == a.words ? scratch : a.words;
        b.words = r == b.words ? scratch : b.words;
        scratch += overwritten;
    }
    if (a.count == b.count)
        backend->mul(r, a.words, b.words, a.count, scratch);
    else
        mul_by_squares(backend, r, a, b, scratch);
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
    needs used = needs_of(a.count, b.count);
    mul(backend, r, a, b, room);
    ncv_wipe(room, used.scratch_words * sizeof *r);
    ncv_wipe_stack(used.stack_bytes + backend->stack[NCV_POLY_SMALL_WORDS - 1]);
    return NCV_OK;
}

static NCV_NOINLINE ncv_status mul_small(uint64_t *r, const uint64_t *a, const uint64_t *b,
                                         size_t n)
{
    const ncv_poly_backend *backend = ncv_poly_ops();
    backend->kernel[n - 1](r, a, b);
    ncv_wipe_stack(backend->stack[n - 1]);
    return NCV_OK;
}

ncv_status ncv_poly_mul(uint64_t *r, const uint64_t *a, size_t a_words, const uint64_t *b,
                        size_t b_words, void *scratch, size_t scratch_len)
{
    if (a_words != b_words || !a_words || a_words > NCV_POLY_SMALL_WORDS)
        return mul_any(r, a, a_words, b, b_words, scratch, scratch_len);
    return mul_small(r, a, b, a_words);
}
