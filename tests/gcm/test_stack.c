/* No call leaves anything on the stack that depends on the key or the text.
 *
 * Each runs twice, with different secrets, on a thread whose stack is ours to read.
 */
#define _POSIX_C_SOURCE 200809L /* NOLINT(bugprone-reserved-identifier) */
#include <pthread.h>

#include "support.h"

enum { STACK_SIZE = 1 << 18, WATCHED = 1 << 15, PAINT = 0x5a };

static NCV_ALIGNED(4096) uint8_t stack[STACK_SIZE];
static ncv_gcm_key key;
static ncv_gcm_stream stream;
static uint8_t secret[32], iv[200], pt[8192], ct[sizeof pt], tag[16];
static message m;

typedef enum { KEY, HASH, SEAL, OPEN, FORGED, START, AAD, ENCRYPT, FINISH, VERIFY, LEAK } call;

static NCV_NOINLINE ncv_status leak(void)
{
    uint8_t copy[sizeof secret];
    memcpy(copy, secret, sizeof copy);
    __asm__ volatile("" : : "r"(copy) : "memory");
    return NCV_OK;
}

static NCV_NOINLINE ncv_status make(call which)
{
    switch (which) {
    case KEY:
        return ncv_gcm_key_init(&key, secret, sizeof secret);
    case HASH:
        return ncv_ghash(tag, secret, pt, m.len - m.len % 16);
    case SEAL:
        return seal(ct, tag, &m, pt);
    case OPEN:
    case FORGED:
        return unseal(pt, &m, ct, tag);
    case START:
        return ncv_gcm_start(&stream, &key, iv, m.iv.len);
    case AAD:
        return ncv_gcm_aad(&stream, &key, pt, m.len);
    case ENCRYPT:
        return ncv_gcm_encrypt(ct, &stream, &key, pt, m.len);
    case FINISH:
        return ncv_gcm_finish(tag, sizeof tag, &stream, &key);
    case VERIFY:
        return ncv_gcm_verify(&stream, &key, tag, sizeof tag);
    default:
        return leak();
    }
}

static struct {
    call which;
    ncv_status status;
    uint8_t after[WATCHED];
} run;

static __attribute__((no_sanitize("address"))) void *watch(void *unused)
{
    const volatile uint8_t *top = __builtin_frame_address(0);
    run.status = make(run.which);
    for (size_t i = 0; i < WATCHED; i++)
        run.after[i] = *(top - 1 - i);
    return unused;
}

static void run_with_new_secrets(call which)
{
    test_random_bytes(secret, sizeof secret);
    test_random_bytes(pt, m.len);
    CHECK_OK(make(KEY));
    CHECK_OK(make(SEAL));
    CHECK_OK(make(START));
    if (which == FINISH || which == VERIFY)
        feed(pt, &stream, &m, ct, sizeof ct, sizeof ct, which == VERIFY);
    tag[0] ^= which == FORGED;

    pthread_attr_t attributes;
    pthread_t thread;
    run.which = which;
    memset(stack + STACK_SIZE - 2 * WATCHED, PAINT, (size_t)2 * WATCHED);
    CHECK(!pthread_attr_init(&attributes) &&
          !pthread_attr_setstack(&attributes, stack, STACK_SIZE));
    CHECK(!pthread_create(&thread, &attributes, watch, NULL) && !pthread_join(thread, NULL));
    CHECK_STATUS(run.status, which == FORGED ? NCV_ERR_VERIFY : NCV_OK);
}

/* How deep the deepest byte that depends on the secrets lies; 0 if there is none. */
static size_t residue(call which)
{
    static uint8_t first[WATCHED];
    for (int i = 0; i < 2; i++) {
        memcpy(first, run.after, WATCHED);
        run_with_new_secrets(which);
    }
    size_t depth = WATCHED;
    while (depth && first[depth - 1] == run.after[depth - 1])
        depth--;
    return depth;
}

TEST(no_call_leaves_secrets_on_the_stack)
{
#ifdef __SANITIZE_ADDRESS__
    test_skip("no wipe may touch the red zones");
#endif
    static const size_t lengths[][2] = {{12, 17}, {20, 79}, {12, 127}, {200, 0}, {12, 8191}};
    for (size_t i = 0; i < NCV_COUNT(lengths); i++) {
        m = (message){&key, {iv, lengths[i][0]}, {iv, 13}, lengths[i][1], 16};
        for (call which = KEY; which < LEAK; which++) {
            if (i == 0) /* The dynamic linker saves registers when it first binds a function. */
                run_with_new_secrets(which);
            const size_t depth = residue(which);
            test_note("call %d on %zu bytes: %zu bytes down", which, m.len, depth);
            CHECK(depth == 0);
        }
    }
}

TEST_ONCE(a_planted_copy_is_found)
{
    m = (message){&key, {iv, 12}, {iv, 0}, 0, 16};
    CHECK(residue(LEAK) >= sizeof secret);
}
