/* Both operands of a product are secret. A subject gives their lengths in words. */
#include <neoncurve/poly.h>
#include <stdlib.h>

#include "ct/ct.h"
#include "poly/backend.h"

enum { MAX_WORDS = 8192 };

static uint64_t a[MAX_WORDS], b[MAX_WORDS], r[2 * MAX_WORDS];
static _Alignas(32) uint64_t scratch[12 * MAX_WORDS];
static size_t a_words, b_words;

static void prepare(const char *subject, unsigned variant)
{
    char *rest;
    a_words = strtoul(subject, &rest, 10);
    b_words = strtoul(rest + 1, NULL, 10);
    ct_fill_secret(a, 8 * a_words, variant);
    ct_fill_secret(b, 8 * b_words, variant);
}

static ncv_status call(void)
{
    return ncv_poly_mul(r, a, a_words, b, b_words, scratch, sizeof scratch);
}

CT_CASE(poly_mul, .covers = "ncv_poly_mul",
        .subjects = "1x1 2x2 3x3 4x4 5x5 6x6 7x7 8x8 2x3 7x8 9x9 16x16 19x13 32x33 200x200",
        .full_subjects = "1x2 4x5 8x9 21x21 80x80 3071x3071 8192x8192", .prepare = prepare,
        .call = call)

/* The public call takes the FFT only at lengths that are slow to trace. */
static ncv_status transform(void)
{
    ncv_poly_ops()->fft(r, a, a_words, b, b_words, scratch);
    return NCV_OK;
}

CT_CASE(fft, .covers = "", .subjects = "70x90", .prepare = prepare, .call = transform)
