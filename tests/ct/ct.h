/* Cases for the constant-time checks; each tests/<module>/ct_*.c registers some.
 *
 *     static uint8_t shared[32], secret[32], peer[32] = {9};
 *
 *     static void prepare(const char *subject, unsigned variant)
 *     {
 *         ct_fill_secret(secret, sizeof secret, variant);
 *     }
 *
 *     static ncv_status call(void)
 *     {
 *         return ncv_x25519(shared, secret, peer);
 *     }
 *
 *     CT_CASE(x25519, .covers = "ncv_x25519", .prepare = prepare, .call = call)
 *
 * Under valgrind no branch or address may depend on a byte marked secret. On ARM the calls for
 * different variants must execute the same instructions and touch the same addresses, provided that
 * they declassified the same verdicts. A verdict is a value of at most CT_VERDICT_SIZE bytes, such
 * as "this nonce is out of range". Longer declassified values are results, and may steer nothing.
 *
 * Each public function that `call` calls is also watched (harness/watch.h). It must keep the
 * callee-saved registers and the stack limit, leave the same dead stack and caller-saved
 * registers for all such variants, and
 * on AArch64 without NCV_CPU_WIDE divide or multiply in 64 bits no secret (probes.h).
 */
#ifndef TESTS_CT_H
#define TESTS_CT_H

#include <neoncurve/common.h>
#include <stdbool.h>

enum { CT_VERDICT_SIZE = 8 };

typedef struct {
    const char *name, *file;
    const char *covers; /* The public functions that `call` calls, separated by spaces. */

    /* The case runs for each word, such as a curve or a length; with neither list, once for "-". */
    const char *subjects;
    const char *full_subjects; /* Under NCV_TEST_FULL only. Use "-" for a slow case without any. */

    /* Fills static buffers. Only secrets may differ between variants. The back end is already set.
     */
    void (*prepare)(const char *subject, unsigned variant);
    ncv_status (*call)(void);
    ncv_status expect; /* What `call` must return, so that no case passes by failing early. */
} ct_case;

#define CT_CASE(case_name, ...)                                                                    \
    __attribute__((constructor)) static void register_##case_name(void)                            \
    {                                                                                              \
        static const ct_case entry = {.name = #case_name, .file = __BASE_FILE__, __VA_ARGS__};     \
        ct_register(&entry);                                                                       \
    }

void ct_register(const ct_case *entry);

/* Variant 0 is zero but for a middle byte of 1, variant 1 is all ones, and the others are random.
 * Successive calls give different random bytes. For a public input, pass CT_FIXED. */
enum { CT_FIXED = 1000 };
void ct_fill(void *out, size_t len, unsigned variant);

/* Marks bytes as secret, and with them whatever is computed from them: mark a key before import. */
void ct_secret(const void *memory, size_t len);
void ct_fill_secret(void *out, size_t len, unsigned variant);

/* Marks bytes as public, such as a ciphertext that `prepare` made with the secret key. */
void ct_public(const void *memory, size_t len);

/* Ends the program unless a call made by `prepare` succeeded. */
void ct_require(ncv_status status);

#endif
