/* Runs the registered cases on every back end, under valgrind or armcost; driver.py reads the
 * result.
 *
 * Prints "case/subject/backend verdicts errors covers..." for each call of ct_traced(). NCV_CT_ONLY
 * holds a shell pattern for "case/subject/backend".
 */
#include <fnmatch.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/cpu.h"
#include "base/ct.h"
#include "ct/ct.h"

#ifdef CT_VALGRIND
#include <valgrind/memcheck.h>
#else
#define RUNNING_ON_VALGRIND 0
#define VALGRIND_COUNT_ERRORS 0U
#define VALGRIND_MAKE_MEM_DEFINED(memory, len) ((void)(memory), (void)(len))
#define VALGRIND_MAKE_MEM_UNDEFINED VALGRIND_MAKE_MEM_DEFINED
#endif

enum { MAX_CASES = 128, MAX_VARIANTS = 64, FIRST_RANDOM_VARIANT = 2 };

/* Valgrind runs ADX though it hides it, and cannot run the SHA instructions. */
static const struct {
    const char *name;
    bool built, quick;
    uint32_t features;
} BACKENDS[] = {
    {"portable", NCV_HAVE_PORTABLE, true, 0},
    {"avx2", NCV_HAVE_AVX2, true, NCV_AVX2_USES & ~NCV_CPU_SHA2},
    {"avx2-basic", NCV_HAVE_AVX2, false, NCV_AVX2_NEEDS},
    {"neon", NCV_HAVE_NEON, true, NCV_NEON_NEEDS},
    {"neon-ooo", NCV_HAVE_PMULL, true, NCV_NEON_NEEDS | NCV_CPU_OUT_OF_ORDER},
    {"pmull", NCV_HAVE_PMULL, true, NCV_PMULL_NEEDS | NCV_CPU_SHA2},
    {"pmull-ooo", NCV_HAVE_PMULL, false, NCV_PMULL_USES & ~NCV_CPU_WIDE},
    {"pmull-wide", NCV_HAVE_PMULL, true, NCV_PMULL_USES},
};

static const ct_case *cases[MAX_CASES];
static size_t case_count;

static bool full;
static char label[128];            /* case/subject/backend */
static uint32_t verdicts, secrets; /* Digests of what was declassified, and marked secret. */
static uint32_t fills;

static _Noreturn void fail(const char *problem)
{
    printf("%s: %s\n", label, problem);
    exit(EXIT_FAILURE);
}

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
        verdicts = absorb(verdicts, memory, len);
}

void ct_register(const ct_case *entry)
{
    if (case_count == MAX_CASES)
        fail("too many cases");
    cases[case_count++] = entry;
}

void ct_fill(void *out, size_t len, unsigned variant)
{
    uint8_t *bytes = out;
    uint64_t state = (uint64_t)variant << 32 | fills++;
    for (size_t i = 0; i < len; i++) {
        state = (state ^ state >> 29) * 6364136223846793005U + 1442695040888963407U; /* Knuth */
        bytes[i] = variant == 0 ? i == len / 2 : variant == 1 ? 0xff : (uint8_t)(state >> 56);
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
    verdicts = 1;
    ncv_status status = traced(entry);
    ct_public(&status, sizeof status);
    if (status != entry->expect)
        fail(ncv_status_text(status));
    printf("%s %08x %u %s\n", label, (unsigned)verdicts, VALGRIND_COUNT_ERRORS - errors,
           entry->covers);
}

/* Valgrind follows every value at once. Traces need several variants with the same verdicts. */
static void run_subject(const ct_case *entry, const char *subject)
{
    secrets = 0;
    if (RUNNING_ON_VALGRIND) {
        for (unsigned i = 0; i < (full ? 4 : 1); i++)
            run_variant(entry, subject, FIRST_RANDOM_VARIANT + i);
        return;
    }
    uint32_t seen[MAX_VARIANTS];
    for (unsigned variant = 0; variant < MAX_VARIANTS; variant++) {
        run_variant(entry, subject, variant);
        seen[variant] = verdicts;
        unsigned alike = 0;
        for (unsigned i = 0; i <= variant; i++)
            alike += seen[i] == verdicts;
        if (variant >= FIRST_RANDOM_VARIANT && alike >= (full ? 4 : 2))
            return;
    }
    fail("the variants never declassify the same verdicts, so no traces can be compared");
}

static void run_subjects(const ct_case *entry, const char *words, const char *backend)
{
    const char *only = getenv("NCV_CT_ONLY");
    char subject[64];
    int used;
    for (; words && sscanf(words, "%63s%n", subject, &used) == 1; words += used) {
        snprintf(label, sizeof label, "%s/%s/%s", entry->name, subject, backend);
        if (!only || fnmatch(only, label, 0) == 0)
            run_subject(entry, subject);
    }
}

int main(int argc, char **argv)
{
    full = argc > 1 && strcmp(argv[1], "--full") == 0;
    for (size_t b = 0; b < NCV_COUNT(BACKENDS); b++) {
        uint32_t features = BACKENDS[b].features;
        uint32_t lacking = features & (NCV_AVX2_NEEDS | NCV_CPU_AES) & ~ncv_cpu_detect();
        if (!BACKENDS[b].built || !(BACKENDS[b].quick || full) || lacking)
            continue;
        ncv_cpu_force(features);
        for (size_t i = 0; i < case_count; i++) {
            const ct_case *entry = cases[i];
            bool has_subjects = entry->subjects || entry->full_subjects;
            run_subjects(entry, has_subjects ? entry->subjects : "-", BACKENDS[b].name);
            if (full)
                run_subjects(entry, entry->full_subjects, BACKENDS[b].name);
        }
    }
    return EXIT_SUCCESS;
}
