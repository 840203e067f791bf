/* Eight threads make the process's first calls at once, each on another curve, and then run every
 * other operation. They must get the answers that one thread gets afterwards. */
#define _POSIX_C_SOURCE 200809L /* NOLINT(bugprone-reserved-identifier) */

#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>

#include "differential/session.h"

enum { THREADS = 8 };

typedef struct {
    size_t number;
    session work;
    uint64_t digest;
} job;

static pthread_barrier_t start;

static uint64_t answer(job *j)
{
    uint64_t digest = 0;
    for (size_t i = 0; i < OPERATION_COUNT; i++) {
        const operation *op = &OPERATIONS[(j->number + 3 + i) % OPERATION_COUNT];
        j->work.subject = (unsigned)(j->number % op->subjects);
        digest = 3 * digest + run_once(&j->work, op);
    }
    return digest;
}

static void *race(void *argument)
{
    job *j = argument;
    pthread_barrier_wait(&start);
    j->digest = answer(j);
    return NULL;
}

int main(void)
{
    static job jobs[THREADS];
    pthread_t threads[THREADS];
    if (pthread_barrier_init(&start, NULL, THREADS) != 0)
        return EXIT_FAILURE;
    for (size_t i = 0; i < THREADS; i++) {
        jobs[i].number = i;
        if (pthread_create(&threads[i], NULL, race, &jobs[i]) != 0)
            return EXIT_FAILURE;
    }
    for (size_t i = 0; i < THREADS; i++) {
        if (pthread_join(threads[i], NULL) != 0 || jobs[i].digest != answer(&jobs[i])) {
            printf("thread %zu got other answers\n", i);
            return EXIT_FAILURE;
        }
    }
    return EXIT_SUCCESS;
}
