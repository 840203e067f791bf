/* Runs the cases of one module: ct_cases [--full] MODULE [TIER]. driver.py reads the output.
 *
 * Each call of ct_traced() prints "run LABEL VERDICTS COVERS...", and each fault found here prints
 * "fault LABEL TEXT". A label is "case/subject/tier"; NCV_CT_ONLY holds a shell pattern for it.
 * Each entry of the module's lists prints "ran LIST ENTRY", or "unrun" if no tier here chooses it.
 */
#include <fnmatch.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/ct.h"
#include "ct/ct.h"
#include "ct/margins.h"
#include "ct/probes.h"
#include "harness/tiers.h"
#include "harness/watch.h"

#ifdef CT_VALGRIND
#include <valgrind/memcheck.h>
#else
#define RUNNING_ON_VALGRIND 0
#define VALGRIND_COUNT_ERRORS 0U
#define VALGRIND_MAKE_MEM_DEFINED(memory, len) ((void)(memory), (void)(len))
#define VALGRIND_MAKE_MEM_UNDEFINED VALGRIND_MAKE_MEM_DEFINED
#endif

enum { MAX_CASES = 256, MAX_VARIANTS = 64, MAX_CALLS = 64, FIRST_RANDOM_VARIANT = 2 };

/* What the public calls of one variant did. */
typedef struct {
    uint32_t verdicts; /* A digest of those declassified. */
    size_t count;
    ct_wipes wipes[MAX_CALLS];
    watch_report calls[MAX_CALLS];
} observation;

static const ct_case *cases[MAX_CASES];
static size_t case_count;

static bool full;
static char label[128];
static uint32_t secrets; /* A digest of what was marked secret. */
static uint32_t fills;
static observation current;

static _Noreturn void fail(const char *problem)
{
    printf("%s: %s\n", label, problem);
    exit(EXIT_FAILURE);
}

#define FAULT(format, ...) printf("fault %s " format "\n", label, __VA_ARGS__)

/* FNV-1a, whose own trace depends on the length alone. */
static uint32_t absorb(uint32_t digest, const void *memory, size_t len)
{
    for (size_t i = 0; i < len; i++)
        digest = (digest ^ ((const uint8_t *)memory)[i]) * 0x01000193;
    return digest;
}

void ncv_declassify(const void *memory, size_t len)
{
    ct_public(memory, len);
    if (len <= CT_VERDICT_SIZE)
        current.verdicts = absorb(current.verdicts, memory, len);
}

void ct_register(const ct_case *entry)
{
    if (case_count == MAX_CASES)
        fail("too many cases");
    cases[case_count++] = entry;
}

/* A generator may call this, so it too has one trace, and only 32-bit products. */
void ct_fill(void *out, size_t len, unsigned variant)
{
    uint8_t *bytes = out;
    uint32_t state = variant << 16 | fills++;
    for (size_t i = 0; i < len; i++) {
        state = (state ^ state >> 15) * 747796405U + 2891336453U; /* The constants of PCG. */
        uint64_t byte = state >> 24 | ncv_mask_equal(variant, 1);
        bytes[i] = (uint8_t)ncv_select(ncv_mask_zero(variant), i == len / 2, byte);
    }
}

void ct_secret(const void *memory, size_t len)
{
    ct_public(memory, len);
    secrets = absorb(secrets, memory, len);
    (void)VALGRIND_MAKE_MEM_UNDEFINED(memory, len);
}

void ct_fill_secret(void *out, size_t len, unsigned variant)
{
    ct_fill(out, len, variant);
    ct_secret(out, len);
}

void ct_public(const void *memory, size_t len)
{
    (void)VALGRIND_MAKE_MEM_DEFINED(memory, len);
}

void ct_require(ncv_status status)
{
    ct_public(&status, sizeof status);
    if (status != NCV_OK)
        fail(ncv_status_text(status));
}

/* What armcost records. */
ncv_status ct_traced(const ct_case *entry);
__attribute__((noinline)) ncv_status ct_traced(const ct_case *entry)
{
    return entry->call();
}

static watch_report *next_report(void)
{
    if (current.count == MAX_CALLS)
        fail("too many public calls in one case");
    current.wipes[current.count] = ct_take_wipes();
    return &current.calls[current.count++];
}

static void run_variant(const ct_case *entry, const char *subject, unsigned variant)
{
    static ncv_status (*volatile const traced)(const ct_case *) = ct_traced; /* Never cloned. */
    unsigned errors = VALGRIND_COUNT_ERRORS;
    uint32_t earlier_secrets = secrets;
    secrets = 1;
    fills = 0;
    entry->prepare(subject, variant);
    if (secrets == 1 || secrets == earlier_secrets)
        fail("prepare() must mark a secret that changes with the variant");
    current.verdicts = 1;
    current.count = 0;
    ct_take_wipes();
    watch_next_report = RUNNING_ON_VALGRIND ? NULL : next_report;
    ncv_status status = traced(entry);
    watch_next_report = NULL;
    ct_public(&status, sizeof status);
    if (status != entry->expect)
        fail(ncv_status_text(status));
    printf("run %s %08x %s\n", label, (unsigned)current.verdicts, entry->covers);
    if (VALGRIND_COUNT_ERRORS != errors)
        FAULT("%s", "a secret steers a branch or an address");
}

/* Takes the next word of a list, which may be NULL. */
static bool next_word(char word[64], const char **list)
{
    int used;
    if (!*list || sscanf(*list, "%63s%n", word, &used) != 1)
        return false;
    *list += used;
    return true;
}

static void check_calls(const char *covers)
{
    for (size_t i = 0; i < current.count; i++) {
        const watch_report *call = &current.calls[i];
        if (call->clobbered)
            FAULT("%s changes a callee-saved register", call->name);
        if (current.wipes[i].depth && NCV_ARCH_AARCH64)
            printf("timing %s %s %s\n", label, call->name, current.wipes[i].timing);
        if (watch_depth(call) > STACK_LIMIT)
            FAULT("%s uses %zu bytes of stack", call->name, watch_depth(call));
    }
    for (char name[64]; next_word(name, &covers);) {
        bool called = false;
        for (size_t i = 0; i < current.count; i++)
            called |= strcmp(current.calls[i].name, name) == 0;
        if (!called)
            FAULT("never calls %s", name);
    }
}

static void compare_registers(const watch_report *one, const watch_report *other)
{
    for (size_t i = 0; i < WATCHED_REGISTERS; i++) {
        if (one->registers[i] != other->registers[i]) {
            FAULT("%s leaves secrets in %s registers", one->name, i < 256 ? "general" : "vector");
            return;
        }
    }
}

static void compare(const watch_report *one, const watch_report *other, ct_wipes wipes)
{
    if (memcmp(one->registers, other->registers, WATCHED_REGISTERS) != 0)
        compare_registers(one, other);
    if (one->x18 != other->x18 && !ncv_cpu_has(NCV_CPU_WIDE))
        FAULT("%s divides a secret, or multiplies it in 64 bits", one->name);
    if (memcmp(one->stack, other->stack, WATCHED_STACK) == 0)
        return;
    size_t deepest = WATCHED_STACK, highest = 1;
    while (one->stack[WATCHED_STACK - deepest] == other->stack[WATCHED_STACK - deepest])
        deepest--;
    while (one->stack[WATCHED_STACK - highest] == other->stack[WATCHED_STACK - highest])
        highest++;
    if (wipes.depth)
        printf("margin %s %s %zu %zu\n", label, one->name, wipes.depth, deepest);
    else
        FAULT("%s leaves secrets on the stack, %zu to %zu bytes down", one->name, highest, deepest);
}

/* Valgrind follows every value at once. The other checks compare variants with equal verdicts. */
static void run_subject(const ct_case *entry, const char *subject)
{
    static observation seen[MAX_VARIANTS];
    secrets = 0;
    if (RUNNING_ON_VALGRIND) {
        for (unsigned i = 0; i < (full ? 2 : 1); i++)
            run_variant(entry, subject, FIRST_RANDOM_VARIANT + i);
        return;
    }
    for (unsigned variant = 0; variant < MAX_VARIANTS; variant++) {
        run_variant(entry, subject, variant);
        if (variant == 0)
            check_calls(entry->covers);
        unsigned alike = 1;
        for (const observation *earlier = seen; earlier < seen + variant; earlier++) {
            if (earlier->verdicts != current.verdicts || alike++ > 1)
                continue;
            for (size_t i = 0; i < current.count && i < earlier->count; i++)
                compare(&earlier->calls[i], &current.calls[i], current.wipes[i]);
        }
        if (variant >= FIRST_RANDOM_VARIANT && alike >= (full ? 4 : 2))
            return;
        memcpy(&seen[variant], &current,
               offsetof(observation, calls) + current.count * sizeof(watch_report));
    }
    fail("the variants never declassify the same verdicts, so they cannot be compared");
}

static void run_subjects(const ct_case *entry, const char *words, const char *backend)
{
    const char *only = getenv("NCV_CT_ONLY");
    for (char subject[64]; next_word(subject, &words);) {
        snprintf(label, sizeof label, "%s/%s/%s", entry->name, subject, backend);
        if (!only || fnmatch(only, label, 0) == 0)
            run_subject(entry, subject);
    }
}

static void run_cases(const char *module, const char *tier)
{
    char files[64];
    snprintf(files, sizeof files, "*/%s/ct_*.c", module);
    for (size_t i = 0; i < case_count; i++) {
        const ct_case *entry = cases[i];
        if (fnmatch(files, entry->file, 0) != 0)
            continue;
        bool has_subjects = entry->subjects || entry->full_subjects;
        run_subjects(entry, has_subjects ? entry->subjects : "-", tier);
        if (full)
            run_subjects(entry, entry->full_subjects, tier);
    }
}

int main(int argc, char **argv)
{
    full = argc > 1 && strcmp(argv[1], "--full") == 0;
    if (argc < 2 + full)
        fail("usage: ct_cases [--full] MODULE [TIER]");
    if (!ct_insert_probes())
        fail("cannot insert the probes");
    const char *module = argv[1 + full], *only = argv[2 + full];

    /* Valgrind runs ADX though it hides it. */
    const test_tiers tiers =
        test_tiers_of(module, ncv_cpu_detect() | (RUNNING_ON_VALGRIND ? NCV_CPU_ADX : 0));
    for (size_t t = 0; t < tiers.count; t++) {
        ncv_cpu_force(tiers.at[t].features);
        if (!only || strcmp(only, tiers.at[t].name) == 0)
            run_cases(module, tiers.at[t].name);
    }
    for (const test_list *l = TEST_LISTS; l->module; l++)
        for (size_t i = 0; i < l->list->count && strcmp(l->module, module) == 0; i++)
            printf("%s %s %s\n", test_tiers_reach(&tiers, l->list, i) ? "ran" : "unrun", l->name,
                   l->list->entries[i].name);
    return EXIT_SUCCESS;
}
