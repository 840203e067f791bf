/* Splits, aliasing, alignment and the ends of buffers. */
#include "support.h"

enum { LONGEST = 300 };

typedef struct {
    ncv_gcm_key key;
    uint8_t iv[60], aad[LONGEST], pt[LONGEST], ct[LONGEST], tag[16];
} sample;

static void make_sample(sample *s)
{
    test_random_bytes(s, sizeof *s);
    random_key(&s->key, 16);
}

/* Seals the sample's text in one call, as the answer that other ways must give. */
static message sealed(sample *s, size_t iv_len, size_t aad_len, size_t len, size_t tag_len)
{
    const message m = {&s->key, {s->iv, iv_len}, {s->aad, aad_len}, len, tag_len};
    CHECK_OK(seal(s->ct, s->tag, &m, s->pt));
    return m;
}

/* Seals or opens, by `variant`, in place or not. */
static void check_pieces(const sample *s, const message *m, size_t first, size_t step,
                         size_t variant)
{
    const bool opening = variant & 1, in_place = variant & 2;
    const uint8_t *in = opening ? s->ct : s->pt;
    uint8_t out[LONGEST], tag[16];
    if (in_place)
        in = memcpy(out, in, m->len);
    if (opening) {
        CHECK_OK(open_in_pieces(out, m, in, s->tag, first, step));
        CHECK_BYTES(out, s->pt, m->len);
    } else {
        CHECK_OK(seal_in_pieces(out, tag, m, in, first, step));
        CHECK_BYTES(out, s->ct, m->len);
        CHECK_BYTES(tag, s->tag, m->tag_len);
    }
}

/* Emulation is slow, so there each split gets one variant, and those of long texts are sampled. */
TEST(every_split_gives_the_one_shot_result)
{
    const bool everything = test_full() || !(NCV_ARCH_AARCH64 || NCV_ARCH_ARMV7);
    static sample s;
    make_sample(&s);
    for (size_t len = 0; len <= LONGEST; len++) {
        const message m = sealed(&s, 12, len % 37, len, 16);
        const size_t stride = everything || len <= 48 || len == LONGEST ? 1 : 23;
        for (size_t first = len % stride; first <= len; first += stride) {
            test_note("length %zu, split at %zu", len, first);
            for (size_t i = 0; i < (test_full() ? 4 : everything ? 2 : 1); i++)
                check_pieces(&s, &m, first, LONGEST, len + first + i);
        }
    }
}

TEST(pieces_of_any_size_give_the_one_shot_result)
{
    static sample s;
    make_sample(&s);
    const message m = sealed(&s, 12, LONGEST, LONGEST, 16);
    for (size_t step = 1; step <= 150; step++) {
        test_note("pieces of %zu", step);
        check_pieces(&s, &m, step, step, step);
        check_pieces(&s, &m, 0, step, step + 1);
    }
}

typedef struct {
    uint8_t *iv, *aad, *in, *out, *tag;
} places;

/* Every call, with its arguments copied to `at`. */
static void check_at(const sample *s, message m, places at)
{
    m.iv.data = memcpy(at.iv, s->iv, m.iv.len);
    m.aad.data = memcpy(at.aad, s->aad, m.aad.len);
    for (int streamed = 0; streamed < 2; streamed++) {
        memcpy(at.in, s->pt, m.len);
        memset(at.tag, 0, m.tag_len);
        CHECK_OK(streamed ? seal_in_pieces(at.out, at.tag, &m, at.in, 3, LONGEST)
                          : seal(at.out, at.tag, &m, at.in));
        CHECK_BYTES(at.out, s->ct, m.len);
        CHECK_BYTES(at.tag, s->tag, m.tag_len);
        memcpy(at.in, s->ct, m.len);
        CHECK_OK(streamed ? open_in_pieces(at.out, &m, at.in, at.tag, 3, LONGEST)
                          : unseal(at.out, &m, at.in, at.tag));
        CHECK_BYTES(at.out, s->pt, m.len);
    }
}

TEST(buffers_may_touch_a_guard_page)
{
    static const size_t iv_lengths[] = {1, 12, 16, 60}, tag_lengths[] = {4, 8, 12, 13, 14, 15, 16};
    static sample s;
    uint8_t *end[5], *start[5];
    for (size_t i = 0; i < 5; i++) {
        end[i] = guarded_end(LONGEST) + LONGEST;
        start[i] = guarded_start(LONGEST);
    }
    make_sample(&s);
    for (size_t len = 0; len <= LONGEST; len++) {
        test_note("length %zu", len);
        const message m = sealed(&s, iv_lengths[len % 4], LONGEST - len, len, tag_lengths[len % 7]);
        uint8_t *in = end[2] - len, *out = len % 3 ? end[3] - len : in;
        check_at(&s, m,
                 (places){end[0] - m.iv.len, end[1] - m.aad.len, in, out, end[4] - m.tag_len});
        if (len % 5 == 0)
            check_at(&s, m, (places){start[0], start[1], start[2], start[3], start[4]});
    }
}

TEST(ghash_and_keys_may_touch_a_guard_page)
{
    enum { MOST = 80 * 16 };
    uint8_t *data = guarded_end(MOST), *h = guarded_end(16), *out = guarded_end(16);
    uint8_t copy[MOST + 16], want[16];
    test_random_bytes(data, MOST);
    test_random_bytes(h, 16);
    for (size_t len = 0; len <= MOST; len += 16) {
        uint8_t *odd = memcpy(copy + len / 16 % 16, data + MOST - len, len);
        CHECK_OK(ncv_ghash(want, h, odd, len));
        CHECK_OK(ncv_ghash(out, h, data + MOST - len, len));
        CHECK_BYTES(out, want, 16);
    }
    ncv_gcm_key *key = (ncv_gcm_key *)guarded_end(sizeof *key), twin;
    for (size_t len = 16; len <= 32; len += 8) {
        CHECK_OK(ncv_gcm_key_init(key, data + MOST - len, len));
        CHECK_OK(ncv_gcm_key_init(&twin, memcpy(copy + 1, data + MOST - len, len), len));
        CHECK_BYTES(key, &twin, sizeof twin);
    }
}

TEST(pointers_may_have_any_alignment)
{
    static sample s;
    static NCV_ALIGNED(16) uint8_t room[5][LONGEST + 20];
    make_sample(&s);
    for (size_t i = 0; i < 16; i++) {
        const message m = sealed(&s, i % 2 ? 12 : 60, LONGEST, LONGEST, 16);
        check_at(
            &s, m,
            (places){room[0] + i, room[1] + i, room[2] + i, room[3] + 5 * i % 16, room[4] + i});
    }
}

TEST(empty_inputs_may_be_null)
{
    static sample s;
    make_sample(&s);
    message m = sealed(&s, 12, 0, 0, 16);
    m.aad.data = NULL;
    uint8_t tag[16];
    CHECK_OK(seal(NULL, tag, &m, NULL));
    CHECK_BYTES(tag, s.tag, sizeof tag);
    CHECK_OK(unseal(NULL, &m, NULL, tag));

    ncv_gcm_stream stream;
    CHECK_OK(ncv_gcm_start(&stream, &s.key, s.iv, 12));
    CHECK_OK(ncv_gcm_aad(&stream, &s.key, NULL, 0));
    CHECK_OK(ncv_gcm_decrypt_unverified(NULL, &stream, &s.key, NULL, 0));
    CHECK_OK(ncv_gcm_verify(&stream, &s.key, tag, sizeof tag));
    CHECK_OK(ncv_ghash(tag, tag, NULL, 0));
    CHECK_ZERO(tag, sizeof tag);
}

TEST(output_may_replace_the_iv_or_the_aad)
{
    static sample s;
    make_sample(&s);
    uint8_t out[LONGEST], tag[16];
    message m = sealed(&s, 12, LONGEST, LONGEST, 16);
    m.iv.data = memcpy(out, s.iv, 12);
    CHECK_OK(seal(out, tag, &m, s.pt));
    CHECK_BYTES(tag, s.tag, sizeof tag);
    m.iv.data = s.iv;
    m.aad.data = memcpy(out, s.aad, LONGEST);
    CHECK_OK(unseal(out, &m, s.ct, s.tag));
    CHECK_BYTES(out, s.pt, LONGEST);
}

TEST(keys_and_streams_can_be_copied)
{
    static sample s;
    static struct {
        NCV_ALIGNED(16) uint64_t misalign;
        ncv_gcm_key key;
        ncv_gcm_stream stream;
    } copy;
    make_sample(&s);
    sealed(&s, 16, 0, LONGEST, 16);
    ncv_gcm_stream stream;
    uint8_t ct[LONGEST], tag[16];
    CHECK_OK(ncv_gcm_start(&stream, &s.key, s.iv, 16));
    CHECK_OK(ncv_gcm_encrypt(ct, &stream, &s.key, s.pt, 21));
    memcpy(&copy.key, &s.key, ncv_gcm_key_sizeof());
    memcpy(&copy.stream, &stream, ncv_gcm_stream_sizeof());
    ncv_wipe(&s.key, sizeof s.key);
    ncv_wipe(&stream, sizeof stream);
    CHECK_OK(ncv_gcm_encrypt(ct + 21, &copy.stream, &copy.key, s.pt + 21, LONGEST - 21));
    CHECK_OK(ncv_gcm_finish(tag, sizeof tag, &copy.stream, &copy.key));
    CHECK_BYTES(ct, s.ct, LONGEST);
    CHECK_BYTES(tag, s.tag, sizeof tag);
}
