/* Faults that the checks must catch, and lawful cases that they must pass. */
#include "base/ct.h"
#include "base/wipe.h"
#include "ct/ct.h"
#include "harness/watch.h"

static uint8_t secret[32];
static volatile uint8_t table[256], sink;

static void prepare(const char *subject, unsigned variant)
{
    (void)subject;
    ct_fill_secret(secret, sizeof secret, variant);
}

static ncv_status look_up(void)
{
    sink = table[secret[0]];
    return NCV_OK;
}

static ncv_status branch(void)
{
    for (uint8_t bits = secret[0]; bits; bits >>= 1)
        sink = 0;
    return NCV_OK;
}

/* Draws until a public verdict accepts, as a signature draws nonces. */
static ncv_status reject(void)
{
    for (size_t i = 1; i < sizeof secret && ncv_declassify_mask(ncv_mask_bit(secret[i])); i++)
        sink = 0;
    return NCV_OK;
}

static ncv_status reject_then_look_up(void)
{
    (void)reject();
    return look_up();
}

static ncv_status publish_then_branch(void)
{
    ncv_declassify(secret + 16, 16);
    return branch();
}

static ncv_status scan(void)
{
    uint64_t found = 0;
    for (size_t i = 0; i < sizeof table; i++)
        found |= table[i] & ncv_mask_equal(i, secret[0]);
    sink = (uint8_t)found;
    return NCV_OK;
}

static NCV_NOINLINE void spill(size_t depth)
{
    volatile uint8_t *deep = __builtin_alloca(depth);
    *deep = secret[3];
}

static void spill_then_wipe(size_t depth, size_t wiped)
{
    spill(depth);
    ncv_wipe_traces(wiped);
}

static ncv_status watch_spill(size_t depth, size_t wiped)
{
    watch_call("spill", (watched_function)spill_then_wipe, (watch_arguments){{depth, wiped}});
    return NCV_OK;
}

/* The second call's wipe must not hide what the first left. */
static ncv_status wipe_too_little(void)
{
    (void)watch_spill(1024, 512);
    return watch_spill(1024, 2048);
}

static ncv_status wipe_enough(void)
{
    return watch_spill(1024, 2048);
}

static ncv_status go_too_deep(void)
{
    return watch_spill(1024, STACK_LIMIT);
}

static void square(const uint8_t *factor)
{
    static volatile uint64_t wide;
    wide = *factor;
    wide = wide * wide;
    ncv_wipe_traces(0);
}

static ncv_status square_secret(void)
{
    watch_call("square", (watched_function)square, (watch_arguments){{(uintptr_t)secret}});
    return NCV_OK;
}

static ncv_status square_length(void)
{
    static const uint8_t LENGTH = 32;
    watch_call("square", (watched_function)square, (watch_arguments){{(uintptr_t)&LENGTH}});
    return NCV_OK;
}

/* The compiler is not told, so it saves nothing. */
static void clobber(void)
{
#if defined(__aarch64__)
    __asm__ volatile("movi v15.16b, #0");
#elif defined(__arm__)
    __asm__ volatile("vmov d15, r0, r0");
#else
    __asm__ volatile("xor %r15, %r15");
#endif
}

static ncv_status watch_clobber(void)
{
    watch_call("clobber", clobber, (watch_arguments){{0}});
    return NCV_OK;
}

static void linger(const uint8_t *word)
{
#if defined(__aarch64__)
    __asm__ volatile("ldr s31, [%0]" : : "r"(word) : "v31");
#elif defined(__arm__)
    __asm__ volatile("vldr s15, [%0]" : : "r"(word) : "s15");
#else
    __asm__ volatile("movd (%0), %%xmm15" : : "r"(word) : "xmm15");
#endif
}

static ncv_status watch_linger(void)
{
    static _Alignas(4) uint8_t word[4];
    word[0] = secret[3];
    watch_call("linger", (watched_function)linger, (watch_arguments){{(uintptr_t)word}});
    return NCV_OK;
}

CT_CASE(kept_register, .covers = "", .prepare = prepare, .call = watch_linger)
CT_CASE(short_wipe, .covers = "", .prepare = prepare, .call = wipe_too_little)
CT_CASE(deep_stack, .covers = "", .prepare = prepare, .call = go_too_deep)
CT_CASE(secret_product, .covers = "", .prepare = prepare, .call = square_secret)
CT_CASE(clobbered_register, .covers = "", .prepare = prepare, .call = watch_clobber)
CT_CASE(lawful_wipe, .covers = "spill", .prepare = prepare, .call = wipe_enough)
CT_CASE(lawful_product, .covers = "", .prepare = prepare, .call = square_length)
CT_CASE(leaky_index, .covers = "", .prepare = prepare, .call = look_up)
CT_CASE(leaky_branch, .covers = "", .prepare = prepare, .call = branch)
CT_CASE(leaky_after_verdict, .covers = "", .prepare = prepare, .call = reject_then_look_up)
CT_CASE(leaky_after_result, .covers = "", .prepare = prepare, .call = publish_then_branch)
CT_CASE(lawful_rejection, .covers = "", .prepare = prepare, .call = reject)
CT_CASE(lawful_scan, .covers = "", .prepare = prepare, .call = scan)
CT_CASE(false_claim, .covers = "ncv_status_text", .prepare = prepare, .call = scan)
