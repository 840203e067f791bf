/* Seeded sequences of AES-GCM calls, made on both providers in step. Every status, length and byte
 * must agree. */
#include "evp.h"

enum { MAX_TEXT = 17000, HEADER = 13, COUNTER = 8, TAG = 16, MAX_IV = 128 };

static const char *const NAMES[] = {"AES-128-GCM", "id-aes192-GCM", "2.16.840.1.101.3.4.1.46"};

static EVP_CIPHER_CTX *contexts[SIDES];
static uint8_t outputs[SIDES][MAX_TEXT + COUNTER + TAG];
static int lengths[SIDES], statuses[SIDES];

static int agreed(int line)
{
    if (statuses[OURS] != statuses[STOCK])
        test_fail(__FILE__, line, "status %d, not %d", statuses[OURS], statuses[STOCK]);
    if (statuses[OURS] > 0) {
        if (lengths[OURS] != lengths[STOCK])
            test_fail(__FILE__, line, "length %d, not %d", lengths[OURS], lengths[STOCK]);
        check_bytes(__FILE__, line, "output", outputs[OURS], outputs[STOCK], (size_t)lengths[OURS]);
    }
    return statuses[OURS];
}

#define ON_SIDE(which, call)                                                                       \
    (ctx = contexts[which], out = outputs[which], len = &lengths[which], *len = 0,                 \
     statuses[which] = (call))

/* Makes `call` on each side's `ctx`, `out` and `len`. Its value is their common status. */
#define BOTH(call) (ON_SIDE(STOCK, call), ON_SIDE(OURS, call), agreed(__LINE__))

static EVP_CIPHER_CTX *ctx;
static uint8_t *out;
static int *len;

static int control(int request, int size, void *data)
{
    return BOTH(EVP_CIPHER_CTX_ctrl(ctx, request, size, data));
}

static int read_control(int request, int size, int result_len)
{
    return BOTH((*len = result_len, EVP_CIPHER_CTX_ctrl(ctx, request, size, out)));
}

static void open_contexts(int encrypting)
{
    const char *name = NAMES[below(3)];
    for (side s = STOCK; s < SIDES; s++)
        contexts[s] = new_cipher(s, name, encrypting);
}

static void close_contexts(void)
{
    for (side s = STOCK; s < SIDES; s++)
        EVP_CIPHER_CTX_free(contexts[s]);
    ERR_clear_error();
}

/* Goes on with a copy, now and then. Under ASan, any pointer into the original is then caught. */
static void maybe_copy(void)
{
    if (below(6) != 0)
        return;
    for (side s = STOCK; s < SIDES; s++) {
        EVP_CIPHER_CTX *copy = EVP_CIPHER_CTX_new();
        CHECK(EVP_CIPHER_CTX_copy(copy, contexts[s]));
        EVP_CIPHER_CTX_free(contexts[s]);
        contexts[s] = copy;
    }
}

static size_t some_length(void)
{
    static const size_t LIMITS[] = {1, 20, 20, 70, 70, 300, 300, 1500, MAX_TEXT};
    return below(LIMITS[below(sizeof LIMITS / sizeof *LIMITS)]);
}

static int rounds(void)
{
    return test_full() ? 3000 : 150;
}

/* Feeds `in` in pieces, in place or not. Without `result`, it is associated data. */
static void feed(uint8_t *result, const uint8_t *in, size_t total)
{
    size_t done = 0;
    do {
        const int piece = (int)(below(3) ? below(total - done + 1) : total - done);
        const uint8_t *from = in + done;
        if (!result)
            CHECK(BOTH(EVP_CipherUpdate(ctx, NULL, len, from, piece)));
        else if (below(2))
            CHECK(BOTH(EVP_CipherUpdate(ctx, out, len, from, piece)));
        else
            CHECK(BOTH(EVP_CipherUpdate(ctx, out, len, memcpy(out, from, (size_t)piece), piece)));
        if (result)
            memcpy(result + done, outputs[OURS], (size_t)piece);
        done += (size_t)piece;
        maybe_copy();
    } while (done < total);
}

static void begin(int encrypting, const uint8_t *key, const uint8_t *iv, int iv_len)
{
    CHECK(control(EVP_CTRL_AEAD_SET_IVLEN, iv_len, NULL) == 1);
    const size_t order = below(3);
    if (order == 1)
        CHECK(BOTH(EVP_CipherInit_ex(ctx, NULL, NULL, key, NULL, encrypting)));
    CHECK(BOTH(EVP_CipherInit_ex(ctx, NULL, NULL, order == 0 ? key : NULL, iv, encrypting)));
    maybe_copy();
    if (order == 2)
        CHECK(BOTH(EVP_CipherInit_ex(ctx, NULL, NULL, key, NULL, -1)));
    CHECK(BOTH(EVP_CIPHER_CTX_get_iv_length(ctx)) == iv_len);
    CHECK(BOTH((*len = iv_len, EVP_CIPHER_CTX_get_original_iv(ctx, out, MAX_IV))));
    CHECK(BOTH((*len = iv_len, EVP_CIPHER_CTX_get_updated_iv(ctx, out, MAX_IV))));
}

/* Seals a message and opens it, perhaps altered. A NULL `key` keeps the last. */
static void seal_and_open(const uint8_t *key)
{
    static uint8_t aad[MAX_TEXT], text[MAX_TEXT], sealed[MAX_TEXT], opened[MAX_TEXT];
    uint8_t iv[MAX_IV], tag[TAG];
    const size_t aad_len = some_length(), text_len = some_length();
    const int iv_len = below(2) ? 12 : 1 + (int)below(MAX_IV);
    const int tag_len = below(2) ? TAG : 1 + (int)below(TAG);
    test_random_bytes(iv, sizeof iv);
    test_random_bytes(aad, aad_len);
    test_random_bytes(text, text_len);

    begin(1, key, iv, iv_len);
    feed(NULL, aad, aad_len);
    feed(sealed, text, text_len);
    if (text_len && below(4) == 0)
        CHECK(!BOTH(EVP_CipherUpdate(ctx, NULL, len, aad, 1)));
    CHECK(control(EVP_CTRL_AEAD_SET_TAG, TAG, tag) <= 0);
    CHECK(BOTH(EVP_CipherFinal_ex(ctx, out, len)));
    maybe_copy();
    CHECK(read_control(EVP_CTRL_AEAD_GET_TAG, TAG + 1, 0) <= 0);
    CHECK(read_control(EVP_CTRL_AEAD_GET_TAG, tag_len, tag_len) == 1);
    memcpy(tag, outputs[OURS], TAG);
    CHECK(!BOTH(EVP_CipherUpdate(ctx, out, len, text, 1))); /* The IV is spent. */

    const bool forged = below(3) == 0;
    if (forged)
        tag[below((size_t)tag_len)] ^= (uint8_t)(1 << below(8));
    const bool tag_first = below(2) || (tag_len < 12 && tag_len % 4 != 0);
    begin(0, NULL, iv, iv_len);
    if (tag_first)
        CHECK(control(EVP_CTRL_AEAD_SET_TAG, tag_len, tag) == 1);
    feed(NULL, aad, aad_len);
    feed(opened, sealed, text_len);
    if (!tag_first)
        CHECK(control(EVP_CTRL_AEAD_SET_TAG, tag_len, tag) == 1);
    CHECK(BOTH(EVP_CIPHER_CTX_get_tag_length(ctx)) == tag_len);
    CHECK(read_control(EVP_CTRL_AEAD_GET_TAG, tag_len, 0) <= 0);
    CHECK(BOTH(EVP_CipherFinal_ex(ctx, out, len)) == !forged);
    CHECK_BYTES(opened, text, text_len);
}

TEST_ONCE(messages_agree)
{
    for (int round = 0; round < rounds(); round++) {
        test_note("round %d", round);
        open_contexts((int)below(2));
        uint8_t key[32];
        for (int message = 0; message < 3; message++) {
            test_random_bytes(key, sizeof key);
            seal_and_open(message == 0 || below(2) ? key : NULL);
        }
        close_contexts();
    }
}

static void begin_counting(int encrypting, const uint8_t key[32], uint8_t iv[12], int fixed_len)
{
    CHECK(BOTH(EVP_CipherInit_ex(ctx, NULL, NULL, key, NULL, encrypting)));
    CHECK(control(EVP_CTRL_GCM_SET_IV_FIXED, fixed_len, iv) == 1);
}

/* The counter is about to carry, through a random number of bytes. */
static void draw_key_and_iv(uint8_t key[32], uint8_t iv[12])
{
    const size_t ones = below(COUNTER + 2);
    test_random_bytes(key, 32);
    test_random_bytes(iv, 12);
    memset(iv + 12 - ones, 0xff, ones);
}

static int crypt_record(const uint8_t *record, size_t total, uint8_t header[HEADER], size_t stated)
{
    header[HEADER - 2] = (uint8_t)(stated >> 8);
    header[HEADER - 1] = (uint8_t)stated;
    CHECK(control(EVP_CTRL_AEAD_TLS1_AAD, HEADER, header) == TAG);
    maybe_copy();
    if (below(2))
        return BOTH(EVP_Cipher(ctx, out, memcpy(out, record, total), (unsigned)total)) >= 0;
    return BOTH(EVP_CipherUpdate(ctx, out, len, memcpy(out, record, total), (int)total));
}

TEST_ONCE(tls_records_agree)
{
    enum { RECORDS = 3 };
    static uint8_t plain[RECORDS][sizeof outputs[0]], sealed[RECORDS][sizeof outputs[0]];
    for (int round = 0; round < rounds(); round++) {
        test_note("round %d", round);
        uint8_t key[32], iv[12], header[HEADER];
        size_t totals[RECORDS];
        draw_key_and_iv(key, iv);
        test_random_bytes(header, sizeof header);
        open_contexts(1);
        begin_counting(1, key, iv, -1);
        for (int i = 0; i < RECORDS; i++) {
            totals[i] = COUNTER + some_length() + TAG;
            test_random_bytes(plain[i], totals[i]);
            CHECK(crypt_record(plain[i], totals[i], header, totals[i] - TAG));
            CHECK_BYTES(outputs[OURS], outputs[STOCK], totals[i]);
            memcpy(sealed[i], outputs[OURS], totals[i]);
        }
        begin_counting(0, key, iv, 4);
        for (int i = 0; i < RECORDS; i++) {
            const size_t text_len = totals[i] - COUNTER - TAG;
            const bool forged = below(3) == 0;
            sealed[i][below(totals[i])] ^= forged;
            CHECK(crypt_record(sealed[i], totals[i], header, totals[i]) == !forged);
            if (forged)
                CHECK_ZERO(outputs[OURS] + COUNTER, text_len);
            else
                CHECK_BYTES(outputs[OURS] + COUNTER, plain[i] + COUNTER, text_len);
        }
        close_contexts();
    }
}

/* The calls that OpenSSH makes, and their mirror image with an explicit counter. */
TEST_ONCE(counted_ivs_agree)
{
    static uint8_t text[MAX_TEXT], sealed[MAX_TEXT];
    for (int round = 0; round < rounds(); round++) {
        test_note("round %d", round);
        uint8_t key[32], iv[12], counter[COUNTER], tag[TAG];
        const int text_len = (int)some_length();
        draw_key_and_iv(key, iv);
        test_random_bytes(text, (size_t)text_len);
        open_contexts(1);
        CHECK(read_control(EVP_CTRL_GCM_IV_GEN, 1, 1) <= 0);
        begin_counting(1, key, iv, -1);
        CHECK(read_control(EVP_CTRL_GCM_IV_GEN, 1, 1) == 1);
        CHECK(read_control(EVP_CTRL_GCM_IV_GEN, -1, 12) == 1);
        CHECK(control(EVP_CTRL_GCM_SET_IV_INV, COUNTER, iv) <= 0);
        CHECK(read_control(EVP_CTRL_GCM_IV_GEN, COUNTER, COUNTER) == 1);
        memcpy(counter, outputs[OURS], COUNTER);
        CHECK(BOTH(EVP_Cipher(ctx, NULL, key, 4)) == 4);
        CHECK(BOTH(*len = EVP_Cipher(ctx, out, text, (unsigned)text_len)) == text_len);
        memcpy(sealed, outputs[OURS], (size_t)text_len);
        CHECK(BOTH(EVP_Cipher(ctx, NULL, NULL, 0)) == 0);
        CHECK(read_control(EVP_CTRL_GCM_GET_TAG, TAG, TAG) == 1);
        memcpy(tag, outputs[OURS], TAG);

        const bool forged = below(3) == 0;
        tag[0] ^= forged;
        begin_counting(0, key, iv, 4);
        CHECK(control(EVP_CTRL_GCM_SET_IV_INV, COUNTER, counter) == 1);
        CHECK(control(EVP_CTRL_GCM_SET_TAG, TAG, tag) == 1);
        CHECK(BOTH(EVP_Cipher(ctx, NULL, key, 4)) == 4);
        CHECK(BOTH(*len = EVP_Cipher(ctx, out, sealed, (unsigned)text_len)) == text_len);
        CHECK_BYTES(outputs[OURS], text, (size_t)text_len);
        CHECK(BOTH(EVP_Cipher(ctx, NULL, NULL, 0)) == (forged ? -1 : 0));
        close_contexts();
    }
}

TEST_ONCE(descriptions_agree)
{
    for (int round = 0; round < 20; round++) {
        open_contexts(1);
        CHECK(BOTH(EVP_CIPHER_CTX_get_nid(ctx)) != NID_undef);
        CHECK(BOTH(EVP_CIPHER_CTX_get_key_length(ctx)) >= 16);
        CHECK(BOTH(EVP_CIPHER_CTX_get_block_size(ctx)) == 1);
        CHECK(BOTH(EVP_CIPHER_CTX_get_tag_length(ctx)) == TAG);
        CHECK(BOTH((int)EVP_CIPHER_get_flags(EVP_CIPHER_CTX_get0_cipher(ctx))));
        CHECK(BOTH(EVP_CIPHER_CTX_set_padding(ctx, 0)));
        CHECK(BOTH(EVP_CIPHER_CTX_set_key_length(ctx, 20)) <= 0);
        close_contexts();
    }
}
