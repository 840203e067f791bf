/* What the command needs beyond ISO C. There is one implementation for POSIX and one for Windows.
 *
 * Names and text are UTF-8 on Windows. The path "-" is standard input or output. An int result is
 * 0 or an errno value, unless it is a descriptor.
 */
#ifndef CLI_SYSTEM_H
#define CLI_SYSTEM_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { SYS_STDOUT = 1, SYS_STDERR = 2 };

/* Turns core dumps off, makes failed writes errors in place of signals, and gives the arguments. */
char **sys_start(char **argv);

/* Seconds on a monotonic clock. */
double sys_clock(void);

/* Writes the name of the processor's kind, such as "aarch64". */
void sys_architecture(char *name, size_t size);

bool sys_is_terminal(int fd);

typedef enum {
    SYS_ABSENT,
    SYS_BROKEN_LINK,
    SYS_REGULAR,
    SYS_PIPE, /* what is read from it is gone */
    SYS_TERMINAL,
    SYS_DEVICE, /* another character device */
    SYS_OTHER   /* such as a directory or a disk */
} sys_kind;

typedef struct {
    sys_kind kind;
    bool inherited;        /* the path names an open descriptor, as "-" and /dev/fd/3 do */
    uint64_t device, node; /* both 0 if the system does not say which file it is */
} sys_file;

sys_file sys_describe(const char *path, bool for_output);

/* Opens a file to read. On failure it returns -1 and sets errno. */
int sys_open(const char *path);
void sys_close(int fd);

/* Reads `*len` bytes, or fewer at the end of the file. */
int sys_read(int fd, uint8_t *data, size_t *len);

/* The bytes left in a regular file, or 0 if that is not known. */
uint64_t sys_bytes_left(int fd);

int sys_write(int fd, const void *data, size_t len);

/* A file appears whole or not at all, and only its owner can read a secret one. Descriptors, pipes
 * and character devices are written to as they are. */
int sys_write_file(const char *path, const uint8_t *data, size_t len, bool secret, bool replace);

typedef enum { ASKED, NO_TERMINAL, ANSWER_TOO_LONG } sys_answer;

/* Reads one line of UTF-8 from the terminal, without echo and without its line end. `*len` is the
 * capacity, then the length. */
sys_answer sys_ask(uint8_t *answer, size_t *len, const char *prompt);

#endif
