/* sys_ask on POSIX. */
#include <sys/select.h>
#include <termios.h>

#include "posix.h"

/* Each takes effect once the echo is back. After a stop the question is asked again, since the
 * shell has then set the terminal its own way. */
static const int SIGNALS[] = {SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGTSTP, SIGCONT};
enum { SIGNAL_COUNT = sizeof SIGNALS / sizeof SIGNALS[0] };

static volatile sig_atomic_t caught[SIGNAL_COUNT], any_caught;

static void note_signal(int number)
{
    for (size_t i = 0; i < SIGNAL_COUNT; i++)
        caught[i] |= SIGNALS[i] == number;
    any_caught = 1;
}

/* The signals are blocked but for the wait, which has `mask`, so that none is missed. */
static size_t read_line(int fd, uint8_t *answer, size_t capacity, const sigset_t *mask)
{
    size_t count = 0;
    while (!any_caught) {
        fd_set ready;
        FD_ZERO(&ready);
        FD_SET(fd, &ready);
        uint8_t c = '\n';
        ssize_t got = pselect(fd + 1, &ready, NULL, NULL, NULL, mask) > 0 ? read(fd, &c, 1) : -1;
        if (got < 0 && (errno == EINTR || errno == EAGAIN))
            continue;
        if (c == '\n')
            break;
        if (count++ < capacity)
            answer[count - 1] = c;
    }
    return count;
}

static void show(int terminal, const char *text)
{
    if (sys_write(terminal, text, strlen(text)) != 0)
        (void)sys_write(STDERR_FILENO, text, strlen(text));
}

/* Line editing and the Enter key work even if the terminal was left raw. */
static struct termios quiet_mode(struct termios mode)
{
    mode.c_lflag = (mode.c_lflag & ~(tcflag_t)(ECHO | ECHONL)) | ICANON | ISIG;
    mode.c_iflag = (mode.c_iflag & ~(tcflag_t)(INLCR | IGNCR | ISTRIP)) | ICRNL;
    mode.c_oflag |= OPOST | ONLCR;
    return mode;
}

/* Returns false if the terminal cannot be made quiet. */
static bool ask_once(int fd, uint8_t *answer, size_t *len, const char *prompt)
{
    struct termios usual;
    (void)tcdrain(fd); /* A background job stops here, until the terminal is its own. */
    if (tcgetattr(fd, &usual) != 0)
        return false;
    sigset_t held;
    sigset_t mask;
    (void)sigemptyset(&held);
    for (size_t i = 0; i < SIGNAL_COUNT; i++)
        (void)sigaddset(&held, SIGNALS[i]);
    (void)sigprocmask(SIG_BLOCK, &held, &mask);
    struct sigaction before[SIGNAL_COUNT];
    for (size_t i = 0; i < SIGNAL_COUNT; i++)
        (void)sigaction(SIGNALS[i], &(struct sigaction){.sa_handler = note_signal}, &before[i]);

    struct termios quiet = quiet_mode(usual);
    bool is_quiet = tcsetattr(fd, TCSANOW, &quiet) == 0;
    if (is_quiet) {
        show(fd, prompt);
        *len = read_line(fd, answer, *len, &mask);
        show(fd, "\n");
        /* Half a passphrase must not be left for the shell to read. */
        (void)tcsetattr(fd, any_caught ? TCSAFLUSH : TCSANOW, &usual);
    }
    for (size_t i = 0; i < SIGNAL_COUNT; i++) {
        (void)sigaction(SIGNALS[i], &before[i], NULL);
        if (caught[i])
            (void)raise(SIGNALS[i]);
        caught[i] = 0;
    }
    (void)sigprocmask(SIG_SETMASK, &mask, NULL);
    return is_quiet;
}

static sys_answer ask(int fd, uint8_t *answer, size_t *len, const char *prompt)
{
    const size_t capacity = *len;
    do {
        any_caught = 0;
        *len = capacity;
        if (fd >= FD_SETSIZE || !ask_once(fd, answer, len, prompt))
            return NO_TERMINAL;
    } while (any_caught);
    return *len > capacity ? ANSWER_TOO_LONG : ASKED;
}

sys_answer sys_ask(uint8_t *answer, size_t *len, const char *prompt)
{
    if (isatty(STDIN_FILENO))
        return ask(STDIN_FILENO, answer, len, prompt);
    /* Standard input may carry the message. A script that captures our errors gets no prompt. */
    int fd = isatty(STDERR_FILENO) ? open("/dev/tty", O_RDWR | O_NOCTTY) : -1;
    sys_answer result = fd >= 0 ? ask(fd, answer, len, prompt) : NO_TERMINAL;
    sys_close(fd);
    return result;
}
