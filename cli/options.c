/* Parses a subcommand's options. getopt_long is not on Windows, and takes abbreviations, which a
 * later option could make ambiguous.
 *
 * No message repeats a word that was not understood, which may be a passphrase in the wrong place.
 */
#include <ctype.h>
#include <string.h>

#include "cli.h"

/* Ignores case and hyphens, so that SHA-256 is sha256. */
static bool is_word(const char *text, const char *word)
{
    for (; *text != '\0'; text++) {
        if (*text != '-' && tolower((unsigned char)*text) != *word++)
            return false;
    }
    return *word == '\0';
}

static int choose(const cli_option *option, const char *text)
{
    char words[128] = "";
    size_t len = 0;
    for (const cli_choice *choice = option->choices; choice->name != NULL; choice++) {
        if (is_word(text, choice->name))
            return choice->value;
        len += (size_t)snprintf(words + len, sizeof words - len, "%s%s", len > 0 ? ", " : "",
                                choice->name);
    }
    die("--%s cannot have that value here; choose from: %s", option->name, words);
}

/* Gives the value that is joined to the option, as in --hash=sha1 and -oFILE, or NULL. */
static const cli_option *find_option(const char **joined, const cli_command *command,
                                     const char *word)
{
    size_t len = strcspn(word + 2, "=");
    for (const cli_option *option = command->options; option->name != NULL; option++) {
        if (word[1] == option->letter) {
            *joined = word[2] != '\0' ? word + 2 : NULL;
            return option;
        }
        if (word[1] == '-' && strlen(option->name) == len && !memcmp(word + 2, option->name, len)) {
            *joined = word[2 + len] == '=' ? word + 3 + len : NULL;
            return option;
        }
    }
    /* What is shaped like an option's name is shown, without its value. */
    if (word[1] != '-' || strspn(word + 2, "abcdefghijklmnopqrstuvwxyz-") < len)
        len = 0;
    die("%s has no option '%.*s'; see 'neoncurve %s --help'", command->name, (int)len + 2, word,
        command->name);
}

/* Returns the last word that the option used. */
static char **take_option(arguments *args, const cli_command *command, char **words)
{
    const char *value = NULL;
    const cli_option *option = find_option(&value, command, *words);
    if (given(args, option->id))
        die("--%s is given twice", option->name);
    if (!option->has_value && value != NULL)
        die("--%s takes no value", option->name);
    if (value == NULL)
        value = option->has_value ? *++words : "";
    bool may_be_empty = !option->has_value || option->id == OPT_INFO || option->id == OPT_SALT;
    if (value == NULL || (value[0] == '\0' && !may_be_empty))
        die("--%s needs a value", option->name);
    args->text[option->id] = value;
    if (option->choices != NULL)
        args->choice[option->id] = choose(option, value);
    return words;
}

/* No message may repeat such an argument. */
static void refuse_pasted_key(char **words)
{
    for (; *words != NULL; words++) {
        if (strstr(*words, "PRIVATE KEY-----") != NULL)
            die("an argument is a private key itself; give the name of its file, or - and a pipe");
    }
}

bool parse_arguments(arguments *args, const cli_command *command, char **words)
{
    *args = (arguments){0};
    refuse_pasted_key(words);
    char **first = words;
    const char *operand = NULL;
    for (bool options_ended = false; *words != NULL; words++) {
        const char *word = *words;
        if (options_ended || word[0] != '-' || word[1] == '\0') {
            if (command->operand == OPERAND_NONE || operand != NULL)
                die("unexpected argument: word %d after '%s'; see 'neoncurve %s --help'",
                    (int)(words - first) + 1, command->name, command->name);
            operand = word;
        } else if (strcmp(word, "--") == 0) {
            options_ended = true;
        } else if (strcmp(word, "--help") == 0 || strcmp(word, "-h") == 0) {
            return false;
        } else {
            words = take_option(args, command, words);
        }
    }
    for (const cli_option *option = command->options; option->name != NULL; option++) {
        if (option->required && !given(args, option->id))
            die("%s needs --%s; see 'neoncurve %s --help'", command->name, option->name,
                command->name);
    }
    args->file = command->operand == OPERAND_FILE ? operand : NULL;
    args->pattern = command->operand == OPERAND_PATTERN && operand != NULL ? operand : "";
    if (command->operand == OPERAND_MESSAGE)
        args->message = operand != NULL ? operand : "-";
    return true;
}
