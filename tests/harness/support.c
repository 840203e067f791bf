/* Comparisons, seeded inputs and guarded buffers. */
#define _DEFAULT_SOURCE /* NOLINT(bugprone-reserved-identifier) */

#include <stdio.h>
#ifdef _WIN32
#include <windows.h>
#else
#include <signal.h>
#include <sys/mman.h>
#include <unistd.h>
#endif

#include "harness/harness.h"

void check_status(const char *file, int line, const char *text, ncv_status got, ncv_status want)
{
    if (got != want)
        test_fail(file, line, "%s\n  got  %s\n  want %s", text, ncv_status_text(got),
                  ncv_status_text(want));
}

enum { SHOWN = 160 };

static const char *to_hex(char text[2 * SHOWN + 1], const uint8_t *bytes, size_t len)
{
    for (size_t i = 0; i < len && i < SHOWN; i++)
        snprintf(text + 2 * i, 3, "%02x", bytes[i]);
    return text;
}

void check_bytes(const char *file, int line, const char *text, const void *got, const void *want,
                 size_t len)
{
    if (!len || memcmp(got, want, len) == 0)
        return;
    char got_hex[2 * SHOWN + 1], want_hex[2 * SHOWN + 1];
    test_fail(file, line, "%s (%zu bytes)\n  got  %s\n  want %s", text, len,
              to_hex(got_hex, got, len), to_hex(want_hex, want, len));
}

bool all_bytes(const void *memory, size_t len, uint8_t value)
{
    for (size_t i = 0; i < len; i++)
        if (((const uint8_t *)memory)[i] != value)
            return false;
    return true;
}

static uint64_t stream;

void test_seed(uint64_t seed)
{
    stream = seed;
}

/* SplitMix64 (Steele, Lea and Flood). */
uint64_t test_random(void)
{
    uint64_t x = stream += 0x9e3779b97f4a7c15;
    x = (x ^ x >> 30) * 0xbf58476d1ce4e5b9;
    x = (x ^ x >> 27) * 0x94d049bb133111eb;
    return x ^ x >> 31;
}

void test_random_bytes(void *out, size_t len)
{
    uint64_t word = 0;
    for (size_t i = 0; i < len; i++) {
        word = i % 8 ? word >> 8 : test_random();
        ((uint8_t *)out)[i] = (uint8_t)word;
    }
}

static int fill_seeded(void *user, uint8_t *out, size_t len)
{
    (void)user;
    test_random_bytes(out, len);
    return 0;
}

static int fill_and_fail(void *user, uint8_t *out, size_t len)
{
    return fill_seeded(user, out, len) - 1;
}

const ncv_rng TEST_RNG = {fill_seeded, NULL};
const ncv_rng FAILING_RNG = {fill_and_fail, NULL};

static unsigned hex_digit(char c)
{
    CHECK((c >= '0' && c <= '9') || (c >= 'a' && c <= 'f'));
    return (unsigned)(c <= '9' ? c - '0' : c - 'a' + 10);
}

size_t from_hex(uint8_t *out, const char *hex)
{
    size_t len = 0;
    for (; *hex; hex += 2)
        out[len++] = (uint8_t)(hex_digit(hex[0]) << 4 | hex_digit(hex[1]));
    return len;
}

static uint8_t *guarded(size_t len, bool at_end)
{
#ifdef _WIN32
    size_t page = 4096, inner = (len / page + 1) * page;
    uint8_t *pages = VirtualAlloc(NULL, inner + 2 * page, MEM_COMMIT | MEM_RESERVE, PAGE_NOACCESS);
    DWORD before;
    CHECK(pages && VirtualProtect(pages + page, inner, PAGE_READWRITE, &before));
#else
    size_t page = (size_t)sysconf(_SC_PAGESIZE), inner = (len / page + 1) * page;
    uint8_t *pages = mmap(NULL, inner + 2 * page, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    CHECK(pages != MAP_FAILED && mprotect(pages + page, inner, PROT_READ | PROT_WRITE) == 0);
#endif
    return pages + page + (at_end ? inner - len : 0);
}

uint8_t *guarded_end(size_t len)
{
    return guarded(len, true);
}

uint8_t *guarded_start(size_t len)
{
    return guarded(len, false);
}

#ifdef _WIN32
const uint8_t *changing_bytes(size_t len)
{
    (void)len;
    test_skip("changing a buffer during a call takes POSIX signals");
}
#else
static uint8_t *first_byte, *second_half;
static size_t second_len;

static void change_and_unlock(int signal_number)
{
    (void)signal_number;
    *first_byte = 1;
    mprotect(second_half, second_len, PROT_READ);
}

const uint8_t *changing_bytes(size_t len)
{
    const size_t page = (size_t)sysconf(_SC_PAGESIZE);
    second_len = (len / page + 1) * page;
    second_half = guarded_start(2 * second_len) + second_len;
    first_byte = second_half - len / 2;
    const struct sigaction once = {.sa_handler = change_and_unlock, .sa_flags = SA_RESETHAND};
    CHECK(sigaction(SIGSEGV, &once, NULL) == 0 &&
          mprotect(second_half, second_len, PROT_NONE) == 0);
    return first_byte;
}
#endif
