/* The public arithmetic modulo N. */
#include <neoncurve/fourq.h>

#include "base/wipe.h"
#include "fourq/group.h"

enum { SIZE = NCV_FOURQ_SCALAR_SIZE, STACK = NCV_MODN_STACK + 512 };

typedef void operation(uint64_t *r, const uint64_t *a, const uint64_t *b, const ncv_modulus *m);

static NCV_NOINLINE void reduce(uint8_t r[32], const uint8_t *in, size_t len)
{
    uint64_t x[4];
    ncv_modn_reduce_le(x, in, len, &ncv_fourq_order);
    ncv_words_store_le(r, SIZE, x);
}

static NCV_NOINLINE void combine(uint8_t r[32], const uint8_t a[32], const uint8_t b[32],
                                 operation *apply)
{
    uint64_t x[4], y[4];
    ncv_modn_reduce_le(x, a, SIZE, &ncv_fourq_order);
    ncv_modn_reduce_le(y, b, SIZE, &ncv_fourq_order);
    apply(x, x, y, &ncv_fourq_order);
    ncv_words_store_le(r, SIZE, x);
}

static NCV_NOINLINE ncv_status invert(uint8_t r[32], const uint8_t a[32])
{
    uint64_t x[4];
    ncv_modn_reduce_le(x, a, SIZE, &ncv_fourq_order);
    ncv_modn_invert(x, x, &ncv_fourq_order);
    ncv_words_store_le(r, SIZE, x);
    /* The status tells whether there is an inverse. */
    return ncv_declassify_mask(ncv_words_is_zero(x, 4)) ? NCV_ERR_SECRET_KEY : NCV_OK;
}

/* 384 random bits leave a bias below 2^-138. Only a broken generator gives zero. */
static NCV_NOINLINE ncv_status draw(uint8_t r[32], const ncv_rng *rng)
{
    static const uint8_t ZERO[SIZE] = {0};
    uint8_t bytes[48];
    ncv_status status = ncv_random(bytes, sizeof bytes, rng);
    reduce(r, bytes, sizeof bytes);
    return ncv_declassify_mask(ncv_mask_bytes_equal(r, ZERO, SIZE)) ? NCV_ERR_RANDOM : status;
}

ncv_status ncv_fourq_scalar_random(uint8_t r[32], const ncv_rng *rng)
{
    NCV_FIXED_TIMING;
    ncv_status status = draw(r, rng);
    ncv_wipe_traces(STACK);
    return status;
}

void ncv_fourq_scalar_reduce(uint8_t r[32], const uint8_t *in, size_t len)
{
    NCV_FIXED_TIMING;
    reduce(r, in, len);
    ncv_wipe_traces(STACK);
}

void ncv_fourq_scalar_add(uint8_t r[32], const uint8_t a[32], const uint8_t b[32])
{
    NCV_FIXED_TIMING;
    combine(r, a, b, ncv_modn_add);
    ncv_wipe_traces(STACK);
}

void ncv_fourq_scalar_sub(uint8_t r[32], const uint8_t a[32], const uint8_t b[32])
{
    NCV_FIXED_TIMING;
    combine(r, a, b, ncv_modn_sub);
    ncv_wipe_traces(STACK);
}

void ncv_fourq_scalar_mul(uint8_t r[32], const uint8_t a[32], const uint8_t b[32])
{
    NCV_FIXED_TIMING;
    combine(r, a, b, ncv_modn_mul);
    ncv_wipe_traces(STACK);
}

ncv_status ncv_fourq_scalar_invert(uint8_t r[32], const uint8_t a[32])
{
    NCV_FIXED_TIMING;
    ncv_status status = invert(r, a);
    ncv_wipe_traces(STACK);
    return status;
}
