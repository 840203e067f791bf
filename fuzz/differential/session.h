/* Operations that use the whole public interface on drawn inputs, and keep all that they see.
 *
 * Two runs with the same draws must keep the same bytes, whatever the back end, the compiler, the
 * architecture and the place of the buffers. The fuzzer and tests/trust compare them. Nothing in
 * this directory but openssl.c divides, so that a division in such a program is the library's.
 */
#ifndef FUZZ_DIFFERENTIAL_SESSION_H
#define FUZZ_DIFFERENTIAL_SESSION_H

#include <neoncurve/neoncurve.h>
#include <stdbool.h>

/* A placement below AT_END is a buffer's distance from an inaccessible page before it. */
enum { AT_END = 16, PLACEMENTS };
enum { MAX_FIELDS = 48, MAX_FIELD_SIZE = 1 << 15 };

typedef struct {
    const char *name;
    uint8_t *data;
    size_t len;
} field;

/* Start with all zeros. One session serves any number of runs, on one thread. */
typedef struct {
    /* What is drawn: the `input` while it lasts, then a stream that follows from `seed`. */
    const uint8_t *input;
    size_t input_len;
    uint64_t seed;
    unsigned subject, placement;

    size_t drawn, count;
    uint64_t stream;
    field fields[MAX_FIELDS];
    uint8_t *slots[MAX_FIELDS];
    ncv_rng rng;
} session;

typedef struct {
    const char *name;
    void (*run)(session *s);
    unsigned subjects; /* Curves, fields or hashes. */
    unsigned repeats;  /* More for a cheap operation on inputs of many lengths. */
} operation;

extern const operation OPERATIONS[];
extern const size_t OPERATION_COUNT;

/* Each returns a digest of the fields. The second ends the program unless the back ends agree. */
uint64_t run_once(session *s, const operation *op);
uint64_t run_on_every_backend(session *s, const operation *op);

/* Ends the program unless OpenSSL, where it has the operation, agrees with the last run. */
void compare_with_openssl(const session *s, const operation *op);

/* For operations. No expression may hold two of these calls, since C does not order them. */

size_t pick(session *s, size_t bound);    /* Below a bound of at most 2^16. */
size_t pick_length(session *s, int bits); /* Below 2^bits, as often short as long. */

/* These add a field: drawn bytes that favour carries and edges, an output that must be written in
 * full, and a number. A name that starts with '_' asks for aligned words. */
uint8_t *given(session *s, const char *name, size_t len);
uint8_t *room(session *s, const char *name, size_t len);
int keep(session *s, const char *name, int number);

/* Placed like a field, but not compared. */
uint8_t *unkept(session *s, size_t len);

const field *field_named(const session *s, const char *name); /* NULL if there is none. */
int kept(const session *s, const char *name);

#define EXPECT(condition) ((condition) ? (void)0 : give_up(s, __FILE__, __LINE__, #condition))
#define MUST(call) EXPECT((call) == NCV_OK)
_Noreturn void give_up(const session *s, const char *file, int line, const char *what);

#endif
