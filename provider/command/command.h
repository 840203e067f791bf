/* neoncurve-openssl, which turns the provider on and off in an OpenSSL configuration.
 *
 * The program is short-lived: it frees nothing, and a function that cannot go on calls refuse(). */
#ifndef PROVIDER_COMMAND_H
#define PROVIDER_COMMAND_H

#define _XOPEN_SOURCE 700 /* NOLINT(bugprone-reserved-identifier) */
#include <stdbool.h>
#include <stddef.h>

enum { EXIT_NOT_IN_USE = 1, EXIT_REFUSED = 2 };

/* settings.c, which CMake writes */

extern const char SETTINGS[]; /* openssl.cnf.in, as a format: the main section, then the module. */
extern const char QUERY[];    /* The default properties that it sets. */
extern const char BIN_DIRECTORY[], MODULE_FROM_BIN[];

/* refuse.c */

__attribute__((format(printf, 1, 2))) _Noreturn void refuse(const char *format, ...);

/* A new string. */
__attribute__((format(printf, 1, 2))) char *formatted(const char *format, ...);

/* file.c */

char *read_text(const char *path);

/* Atomically, through links, and keeping the owner and permissions. The file must hold `old`. */
void replace_text(const char *path, const char *old, const char *text);

/* probe.c */

enum { ALGORITHMS = 6, MAX_PROVIDERS = 32, NAME_SIZE = 256, TEXT_SIZE = 2048 };

extern const char *const ALGORITHM_NAMES[ALGORITHMS];

/* What a configuration does to a program. A string that does not apply is empty. */
typedef struct {
    char error[TEXT_SIZE]; /* If OpenSSL rejects the configuration. The rest is then unset. */
    char main_section[NAME_SIZE];
    char query[TEXT_SIZE], query_section[NAME_SIZE]; /* The default properties, and their place. */
    char own_section[NAME_SIZE]; /* Ours, in the file's own list of providers. */
    bool is_fips, is_loaded;
    char build_info[TEXT_SIZE], load_error[TEXT_SIZE];
    size_t provider_count;
    char providers[MAX_PROVIDERS][NAME_SIZE]; /* The active ones, other than ours. */
    char servers[ALGORITHMS][NAME_SIZE];      /* The provider that wins each algorithm. */
} effect;

/* If our provider is not loaded, `load_error` says what is wrong with `module`, which may be NULL.
 */
const effect *effect_of(const char *text, const char *module);

/* block.c */

/* `text` and our settings, given its effect without them. without_block undoes it to the byte. */
char *with_block(const char *text, const effect *before, const char *module);
char *without_block(const char *text);

/* Drops the line that includes our installed file. */
char *without_include(const char *text);

#endif
