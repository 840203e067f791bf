/* The neoncurve command: picks the back end and the subcommand. */
#include <stdlib.h>
#include <string.h>

#include "cli.h"
#include "system.h"

static void select_backend(void)
{
    const char *name = getenv("NCV_BACKEND");
    if (name == NULL || name[0] == '\0' || ncv_backend_select(name) == NCV_OK)
        return;
    char names[128] = "";
    size_t len = 0;
    for (size_t i = 0; ncv_backend_at(i) != NULL && len < sizeof names; i++)
        len += (size_t)snprintf(names + len, sizeof names - len, " %s", ncv_backend_at(i));
    die("NCV_BACKEND: no back end '%s' runs on this machine; choose from:%s", name, names);
}

static const cli_command *find_command(const char *name)
{
    for (const cli_command *command = COMMANDS; command->name != NULL; command++) {
        if (strcmp(command->name, name) == 0)
            return command;
    }
    die("unknown command; 'neoncurve --help' lists the commands");
}

static void run(const cli_command *command, char **words)
{
    arguments args;
    if (!parse_arguments(&args, command, words)) {
        print("%s", command->help);
        return;
    }
    select_backend();
    check_files(&args);
    command->run(&args);
}

int main(int argc, char **argv)
{
    argv = sys_start(argv);
    if (argc < 2 || argv[1] == NULL)
        die("no command given; 'neoncurve --help' lists the commands");
    const char *first = argv[1];
    if (strcmp(first, "--version") == 0)
        print("neoncurve %s\n", ncv_version());
    else if (strcmp(first, "--help") == 0 || strcmp(first, "-h") == 0 || strcmp(first, "help") == 0)
        print("%s", argv[2] != NULL ? find_command(argv[2])->help : MAIN_HELP);
    else
        run(find_command(first), argv + 2);
    flush_output();
    return EXIT_SUCCESS;
}
