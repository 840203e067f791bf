/* A program for a Cortex-M4 with no C library: it supplies all that the library asks of its
 * surroundings. It reports the SysTick counts and the stack of one key agreement, in hexadecimal.
 */
#include "known_answers.h"

/* The accesses are volatile so that the loops are not turned into calls of these functions. */

void *memmove(void *to, const void *from, size_t len)
{
    for (size_t i = 0; i < len; i++) {
        size_t at = (uintptr_t)to < (uintptr_t)from ? i : len - 1 - i;
        ((volatile uint8_t *)to)[at] = ((const uint8_t *)from)[at];
    }
    return to;
}

void *memcpy(void *to, const void *from, size_t len)
{
    return memmove(to, from, len);
}

void *memset(void *to, int value, size_t len)
{
    while (len--)
        ((volatile uint8_t *)to)[len] = (uint8_t)value;
    return to;
}

int memcmp(const void *a, const void *b, size_t len)
{
    int difference = 0;
    for (size_t i = 0; i < len && !difference; i++)
        difference = ((const volatile uint8_t *)a)[i] - ((const uint8_t *)b)[i];
    return difference;
}

static int fill_with(void *user, uint8_t *out, size_t len)
{
    memset(out, *(uint8_t *)user, len);
    return 0;
}

static int only_the_callers_generator_works(void)
{
    uint8_t value = 0x5a, pub[32], secret[32];
    ncv_rng rng = {fill_with, &value};
    return ncv_x25519_keygen(pub, secret, NULL) == NCV_ERR_RANDOM &&
           ncv_x25519_keygen(pub, secret, &rng) == NCV_OK && secret[1] == value;
}

enum { STACK_TOP = 0x20100000, PAINTED_WORDS = 2048, PAINT = 0x5aa5c33c };
enum { WRITE_TEXT = 4, EXIT = 0x18, EXIT_SUCCEEDED = 0x20026, EXIT_FAILED = 0x20023 };

#define COPROCESSOR_ACCESS (*(volatile uint32_t *)0xe000ed88)
#define SYSTICK ((volatile uint32_t *)0xe000e010) /* control, reload and current value */

static void semihost(uint32_t call, uintptr_t argument)
{
#ifdef __arm__ /* The linter reads this file as the host's. */
    __asm__ volatile("mov r0, %0\n\tmov r1, %1\n\tbkpt 0xab"
                     :
                     : "r"(call), "r"(argument)
                     : "r0", "r1", "memory");
#endif
    (void)call, (void)argument;
}

static void report(uint32_t value)
{
    char text[] = "12345678\n";
    for (int i = 0; i < 8; i++)
        text[i] = "0123456789abcdef"[value >> (28 - 4 * i) & 15];
    semihost(WRITE_TEXT, (uintptr_t)text);
}

static int measure_agreement(void)
{
    static uint8_t shared[32], secret[32] = {1}, peer[32] = {9};
    volatile uint32_t *stack;
    __asm__ volatile("mov %0, sp" : "=r"(stack));
    for (int i = 1; i <= PAINTED_WORDS; i++)
        stack[-i] = PAINT;
    SYSTICK[1] = 0xffffff;
    SYSTICK[0] = 5; /* runs, on the processor's clock */
    const uint32_t before = SYSTICK[2];
    const ncv_status status = ncv_x25519(shared, secret, peer);
    const uint32_t ticks = (before - SYSTICK[2]) & 0xffffff;
    int depth = PAINTED_WORDS;
    while (stack[-depth] == PAINT)
        depth--;
    report(ticks);
    report(4 * (uint32_t)depth);
    return status == NCV_OK;
}

static void fail(void)
{
    semihost(EXIT, EXIT_FAILED);
}

static __attribute__((noinline)) int passes(void)
{
    return CHECKS && only_the_callers_generator_works() && measure_agreement();
}

void start(void)
{
    COPROCESSOR_ACCESS |= 0xf << 20; /* turns the floating-point registers on */
    __asm__ volatile("dsb\n\tisb" : : : "memory");
    semihost(EXIT, passes() ? EXIT_SUCCEEDED : EXIT_FAILED);
}

/* The initial stack pointer, then the handlers of reset, NMI and hard faults. */
__attribute__((section(".vectors"), used)) static const struct {
    uint32_t stack;
    void (*handlers[3])(void);
} VECTORS = {STACK_TOP, {start, fail, fail}};
