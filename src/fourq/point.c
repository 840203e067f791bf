/* The public group interface. Any point may be secret, so every call wipes the stack. */
#include "base/wipe.h"
#include "fourq/encode.h"

typedef struct NCV_MAY_ALIAS {
    ncv_fourq_xyz xyz;
    uint64_t valid; /* public, and 0 in a zeroed struct */
} member;

_Static_assert(sizeof(member) <= sizeof(ncv_fourq_point), "the public struct must hold a member");

static const ncv_fourq_xyz *coordinates(const ncv_fourq_point *p)
{
    return &((const member *)p)->xyz;
}

static bool is_valid(const ncv_fourq_point *p)
{
    return ((const member *)p)->valid != 0;
}

/* The arithmetic runs on invalid points too, harmlessly; this is where its result is dropped. */
static void finish(ncv_fourq_point *r, const ncv_fourq_xyz *result, bool valid)
{
    *r = (ncv_fourq_point){{0}};
    if (valid)
        *(member *)r = (member){*result, 1};
}

size_t ncv_fourq_point_sizeof(void)
{
    return sizeof(ncv_fourq_point);
}

void ncv_fourq_point_identity(ncv_fourq_point *r)
{
    finish(r, &ncv_fourq_identity, true);
}

void ncv_fourq_point_generator(ncv_fourq_point *r)
{
    finish(r, &ncv_fourq_generator, true);
}

/* From and to bytes */

static NCV_NOINLINE void read_point(ncv_fourq_point *r, ncv_fourq_input input, const uint8_t *in,
                                    size_t len)
{
    ncv_fourq_xyz result;
    const bool valid = ncv_fourq_read(&result, input, in, len);
    finish(r, &result, valid);
}

static ncv_status decode(ncv_fourq_point *r, ncv_fourq_input input, const uint8_t *in, size_t len)
{
    if (!ncv_fourq_is_length(len))
        return NCV_ERR_LENGTH;
    NCV_FIXED_TIMING;
    read_point(r, input, in, len);
    ncv_wipe_traces(ncv_fourq_group()->stack);
    return is_valid(r) ? NCV_OK : NCV_ERR_PUBLIC_KEY;
}

ncv_status ncv_fourq_point_decode(ncv_fourq_point *r, const uint8_t *in, size_t len)
{
    return decode(r, NCV_FOURQ_DECODE, in, len);
}

ncv_status ncv_fourq_point_decode_cleared(ncv_fourq_point *r, const uint8_t *in, size_t len)
{
    return decode(r, NCV_FOURQ_DECODE_CLEARED, in, len);
}

void ncv_fourq_point_map(ncv_fourq_point *r, const uint8_t in[32])
{
    decode(r, NCV_FOURQ_MAP, in, 32);
}

/* An invalid point has z = 0, and every output comes out as zero. */
static NCV_NOINLINE void write_point(uint8_t *out, size_t len, uint8_t *x, uint8_t *y,
                                     const ncv_fourq_point *p)
{
    ncv_fourq_xyz affine = *coordinates(p);
    ncv_fourq_group()->make_affine(&affine, 1);
    if (out)
        ncv_fourq_encode(out, len, &affine);
    if (x)
        ncv_fourq_encode_element(x, &affine.x);
    if (y)
        ncv_fourq_encode_element(y, &affine.y);
}

static ncv_status encode(uint8_t *out, size_t len, uint8_t *x, uint8_t *y, const ncv_fourq_point *p)
{
    ncv_status status = is_valid(p) ? NCV_OK : NCV_ERR_PUBLIC_KEY;
    NCV_FIXED_TIMING;
    write_point(out, len, x, y, p);
    ncv_wipe_traces(ncv_fourq_group()->stack);
    return status;
}

ncv_status ncv_fourq_point_encode(uint8_t *out, size_t len, const ncv_fourq_point *p)
{
    return ncv_fourq_is_length(len) ? encode(out, len, NULL, NULL, p) : NCV_ERR_LENGTH;
}

ncv_status ncv_fourq_point_to_affine(uint8_t x[32], uint8_t y[32], const ncv_fourq_point *p)
{
    return encode(NULL, 0, x, y, p);
}

/* The group law */

int ncv_fourq_point_equal(const ncv_fourq_point *p, const ncv_fourq_point *q)
{
    NCV_FIXED_TIMING;
    ncv_mask same = ncv_fourq_group()->equal(coordinates(p), coordinates(q));
    ncv_wipe_traces(ncv_fourq_group()->stack);
    return is_valid(p) && is_valid(q) ? (int)(same & 1) : 0;
}

int ncv_fourq_point_is_identity(const ncv_fourq_point *p)
{
    ncv_fourq_point identity;
    ncv_fourq_point_identity(&identity);
    return ncv_fourq_point_equal(p, &identity);
}

static NCV_NOINLINE void add(ncv_fourq_point *r, const ncv_fourq_point *p, const ncv_fourq_point *q)
{
    ncv_fourq_xyz result;
    if (p == q)
        ncv_fourq_group()->twice(&result, coordinates(p));
    else
        ncv_fourq_group()->add(&result, coordinates(p), coordinates(q));
    finish(r, &result, is_valid(p) && is_valid(q));
}

void ncv_fourq_point_add(ncv_fourq_point *r, const ncv_fourq_point *p, const ncv_fourq_point *q)
{
    NCV_FIXED_TIMING;
    add(r, p, q);
    ncv_wipe_traces(ncv_fourq_group()->stack);
}

void ncv_fourq_point_double(ncv_fourq_point *r, const ncv_fourq_point *p)
{
    ncv_fourq_point_add(r, p, p);
}

static NCV_NOINLINE void negate(ncv_fourq_point *r, const ncv_fourq_point *p)
{
    ncv_fourq_xyz result = *coordinates(p);
    ncv_fourq_negate(&result.x);
    finish(r, &result, is_valid(p));
}

void ncv_fourq_point_negate(ncv_fourq_point *r, const ncv_fourq_point *p)
{
    NCV_FIXED_TIMING;
    negate(r, p);
    ncv_wipe_traces(ncv_fourq_group()->stack);
}

/* Multiplications */

static NCV_NOINLINE void mul(ncv_fourq_point *r, const uint8_t k[32], const ncv_fourq_point *p)
{
    ncv_fourq_digits digits;
    ncv_fourq_xyz result;
    ncv_fourq_recode(&digits, k);
    ncv_fourq_group()->mul(&result, &digits, coordinates(p));
    finish(r, &result, is_valid(p));
}

void ncv_fourq_mul(ncv_fourq_point *r, const uint8_t k[32], const ncv_fourq_point *p)
{
    NCV_FIXED_TIMING;
    mul(r, k, p);
    ncv_wipe_traces(ncv_fourq_group()->mul_stack);
}

static NCV_NOINLINE void mul_base(ncv_fourq_point *r, const uint8_t k[32])
{
    ncv_fourq_comb digits;
    ncv_fourq_xyz result;
    ncv_fourq_recode_comb(&digits, k);
    ncv_fourq_group()->mul_base(&result, &digits);
    finish(r, &result, true);
}

void ncv_fourq_mul_base(ncv_fourq_point *r, const uint8_t k[32])
{
    NCV_FIXED_TIMING;
    mul_base(r, k);
    ncv_wipe_traces(ncv_fourq_group()->stack);
}

void ncv_fourq_mul_double_vartime(ncv_fourq_point *r, const uint8_t k[32], const uint8_t l[32],
                                  const ncv_fourq_point *p)
{
    ncv_fourq_xyz result;
    ncv_fourq_combine_vartime(&result, k, l, coordinates(p));
    finish(r, &result, is_valid(p));
}
