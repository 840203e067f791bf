/* Runs the registered cases and reports them. */
#include <setjmp.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

#include "harness/harness.h"
#include "harness/tiers.h"

enum { MAX_CASES = 256, EXIT_SKIPPED = 77 };
typedef enum { PASSED, FAILED, SKIPPED } outcome;

typedef struct {
    const char *name;
    void (*run)(void);
    bool on_every_backend;
} test_case;

static test_case cases[MAX_CASES];
static size_t case_count;
static const char *module;

static const test_case *running;
static const char *backend;
static unsigned long long seed = 1;
static char note[512];
static jmp_buf case_end;

void test_register(const char *of_module, const char *name, void (*run)(void),
                   bool on_every_backend)
{
    module = of_module;
    if (case_count == MAX_CASES)
        abort();
    cases[case_count++] = (test_case){name, run, on_every_backend};
}

const char *test_backend(void)
{
    return backend;
}

bool test_full(void)
{
    const char *full = getenv("NCV_TEST_FULL");
    return full && *full && *full != '0';
}

void test_note(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(note, sizeof note, format, arguments);
    va_end(arguments);
}

void test_fail(const char *file, int line, const char *format, ...)
{
    printf("FAIL %s on %s, seed %llu\n  %s\n  %s:%d: ", running->name, backend, seed, note, file,
           line);
    va_list arguments;
    va_start(arguments, format);
    vprintf(format, arguments);
    va_end(arguments);
    putchar('\n');
    longjmp(case_end, FAILED);
}

void test_skip(const char *reason)
{
    printf("SKIP %s on %s: %s\n", running->name, backend, reason);
    longjmp(case_end, SKIPPED);
}

static outcome run_case(const test_case *test, const test_tier *tier)
{
    running = test;
    backend = tier->name;
    ncv_cpu_force(tier->features);
    note[0] = '\0';
    test_seed(seed);
    switch (setjmp(case_end)) {
    case 0:
        running->run();
        printf("ok   %s on %s\n", running->name, backend);
        return PASSED;
    case SKIPPED:
        return SKIPPED;
    default:
        return FAILED;
    }
}

int main(int argc, char **argv)
{
    const char *only = getenv("NCV_BACKEND"), *seed_text = getenv("NCV_TEST_SEED");
    if (seed_text)
        seed = strtoull(seed_text, NULL, 0);
    setvbuf(stdout, NULL, _IOLBF, 0);

    const test_tiers tiers = test_tiers_of(module, ncv_cpu_detect());
    unsigned counts[3] = {0};
    for (size_t i = 0; i < case_count; i++) {
        if (argc > 1 && !strstr(cases[i].name, argv[1]))
            continue;
        for (size_t t = 0; t < tiers.count; t++) {
            const bool wanted = cases[i].on_every_backend || t == tiers.backends - 1;
            if (only ? strcmp(only, tiers.at[t].name) == 0 : wanted)
                counts[run_case(&cases[i], &tiers.at[t])]++;
        }
    }
    printf("cases passed: %u, failed: %u, skipped: %u\n", counts[PASSED], counts[FAILED],
           counts[SKIPPED]);
    if (counts[FAILED] || counts[PASSED] + counts[SKIPPED] == 0)
        return EXIT_FAILURE;
    return counts[PASSED] ? EXIT_SUCCESS : EXIT_SKIPPED;
}
