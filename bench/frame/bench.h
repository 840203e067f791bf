/* Operations for the benchmark. Each file in ops/, papers/ and peers/ is a program on this frame.
 *
 *     typedef struct {
 *         uint8_t shared[32], secret[32], peer[32];
 *     } exchange;
 *
 *     static void prepare(void *state, const char *subject)
 *     {
 *         bench_fill(state, sizeof(exchange));
 *     }
 *
 *     static int run(void *state)
 *     {
 *         exchange *s = state;
 *         return ncv_x25519(s->shared, s->secret, s->peer);
 *     }
 *
 *     BENCH_OP(x25519, exchange, .prepare = prepare, .run = run)
 *
 * A peer gives the same name to the same work. Keep what changes in the state, not in statics:
 * several inputs, and several threads, are live at once.
 */
#ifndef BENCH_FRAME_BENCH_H
#define BENCH_FRAME_BENCH_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { BENCH_SEEDED_INPUTS = 16, BENCH_MESSAGE_SIZE = 32 };

typedef struct {
    const char *name;
    size_t state_size;

    /* Fills a zeroed state. `subject` is a curve, a length or the like, or "-". */
    void (*prepare)(void *state, const char *subject);

    /* What is measured, any number of times on one state. Returns 0 for success. */
    int (*run)(void *state);

    bool varies;    /* Its time depends on the input: take the mean of BENCH_SEEDED_INPUTS. */
    unsigned calls; /* If `run` loops over a short operation, how often; figures are for one. */
} bench_op;

#define BENCH_OP(op_name, state_type, ...)                                                         \
    __attribute__((constructor)) static void register_##op_name(void)                              \
    {                                                                                              \
        static const bench_op op = {                                                               \
            .name = #op_name, .state_size = sizeof(state_type), __VA_ARGS__};                      \
        bench_register(&op);                                                                       \
    }

void bench_register(const bench_op *entry);

/* The next bytes of a seeded stream, which starts afresh for each input. */
void bench_fill(void *out, size_t len);

/* The same as a generator: (ncv_rng){bench_random, NULL}. */
int bench_random(void *unused, uint8_t *out, size_t len);

/* `len` seeded bytes, aligned to a cache line and never freed. */
void *bench_buffer(size_t len);

/* The same for a table that the caller holds, which counts towards the limit on tables. */
void *bench_table(size_t len);

/* A subject that is a number. */
size_t bench_number(const char *subject);

/* Ends the program, naming the condition, unless it holds. */
#define BENCH_REQUIRE(condition) ((condition) ? (void)0 : bench_fail(#condition))
_Noreturn void bench_fail(const char *problem);

#endif
