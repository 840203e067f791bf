/* Finds out what a configuration does, by having libcrypto load it.
 *
 * Each load has a process of its own: a configuration changes global state, such as the table of
 * object identifiers, and cannot be loaded twice. */
#include "command.h"

#include <errno.h>
#include <openssl/conf.h>
#include <openssl/core_names.h>
#include <openssl/err.h>
#include <openssl/evp.h>
#include <openssl/provider.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

const char *const ALGORITHM_NAMES[ALGORITHMS] = {"AES-128-GCM", "AES-192-GCM", "AES-256-GCM",
                                                 "X25519",      "ECDH",        "ECDSA"};

static effect found; /* In the child. */

static void keep(char *to, size_t size, const char *text)
{
    if ((size_t)snprintf(to, size, "%s", text ? text : "") >= size)
        snprintf(found.error, sizeof found.error, "'%.40s...' is longer than %zu bytes", text,
                 size - 1);
}

#define KEEP(array, text) keep(array, sizeof(array), text)

/* Empties OpenSSL's queue into one line. */
static void keep_errors(char to[TEXT_SIZE])
{
    const char *detail;
    snprintf(to, TEXT_SIZE, "%s", ERR_peek_error() ? "" : "no cause is given");
    for (unsigned long code; (code = ERR_get_error_all(NULL, NULL, NULL, &detail, NULL));) {
        const char *reason = ERR_reason_error_string(code);
        const size_t used = strlen(to);
        snprintf(to + used, TEXT_SIZE - used, "%s%s%s%s", used ? "; " : "", reason ? reason : "",
                 reason && *detail ? ": " : "", detail);
    }
}

/* Unlike NCONF_get_string, it does not fall back to the default section. */
static const char *setting(const CONF *conf, const char *section, const char *name)
{
    STACK_OF(CONF_VALUE) *values = section ? NCONF_get_section(conf, section) : NULL;
    for (int i = 0; i < sk_CONF_VALUE_num(values); i++)
        if (strcmp(sk_CONF_VALUE_value(values, i)->name, name) == 0)
            return sk_CONF_VALUE_value(values, i)->value;
    return NULL;
}

static void read_names(const CONF *conf)
{
    const char *main_section = setting(conf, "default", "openssl_conf");
    KEEP(found.main_section, main_section);
    KEEP(found.own_section, setting(conf, setting(conf, main_section, "providers"), "neoncurve"));
    /* Each alg_section, with any suffix, replaces the properties of the one before. */
    STACK_OF(CONF_VALUE) *modules = NCONF_get_section(conf, found.main_section);
    for (int i = 0; i < sk_CONF_VALUE_num(modules); i++) {
        const CONF_VALUE *module = sk_CONF_VALUE_value(modules, i);
        const char *query = setting(conf, module->value, "default_properties");
        if (query && strstr(module->name, "alg_section") == module->name) {
            KEEP(found.query, query);
            KEEP(found.query_section, module->value);
        }
    }
}

static int note_provider(OSSL_PROVIDER *provider, void *unused)
{
    (void)unused;
    const char *name = OSSL_PROVIDER_get0_name(provider);
    char *info = NULL;
    OSSL_PARAM params[] = {OSSL_PARAM_utf8_ptr(OSSL_PROV_PARAM_BUILDINFO, &info, 0),
                           OSSL_PARAM_END};
    if (strcmp(name, "neoncurve") == 0) {
        found.is_loaded = OSSL_PROVIDER_get_params(provider, params);
        KEEP(found.build_info, info);
    } else if (found.provider_count < MAX_PROVIDERS) {
        keep(found.providers[found.provider_count++], NAME_SIZE, name);
    } else {
        KEEP(found.error, "it has more than 32 providers");
    }
    return 1;
}

static const OSSL_PROVIDER *server_of(const char *algorithm)
{
    const EVP_CIPHER *cipher = EVP_CIPHER_fetch(NULL, algorithm, NULL);
    if (cipher)
        return EVP_CIPHER_get0_provider(cipher);
    const EVP_KEYEXCH *exchange = EVP_KEYEXCH_fetch(NULL, algorithm, NULL);
    if (exchange)
        return EVP_KEYEXCH_get0_provider(exchange);
    const EVP_SIGNATURE *signature = EVP_SIGNATURE_fetch(NULL, algorithm, NULL);
    return signature ? EVP_SIGNATURE_get0_provider(signature) : NULL;
}

static void load(const char *text, const char *module)
{
    long line;
    CONF *conf = OPENSSL_init_crypto(OPENSSL_INIT_NO_LOAD_CONFIG, NULL) ? NCONF_new(NULL) : NULL;
    if (!conf || NCONF_load_bio(conf, BIO_new_mem_buf(text, -1), &line) <= 0 ||
        CONF_modules_load(conf, NULL, 0) <= 0) {
        keep_errors(found.error);
        return;
    }
    read_names(conf);
    found.is_fips = EVP_default_properties_is_fips_enabled(NULL);
    for (size_t i = 0; i < ALGORITHMS; i++) {
        const OSSL_PROVIDER *server = server_of(ALGORITHM_NAMES[i]);
        KEEP(found.servers[i], server ? OSSL_PROVIDER_get0_name(server) : NULL);
    }
    OSSL_PROVIDER_do_all(NULL, note_provider, NULL);
    ERR_clear_error();
    if (!found.is_loaded &&
        module) { /* The configuration's own attempt keeps its cause to itself. */
        OSSL_PROVIDER_load(NULL, module);
        keep_errors(found.load_error);
    }
}

const effect *effect_of(const char *text, const char *module)
{
    effect *result = malloc(sizeof *result);
    int ends[2];
    const pid_t child = result && pipe(ends) == 0 ? fork() : -1;
    if (child < 0)
        refuse("cannot start a process to try the configuration: %s", strerror(errno));
    close(ends[child != 0]);
    FILE *channel = fdopen(ends[child == 0], child ? "rb" : "wb");
    if (child == 0) {
        load(text, module);
        _exit(!channel || fwrite(&found, sizeof found, 1, channel) != 1 || fclose(channel) != 0);
    }
    if (!channel || fread(result, sizeof *result, 1, channel) != 1)
        refuse("libcrypto crashed while it loaded the configuration");
    fclose(channel);
    waitpid(child, NULL, 0);
    return result;
}
