/* Runs the operations of fuzz/differential on seeded inputs, and prints a digest for each subject.
 *
 *     trust_answers MODE [ROUNDS [PATTERN]]
 *
 * MODE is "all" for every back end, "best" for the library's own choice, or "pretend" for the best
 * that was built, whatever the processor has. PATTERN selects among "operation/subject". The
 * buffers touch a guard page in the first two rounds, and meet every alignment in 15 more.
 */
#include <fnmatch.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/cpu.h"
#include "differential/session.h"
#include "harness/watch.h"

static session work;

#ifdef WATCHED
/* Judges the last call, and gives its room to the next. */
static watch_report *next_report(void)
{
    static watch_report last;
    if (last.name && (last.clobbered || watch_depth(&last) > STACK_LIMIT))
        give_up(&work, last.name, 0, last.clobbered ? "changes a register" : "uses too much stack");
    return &last;
}
#endif

static uint64_t answer(const operation *op, unsigned rounds, bool on_all)
{
    uint64_t digest = 0;
    for (unsigned round = 0, offset = work.subject; round < rounds * op->repeats; round++) {
        offset = offset < AT_END - 1 ? offset + 1 : 1;
        work.seed = round;
        work.placement = round == 0 ? AT_END : round == 1 ? 0 : offset;
        digest = 3 * digest + (on_all ? run_on_every_backend : run_once)(&work, op);
#ifdef WITH_OPENSSL
        compare_with_openssl(&work, op);
#endif
    }
    return digest;
}

int main(int argc, char **argv)
{
    const char *mode = argc > 1 ? argv[1] : "all", *pattern = argc > 3 ? argv[3] : "*";
    const unsigned rounds = argc > 2 ? (unsigned)strtoul(argv[2], NULL, 10) : 1;
    if (strcmp(mode, "pretend") == 0)
        ncv_cpu_force(NCV_CPU_POSSIBLE);
    printf("code ");
    for (ncv_module module = NCV_MODULE_BINARY; ncv_module_name(module); module++)
        printf("%s%c", ncv_backend_name(module), ncv_module_name(module + 1) ? ',' : '\n');
#ifdef WATCHED
    watch_next_report = next_report;
#endif
    for (const operation *op = OPERATIONS; op < OPERATIONS + OPERATION_COUNT; op++) {
        for (work.subject = 0; work.subject < op->subjects; work.subject++) {
            char label[64];
            snprintf(label, sizeof label, "%s/%u", op->name, work.subject);
            if (fnmatch(pattern, label, 0) == 0)
                printf("%s %016llx\n", label,
                       (unsigned long long)answer(op, rounds, strcmp(mode, "all") == 0));
        }
    }
#ifdef WATCHED
    next_report();
#endif
    return EXIT_SUCCESS;
}
