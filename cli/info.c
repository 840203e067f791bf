/* The subcommand info, and the description of this machine that speed shares. */
#include <stdlib.h>
#include <string.h>

#include "cli.h"
#include "listing.h"
#include "system.h"

enum { LINE_SIZE = 256 };

/* Linux names the model on x86. On ARM it gives each core's part number, and often the board. */
static void read_cpuinfo(char name[LINE_SIZE])
{
    static const char *const KEYS[] = {"model name", "CPU part", "Model"};
    FILE *file = fopen("/proc/cpuinfo", "r");
    char line[LINE_SIZE];
    while (file != NULL && fgets(line, sizeof line, file) != NULL) {
        line[strcspn(line, "\n")] = '\0';
        const char *colon = strstr(line, ": ");
        for (size_t i = 0; colon != NULL && i < sizeof KEYS / sizeof KEYS[0]; i++) {
            size_t used = strlen(name);
            if (strncmp(line, KEYS[i], strlen(KEYS[i])) == 0 && strstr(name, colon + 2) == NULL)
                (void)snprintf(name + used, LINE_SIZE - used, ", %s%s", i == 1 ? "part " : "",
                               colon + 2);
        }
    }
    if (file != NULL)
        (void)fclose(file);
}

static const char *backend_in_use(void)
{
    const char *name = getenv("NCV_BACKEND");
    if (name != NULL && name[0] != '\0')
        return name;
    for (size_t i = 0; ncv_backend_at(i) != NULL; i++)
        name = ncv_backend_at(i);
    return name;
}

void list_machine(listing *out)
{
    char processor[LINE_SIZE];
    sys_architecture(processor, sizeof processor);
    read_cpuinfo(processor);
    field(out, "version", ncv_version());
    field(out, "processor", processor);
    field(out, "backend", backend_in_use());
}

static void list_backends(listing *out)
{
    open_list(out, "backends");
    for (size_t i = 0; ncv_backend_at(i) != NULL; i++)
        item(out, ncv_backend_at(i));
    close_list(out);

    for (ncv_module module = 1; ncv_module_name(module) != NULL; module++) {
        char name[LINE_SIZE];
        (void)snprintf(name, sizeof name, "%s_code", ncv_module_name(module));
        field(out, name, ncv_backend_name(module));
    }
}

void run_info(const arguments *args)
{
    listing out = {.json = given(args, OPT_JSON)};
    list_machine(&out);
    list_backends(&out);

    open_list(&out, "features");
    for (uint32_t feature = 1; feature != 0; feature <<= 1) {
        if ((ncv_cpu_features() & feature) != 0 && ncv_cpu_feature_name(feature) != NULL)
            item(&out, ncv_cpu_feature_name(feature));
    }
    close_list(&out);

    open_list(&out, "curves");
    for (size_t i = 0; ncv_key_curve_name_at(i) != NULL; i++)
        item(&out, ncv_key_curve_name_at(i));
    close_list(&out);
    end_listing(&out);
}
