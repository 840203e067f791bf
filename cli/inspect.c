/* The subcommand inspect. */
#include <string.h>

#include "cli.h"
#include "listing.h"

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
    ncv_status status = read_key(key, NCV_KEY_ANY, args->file, args, report);
    const char *content = ncv_key_report_text(report, NCV_REPORT_CONTENT);
    if (ncv_key_report_need(report) != NCV_NEED_PASSPHRASE && strcmp(content, "parameters") != 0 &&
        strcmp(content, "signature") != 0)
        require_ok(status, report, args->file, NULL);
}

void run_inspect(const arguments *args)
{
    if (given(args, OPT_KEY) + given(args, OPT_PUB) + (args->file != NULL) != 1)
        die("inspect needs one of FILE, --key and --pub; see 'neoncurve inspect --help'");
    ncv_key_report report;
    ncv_key *key = secret_memory(sizeof *key);
    if (args->file != NULL)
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
