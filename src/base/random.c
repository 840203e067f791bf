/* The system's random generator, or the caller's. */
#define _DEFAULT_SOURCE /* NOLINT(bugprone-reserved-identifier) */

#include <neoncurve/random.h>
#include <stdbool.h>

#include "base/wipe.h"

#if __STDC_HOSTED__ && defined(__linux__)
#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <sys/syscall.h>
#include <unistd.h>

/* For kernels before 3.17, common on old boards. /dev/random becomes readable once the pool that
 * feeds /dev/urandom has been seeded. */
static int open_seeded_device(void)
{
    struct pollfd pool = {open("/dev/random", O_RDONLY | O_CLOEXEC), POLLIN, 0};
    if (pool.fd < 0)
        return -1;
    int ready;
    do
        ready = poll(&pool, 1, -1);
    while (ready < 0 && errno == EINTR);
    close(pool.fd);
    return ready == 1 ? open("/dev/urandom", O_RDONLY | O_CLOEXEC) : -1;
}

static bool system_fill(uint8_t *out, size_t len)
{
    int device = -1;
    while (len) {
        /* Android's and older C libraries have the system call but no wrapper. */
        long count = device < 0 ? syscall(SYS_getrandom, out, len, 0) : read(device, out, len);
        if (count > 0) {
            out += count;
            len -= (size_t)count;
        } else if (count < 0 && errno == ENOSYS && device < 0) {
            device = open_seeded_device();
            if (device < 0)
                break;
        } else if (count == 0 || errno != EINTR) {
            break;
        }
    }
    if (device >= 0)
        close(device);
    return len == 0;
}

#elif __STDC_HOSTED__ && defined(_WIN32)
#include <windows.h>
/* windows.h must come first. */
#include <bcrypt.h>

static bool system_fill(uint8_t *out, size_t len)
{
    for (ULONG count; len; out += count, len -= count) {
        count = len < 65536 ? (ULONG)len : 65536;
        if (BCryptGenRandom(NULL, out, count, BCRYPT_USE_SYSTEM_PREFERRED_RNG) != 0)
            return false;
    }
    return true;
}

#elif __STDC_HOSTED__ && (defined(__APPLE__) || defined(__FreeBSD__) || defined(__OpenBSD__) ||    \
                          defined(__NetBSD__) || defined(__DragonFly__))
#include <stdlib.h>

static bool system_fill(uint8_t *out, size_t len)
{
    arc4random_buf(out, len);
    return true;
}

#else
/* No known system: the caller must supply a generator. */
static bool system_fill(uint8_t *out, size_t len)
{
    (void)out;
    (void)len;
    return false;
}
#endif

ncv_status ncv_random(uint8_t *out, size_t len, const ncv_rng *rng)
{
    const bool filled =
        !len || (rng ? rng->fill && rng->fill(rng->user, out, len) == 0 : system_fill(out, len));
    if (!filled)
        ncv_wipe(out, len);
    ncv_wipe_traces(0);
    return filled ? NCV_OK : NCV_ERR_RANDOM;
}
