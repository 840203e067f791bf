/* The Linux generator when the system call is interrupted, short, refused or absent. */
#define _DEFAULT_SOURCE /* NOLINT(bugprone-reserved-identifier) */

#include "harness/harness.h"

#ifdef __linux__
#include <errno.h>
#include <fcntl.h>
#include <stdarg.h>
#include <sys/resource.h>
#include <unistd.h>

static const long *replies; /* A count of bytes, or an error number negated. */
static uint8_t bytes[64];

/* Stands in for the C library's. Each reply fills its bytes with their count. */
long syscall(long number, ...) /* NOLINT(readability-inconsistent-declaration-parameter-name) */
{
    long reply = *replies++;
    if (reply < 0) {
        errno = (int)-reply;
        return -1;
    }
    va_list arguments;
    va_start(arguments, number);
    memset(va_arg(arguments, void *), (int)reply, (size_t)reply);
    va_end(arguments);
    return reply;
}

static ncv_status draw(const long *script)
{
    replies = script;
    memset(bytes, 0xaa, sizeof bytes);
    ncv_status status = ncv_random(bytes, sizeof bytes, NULL);
    replies = NULL;
    return status;
}

static int lowest_free_descriptor(void)
{
    int descriptor = open("/dev/null", O_RDONLY);
    CHECK(descriptor >= 0 && close(descriptor) == 0);
    return descriptor;
}

TEST_ONCE(short_and_interrupted_reads_are_continued)
{
    CHECK_OK(draw((const long[]){1, -EINTR, 63}));
    CHECK(bytes[0] == 1 && all_bytes(bytes + 1, 63, 63));
}

TEST_ONCE(refusal_or_end_of_data_leaves_zeros)
{
    CHECK_STATUS(draw((const long[]){9, -EPERM}), NCV_ERR_RANDOM);
    CHECK_ZERO(bytes, sizeof bytes);
    CHECK_STATUS(draw((const long[]){9, -EINTR, 0}), NCV_ERR_RANDOM);
    CHECK_ZERO(bytes, sizeof bytes);
}

/* The second round is that of a daemon, which has closed descriptor 0. */
TEST_ONCE(an_old_kernel_is_read_through_its_device_which_is_then_closed)
{
    for (int round = 0; round < 2; round++) {
        int lowest = lowest_free_descriptor();
        CHECK_OK(draw((const long[]){-ENOSYS}));
        CHECK(!all_bytes(bytes, 16, 0xaa) && !all_bytes(bytes + 48, 16, 0xaa));
        CHECK(lowest_free_descriptor() == lowest);
        close(STDIN_FILENO);
    }
}

TEST_ONCE(an_old_kernel_without_a_free_descriptor_fails_at_once)
{
    struct rlimit before;
    CHECK(open("/dev/null", O_RDONLY) >= 0 && getrlimit(RLIMIT_NOFILE, &before) == 0);
    struct rlimit none = {(rlim_t)lowest_free_descriptor(), before.rlim_max};
    CHECK(setrlimit(RLIMIT_NOFILE, &none) == 0);
    alarm(30); /* Waiting on no descriptor would never end. */
    ncv_status status = draw((const long[]){-ENOSYS});
    alarm(0);
    CHECK(setrlimit(RLIMIT_NOFILE, &before) == 0);
    CHECK_STATUS(status, NCV_ERR_RANDOM);
    CHECK_ZERO(bytes, sizeof bytes);
}

#else
TEST_ONCE(the_system_call_is_linux_only)
{
    test_skip("this system has another generator");
}
#endif
