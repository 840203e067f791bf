/* What the parts of the neoncurve command share. Every failure ends the program through die(). */
#ifndef CLI_H
#define CLI_H

#include <neoncurve/neoncurve.h>
#include <stdbool.h>
#include <stdio.h>

enum { EXIT_INVALID = 1, EXIT_ERROR = 2 };

/* ---- options.c, and the tables that generate.py makes from spec.py ---- */

typedef enum {
    OPT_COFACTOR,
    OPT_COMPRESSED,
    OPT_CURVE,
    OPT_DETERMINISTIC,
    OPT_ENCRYPT,
    OPT_EXPLICIT,
    OPT_FORCE,
    OPT_FORMAT,
    OPT_HASH,
    OPT_HEDGED,
    OPT_INFO,
    OPT_JSON,
    OPT_KDF,
    OPT_KEY,
    OPT_KEY_FORMAT,
    OPT_LENGTH,
    OPT_NEW_PASSPHRASE_FILE,
    OPT_OUTPUT,
    OPT_PASSPHRASE_FILE,
    OPT_PREHASHED,
    OPT_PUB,
    OPT_PUB_FORMAT,
    OPT_SALT,
    OPT_SCHEME,
    OPT_SEC1,
    OPT_SIG,
    OPT_SIG_FORMAT,
    OPT_UNCOMPRESSED,
    OPT_COUNT
} option_id;

enum { KDF_X963 = 1, KDF_HKDF };
enum { HASH_NONE = -1 };

typedef struct {
    const char *text[OPT_COUNT]; /* NULL if the option is absent; "" for a flag */
    int choice[OPT_COUNT];       /* the constant of the chosen word, or 0 */
    /* The operand, under its name in the command's usage. */
    const char *file;    /* NULL if it is absent */
    const char *message; /* "-" if it is absent; NULL if the command takes none */
    const char *pattern; /* "" if it is absent */
} arguments;

/* Each of these tables ends with a NULL name. */
typedef struct {
    const char *name;
    int value;
} cli_choice;

typedef struct {
    option_id id;
    const char *name;
    char letter;
    bool has_value, required;
    const cli_choice *choices;
} cli_option;

typedef struct {
    const char *name;
    void (*run)(const arguments *args);
    const cli_option *options;
    enum { OPERAND_NONE, OPERAND_FILE, OPERAND_MESSAGE, OPERAND_PATTERN } operand;
    const char *help;
} cli_command;

extern const cli_command COMMANDS[];
extern const char MAIN_HELP[];

/* Parses the NULL-terminated words after the command's name. Returns false if they ask for help. */
bool parse_arguments(arguments *args, const cli_command *command, char **words);

static inline bool given(const arguments *args, option_id id)
{
    return args->text[id] != NULL;
}

static inline uint32_t flag_if(const arguments *args, option_id id, uint32_t flag)
{
    return given(args, id) ? flag : 0;
}

void run_keygen(const arguments *args);
void run_convert(const arguments *args);
void run_pubkey(const arguments *args);
void run_derive(const arguments *args);
void run_sign(const arguments *args);
void run_verify(const arguments *args);
void run_inspect(const arguments *args);
void run_info(const arguments *args);
void run_speed(const arguments *args);

/* ---- messages.c ---- */

#define PRINTF_LIKE(string, first) __attribute__((format(printf, string, first)))

/* Each prints one line, with anything that could control a terminal escaped. */
PRINTF_LIKE(1, 2) _Noreturn void die(const char *format, ...);
PRINTF_LIKE(1, 2) void complain(const char *format, ...);
PRINTF_LIKE(1, 2) void warn(const char *format, ...);

/* ---- refusals.c ---- */

/* Ends the program with the report's message, unless `status` is NCV_OK. `path` names the file at
 * fault and `format_option` the option for its format; either may be NULL. */
void require_ok(ncv_status status, const ncv_key_report *report, const char *path,
                const char *format_option);

/* A file's name in a message. */
const char *display_name(const char *path);

/* Ends the program for an input that cannot be opened. */
_Noreturn void refuse_input(const char *path, int error);

/* Ends the program, without repeating `path`, if there is no such file. */
void require_file(const char *path, const char *what);

/* ---- memory.c ---- */

typedef struct {
    uint8_t *data;
    size_t len;
} buffer;

/* Zeroed memory that lasts until the program ends, and is wiped then. */
void *secret_memory(size_t len);

/* ---- input.c ---- */

/* Reads a file into secret memory, stopping one byte past the limit for key files. */
buffer read_small_file(const char *path);

/* Each reads the one message of a run. The first holds all of it, up to 1 GiB, until the end. */
buffer read_message(const char *path);
void hash_message(uint8_t *digest, size_t *len, ncv_hash hash, const char *path);

/* ---- output.c ---- */

/* Refuses inputs that share a stream and an output that may not be written, before any work. */
void check_files(const arguments *args);

/* The file that --force is to replace, or NULL; and the news that it holds an input after all. */
const char *replaced_file(void);
void protect_replaced_file(void);

bool writes_to_terminal(const arguments *args);
void write_output(const arguments *args, const uint8_t *data, size_t len, bool secret);

/* Text for standard output, in pieces of less than 8 KiB. It must be flushed. */
PRINTF_LIKE(1, 2) void print(const char *format, ...);
void flush_output(void);

/* ---- passphrase.c ---- */

/* A new one, for encrypting, must be all that the file holds. */
buffer passphrase_from_file(const char *path, bool is_new);

/* `data` is NULL if there is no terminal to ask on. */
buffer passphrase_from_terminal(const char *prompt);

/* ---- load.c ---- */

static inline bool key_can(const ncv_key *key, uint32_t ability)
{
    return (ncv_key_curve_abilities(ncv_key_curve_name(key)) & ability) != 0;
}

/* Reads a key as `args` say. It asks for a missing passphrase only if `kind` is NCV_KEY_PRIVATE. */
ncv_status read_key(ncv_key *key, ncv_key_kind kind, const char *path, const arguments *args,
                    ncv_key_report *report);

/* Reads the file of --key or of --pub, or ends the program. `report` may be NULL. */
ncv_key *load_key(const arguments *args, ncv_key_kind kind, ncv_key_report *report);

#endif
