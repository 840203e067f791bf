/* The subcommand speed: times the public calls on this machine. */
#include <ctype.h>
#include <string.h>

#include "cli.h"
#include "listing.h"
#include "system.h"

enum { NAME_SIZE = 64, BATCHES = 12, GCM_MAX = 16384, GCM_IV = 12, GCM_TAG = 16, MESSAGES = 16 };
static const double BATCH_SECONDS = 0.005;

typedef struct {
    const char *curve;
    ncv_key key, peer;
    ncv_sign_options options;
    /* Signing and verifying take a time that depends on the message, so they take turns. */
    uint8_t turn, sigs[MESSAGES][NCV_EC_MAX_SIGNATURE_SIZE];
    size_t sig_len;

    ncv_gcm_key gcm;
    size_t bytes;
    uint8_t plain[GCM_MAX], sealed[GCM_MAX], iv[GCM_IV], tag[GCM_TAG];
} workload;

typedef ncv_status operation(workload *w);

typedef struct {
    const char *pattern;
    listing out;
    size_t rows;
    workload *w;
} timing_run;

static ncv_status keygen(workload *w)
{
    return ncv_key_generate(&w->peer, w->curve, NULL, NULL);
}

static ncv_status agree(workload *w)
{
    size_t len = sizeof w->plain;
    return ncv_key_agree(w->plain, &len, &w->key, &w->peer, 0, NULL);
}

static ncv_status sign(workload *w)
{
    uint8_t message[32] = {w->turn++ % MESSAGES};
    w->sig_len = sizeof w->sigs[0];
    return ncv_key_sign(w->sigs[message[0]], &w->sig_len, &w->key, &w->options, message,
                        sizeof message, NULL);
}

static ncv_status verify(workload *w)
{
    uint8_t message[32] = {w->turn++ % MESSAGES};
    return ncv_key_verify(&w->key, &w->options, message, sizeof message, w->sigs[message[0]],
                          w->sig_len, NULL);
}

static ncv_status seal(workload *w)
{
    return ncv_gcm_seal(w->sealed, w->tag, GCM_TAG, &w->gcm, w->iv, GCM_IV, NULL, 0, w->plain,
                        w->bytes);
}

static ncv_status open_sealed(workload *w)
{
    return ncv_gcm_open(w->plain, &w->gcm, w->iv, GCM_IV, NULL, 0, w->sealed, w->bytes, w->tag,
                        GCM_TAG);
}

static double time_batch(operation *run, workload *w, size_t count)
{
    double start = sys_clock();
    for (size_t i = 0; i < count; i++)
        require_ok(run(w), NULL, NULL, NULL);
    return sys_clock() - start;
}

/* Seconds for one call. The best batch is the one that other programs disturbed least. */
static double measure(operation *run, workload *w)
{
    size_t count = 1;
    double best = 0;
    while ((best = time_batch(run, w, count)) < BATCH_SECONDS)
        count *= 2;
    for (int i = 1; i < BATCHES; i++) {
        double seconds = time_batch(run, w, count);
        best = seconds < best ? seconds : best;
    }
    return best / (double)count;
}

static bool holds(const char *text, const char *word, size_t len)
{
    for (; *text != '\0'; text++) {
        size_t i = 0;
        while (i < len && tolower((unsigned char)text[i]) == tolower((unsigned char)word[i]))
            i++;
        if (i == len)
            return true;
    }
    return len == 0;
}

static bool wanted(const timing_run *s, const char *name, const char *alias)
{
    for (const char *word = s->pattern; *word != '\0'; word += *word != '\0') {
        size_t len = strcspn(word, " */");
        if (!holds(name, word, len) && !(alias != NULL && holds(alias, word, len)))
            return false;
        word += len;
    }
    return true;
}

/* Waits for the first row, so that a pattern that matches nothing prints only its error. */
static void print_heading(timing_run *s)
{
    list_machine(&s->out);
    if (s->out.json)
        open_list(&s->out, "results");
    else
        print("\n\n%-24s %14s %12s\n", "operation", "microseconds", "per second");
    flush_output();
}

/* A terminal shows what is being timed, until the result replaces it. JSON leaves no line free. */
static double measure_in_view(const timing_run *s, const char *name, operation *run)
{
    bool shown = sys_is_terminal(SYS_STDERR) && !(s->out.json && sys_is_terminal(SYS_STDOUT));
    char line[2 * NAME_SIZE];
    int width = snprintf(line, sizeof line, "timing %s...", name);
    (void)sys_write(SYS_STDERR, line, shown ? strlen(line) : 0);
    double seconds = measure(run, s->w);
    (void)snprintf(line, sizeof line, "\r%*s\r", width, "");
    (void)sys_write(SYS_STDERR, line, shown ? strlen(line) : 0);
    return seconds;
}

static void time_row(timing_run *s, const char *name, operation *run, size_t bytes)
{
    if (s->rows == 0)
        print_heading(s);
    double seconds = measure_in_view(s, name, run);
    if (s->out.json) {
        print("%s\n    {\"name\": ", s->rows > 0 ? "," : "");
        print_json_string(name);
        print(", \"microseconds\": %.3f, \"per_second\": %.1f", 1e6 * seconds, 1 / seconds);
        if (bytes > 0)
            print(", \"megabytes_per_second\": %.1f", 1e-6 * (double)bytes / seconds);
        print("}");
    } else {
        print("%-24s %14.2f %12.0f", name, 1e6 * seconds, 1 / seconds);
        if (bytes > 0)
            print(" %9.1f MB/s", 1e-6 * (double)bytes / seconds);
        print("\n");
    }
    s->rows++;
    flush_output();
}

static void time_curve(timing_run *s, const char *curve)
{
    static const struct {
        const char *name;
        operation *run;
        uint32_t needs, unless; /* abilities */
        ncv_scheme scheme;
    } ROWS[] = {
        {"keygen", keygen, 0, 0, NCV_SCHEME_DEFAULT},
        {"ecdh", agree, NCV_CAN_AGREE, 0, NCV_SCHEME_DEFAULT},
        {"ecdsa sign", sign, NCV_CAN_ECDSA, 0, NCV_SCHEME_ECDSA},
        {"ecdsa verify", verify, NCV_CAN_ECDSA, 0, NCV_SCHEME_ECDSA},
        {"schnorr sign", sign, NCV_CAN_ECDSA, 0, NCV_SCHEME_SCHNORR},
        {"schnorr verify", verify, NCV_CAN_ECDSA, 0, NCV_SCHEME_SCHNORR},
        {"sign", sign, NCV_CAN_SIGN, NCV_CAN_ECDSA, NCV_SCHEME_DEFAULT},
        {"verify", verify, NCV_CAN_SIGN, NCV_CAN_ECDSA, NCV_SCHEME_DEFAULT},
    };
    uint32_t can = ncv_key_curve_abilities(curve);
    bool schnorrq = (can & (NCV_CAN_SIGN | NCV_CAN_ECDSA)) == NCV_CAN_SIGN;
    const char *alias = schnorrq ? "FourQ" : ncv_curve_sec_name(ncv_curve_by_name(curve));
    workload *w = s->w;
    w->curve = curve;

    for (size_t i = 0; i < sizeof ROWS / sizeof ROWS[0]; i++) {
        char name[NAME_SIZE];
        (void)snprintf(name, sizeof name, "%s %s", curve, ROWS[i].name);
        if ((can & (ROWS[i].needs | ROWS[i].unless)) != ROWS[i].needs || !wanted(s, name, alias))
            continue;
        w->options.scheme = ROWS[i].scheme;
        require_ok(ncv_key_generate(&w->key, curve, NULL, NULL), NULL, NULL, NULL);
        (void)time_batch(keygen, w, 1);
        (void)time_batch(sign, w, ROWS[i].run == verify ? MESSAGES : 0);
        time_row(s, name, ROWS[i].run, 0);
    }
}

static void time_gcm(timing_run *s, unsigned key_bits, unsigned bytes)
{
    static const uint8_t KEY[32];
    workload *w = s->w;
    w->bytes = bytes;
    for (int opening = 0; opening < 2; opening++) {
        char name[NAME_SIZE];
        (void)snprintf(name, sizeof name, "AES-%u-GCM %s %u", key_bits, opening ? "open" : "seal",
                       bytes);
        if (!wanted(s, name, NULL))
            continue;
        require_ok(ncv_gcm_key_init(&w->gcm, KEY, key_bits / 8), NULL, NULL, NULL);
        (void)time_batch(seal, w, 1);
        time_row(s, name, opening ? open_sealed : seal, bytes);
    }
}

void run_speed(const arguments *args)
{
    static const unsigned GCM_SIZES[] = {64, 1400, GCM_MAX};
    timing_run s = {
        .pattern = args->pattern,
        .out.json = given(args, OPT_JSON),
        .w = secret_memory(sizeof(workload)),
    };
    for (size_t i = 0; ncv_key_curve_name_at(i) != NULL; i++)
        time_curve(&s, ncv_key_curve_name_at(i));
    for (unsigned bits = 128; bits <= 256; bits += 128) {
        for (size_t i = 0; i < sizeof GCM_SIZES / sizeof GCM_SIZES[0]; i++)
            time_gcm(&s, bits, GCM_SIZES[i]);
    }
    if (s.rows == 0)
        die("no operation matches the pattern; try a curve, or keygen, ecdh, sign, verify or gcm");
    if (s.out.json) {
        close_list(&s.out);
        end_listing(&s.out);
    }
}
