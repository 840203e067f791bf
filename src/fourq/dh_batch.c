/* One scalar times many points, from bytes to bytes; key agreement is a batch of one. */
#include "base/wipe.h"
#include "fourq/encode.h"

typedef struct {
    ncv_fourq_input input;
    bool is_dh; /* writes only y, and refuses the identity */
    const uint8_t *in;
    size_t len, count;
    uint8_t *out;
    ncv_status *each;
} job;

/* Does `count` points from `first` on, and tells whether all were good. Every input is read before
 * any output is written. */
static bool run_chunk(const job *j, size_t first, size_t count, const ncv_fourq_digits *k,
                      ncv_fourq_xyz *points)
{
    const ncv_fourq_ops *group = ncv_fourq_group();
    bool good[NCV_FOURQ_BATCH], all_good = true;
    for (size_t i = 0; i < count; i++) {
        ncv_fourq_xyz *p = &points[i];
        good[i] = ncv_fourq_read(p, j->input, j->in + (first + i) * j->len, j->len);
        if (good[i])
            group->mul(p, k, p);
        else
            *p = ncv_fourq_identity; /* keeps z = 0 out of the shared inversion */
        /* The status tells whether key agreement gave the identity. */
        if (j->is_dh && ncv_declassify_mask(ncv_fourq_is_identity(p)))
            good[i] = false;
    }

    group->make_affine(points, count);
    size_t size = j->is_dh ? NCV_FOURQ_SHARED_SIZE : j->len;
    for (size_t i = 0; i < count; i++) {
        uint8_t *out = j->out + (first + i) * size;
        if (!good[i])
            ncv_wipe(out, size);
        else if (j->is_dh)
            ncv_fourq_encode_element(out, &points[i].y);
        else
            ncv_fourq_encode(out, size, &points[i]);
        if (j->each)
            j->each[first + i] = good[i] ? NCV_OK : NCV_ERR_PUBLIC_KEY;
        all_good &= good[i];
    }
    return all_good;
}

static NCV_NOINLINE bool run(const job *j, const uint8_t scalar[32])
{
    ncv_fourq_xyz points[NCV_FOURQ_BATCH];
    ncv_fourq_digits k;
    bool all_good = true;
    ncv_fourq_recode(&k, scalar);
    for (size_t done = 0, count; done < j->count; done += count) {
        count = j->count - done < NCV_FOURQ_BATCH ? j->count - done : NCV_FOURQ_BATCH;
        all_good &= run_chunk(j, done, count, &k, points);
    }
    return all_good;
}

static ncv_status check_and_run(const job *j, const uint8_t scalar[32])
{
    if (j->input < NCV_FOURQ_DECODE || j->input > NCV_FOURQ_MAP)
        return NCV_ERR_ARGUMENT;
    if (!ncv_fourq_is_length(j->len) || (j->input == NCV_FOURQ_MAP && j->len != 32) ||
        j->count > SIZE_MAX / NCV_FOURQ_UNCOMPRESSED_SIZE)
        return NCV_ERR_LENGTH;
    NCV_FIXED_TIMING;
    bool all_good = run(j, scalar);
    ncv_wipe_stack(ncv_fourq_group()->mul_stack + NCV_FOURQ_BATCH * sizeof(ncv_fourq_xyz));
    return all_good ? NCV_OK : NCV_ERR_PUBLIC_KEY;
}

ncv_status ncv_fourq_mul_batch(uint8_t *out, ncv_status *each, const uint8_t k[32],
                               ncv_fourq_input input, const uint8_t *in, size_t len, size_t count)
{
    return check_and_run(&(job){input, false, in, len, count, out, each}, k);
}

ncv_status ncv_fourq_dh_batch(uint8_t *shared, ncv_status *each, const uint8_t secret[32],
                              const uint8_t *peers, size_t len, size_t count)
{
    return check_and_run(&(job){NCV_FOURQ_DECODE_CLEARED, true, peers, len, count, shared, each},
                         secret);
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
    ncv_wipe_stack(ncv_fourq_group()->stack);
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
