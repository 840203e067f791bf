/* system.h on POSIX. The build asks for the X/Open interfaces. */
#include "system.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/utsname.h>
#include <termios.h>
#include <time.h>
#include <unistd.h>

static const int INTERRUPTS[] = {SIGINT, SIGTERM, SIGHUP, SIGQUIT};
enum { INTERRUPT_COUNT = sizeof INTERRUPTS / sizeof INTERRUPTS[0] };

void sys_start(void)
{
    (void)signal(SIGPIPE, SIG_IGN);
    (void)signal(SIGXFSZ, SIG_IGN);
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

bool sys_is_terminal(FILE *file)
{
    return isatty(fileno(file));
}

uint64_t sys_bytes_left(FILE *file)
{
    struct stat info;
    off_t at = ftello(file);
    bool known = fstat(fileno(file), &info) == 0 && S_ISREG(info.st_mode) && at >= 0;
    return known && info.st_size > at ? (uint64_t)(info.st_size - at) : 0;
}

static bool same_inode(const struct stat *a, const struct stat *b)
{
    return a->st_dev == b->st_dev && a->st_ino == b->st_ino;
}

bool sys_same_file(const char *a, const char *b)
{
    struct stat first;
    struct stat second;
    return stat(a, &first) == 0 && stat(b, &second) == 0 && same_inode(&first, &second);
}

/* Such as /dev/stdout, which is a regular file when the shell redirects to one. */
static bool is_stdout(const char *path)
{
    struct stat named;
    struct stat output;
    return strncmp(path, "/dev/", strlen("/dev/")) == 0 && stat(path, &named) == 0 &&
           fstat(STDOUT_FILENO, &output) == 0 && same_inode(&named, &output);
}

static bool is_stream(const char *path)
{
    struct stat info;
    return stat(path, &info) == 0 && (S_ISCHR(info.st_mode) || S_ISFIFO(info.st_mode));
}

bool sys_would_replace(const char *path)
{
    struct stat info;
    return lstat(path, &info) == 0 && !is_stream(path) && !is_stdout(path);
}

static int write_all(int fd, const void *data, size_t len)
{
    for (size_t done = 0; done < len;) {
        ssize_t count = write(fd, (const char *)data + done, len - done);
        if (count < 0 && errno != EINTR)
            return errno;
        done += count > 0 ? (size_t)count : 0;
    }
    return 0;
}

int sys_write_stdout(const uint8_t *data, size_t len, bool secret)
{
    /* A file that the shell has just made for us is treated as our own. */
    struct stat info;
    bool fresh = fstat(STDOUT_FILENO, &info) == 0 && S_ISREG(info.st_mode) && info.st_size == 0;
    if (fresh && secret)
        (void)fchmod(STDOUT_FILENO, S_IRUSR | S_IWUSR);
    int error = write_all(STDOUT_FILENO, data, len);
    if (error != 0 && fresh && ftruncate(STDOUT_FILENO, 0) == 0)
        (void)lseek(STDOUT_FILENO, 0, SEEK_SET);
    return error;
}

/* Closes `fd`, and returns the first error. */
static int finish(int fd, int error)
{
    return close(fd) != 0 && error == 0 ? errno : error;
}

static int fill(int fd, const uint8_t *data, size_t len, bool secret)
{
    mode_t mask = umask(0);
    (void)umask(mask);
    (void)fchmod(fd, secret ? 0600 : 0666 & ~mask); /* some file systems have no modes */
    int error = write_all(fd, data, len);
    if (error == 0 && fsync(fd) != 0 && errno != EINVAL)
        error = errno;
    return finish(fd, error);
}

static int publish(const char *temporary, const char *path, bool replace)
{
    if (replace)
        return rename(temporary, path) == 0 ? 0 : errno;
    if (link(temporary, path) == 0)
        return 0;
    /* Where there are no hard links, claim the name first. */
    int claim = open(path, O_WRONLY | O_CREAT | O_EXCL, 0600);
    if (claim < 0)
        return errno;
    int error = finish(claim, rename(temporary, path) == 0 ? 0 : errno);
    if (error != 0)
        (void)unlink(path);
    return error;
}

static int write_atomically(const char *path, const uint8_t *data, size_t len, bool secret,
                            bool replace)
{
    static const char NAME[] = ".neoncurve-XXXXXX";
    const char *slash = strrchr(path, '/');
    size_t directory = slash != NULL ? (size_t)(slash - path) + 1 : 0;
    char *temporary = malloc(directory + sizeof NAME);
    if (temporary == NULL)
        return ENOMEM;
    memcpy(temporary, path, directory);
    memcpy(temporary + directory, NAME, sizeof NAME);

    /* An interruption waits until the temporary file is gone. */
    sigset_t held;
    sigset_t before;
    (void)sigemptyset(&held);
    for (size_t i = 0; i < INTERRUPT_COUNT; i++)
        (void)sigaddset(&held, INTERRUPTS[i]);
    (void)sigprocmask(SIG_BLOCK, &held, &before);

    int fd = mkstemp(temporary);
    int error = fd < 0 ? errno : fill(fd, data, len, secret);
    if (error == 0)
        error = publish(temporary, path, replace);
    if (fd >= 0)
        (void)unlink(temporary);
    (void)sigprocmask(SIG_SETMASK, &before, NULL);
    free(temporary);
    return error;
}

int sys_write_file(const char *path, const uint8_t *data, size_t len, bool secret, bool replace)
{
    if (is_stdout(path))
        return sys_write_stdout(data, len, secret);
    if (is_stream(path)) {
        int fd = open(path, O_WRONLY | O_NOCTTY);
        return fd < 0 ? errno : finish(fd, write_all(fd, data, len));
    }
    /* A symbolic link stays one: its target is replaced. */
    char *target = replace ? realpath(path, NULL) : NULL;
    int error = write_atomically(target != NULL ? target : path, data, len, secret, replace);
    free(target);
    return error;
}

static volatile sig_atomic_t interrupted_by;

static void note_interrupt(int number)
{
    interrupted_by = number;
}

static sys_answer read_line(int fd, uint8_t *answer, size_t *len)
{
    size_t count = 0;
    uint8_t c = 0;
    for (; interrupted_by == 0 && read(fd, &c, 1) == 1 && c != '\n'; count++) {
        if (count < *len)
            answer[count] = c;
    }
    if (count > *len)
        return ANSWER_TOO_LONG;
    *len = count;
    return ASKED;
}

static void show(int terminal, const char *text)
{
    if (write_all(terminal, text, strlen(text)) != 0)
        (void)write_all(STDERR_FILENO, text, strlen(text));
}

static sys_answer ask_quietly(int fd, uint8_t *answer, size_t *len, const char *prompt)
{
    struct termios usual;
    if (tcgetattr(fd, &usual) != 0)
        return NO_TERMINAL;
    struct termios quiet = usual;
    quiet.c_lflag &= ~(tcflag_t)(ECHO | ECHONL);

    /* An interruption takes effect once the echo is back. */
    struct sigaction noting = {.sa_handler = note_interrupt};
    struct sigaction before[INTERRUPT_COUNT];
    for (size_t i = 0; i < INTERRUPT_COUNT; i++)
        (void)sigaction(INTERRUPTS[i], &noting, &before[i]);
    sys_answer result = NO_TERMINAL;
    if (tcsetattr(fd, TCSANOW, &quiet) == 0) {
        show(fd, prompt);
        result = read_line(fd, answer, len);
        (void)tcsetattr(fd, TCSANOW, &usual);
        show(fd, "\n");
    }
    for (size_t i = 0; i < INTERRUPT_COUNT; i++)
        (void)sigaction(INTERRUPTS[i], &before[i], NULL);
    if (interrupted_by != 0) {
        (void)raise(interrupted_by);
        *len = 0; /* the signal is ignored, but the line is not whole */
    }
    return result;
}

sys_answer sys_ask(uint8_t *answer, size_t *len, const char *prompt)
{
    if (isatty(STDIN_FILENO))
        return ask_quietly(STDIN_FILENO, answer, len, prompt);
    /* Standard input may carry the message. A script that captures our errors gets no prompt. */
    int fd = isatty(STDERR_FILENO) ? open("/dev/tty", O_RDWR | O_NOCTTY) : -1;
    if (fd < 0)
        return NO_TERMINAL;
    sys_answer result = ask_quietly(fd, answer, len, prompt);
    (void)close(fd);
    return result;
}
