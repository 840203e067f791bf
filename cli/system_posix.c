/* system.h on POSIX: the process, the meaning of a path, and reading and writing descriptors. */
#include <poll.h>
#include <sys/resource.h>
#include <sys/utsname.h>
#include <time.h>
#ifdef __linux__
#include <sys/prctl.h>
#endif

#include "posix.h"

char **sys_start(char **argv)
{
    (void)signal(SIGPIPE, SIG_IGN);
    (void)signal(SIGXFSZ, SIG_IGN);
    (void)setrlimit(RLIMIT_CORE, &(struct rlimit){0});
#ifdef __linux__
    (void)prctl(PR_SET_DUMPABLE, 0L); /* The limit does not bind a dump that goes to a program. */
#endif
    return argv;
}

double sys_clock(void)
{
    struct timespec now = {0};
    (void)clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

void sys_architecture(char *name, size_t size)
{
    struct utsname system;
    (void)snprintf(name, size, "%s", uname(&system) >= 0 ? system.machine : "unknown");
}

bool sys_is_terminal(int fd)
{
    return isatty(fd);
}

static bool lists_descriptors(const struct stat *directory)
{
    static const char *const NAMES[] = {"/dev/fd", "/proc/self/fd", "/proc/thread-self/fd"};
    for (size_t i = 0; i < sizeof NAMES / sizeof NAMES[0]; i++) {
        struct stat info;
        if (stat(NAMES[i], &info) == 0 && info.st_dev == directory->st_dev &&
            info.st_ino == directory->st_ino)
            return true;
    }
    return false;
}

/* The rule of Linux's protected_symlinks and protected_fifos, which may be off, and which the
 * kernel cannot apply to a link that we follow ourselves. */
static bool is_planted(const struct stat *file, const struct stat *directory)
{
    return (S_ISLNK(file->st_mode) || S_ISFIFO(file->st_mode)) &&
           (directory->st_mode & S_ISVTX) != 0 && (directory->st_mode & (S_IWGRP | S_IWOTH)) != 0 &&
           file->st_uid != geteuid() && file->st_uid != directory->st_uid;
}

int find_place(place *p, const char *path, int standard)
{
    enum { MOST_LINKS = 40 };
    char link[PATH_SIZE];
    p->descriptor = strcmp(path, "-") == 0 ? standard : -1;
    memcpy(p->directory, "./", sizeof "./");
    for (int links = 0; p->descriptor < 0; links++, path = link) {
        if (snprintf(p->path, PATH_SIZE, "%s%s", path[0] == '/' ? "" : p->directory, path) >=
            PATH_SIZE)
            return ENAMETOOLONG;
        const char *name = strrchr(p->path, '/') + 1;
        (void)snprintf(p->directory, PATH_SIZE, "%.*s", (int)(name - p->path), p->path);
        if (stat(p->directory, &p->parent) != 0)
            return errno;
        size_t digits = strspn(name, "0123456789");
        if (digits > 0 && digits < 10 && name[digits] == '\0' && lists_descriptors(&p->parent)) {
            p->descriptor = (int)strtol(name, NULL, 10);
            break;
        }

        struct stat info;
        if (lstat(p->path, &info) != 0)
            return errno == ENOENT ? 0 : errno;
        if (is_planted(&info, &p->parent))
            return EACCES;
        if (!S_ISLNK(info.st_mode))
            break;
        ssize_t len = readlink(p->path, link, sizeof link - 1);
        if (len < 0 || links == MOST_LINKS)
            return len < 0 ? errno : ELOOP;
        link[len] = '\0';
    }
    return 0;
}

static bool names_terminal(const char *path)
{
    int fd = open(path, O_WRONLY | O_NOCTTY | O_NONBLOCK);
    bool terminal = fd >= 0 && isatty(fd);
    sys_close(fd);
    return terminal;
}

sys_file sys_describe(const char *path, bool for_output)
{
    place p;
    struct stat info;
    (void)find_place(&p, path, for_output ? STDOUT_FILENO : STDIN_FILENO);
    bool inherited = p.descriptor >= 0;
    if ((inherited ? fstat(p.descriptor, &info) : stat(path, &info)) != 0)
        return (sys_file){.kind =
                              !inherited && lstat(path, &info) == 0 ? SYS_BROKEN_LINK : SYS_ABSENT};

    sys_file file = {SYS_OTHER, inherited, (uint64_t)info.st_dev, (uint64_t)info.st_ino};
    if (S_ISREG(info.st_mode))
        file.kind = SYS_REGULAR;
    else if (S_ISFIFO(info.st_mode) || (inherited && S_ISSOCK(info.st_mode)))
        file.kind = SYS_PIPE;
    else if (S_ISCHR(info.st_mode))
        file.kind = (inherited ? isatty(p.descriptor) : for_output && names_terminal(path))
                        ? SYS_TERMINAL
                        : SYS_DEVICE;
    return file;
}

int sys_open(const char *path)
{
    /* Opening /dev/stdin anew fails on a socket, and can wait for ever on a named pipe. */
    place p;
    (void)find_place(&p, path, STDIN_FILENO);
    if (p.descriptor >= 0 && (strcmp(path, "-") == 0 || sys_describe(path, false).kind == SYS_PIPE))
        return dup(p.descriptor);
    return open(path, O_RDONLY | O_NOCTTY);
}

void sys_close(int fd)
{
    if (fd >= 0)
        (void)close(fd);
}

/* Whether a failed read or write is worth another try. Whoever shares a pipe or a terminal with us
 * can make it non-blocking. */
static bool wait_to_retry(int fd, short event)
{
    if (errno == EAGAIN && poll(&(struct pollfd){.fd = fd, .events = event}, 1, -1) > 0)
        return true;
    return errno == EINTR;
}

int sys_read(int fd, uint8_t *data, size_t *len)
{
    size_t done = 0;
    for (ssize_t count = 1; done < *len && count != 0; done += count > 0 ? (size_t)count : 0) {
        count = read(fd, data + done, *len - done);
        if (count < 0 && !wait_to_retry(fd, POLLIN))
            return errno;
    }
    *len = done;
    return 0;
}

uint64_t sys_bytes_left(int fd)
{
    struct stat info;
    off_t at = lseek(fd, 0, SEEK_CUR);
    bool known = fstat(fd, &info) == 0 && S_ISREG(info.st_mode) && at >= 0;
    return known && info.st_size > at ? (uint64_t)(info.st_size - at) : 0;
}

int sys_write(int fd, const void *data, size_t len)
{
    for (size_t done = 0; done < len;) {
        ssize_t count = write(fd, (const char *)data + done, len - done);
        if (count < 0 && !wait_to_retry(fd, POLLOUT))
            return errno;
        done += count > 0 ? (size_t)count : 0;
    }
    return 0;
}
