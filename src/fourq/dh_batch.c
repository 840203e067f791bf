/* One scalar times many points, from bytes to bytes; key agreement is a batch of one. */
#include "base/wipe.h"
#include "fourq/encode.h"

typedef struct {
    ncv_fourq_input input;
    bool is_dh; /* writes only y, and refuses the identity */
    size_t len;
    const ncv_fourq_ops *group;
    ncv_fourq_digits k;
} job;

static void multiply(ncv_fourq_xyz *points, size_t count, const job *j)
{
    const ncv_fourq_ops *group = j->group;
    const bool cleared = j->input != NCV_FOURQ_DECODE;
    size_t i = 0;
    for (; group->lanes && i + NCV_BATCH_LANES <= count; i += NCV_BATCH_LANES)
        group->lanes->mul(&points[i], &j->k, cleared);
    for (; i < count; i++) {
        if (cleared)
            group->clear_cofactor(&points[i], &points[i]);
        group->mul(&points[i], &j->k, &points[i]);
    }
}

/* Inputs that are no points are left out, so the others fill the lanes and no z is 0. */
static void run_chunk(uint8_t *out, bool *good, const uint8_t *in, size_t count,
                      const void *context)
{
    const job *j = context;
    ncv_fourq_xyz points[NCV_BATCH_CHUNK];
    size_t found = 0;
    for (size_t i = 0, read = 0; i < count; i++) {
        if (i == read)
            read += ncv_fourq_read_uncleared(&points[i], &good[i], j->input, in + i * j->len,
                                             j->len, count - i, j->group);
        if (good[i] && found++ < i)
            points[found - 1] = points[i];
    }
    if (!found)
        return;
    multiply(points, found, j);
    j->group->make_affine(points, found);

    const ncv_fourq_xyz *p = points;
    for (size_t i = 0; i < count; i++) {
        if (!good[i])
            continue;
        if (j->is_dh) {
            ncv_fourq_encode_element(out + i * NCV_FOURQ_SHARED_SIZE, &p->y);
            /* The status tells whether key agreement gave the identity. */
            good[i] = !ncv_declassify_mask(ncv_fourq_is_identity(p));
        } else {
            ncv_fourq_encode(out + i * j->len, j->len, p);
        }
        p++;
    }
}

static NCV_NOINLINE ncv_status run(const ncv_batch *batch, ncv_fourq_input input, bool is_dh,
                                   const uint8_t scalar[32])
{
    job j = {input, is_dh, batch->in_size, ncv_fourq_group(), {{0}}};
    ncv_fourq_recode(&j.k, scalar);
    return ncv_batch_run(batch, run_chunk, &j);
}

static ncv_status check_and_run(const ncv_batch *batch, ncv_fourq_input input, bool is_dh,
                                const uint8_t scalar[32])
{
    if (input < NCV_FOURQ_DECODE || input > NCV_FOURQ_MAP)
        return NCV_ERR_ARGUMENT;
    if (!ncv_fourq_is_length(batch->in_size) || (input == NCV_FOURQ_MAP && batch->in_size != 32) ||
        batch->count > SIZE_MAX / NCV_FOURQ_UNCOMPRESSED_SIZE)
        return NCV_ERR_LENGTH;
    NCV_FIXED_TIMING;
    const ncv_status status = run(batch, input, is_dh, scalar);
    const ncv_fourq_ops *group = ncv_fourq_group();
    const bool in_lanes = group->lanes && batch->count >= NCV_BATCH_LANES;
    const size_t depth = in_lanes ? group->lanes->stack : group->mul_stack;
    ncv_wipe_traces(depth + NCV_BATCH_CHUNK * sizeof(ncv_fourq_xyz));
    return status;
}

ncv_status ncv_fourq_mul_batch(uint8_t *out, ncv_status *each, const uint8_t k[32],
                               ncv_fourq_input input, const uint8_t *in, size_t len, size_t count)
{
    return check_and_run(&(ncv_batch){out, each, in, len, len, count}, input, false, k);
}

ncv_status ncv_fourq_dh_batch(uint8_t *shared, ncv_status *each, const uint8_t secret[32],
                              const uint8_t *peers, size_t len, size_t count)
{
    const ncv_batch batch = {shared, each, peers, NCV_FOURQ_SHARED_SIZE, len, count};
    return check_and_run(&batch, NCV_FOURQ_DECODE_CLEARED, true, secret);
}

ncv_status ncv_fourq_dh(uint8_t shared[32], const uint8_t secret[32], const uint8_t *peer,
                        size_t len)
{
    return ncv_fourq_dh_batch(shared, NULL, secret, peer, len, 1);
}

ncv_status ncv_fourq_dh_public(uint8_t *pub, size_t len, const uint8_t secret[32])
{
    if (!ncv_fourq_is_length(len))
        return NCV_ERR_LENGTH;
    NCV_FIXED_TIMING;
    ncv_fourq_encode_base_multiple(pub, len, secret);
    ncv_wipe_traces(ncv_fourq_group()->stack);
    return NCV_OK;
}

ncv_status ncv_fourq_dh_keygen(uint8_t *pub, size_t len, uint8_t secret[32], const ncv_rng *rng)
{
    if (!ncv_fourq_is_length(len))
        return NCV_ERR_LENGTH;
    NCV_FIXED_TIMING;
    ncv_status status = ncv_fourq_scalar_random(secret, rng);
    if (status == NCV_OK)
        return ncv_fourq_dh_public(pub, len, secret);
    ncv_wipe(pub, len);
    return status;
}
