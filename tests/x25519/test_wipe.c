/* No X25519 call leaves anything that depends on the secret below the stack pointer. */
#include <neoncurve/x25519.h>

#include "base/wipe.h"
#include "x25519/variants.h"

enum { DEPTH = 16384 };

static uint8_t secret[32], out[32];
static uint8_t snapshots[2][DEPTH];

static NCV_NOINLINE void copy_dead_stack(void)
{
    uint8_t below[DEPTH];
    __asm__ volatile("" : "=m"(below));
    memcpy(snapshots[1], below, DEPTH);
}

/* The first call binds library functions and settles the registers that callees save. */
static NCV_NOINLINE void run_with_new_secret(void (*call)(void))
{
    test_random_bytes(secret, sizeof secret);
    call();
    ncv_wipe_stack(2 * (size_t)DEPTH);
    call();
    copy_dead_stack();
    __asm__ volatile(""); /* no tail call */
}

static bool stack_depends_on_secret(void (*call)(void))
{
#ifdef __SANITIZE_ADDRESS__
    test_skip("the sanitizer moves and pads frames");
#endif
    static unsigned round; /* in a register it would be saved on the stack, and differ */
    for (round = 0; round < 2; round++) {
        memcpy(snapshots[0], snapshots[1], DEPTH);
        run_with_new_secret(call);
    }
    for (size_t i = 0; i < DEPTH; i++) {
        if (snapshots[0][i] != snapshots[1][i]) {
            test_note("they differ %zu bytes down", DEPTH - i);
            return true;
        }
    }
    return false;
}

static void agree(void)
{
    static const uint8_t peer[32] = {5};
    CHECK_OK(ncv_x25519(out, secret, peer));
}

static void derive_public(void)
{
    CHECK_OK(ncv_x25519_public(out, secret));
}

static void unwiped(void)
{
    static uint64_t k[4];
    static uint64_t u[4] = {9};
    load_clamped(k, secret);
    ncv_x25519_multiply_radix25(u, k, ncv_x25519_steps_radix25);
}

VARIANT_TEST(the_dead_stack_is_the_same_for_any_secret)
{
    CHECK(!stack_depends_on_secret(agree));
    CHECK(!stack_depends_on_secret(derive_public));
}

TEST_ONCE(a_call_without_the_wipe_is_noticed)
{
    CHECK(stack_depends_on_secret(unwiped));
}
