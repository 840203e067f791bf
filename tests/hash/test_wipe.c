/* What a call leaves on its stack does not depend on the secret. */
#define _POSIX_C_SOURCE 200809L /* NOLINT(bugprone-reserved-identifier) */
#include <neoncurve/kdf.h>
#include <pthread.h>

#include "hash/hmac.h"
#include "hashes.h"

enum { STACK_SIZE = 256 << 10, WATCHED = 16 << 10 };

static ncv_hash hash;
static uint8_t secret[300], out[200], residue[2][WATCHED];
static ncv_status status;

typedef struct {
    void (*call)(void);
    uint8_t *residue;
} job;

static void *run_job(void *argument)
{
    const job *j = argument;
    volatile uint8_t *watched = (uint8_t *)__builtin_frame_address(0) - WATCHED;
    j->call();
    for (size_t i = 0; i < WATCHED; i++)
        j->residue[i] = watched[i];
    return NULL;
}

/* The first run lets the loader bind its symbols; the other two are compared. */
static bool leaves_secrets(void (*call)(void))
{
    static uint8_t *stack;
    if (!stack)
        stack = guarded_start(STACK_SIZE);
    for (int i = 0; i < 3; i++) {
        job j = {call, residue[0]};
        pthread_attr_t attributes;
        pthread_t thread;
        memcpy(residue[1], residue[0], WATCHED);
        memset(stack, 0, STACK_SIZE);
        test_random_bytes(secret, sizeof secret);
        CHECK(pthread_attr_init(&attributes) == 0);
        CHECK(pthread_attr_setstack(&attributes, stack, STACK_SIZE) == 0);
        CHECK(pthread_create(&thread, &attributes, run_job, &j) == 0);
        CHECK(pthread_join(thread, NULL) == 0 && pthread_attr_destroy(&attributes) == 0);
        CHECK_OK(status);
    }
    return memcmp(residue[0], residue[1], WATCHED) != 0;
}

static void digest(void)
{
    size_t len = sizeof out;
    status = ncv_hash_digest(out, &len, hash, secret, sizeof secret);
}

static void hmac(void)
{
    size_t len = sizeof out;
    status = ncv_hmac(out, &len, hash, secret, sizeof secret, secret, sizeof secret);
}

static void hkdf(void)
{
    status = ncv_hkdf(out, sizeof out, hash, secret, sizeof secret, NULL, 0, NULL, 0);
}

static void x963(void)
{
    status = ncv_x963_kdf(out, sizeof out, hash, secret, sizeof secret, NULL, 0);
}

static void pbkdf2(void)
{
    ncv_pbkdf2(out, sizeof out, ncv_md_of(hash), secret, sizeof secret, NULL, 0, 2);
}

static void without_wiping(void)
{
    ncv_hmac_key key;
    ncv_hmac_set_key(&key, &ncv_md_sha256, secret, 32);
}

TEST(calls_leave_no_secret_on_the_stack)
{
#ifdef NCV_CHECKING
    test_skip("sanitizers move and enlarge stack frames");
#endif
    void (*const calls[])(void) = {digest, hmac, hkdf, x963, pbkdf2};
    CHECK(leaves_secrets(without_wiping));
    for (hash = NCV_SHA1; hash <= NCV_KT128; hash++)
        for (size_t i = 0; i < (hash == NCV_KT128 ? 1 : NCV_COUNT(calls)); i++) {
            test_note("hash %d, call %zu", hash, i);
            CHECK(!leaves_secrets(calls[i]));
        }
}
