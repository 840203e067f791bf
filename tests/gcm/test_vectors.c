/* Known answers from NIST, OpenSSL and the Python model, and agreement among back ends. */
#include <neoncurve/cpu.h>

#include "aes/aes.h"
#include "base/cpu.h"
#include "support.h"

enum { LONGEST = 2048 };

static message read_message(ncv_gcm_key *key, const test_record *r)
{
    CHECK_OK(ncv_gcm_key_init(key, record_get(r, "key").data, record_get(r, "key").len));
    return (message){key, record_get(r, "iv"), record_get(r, "aad"), record_get(r, "ct").len,
                     record_get(r, "tag").len};
}

static void check_opening(const test_record *r, const message *m)
{
    const uint8_t *ct = record_get(r, "ct").data, *tag = record_get(r, "tag").data;
    const bool ok = !record_has(r, "ok") || record_flag(r, "ok");
    uint8_t whole[LONGEST], pieces[LONGEST];
    CHECK_STATUS(unseal(whole, m, ct, tag), ok ? NCV_OK : NCV_ERR_VERIFY);
    CHECK_STATUS(open_in_pieces(pieces, m, ct, tag, 5, 151), ok ? NCV_OK : NCV_ERR_VERIFY);
    if (ok) {
        CHECK_RECORD(r, "pt", whole, m->len);
        CHECK_RECORD(r, "pt", pieces, m->len);
    } else {
        CHECK_ZERO(whole, m->len);
    }
}

static void check_message(const test_record *r)
{
    ncv_gcm_key key;
    const message m = read_message(&key, r);
    check_opening(r, &m);
    for (int streamed = 0; streamed < 2 && !record_has(r, "ok"); streamed++) {
        const uint8_t *pt = record_get(r, "pt").data;
        uint8_t ct[LONGEST] = {0}, tag[16] = {0};
        CHECK_OK(streamed ? seal_in_pieces(ct, tag, &m, pt, 19, 200) : seal(ct, tag, &m, pt));
        CHECK_RECORD(r, "ct", ct, m.len);
        CHECK_RECORD(r, "tag", tag, m.tag_len);
    }
}

static void check_hash(const test_record *r)
{
    const test_bytes data = record_get(r, "data");
    uint8_t out[16];
    CHECK_OK(ncv_ghash(out, record_get(r, "h").data, data.data, data.len));
    CHECK_RECORD(r, "out", out, sizeof out);
}

TEST(sealing_matches_nist)
{
    each_shared_record("cavp_gcm_encrypt.txt", check_message);
}

TEST(opening_matches_nist)
{
    each_shared_record("cavp_gcm_decrypt.txt", check_message);
}

TEST(long_messages_match_published_vectors)
{
    each_shared_record("gcm_encrypt.txt", check_message);
}

TEST(ghash_matches_published_vectors)
{
    each_shared_record("ghash.txt", check_hash);
}

TEST(messages_match_the_model)
{
    each_model_record("gcm_messages.txt", check_message);
}

TEST(counter_wraps_without_carrying)
{
    each_model_record("gcm_counter_wraps.txt", check_message);
}

TEST(ghash_matches_the_model)
{
    each_model_record("gcm_hashes.txt", check_hash);
}

static void check_blocks(const test_record *r)
{
    const test_bytes pt = record_get(r, "pt");
    ncv_aes_key key;
    uint8_t text[LONGEST];
    ncv_aes_key_init(&key, record_get(r, "key").data, record_get(r, "key").len);
    ncv_aes_encrypt(text, &key, pt.data, pt.len / AES_BLOCK);
    CHECK_RECORD(r, "ct", text, pt.len);
    ncv_aes_decrypt(text, &key, text, pt.len / AES_BLOCK);
    CHECK_RECORD(r, "pt", text, pt.len);
}

TEST_ONCE(aes_blocks_match_the_model_both_ways)
{
    each_model_record("gcm_aes_blocks.txt", check_blocks);
}

/* One block at a time needs no powers of H, so this checks every way of aggregating. */
TEST(ghash_of_any_length_continues_block_by_block)
{
    static uint8_t data[430 * 16];
    uint8_t h[16], y[16] = {0}, got[16];
    test_random_bytes(h, sizeof h);
    test_random_bytes(data, sizeof data);
    for (size_t n = 1; 16 * n <= sizeof data; n++) {
        test_note("%zu blocks", n);
        for (size_t i = 0; i < 16; i++)
            y[i] ^= data[16 * (n - 1) + i];
        CHECK_OK(ncv_ghash(y, h, y, 16));
        if (n < 100 || n > 380) {
            CHECK_OK(ncv_ghash(got, h, data, 16 * n));
            CHECK_BYTES(got, y, 16);
        }
    }
}

/* One key, prepared by the slowest back end and by the one under test. */
static void prepare_twice(ncv_gcm_key *reference, ncv_gcm_key *key, size_t len)
{
    uint8_t bytes[32];
    test_random_bytes(bytes, len);
    const uint32_t features = ncv_cpu_features();
    CHECK_OK(ncv_backend_select(ncv_backend_at(0)));
    CHECK_OK(ncv_gcm_key_init(reference, bytes, len));
    ncv_cpu_force(features);
    CHECK_OK(ncv_gcm_key_init(key, bytes, len));
}

enum { BULK = 16384 + 77 };

static void check_against(const ncv_gcm_key *reference, message m, const uint8_t *pt)
{
    static uint8_t want[BULK], got[BULK];
    uint8_t want_tag[16], tag[16];
    CHECK_OK(seal(got, tag, &m, pt));
    CHECK_OK(seal(want, want_tag, &(message){reference, m.iv, m.aad, m.len, m.tag_len}, pt));
    CHECK_BYTES(got, want, m.len);
    CHECK_BYTES(tag, want_tag, sizeof tag);
    CHECK_OK(unseal(got, &m, got, tag));
    CHECK_BYTES(got, pt, m.len);
}

/* This also shows that a key keeps its back end when the choice changes. */
TEST(long_messages_match_the_slowest_back_end)
{
    static uint8_t pt[BULK];
    test_random_bytes(pt, sizeof pt);
    for (size_t key_len = 16; key_len <= 32; key_len += 8) {
        ncv_gcm_key key, reference;
        prepare_twice(&reference, &key, key_len);
        const message m = {&key, {pt, 12}, {pt, 1000 + key_len}, sizeof pt - 5 * key_len, 16};
        check_against(&reference, m, pt);
    }
}

/* Two of the widest batches, and every rest. Key sizes and kinds of IV take turns. */
TEST(every_length_matches_the_slowest_back_end)
{
    uint8_t pt[530];
    static ncv_gcm_key keys[3], references[3];
    test_random_bytes(pt, sizeof pt);
    for (size_t i = 0; i < 3; i++)
        prepare_twice(&references[i], &keys[i], 16 + 8 * i);
    for (size_t len = 0; len <= sizeof pt; len++) {
        test_note("length %zu", len);
        const message m = {&keys[len % 3], {pt, len % 5 ? 12 : 13}, {pt, len % 7 * 3}, len, 16};
        check_against(&references[len % 3], m, pt);
    }
}

/* NEON skips early rounds until the counter carries, which may happen in any lane of any pass. */
TEST(long_pieces_may_begin_at_any_counter)
{
    static uint8_t pt[66000 + 4096], want[sizeof pt], got[sizeof pt];
    uint8_t want_tag[16], tag[16];
    ncv_gcm_key key;
    random_key(&key, 16);
    test_random_bytes(pt, sizeof pt);
    for (size_t first = 0; first < 256; first += first < 237 && !test_full() ? 79 : 1) {
        test_note("from block %zu", first);
        const size_t len = first ? 16 * first + 9000 : sizeof pt;
        const message m = {&key, {pt, first == 79 ? 13 : 12}, {pt, 0}, len, 16};
        CHECK_OK(seal_in_pieces(want, want_tag, &m, pt, 1024, 1024));
        CHECK_OK(seal_in_pieces(got, tag, &m, pt, 16 * first, len));
        CHECK_BYTES(got, want, len);
        CHECK_BYTES(tag, want_tag, sizeof tag);
    }
}
