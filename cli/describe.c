/* The subcommands inspect and info: named values, as lines or as one JSON object. */
#include <stdlib.h>
#include <string.h>

#include "cli.h"

typedef struct {
    bool json;
    size_t fields, items; /* printed so far, and in the open list */
} listing;

static void print_name(listing *out, const char *name)
{
    if (out->json)
        printf("%s\n  \"%s\": ", out->fields > 0 ? "," : "{", name);
    else
        printf("%s%s:%*s", out->fields > 0 ? "\n" : "", name, 16 - (int)strlen(name), "");
    out->fields++;
}

static void print_value(const listing *out, const char *value)
{
    if (out->json)
        print_json_string(value);
    else
        (void)fputs(value, stdout);
}

/* Leaves out a field that has no value. */
static void field(listing *out, const char *name, const char *value)
{
    if (value == NULL || value[0] == '\0')
        return;
    print_name(out, name);
    print_value(out, value);
}

static void open_list(listing *out, const char *name)
{
    print_name(out, name);
    (void)fputs(out->json ? "[" : "", stdout);
    out->items = 0;
}

static void item(listing *out, const char *value)
{
    if (out->items++ > 0)
        (void)fputs(out->json ? ", " : " ", stdout);
    print_value(out, value);
}

static void close_list(const listing *out)
{
    (void)fputs(out->json ? "]" : "", stdout);
}

static void end_listing(const listing *out)
{
    puts(out->json ? "\n}" : "");
}

/* Leaves out a format that the key does not have. */
static void key_field(listing *out, const char *name, const ncv_key *pub, ncv_format format)
{
    char text[NCV_KEY_OUTPUT_MAX_SIZE];
    size_t len = sizeof text;
    ncv_key_options options = {.format = format};
    if (ncv_key_write((uint8_t *)text, &len, pub, &options, NULL) != NCV_OK)
        return;
    text[len - 1] = '\0';
    field(out, name, text);
}

/* Of a file that is not asked for as a key, it is enough to understand what it is. */
static void read_any(ncv_key *key, const arguments *args, ncv_key_report *report)
{
    ncv_status status = read_key(key, NCV_KEY_ANY, args->operand, args, report);
    const char *content = ncv_key_report_text(report, NCV_REPORT_CONTENT);
    if (ncv_key_report_need(report) != NCV_NEED_PASSPHRASE && strcmp(content, "parameters") != 0 &&
        strcmp(content, "signature") != 0)
        require_ok(status, report, args->operand, NULL);
}

void run_inspect(const arguments *args)
{
    if (given(args, OPT_KEY) + given(args, OPT_PUB) + (args->operand != NULL) != 1)
        die("inspect needs one of FILE, --key and --pub; see 'neoncurve inspect --help'");
    ncv_key_report report;
    ncv_key *key = secret_memory(sizeof *key);
    if (args->operand != NULL)
        read_any(key, args, &report);
    else
        key = load_key(args, given(args, OPT_KEY) ? NCV_KEY_PRIVATE : NCV_KEY_PUBLIC, &report);

    listing out = {.json = given(args, OPT_JSON)};
    const char *curve = ncv_key_report_text(&report, NCV_REPORT_CURVE);
    field(&out, "kind", ncv_key_report_text(&report, NCV_REPORT_CONTENT));
    field(&out, "curve", curve);
    field(&out, "sec_name", ncv_curve_sec_name(ncv_curve_by_name(curve)));
    field(&out, "container", ncv_key_report_text(&report, NCV_REPORT_CONTAINER));
    field(&out, "encoding", ncv_key_report_text(&report, NCV_REPORT_ENCODING));
    field(&out, "protection", ncv_key_report_text(&report, NCV_REPORT_PROTECTION));
    if (ncv_key_public(key, key) == NCV_OK) {
        key_field(&out, "public_key", key, NCV_FORMAT_HEX);
        key_field(&out, "qubic_identity", key, NCV_FORMAT_QUBIC);
    }
    field(&out, "note",
          ncv_key_report_need(&report) == NCV_NEED_PASSPHRASE
              ? "the passphrase is missing; give it with --passphrase-file to see the key"
              : ncv_key_report_text(&report, NCV_REPORT_NOTE));
    end_listing(&out);
}

static void list_backends(listing *out)
{
    const char *in_use = NULL;
    open_list(out, "backends");
    for (size_t i = 0; ncv_backend_at(i) != NULL; i++)
        item(out, in_use = ncv_backend_at(i));
    close_list(out);
    const char *chosen = getenv("NCV_BACKEND");
    field(out, "backend", chosen != NULL && chosen[0] != '\0' ? chosen : in_use);

    field(out, "binary_code", ncv_backend_name(NCV_MODULE_BINARY));
    field(out, "x25519_code", ncv_backend_name(NCV_MODULE_X25519));
    field(out, "fourq_code", ncv_backend_name(NCV_MODULE_FOURQ));
    field(out, "gcm_code", ncv_backend_name(NCV_MODULE_GCM));
    field(out, "sha256_code", ncv_backend_name(NCV_MODULE_SHA256));
}

void run_info(const arguments *args)
{
    static const cli_choice FEATURES[] = {
        {"neon", NCV_CPU_NEON},
        {"pmull", NCV_CPU_PMULL},
        {"aes", NCV_CPU_AES},
        {"sha2", NCV_CPU_SHA2},
        {"pclmul", NCV_CPU_PCLMUL},
        {"avx2", NCV_CPU_AVX2},
        {"adx", NCV_CPU_ADX},
        {"wide", NCV_CPU_WIDE},
        {"out-of-order", NCV_CPU_OUT_OF_ORDER},
        {0},
    };
    listing out = {.json = given(args, OPT_JSON)};
    field(&out, "version", ncv_version());
    list_backends(&out);

    open_list(&out, "features");
    for (const cli_choice *feature = FEATURES; feature->name != NULL; feature++) {
        if ((ncv_cpu_features() & (uint32_t)feature->value) != 0)
            item(&out, feature->name);
    }
    close_list(&out);

    open_list(&out, "curves");
    for (size_t i = 0; curve_name_at(i) != NULL; i++)
        item(&out, curve_name_at(i));
    close_list(&out);
    end_listing(&out);
}
