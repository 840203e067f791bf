/* A test harness small enough to cross-link.
 *
 * A program is a list of TEST cases. Each runs once on every tier (tiers.h) that the processor has,
 * with the same seeded random stream. `program [TEXT]` runs the cases whose name contains TEXT;
 * NCV_BACKEND holds it to one tier and NCV_TEST_SEED changes the stream.
 */
#ifndef TESTS_HARNESS_H
#define TESTS_HARNESS_H

#include <neoncurve/common.h>
#include <neoncurve/random.h>
#include <stdbool.h>
#include <string.h>

/* Cases */

#define TEST(name) TEST_CASE(name, true)
#define TEST_ONCE(name) TEST_CASE(name, false) /* For what no back end affects. */

#define TEST_CASE(name, on_every_backend)                                                          \
    static void name(void);                                                                        \
    __attribute__((constructor)) static void register_##name(void)                                 \
    {                                                                                              \
        test_register(TEST_MODULE, #name, name, on_every_backend);                                 \
    }                                                                                              \
    static void name(void)

#ifndef TEST_MODULE
#define TEST_MODULE NULL /* The program runs the tiers of every module. */
#endif

void test_register(const char *module, const char *name, void (*run)(void), bool on_every_backend);

/* The name of the running case's tier. A case may change the features; the next starts afresh. */
const char *test_backend(void);

/* Whether NCV_TEST_FULL asks for the slow variants. */
bool test_full(void);

/* MinGW's GCC would take `printf` for Microsoft's, which lacks %zu, though C11 gets its own. */
#if defined(__MINGW32__) && !defined(__clang__)
#define TEST_PRINTF gnu_printf
#else
#define TEST_PRINTF printf
#endif

/* Says what the case is doing, for the report of a failure. */
__attribute__((format(TEST_PRINTF, 1, 2))) void test_note(const char *format, ...);

/* These end the running case. */
__attribute__((format(TEST_PRINTF, 3, 4))) _Noreturn void test_fail(const char *file, int line,
                                                                    const char *format, ...);
_Noreturn void test_skip(const char *reason);

/* Checks */

#define CHECK(condition) ((condition) ? (void)0 : test_fail(__FILE__, __LINE__, "%s", #condition))
#define CHECK_OK(call) CHECK_STATUS(call, NCV_OK)
#define CHECK_STATUS(call, want) check_status(__FILE__, __LINE__, #call, call, want)
#define CHECK_BYTES(got, want, len) check_bytes(__FILE__, __LINE__, #got, got, want, len)
#define CHECK_ZERO(got, len) CHECK(all_bytes(got, len, 0))

void check_status(const char *file, int line, const char *text, ncv_status got, ncv_status want);
void check_bytes(const char *file, int line, const char *text, const void *got, const void *want,
                 size_t len);
bool all_bytes(const void *memory, size_t len, uint8_t value);

/* Inputs */

void test_seed(uint64_t seed);
uint64_t test_random(void);
void test_random_bytes(void *out, size_t len);
extern const ncv_rng TEST_RNG;    /* The seeded stream. */
extern const ncv_rng FAILING_RNG; /* Writes some bytes, then reports failure. */

/* Decodes hex into `out` and returns the number of bytes. */
size_t from_hex(uint8_t *out, const char *hex);

/* `len` bytes between two inaccessible pages, touching the later one or the earlier one. They are
 * never freed. */
uint8_t *guarded_end(size_t len);
uint8_t *guarded_start(size_t len);

/* `len` zero bytes whose first becomes 1 when their second half is first read, as if another
 * process wrote to them. Once for each call; it skips the case on Windows. */
const uint8_t *changing_bytes(size_t len);

/* Vector files: "[section]" lines, and records of "key = hex" lines that end at a blank line. */

typedef struct {
    const uint8_t *data;
    size_t len;
} test_bytes;

typedef struct test_record test_record;

/* Both fail on a file with no records. The first skips the case if the public vectors are absent;
 * the second reads what tests/<module>/model.py wrote. */
void each_shared_record(const char *file, void (*check)(const test_record *));
void each_model_record(const char *file, void (*check)(const test_record *));

const char *record_section(const test_record *record);
bool record_has(const test_record *record, const char *key);
test_bytes record_get(const test_record *record, const char *key); /* Fails if it is absent. */
bool record_flag(const test_record *record, const char *key);

/* Checks length and contents against the record's value for `key`. */
#define CHECK_RECORD(record, key, got, got_len)                                                    \
    do {                                                                                           \
        CHECK((got_len) == record_get(record, key).len);                                           \
        check_bytes(__FILE__, __LINE__, key, got, record_get(record, key).data, got_len);          \
    } while (0)

#endif
