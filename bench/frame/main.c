/* Runs one operation for the Python driver: `program MODE OPERATION SUBJECT [NUMBER]`.
 *
 *   trace    warms up, then passes each input (or the first NUMBER) once through bench_traced()
 *   serve    for each line read, times a few short batches; prints each input's least ns a call
 *   threads  prints the calls a second that NUMBER threads make together
 */
#define _GNU_SOURCE /* NOLINT(bugprone-reserved-identifier) */
#include <pthread.h>
#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/auxv.h>
#include <time.h>

#include "bench.h"

enum { MAX_OPS = 256, MAX_THREADS = 64, CACHE_LINE = 64, PAGE = 4096, BATCHES_A_TURN = 16 };
static const double BATCH_NS = 50e3, TURN_NS = 5e6, THREAD_NS = 50e6;

static const bench_op *ops[MAX_OPS], *op;
static size_t op_count;
static uint64_t stream;
static uintptr_t table_start, table_end; /* The first input's. */

void bench_fail(const char *problem)
{
    fprintf(stderr, "%s: failed: %s\n", op ? op->name : "benchmark", problem);
    exit(EXIT_FAILURE);
}

void bench_register(const bench_op *entry)
{
    BENCH_REQUIRE(op_count < MAX_OPS);
    ops[op_count++] = entry;
}

void bench_fill(void *out, size_t len)
{
    for (size_t i = 0; i < len; i += sizeof stream) {
        uint64_t x = stream += 0x9e3779b97f4a7c15; /* SplitMix64 (Steele, Lea and Flood) */
        x = (x ^ x >> 30) * 0xbf58476d1ce4e5b9;
        x = (x ^ x >> 27) * 0x94d049bb133111eb;
        x ^= x >> 31;
        memcpy((uint8_t *)out + i, &x, len - i < sizeof x ? len - i : sizeof x);
    }
}

int bench_random(void *unused, uint8_t *out, size_t len)
{
    (void)unused;
    bench_fill(out, len);
    return 0;
}

static void *allocate(size_t len)
{
    void *memory = aligned_alloc(CACHE_LINE, (len / CACHE_LINE + 1) * CACHE_LINE);
    BENCH_REQUIRE(memory);
    return memset(memory, 0, len);
}

void *bench_buffer(size_t len)
{
    void *memory = allocate(len);
    bench_fill(memory, len);
    return memory;
}

void *bench_table(size_t len)
{
    void *table = allocate(len);
    if (!table_start) {
        table_start = (uintptr_t)table;
        table_end = table_start + len;
    }
    return table;
}

size_t bench_number(const char *subject)
{
    char *end;
    size_t number = strtoul(subject, &end, 10);
    BENCH_REQUIRE(end != subject && !*end);
    return number;
}

static void *prepared(const char *subject, size_t input)
{
    void *state = allocate(op->state_size);
    stream = (uint64_t)input << 32;
    op->prepare(state, subject);
    return state;
}

/* Not the thread's own clock, which has given least times that were 38% too low. */
static double now(void)
{
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return 1e9 * (double)time.tv_sec + (double)time.tv_nsec;
}

static unsigned calls_a_run(void)
{
    return op->calls ? op->calls : 1;
}

/* What armcost records. */
int bench_traced(void *state, int (*run)(void *));
__attribute__((noinline)) int bench_traced(void *state, int (*run)(void *))
{
    return run(state);
}

static void trace(void **states, size_t inputs)
{
    static int (*volatile const traced)(void *, int (*)(void *)) = bench_traced; /* Never cloned. */
    /* The path through memset depends on alignment, which must not depend on the environment. */
    volatile char *padding = __builtin_alloca(PAGE + (uintptr_t)__builtin_frame_address(0) % PAGE);
    *padding = 0;
    BENCH_REQUIRE(op->run(states[0]) == 0);
    for (size_t i = 0; i < inputs; i++)
        BENCH_REQUIRE(traced(states[i], op->run) == 0);
    printf("%u %lu %zu %zu\n", calls_a_run(), getauxval(AT_HWCAP), (size_t)table_start,
           (size_t)table_end);
}

static double batch_ns(void *state, size_t runs)
{
    int failed = 0;
    double start = now();
    for (size_t i = 0; i < runs; i++)
        failed |= op->run(state);
    double elapsed = now() - start;
    BENCH_REQUIRE(!failed);
    return elapsed;
}

static size_t runs_a_batch(void *state)
{
    size_t runs = 1;
    if (batch_ns(state, runs) >= TURN_NS)
        return runs;
    for (int long_enough = 0; long_enough < 2;) /* Twice, as one slow batch may be an accident. */
        if (batch_ns(state, runs) >= BATCH_NS)
            long_enough++;
        else
            runs *= 2;
    return runs;
}

/* Inputs take turns, so that the branch predictor cannot learn one of them. */
static void serve(void **states, size_t inputs)
{
    for (size_t runs = 0; getchar() == '\n';) {
        double least[BENCH_SEEDED_INPUTS] = {0}, spent = 0;
        runs = runs ? runs : runs_a_batch(states[0]); /* In its turn, when no other is running. */
        for (size_t i = 0; i < inputs || (i < BATCHES_A_TURN && spent < TURN_NS); i++) {
            double ns = batch_ns(states[i % inputs], runs);
            spent += ns;
            if (i < inputs || ns < least[i % inputs])
                least[i % inputs] = ns;
        }
        for (size_t i = 0; i < inputs; i++)
            printf("%.3f ", least[i] / (double)runs / calls_a_run());
        putchar('\n');
        fflush(stdout);
    }
}

typedef struct {
    pthread_t thread;
    void *state;
    size_t runs, batches;
    double deadline;
} worker;

static void *work(void *argument)
{
    worker *self = argument;
    for (; now() < self->deadline; self->batches++)
        batch_ns(self->state, self->runs);
    return NULL;
}

/* The scheduler can take longer than a whole trial to move a new thread to an idle processor. */
static void start_on_own_processor(worker *w, size_t index)
{
    cpu_set_t allowed, own;
    pthread_attr_t attributes;
    BENCH_REQUIRE(sched_getaffinity(0, sizeof allowed, &allowed) == 0);
    size_t skip = index % (size_t)CPU_COUNT(&allowed), processor = 0;
    while (!CPU_ISSET(processor, &allowed) || skip-- > 0)
        processor++;
    CPU_ZERO(&own);
    CPU_SET(processor, &own);
    BENCH_REQUIRE(pthread_attr_init(&attributes) == 0);
    BENCH_REQUIRE(pthread_attr_setaffinity_np(&attributes, sizeof own, &own) == 0);
    BENCH_REQUIRE(pthread_create(&w->thread, &attributes, work, w) == 0);
    pthread_attr_destroy(&attributes);
}

static void threads(const char *subject, size_t count)
{
    static worker workers[MAX_THREADS];
    BENCH_REQUIRE(count > 0 && count <= MAX_THREADS);
    for (size_t i = 0; i < count; i++)
        workers[i].state = prepared(subject, 0);
    size_t runs = runs_a_batch(workers[0].state), batches = 0;
    double start = now();
    for (worker *w = workers; w < workers + count; w++) {
        w->runs = runs;
        w->deadline = start + THREAD_NS;
        start_on_own_processor(w, (size_t)(w - workers));
    }
    for (worker *w = workers; w < workers + count; w++) {
        pthread_join(w->thread, NULL);
        batches += w->batches;
    }
    double seconds = (now() - start) / 1e9;
    printf("%.1f\n", (double)(batches * runs * calls_a_run()) / seconds);
}

int main(int argc, char **argv)
{
    if (argc != 4 && argc != 5)
        bench_fail("usage: trace|serve|threads OPERATION SUBJECT [NUMBER]");
    for (size_t i = 0; i < op_count; i++)
        if (strcmp(ops[i]->name, argv[2]) == 0)
            op = ops[i];
    if (!op)
        bench_fail("no such operation");
    size_t number = argc == 5 ? bench_number(argv[4]) : BENCH_SEEDED_INPUTS;
    BENCH_REQUIRE(number > 0);
    if (strcmp(argv[1], "threads") == 0) {
        threads(argv[3], number);
        return EXIT_SUCCESS;
    }

    static void *states[BENCH_SEEDED_INPUTS];
    size_t inputs = !op->varies ? 1 : number < BENCH_SEEDED_INPUTS ? number : BENCH_SEEDED_INPUTS;
    for (size_t i = 0; i < inputs; i++)
        states[i] = prepared(argv[3], i);
    (strcmp(argv[1], "trace") == 0 ? trace : serve)(states, inputs);
    return EXIT_SUCCESS;
}
