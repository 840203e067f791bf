/* What the command needs beyond ISO C. There is one implementation for POSIX and one for Windows.
 */
#ifndef CLI_SYSTEM_H
#define CLI_SYSTEM_H

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

/* Makes the standard streams binary, and failed writes errors in place of signals. */
void sys_start(void);

/* Seconds on a monotonic clock. */
double sys_clock(void);

/* Writes the name of the processor's kind, such as "aarch64". */
void sys_architecture(char *name, size_t size);

bool sys_is_terminal(FILE *file);

/* The bytes left in a regular file, or 0 if that is not known. */
uint64_t sys_bytes_left(FILE *file);

/* Whether writing to `path` would replace something. A device or a pipe is only written to. */
bool sys_would_replace(const char *path);

bool sys_same_file(const char *a, const char *b);

/* Each returns 0 or an errno value. A file appears whole or not at all, and only its owner can read
 * a secret one. */
int sys_write_file(const char *path, const uint8_t *data, size_t len, bool secret, bool replace);
int sys_write_stdout(const uint8_t *data, size_t len, bool secret);

typedef enum { ASKED, NO_TERMINAL, ANSWER_TOO_LONG } sys_answer;

/* Reads one line of UTF-8 from the terminal, without echo and without its line end. `*len` is the
 * capacity, then the length. */
sys_answer sys_ask(uint8_t *answer, size_t *len, const char *prompt);

#endif
