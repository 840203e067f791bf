/* The three commands, and the checks that they share. */
#include "command.h"

#include <openssl/conf.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char USAGE[] =
    "usage: neoncurve-openssl enable | disable | status [--config FILE]\n"
    "\n"
    "  enable   make programs that use OpenSSL prefer neoncurve, where it is at least as fast\n"
    "  disable  take out what enable added\n"
    "  status   say which algorithms neoncurve serves\n"
    "\n"
    "FILE is OpenSSL's own configuration by default. The exit status is 0 on success, 1 from\n"
    "status if the provider is not in use, and 2 for a refusal, which changes nothing.";

/* Beside this program if the system says where that is, since --prefix may have moved both. */
static const char *module_path(void)
{
    char *bin = realpath("/proc/self/exe", NULL);
    if (bin)
        *strrchr(bin, '/') = 0;
    const char *path = formatted("%s/%s", bin ? bin : BIN_DIRECTORY, MODULE_FROM_BIN);
    const char *plain = realpath(path, NULL);
    return plain ? plain : path;
}

static const effect *loaded(const char *path, const char *text)
{
    const effect *e = effect_of(text, NULL);
    if (*e->error)
        refuse("OpenSSL cannot load %s: %s", path, e->error);
    return e;
}

static bool serves(const effect *e, size_t algorithm)
{
    return strcmp(e->servers[algorithm], "neoncurve") == 0;
}

/* NULL if the provider is in use, even if it leaves everything to a faster OpenSSL. */
static const char *why_not_in_use(const effect *e)
{
    for (size_t i = 0; i < ALGORITHMS; i++)
        if (serves(e, i))
            return NULL;
    if (e->is_fips)
        return "FIPS mode is on, and neoncurve is no FIPS module";
    if (!e->is_loaded)
        return "the provider is not loaded";
    if (!strstr(e->build_info, "(taken)"))
        return NULL;
    return formatted("the default properties '%s' prefer other providers", e->query);
}

static bool has_provider(const effect *e, const char *name)
{
    for (size_t i = 0; i < e->provider_count; i++)
        if (strcmp(e->providers[i], name) == 0)
            return true;
    return false;
}

/* One line for each thing that is not ours to change, and has changed. */
static const char *overridden(const effect *before, const effect *after)
{
    const char *list = "";
    if (before->is_fips != after->is_fips)
        list = formatted("\n  FIPS mode is turned %s", after->is_fips ? "on" : "off");
    for (size_t i = 0; i < before->provider_count; i++)
        if (!has_provider(after, before->providers[i]))
            list = formatted("%s\n  the provider '%s' is dropped", list, before->providers[i]);
    for (size_t i = 0; i < after->provider_count; i++)
        if (!has_provider(before, after->providers[i]))
            list = formatted("%s\n  the provider '%s' is activated", list, after->providers[i]);
    if (!strstr(after->query, before->query))
        list = formatted("%s\n  the default properties '%s' are replaced", list, before->query);
    for (size_t i = 0; i < ALGORITHMS; i++) {
        const char *server = before->servers[i];
        if (serves(after, i) && !serves(before, i) && *server && strcmp(server, "default") != 0)
            list = formatted("%s\n  %s is taken from the provider '%s'", list, ALGORITHM_NAMES[i],
                             server);
    }
    return list;
}

/* What the .include line and our block have overridden, now that the file is as it is. */
static const char *overridden_in(const char *text, const effect *now)
{
    const effect *without = effect_of(without_include(without_block(text)), NULL);
    return *without->error ? "" : overridden(without, now); /* Its main section may be ours. */
}

static void describe(const effect *e)
{
    for (size_t i = 0; i < ALGORITHMS; i++)
        if (serves(e, i))
            printf("  serves %s%s\n", ALGORITHM_NAMES[i],
                   ALGORITHM_NAMES[i][0] == 'E' ? " on the binary curves" : "");
    if (e->is_loaded)
        printf("  build info: %s\n", e->build_info);
    printf("  other providers:");
    for (size_t i = 0; i < e->provider_count; i++)
        printf(" %s", e->providers[i]);
    printf("\n");
}

static int status(const char *path, const char *text)
{
    const effect *now = loaded(path, text);
    const char *obstacle = why_not_in_use(now), *harm = overridden_in(text, now);
    if (obstacle)
        printf("neoncurve is not in use under %s: %s.\n", path, obstacle);
    else
        printf("neoncurve is in use under %s.\n", path);
    describe(now);
    if (*harm)
        printf(
            "WARNING: the lines that turn neoncurve on have overridden other settings:%s\n"
            "Remove any .include of neoncurve/openssl.cnf, and run 'neoncurve-openssl disable'.\n",
            harm);
    return obstacle ? EXIT_NOT_IN_USE : 0;
}

static int enable(const char *path, const char *text)
{
    const char *module = module_path(), *bare = without_block(text);
    const effect *before = loaded(path, bare);
    const char *harm = overridden_in(bare, before);
    if (*harm)
        refuse("first remove the .include of neoncurve/openssl.cnf from %s. With it:%s", path,
               harm);
    if (before->is_fips)
        refuse("%s turns FIPS mode on, and neoncurve is no FIPS module", path);

    const char *changed = with_block(bare, before, module);
    const effect *after = effect_of(changed, module);
    if (*after->error)
        refuse("OpenSSL could not load %s with our settings: %s", path, after->error);
    if (!after->is_loaded)
        refuse("OpenSSL cannot load the module %s: %s", module, after->load_error);
    harm = overridden(before, after);
    if (*harm)
        refuse("our settings would override others in %s:%s", path, harm);
    if (why_not_in_use(after))
        refuse("neoncurve would serve nothing under %s: %s", path, why_not_in_use(after));

    if (before->is_loaded && strstr(before->query, QUERY))
        changed = bare; /* The .include line does it all. */
    if (strcmp(changed, text) == 0) {
        printf("neoncurve is already on in %s.\n", path);
    } else {
        replace_text(path, text, changed);
        printf("neoncurve is now on in %s. Restart the programs that use OpenSSL.\n", path);
    }
    describe(after);
    return 0;
}

static int disable(const char *path, const char *text)
{
    const char *bare = without_block(text);
    const bool has_block = strcmp(bare, text) != 0, stays = effect_of(bare, NULL)->is_loaded;
    if (!has_block && stays)
        refuse("%s loads neoncurve by lines that 'enable' did not add; remove them by hand", path);
    if (has_block)
        replace_text(path, text, bare);
    if (stays)
        printf("%s is as it was before 'enable'. Lines added by hand still load neoncurve.\n",
               path);
    else if (has_block)
        printf("neoncurve is now off in %s. Restart the programs that use OpenSSL.\n", path);
    else
        printf("neoncurve is already off in %s.\n", path);
    return 0;
}

int main(int argc, char *argv[])
{
    static const char OPTION[] = "--config=";
    int (*command)(const char *, const char *) = NULL;
    const char *path = NULL;
    for (int i = 1; i < argc; i++) {
        const char *word = argv[i];
        if (strcmp(word, "--help") == 0 || strcmp(word, "-h") == 0)
            return puts(USAGE) < 0 ? EXIT_REFUSED : 0;
        if (!path && strcmp(word, "--config") == 0 && i + 1 < argc)
            path = argv[++i];
        else if (!path && strncmp(word, OPTION, sizeof OPTION - 1) == 0)
            path = word + sizeof OPTION - 1;
        else if (!command && strcmp(word, "enable") == 0)
            command = enable;
        else if (!command && strcmp(word, "disable") == 0)
            command = disable;
        else if (!command && strcmp(word, "status") == 0)
            command = status;
        else
            refuse("'%s' is unknown, repeated or incomplete\n%s", word, USAGE);
    }
    if (!command)
        refuse("no command was given\n%s", USAGE);
    if (!path)
        path = CONF_get1_default_config_file();
    if (!path || !*path)
        refuse("the configuration's name is empty: check --config and OPENSSL_CONF");
    return command(path, read_text(path));
}
