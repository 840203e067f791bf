/* Opening a ciphertext that changes during the call, as one in shared memory may.
 *
 * Only one of two regions is accessible at a time: the ciphertext's, or that of the key and the
 * output. Whenever the library turns back to the ciphertext, the fault's handler changes it.
 */
#define _DEFAULT_SOURCE /* NOLINT(bugprone-reserved-identifier) */
#include "gcm/checks.h"
#include "support.h"

#if defined(__linux__) && !defined(__SANITIZE_ADDRESS__)
#include <signal.h>
#include <sys/mman.h>

enum { REGION = 1 << 16, LONGEST = 3500, EVERY_TURN = -1 };

static NCV_ALIGNED(REGION) union {
    uint8_t bytes[REGION];
    struct {
        ncv_gcm_key key;
        uint8_t out[LONGEST];
    };
} regions[2];

static uint8_t *const CT = regions[0].bytes, *const OUT = regions[1].out;
static ncv_gcm_key *const KEY = &regions[1].key;
static const uint8_t IV[NCV_GCM_IV_SIZE] = {1, 2, 3};

/* The bytes from `first` to `end` grow by 1 in the turn numbered `when`. */
static volatile struct {
    size_t first, end;
    int when, turns;
} plan;

static void turn(int number, siginfo_t *info, void *context)
{
    (void)context;
    const uintptr_t region = ((uintptr_t)info->si_addr - (uintptr_t)regions) / REGION;
    if (region > 1) {
        signal(number, SIG_DFL);
        return;
    }
    mprotect(&regions[region], REGION, PROT_READ | PROT_WRITE);
    mprotect(&regions[!region], REGION, PROT_NONE);
    if (region == 0 && (plan.turns++ == plan.when || plan.when == EVERY_TURN))
        for (size_t i = plan.first; i < plan.end; i++)
            CT[i]++;
}

static void start_changing(size_t first, size_t end, int when)
{
    plan.first = first;
    plan.end = end;
    plan.when = when;
    plan.turns = 0;
    const struct sigaction action = {.sa_sigaction = turn, .sa_flags = SA_SIGINFO};
    CHECK(sigaction(SIGSEGV, &action, NULL) == 0);
    CHECK(mprotect(&regions[0], REGION, PROT_NONE) == 0);
}

static void stop_changing(void)
{
    CHECK(mprotect(regions, sizeof regions, PROT_READ | PROT_WRITE) == 0);
    signal(SIGSEGV, SIG_DFL);
}

/* Below the public call, which would zero the output, every byte can change at every turn. */
TEST(the_text_that_is_decrypted_is_the_text_that_is_hashed)
{
    static const size_t lengths[] = {1, 15, 16, 47, 64, 127, 128, 191, 255, 256, 700, LONGEST};
    for (size_t i = 0; i < 3 * NCV_COUNT(lengths); i++) {
        const size_t len = lengths[i / 3], key_len = 16 + 8 * (i % 3);
        test_note("length %zu, key of %zu", len, key_len);
        random_key(KEY, key_len);
        test_random_bytes(CT, len);
        const gcm_key *key = (const gcm_key *)KEY;
        const gcm_ops *ops = ncv_gcm_ops_of(key);
        gcm_state state;
        gcm_begin(&state, ops, key, IV, sizeof IV);
        state.text_len = len;

        start_changing(0, len, EVERY_TURN);
        ops->crypt(OUT, &state, key, CT, len, GCM_DECRYPT | GCM_LAST);
        stop_changing();

        uint8_t tag[16];
        CHECK(plan.turns > 0);
        CHECK_OK(ncv_gcm_seal(CT, tag, sizeof tag, KEY, IV, sizeof IV, NULL, 0, OUT, len));
        CHECK_BYTES(state.y, tag, sizeof tag);
    }
}

typedef ncv_status opener(size_t len, const uint8_t tag[16]);

static ncv_status open_at_once(size_t len, const uint8_t tag[16])
{
    return ncv_gcm_open(OUT, KEY, IV, sizeof IV, NULL, 0, CT, len, tag, 16);
}

/* The fault that is looked for: it checks the tag, and then reads the ciphertext again. */
static ncv_status open_in_two_passes(size_t len, const uint8_t tag[16])
{
    uint8_t unused[16];
    const ncv_status status = open_at_once(len, tag);
    return status ? status : ncv_gcm_seal(OUT, unused, 16, KEY, IV, sizeof IV, NULL, 0, CT, len);
}

/* Whether changing the byte at `place`, in any one turn, has other text accepted. */
static bool is_fooled(opener *open, size_t len, size_t place)
{
    uint8_t pt[LONGEST], tag[16];
    test_random_bytes(pt, len);
    for (int when = 0;; when++) {
        CHECK_OK(ncv_gcm_seal(CT, tag, sizeof tag, KEY, IV, sizeof IV, NULL, 0, pt, len));
        start_changing(place, place + 1, when);
        const ncv_status status = open(len, tag);
        stop_changing();
        if (status == NCV_OK && memcmp(OUT, pt, len) != 0)
            return true;
        CHECK(status == NCV_OK || (status == NCV_ERR_VERIFY && all_bytes(OUT, len, 0)));
        CHECK(when > 0 || status == NCV_ERR_VERIFY);
        if (when >= plan.turns)
            return false;
    }
}

TEST(opening_accepts_only_the_sealed_text)
{
    random_key(KEY, 16);
    for (size_t place = 0; place < 300; place += 37) {
        test_note("byte %zu", place);
        CHECK(!is_fooled(open_at_once, 300, place));
    }
    CHECK(is_fooled(open_in_two_passes, 40, 20));
}

#else

TEST_ONCE(opening_accepts_only_the_sealed_text)
{
    test_skip("it needs Linux's page faults to itself");
}

#endif
