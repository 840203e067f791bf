#include "fourq/encode.h"

#include "base/bytes.h"

const ncv_fourq_xyz ncv_fourq_identity = {.y.re = {1}, .z.re = {1}};

static ncv_mask part_is_zero(const uint64_t w[2])
{
    return ncv_mask_zero(w[0] | w[1]);
}

static ncv_mask is_zero(const ncv_fourq_element *a)
{
    return part_is_zero(a->re) & part_is_zero(a->im);
}

/* Bit 126 of the real part or, if that part is zero, of the imaginary one. */
static uint64_t sign_of(const ncv_fourq_element *x)
{
    return ncv_select(part_is_zero(x->re), x->im[1], x->re[1]) >> 62;
}

static OUT_OF_LINE void part_negate(uint64_t w[2], ncv_mask mask)
{
    w[0] ^= mask;
    w[1] ^= mask & NCV_FOURQ_TOP_WORD;
    ncv_fourq_canonical(w);
}

void ncv_fourq_negate(ncv_fourq_element *a)
{
    part_negate(a->re, ~(ncv_mask)0);
    part_negate(a->im, ~(ncv_mask)0);
}

ncv_mask ncv_fourq_is_identity(const ncv_fourq_xyz *p)
{
    return is_zero(&p->x) & ncv_words_equal(p->y.re, p->z.re, 2) &
           ncv_words_equal(p->y.im, p->z.im, 2);
}

void ncv_fourq_encode_element(uint8_t out[32], const ncv_fourq_element *a)
{
    for (size_t i = 0; i < 2; i++) {
        ncv_store_le64(out + 8 * i, a->re[i]);
        ncv_store_le64(out + 16 + 8 * i, a->im[i]);
    }
}

void ncv_fourq_encode(uint8_t *out, size_t len, const ncv_fourq_xyz *affine)
{
    ncv_fourq_encode_element(out + len - 32, &affine->y);
    if (len == NCV_FOURQ_COMPRESSED_SIZE)
        out[31] |= (uint8_t)(sign_of(&affine->x) << 7);
    else
        ncv_fourq_encode_element(out, &affine->x);
}

NCV_NOINLINE void ncv_fourq_encode_base_multiple(uint8_t *out, size_t len, const uint8_t k[32])
{
    const ncv_fourq_ops *group = ncv_fourq_group();
    ncv_fourq_comb digits;
    ncv_fourq_xyz p;
    ncv_fourq_recode_comb(&digits, k);
    group->mul_base(&p, &digits);
    group->make_affine(&p, 1);
    ncv_fourq_encode(out, len, &p);
}

void ncv_fourq_combine_vartime(ncv_fourq_xyz *r, const uint8_t k[32], const uint8_t l[32],
                               const ncv_fourq_xyz *p)
{
    ncv_fourq_nafs of_base, of_point;
    ncv_fourq_recode_vartime(&of_base, k, NAF_WIDTH);
    ncv_fourq_recode_vartime(&of_point, l, NCV_FOURQ_POINT_NAF_WIDTH);
    ncv_fourq_group()->mul_double_vartime(r, &of_base, &of_point, p);
}

/* Reduces a part modulo p, and tells whether it was reduced already. */
static OUT_OF_LINE ncv_mask part_reduce(uint64_t w[2])
{
    uint64_t low = w[0], high = w[1];
    ncv_fourq_canonical(w);
    return ncv_mask_zero((low ^ w[0]) | (high ^ w[1]));
}

/* Ignores the bits of `spare` in the last word. Tells whether the rest is canonical. */
static ncv_mask decode_element(ncv_fourq_element *r, const uint8_t in[32], uint64_t spare)
{
    for (size_t i = 0; i < 2; i++) {
        r->re[i] = ncv_load_le64(in + 8 * i);
        r->im[i] = ncv_load_le64(in + 16 + 8 * i);
    }
    r->im[1] &= ~spare;
    return part_reduce(r->re) & part_reduce(r->im);
}

/* The caller learns from the status whether, and why, an encoding is refused. */
static bool verdict(ncv_mask mask)
{
    return ncv_declassify_mask(mask);
}

#define NO_FAULT NCV_FOURQ_ORDER_N

/* Only AVX2 has lanes, and other builds spend no stack or code on them. */
enum { WIDEST = NCV_HAVE_AVX2 ? NCV_BATCH_LANES : 1, MOST = WIDEST * NCV_BATCH_LANES };

/* A lone group would wait for its own carries, and be slower than the scalar code. */
static size_t width_for(const ncv_fourq_ops *group, size_t count)
{
    return group->lanes && count / WIDEST >= 2 ? WIDEST : 1;
}

static const ncv_fourq_reader *reader_of(const ncv_fourq_ops *group, size_t width)
{
    return width > 1 ? &group->lanes->reader : &group->reader;
}

/* Decodes as many points of the curve as a reader takes. Each fault is NO_FAULT, or says what is
 * wrong. */
static OUT_OF_LINE void decode(ncv_fourq_xyz *r, ncv_fourq_point_kind *faults, const uint8_t *in,
                               size_t len, size_t count, const ncv_fourq_ops *group)
{
    const size_t width = width_for(group, count);
    const ncv_fourq_reader *reader = reader_of(group, width);
    const bool compressed = len == NCV_FOURQ_COMPRESSED_SIZE;
    ncv_mask canonical[MOST], on_curve[MOST], sign[MOST];
    NOT_UNROLLED
    for (size_t i = 0; i < count; i++, in += len) {
        r[i].z = ncv_fourq_identity.z;
        if (compressed) {
            sign[i] = ncv_mask_bit(in[31] >> 7);
            canonical[i] = decode_element(&r[i].y, in, ~NCV_FOURQ_TOP_WORD);
        } else {
            canonical[i] = decode_element(&r[i].x, in, 0) & decode_element(&r[i].y, in + 32, 0);
        }
    }
    if (compressed)
        reader->solve_x(r, on_curve, count);
    else
        for (size_t i = 0; i < count; i += width)
            reader->on_curve(&on_curve[i], &r[i]);
    NOT_UNROLLED
    for (size_t i = 0; i < count; i++) {
        if (compressed) {
            canonical[i] &= ~(on_curve[i] & is_zero(&r[i].x) & sign[i]);
            const ncv_mask other = sign[i] ^ ncv_mask_bit(sign_of(&r[i].x));
            part_negate(r[i].x.re, other);
            part_negate(r[i].x.im, other);
        }
        if (verdict(canonical[i] & on_curve[i]))
            faults[i] = NO_FAULT;
        else
            faults[i] = verdict(canonical[i]) ? NCV_FOURQ_OFF_CURVE : NCV_FOURQ_NONCANONICAL;
    }
}

/* Refuses those of `width` points that are not in the group of order N. */
static void keep_members(bool *good, const ncv_fourq_xyz *p, const ncv_fourq_reader *reader,
                         size_t width)
{
    ncv_mask order_n[WIDEST];
    if (width == 1 && !*good)
        return;
    reader->has_order_n(order_n, p);
    for (size_t i = 0; i < width; i++)
        good[i] = good[i] && verdict(order_n[i] | ncv_fourq_is_identity(&p[i]));
}

size_t ncv_fourq_read_uncleared(ncv_fourq_xyz *r, bool *good, ncv_fourq_input input,
                                const uint8_t *in, size_t len, size_t count,
                                const ncv_fourq_ops *group)
{
    const size_t width = width_for(group, count), most = width * NCV_BATCH_LANES;
    const ncv_fourq_reader *reader = reader_of(group, width);
    count = count < most ? count & -width : most;
    if (input == NCV_FOURQ_MAP) {
        for (size_t i = 0; i < count; i++) {
            decode_element(&r[i].x, in + i * len, 0);
            good[i] = true;
        }
        reader->map(r, count);
        return count;
    }
    ncv_fourq_point_kind faults[MOST];
    decode(r, faults, in, len, count, group);
    NOT_UNROLLED
    for (size_t i = 0; i < count; i++)
        good[i] = faults[i] == NO_FAULT;
    if (input == NCV_FOURQ_DECODE)
        for (size_t i = 0; i < count; i += width)
            keep_members(&good[i], &r[i], reader, width);
    return count;
}

bool ncv_fourq_read(ncv_fourq_xyz *r, ncv_fourq_input input, const uint8_t *in, size_t len)
{
    const ncv_fourq_ops *group = ncv_fourq_group();
    bool good;
    ncv_fourq_read_uncleared(r, &good, input, in, len, 1, group);
    if (good && input != NCV_FOURQ_DECODE)
        group->clear_cofactor(r, r);
    return good;
}

ncv_fourq_point_kind ncv_fourq_point_classify(const uint8_t *in, size_t len)
{
    const ncv_fourq_ops *group = ncv_fourq_group();
    ncv_fourq_point_kind fault = NCV_FOURQ_BAD_LENGTH;
    ncv_fourq_xyz p;
    if (ncv_fourq_is_length(len))
        decode(&p, &fault, in, len, 1, group);
    if (fault != NO_FAULT)
        return fault;
    if (verdict(ncv_fourq_is_identity(&p)))
        return NCV_FOURQ_IDENTITY;
    ncv_mask order_n;
    group->reader.has_order_n(&order_n, &p);
    if (verdict(order_n))
        return NCV_FOURQ_ORDER_N;
    group->clear_cofactor(&p, &p);
    return verdict(ncv_fourq_is_identity(&p)) ? NCV_FOURQ_SMALL_ORDER : NCV_FOURQ_MIXED_ORDER;
}
