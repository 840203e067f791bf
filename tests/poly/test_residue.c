/* A product leaves no word of its operands, or of anything made from them, on the stack. */
#include <neoncurve/poly.h>

#include "base/compiler.h"
#include "base/wipe.h"
#include "harness/harness.h"
#include "poly/backend.h"

enum { DEPTH = 4096, MAX_WORDS = 40 };

static uint64_t a[MAX_WORDS], b[MAX_WORDS], r[2 * MAX_WORDS], scratch[8 * MAX_WORDS];
static size_t a_words, b_words;
static uint8_t dead[2][DEPTH];
static int round_number; /* Static, so that callees save the same registers in both rounds. */

static void multiply(void)
{
    CHECK_OK(ncv_poly_mul(r, a, a_words, b, b_words, scratch, sizeof scratch));
}

static void multiply_without_wiping(void)
{
    ncv_poly_portable.kernel[NCV_POLY_SMALL_WORDS - 1](r, a, b);
}

static NCV_NOINLINE void copy_dead_stack(void)
{
    volatile uint8_t below[DEPTH];
    __asm__ volatile("" : "=m"(below));
    for (size_t i = 0; i < DEPTH; i++)
        dead[round_number][i] = below[i];
}

static bool stack_depends_on_operands(void (*call)(void))
{
#if defined(NCV_CHECKING) || defined(__SANITIZE_ADDRESS__) || !defined(__OPTIMIZE__)
    test_skip("instrumented builds have larger frames");
#endif
    for (round_number = 0; round_number < 2; round_number++) {
        test_random_bytes(a, sizeof a);
        test_random_bytes(b, sizeof b);
        call(); /* Binds library functions. */
        ncv_wipe_stack(sizeof dead);
        call();
        copy_dead_stack();
    }
    return memcmp(dead[0], dead[1], DEPTH) != 0;
}

TEST(poly_mul_wipes_its_stack)
{
    for (a_words = 1; a_words <= MAX_WORDS; a_words += a_words < 10 ? 1 : 11)
        for (b_words = a_words; b_words <= a_words + 1; b_words++) {
            test_note("%zu by %zu words", a_words, b_words);
            CHECK(!stack_depends_on_operands(multiply));
        }
}

TEST_ONCE(a_missing_wipe_is_noticed)
{
    CHECK(stack_depends_on_operands(multiply_without_wiping));
}
