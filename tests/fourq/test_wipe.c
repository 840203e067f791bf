/* After a call, the dead stack is the same whatever the secrets were. */
#include "base/compiler.h"
#include "base/wipe.h"
#include "harness/harness.h"

enum { DEPTH = 16384 };

static void fill_secret(void *to, size_t len, unsigned variant)
{
    (void)variant;
    test_random_bytes(to, len);
}

static bool leaves_residue(ncv_status (*call)(void), const char *subjects);

#define SECRET_CALL(function, names, subjects)                                                     \
    TEST(function##_leaves_nothing)                                                                \
    {                                                                                              \
        CHECK(!leaves_residue(function, subjects));                                                \
    }

#include "fourq/secret_calls.inc"

static uint8_t seen[DEPTH];

static NCV_NOINLINE void look(void)
{
    uint8_t dead[DEPTH];
    __asm__ volatile("" : "=m"(dead));
    for (size_t i = 0; i < DEPTH; i++)
        seen[i] = ((volatile uint8_t *)dead)[i];
}

/* Makes the call once beforehand: that binds library functions, and it leaves the same values in
 * the registers that callees save. */
static NCV_NOINLINE void observe(ncv_status (*call)(void), const char *subject)
{
    CHECK_OK(prepare_secrets(subject, 0));
    CHECK_OK(call());
    ncv_wipe_stack(2 * DEPTH);
    ncv_status status = call();
    look();
    CHECK_OK(status);
}

static bool leaves_residue(ncv_status (*call)(void), const char *subjects)
{
    static uint8_t first[DEPTH];
#if defined(NCV_CHECKING) || defined(__SANITIZE_ADDRESS__)
    test_skip("instrumented builds have larger frames");
#endif
    static const char *subject;
    for (subject = subjects; subject; subject = strchr(subject, ' ') ? "KT128" : NULL) {
        observe(call, subject);
        memcpy(first, seen, DEPTH);
        observe(call, subject);
        for (size_t i = 0; i < DEPTH; i++) {
            if (first[i] != seen[i]) {
                test_note("a difference %zu bytes down", DEPTH - i);
                return true;
            }
        }
    }
    return false;
}

static ncv_status careless(void)
{
    ncv_fourq_mul_double_vartime(&r, k, l, &p);
    return NCV_OK;
}

TEST_ONCE(residue_is_noticed)
{
    CHECK(leaves_residue(careless, "-"));
}
