/* The subcommands keygen, convert and pubkey. */
#include <string.h>

#include "cli.h"

static ncv_key_options write_options(const arguments *args)
{
    return (ncv_key_options){
        .format = (ncv_format)args->choice[OPT_FORMAT],
        .flags = flag_if(args, OPT_COMPRESSED, NCV_KEY_COMPRESSED) |
                 flag_if(args, OPT_UNCOMPRESSED, NCV_KEY_UNCOMPRESSED) |
                 flag_if(args, OPT_SEC1, NCV_KEY_SEC1) |
                 flag_if(args, OPT_EXPLICIT, NCV_KEY_EXPLICIT),
    };
}

static buffer encode_key(const ncv_key *key, const ncv_key_options *options)
{
    ncv_key_report report;
    buffer file = {secret_memory(NCV_KEY_OUTPUT_MAX_SIZE), NCV_KEY_OUTPUT_MAX_SIZE};
    require_ok(ncv_key_write(file.data, &file.len, key, options, &report), &report, NULL, NULL);
    return file;
}

static buffer ask_new_passphrase(const ncv_key *key, ncv_key_options options,
                                 const char *file_option)
{
    /* A cheap trial, so that nobody types a passphrase for a format that cannot take one. */
    options.passphrase = (const uint8_t *)"?";
    options.passphrase_len = options.iterations = 1;
    buffer trial = encode_key(key, &options);
    ncv_wipe(trial.data, trial.len);

    buffer first = passphrase_from_terminal("Enter a passphrase for the new key: ");
    if (first.data == NULL)
        die("--encrypt needs a terminal to ask for the passphrase; use %s", file_option);
    buffer second = passphrase_from_terminal("Enter the same passphrase again: ");
    if (second.data == NULL || first.len != second.len ||
        memcmp(first.data, second.data, first.len) != 0)
        die("the two passphrases differ; no key was written");
    return first;
}

/* `file` is the option that names the new passphrase's file. */
static void write_private(const arguments *args, const ncv_key *key, option_id file)
{
    ncv_key_options options = write_options(args);
    buffer passphrase = {0};
    if (given(args, file))
        passphrase = passphrase_from_file(args->text[file], true);
    else if (given(args, OPT_ENCRYPT))
        passphrase = ask_new_passphrase(key, options,
                                        file == OPT_PASSPHRASE_FILE ? "--passphrase-file"
                                                                    : "--new-passphrase-file");
    options.passphrase = passphrase.data;
    options.passphrase_len = passphrase.len;
    buffer encoded = encode_key(key, &options);
    write_output(args, encoded.data, encoded.len, true);
}

/* With any other option, writing the key gives the refusal. */
static bool wants_seed(const arguments *args)
{
    ncv_key_options options = write_options(args);
    return (ncv_key_curve_abilities(args->text[OPT_CURVE]) & NCV_CAN_QUBIC) != 0 &&
           options.format == NCV_FORMAT_QUBIC && options.flags == 0 &&
           !given(args, OPT_PASSPHRASE_FILE) && !given(args, OPT_ENCRYPT);
}

void run_keygen(const arguments *args)
{
    if (wants_seed(args)) {
        char *seed = secret_memory(NCV_QUBIC_SEED_LENGTH + 1);
        require_ok(ncv_qubic_seed_generate(seed, NULL), NULL, NULL, NULL);
        seed[NCV_QUBIC_SEED_LENGTH] = '\n';
        write_output(args, (const uint8_t *)seed, NCV_QUBIC_SEED_LENGTH + 1, true);
        return;
    }
    ncv_key_report report;
    ncv_key *key = secret_memory(sizeof *key);
    require_ok(ncv_key_generate(key, args->text[OPT_CURVE], NULL, &report), &report, NULL, NULL);
    write_private(args, key, OPT_PASSPHRASE_FILE);

    const ncv_curve *curve = ncv_curve_by_name(ncv_key_curve_name(key));
    if (curve != NULL && ncv_curve_order_bits(curve) <= 163)
        warn("%s is weak, with only about 80 bits of security; use it only where an existing "
             "system demands it",
             ncv_curve_name(curve));
}

void run_convert(const arguments *args)
{
    if (given(args, OPT_ENCRYPT) && given(args, OPT_NEW_PASSPHRASE_FILE))
        die("convert takes either --encrypt or --new-passphrase-file");
    ncv_key_report report;
    const ncv_key *key = load_key(args, NCV_KEY_PRIVATE, &report);
    /* In keygen the same option encrypts. */
    if (given(args, OPT_PASSPHRASE_FILE) && !given(args, OPT_NEW_PASSPHRASE_FILE) &&
        !given(args, OPT_ENCRYPT) && ncv_key_report_text(&report, NCV_REPORT_PROTECTION)[0] == '\0')
        die("%s: the key is not encrypted, and --passphrase-file only opens one; to encrypt it, "
            "use --new-passphrase-file",
            display_name(args->text[OPT_KEY]));
    write_private(args, key, OPT_NEW_PASSPHRASE_FILE);
}

void run_pubkey(const arguments *args)
{
    if (given(args, OPT_KEY) == given(args, OPT_PUB))
        die("pubkey needs either --key or --pub; see 'neoncurve pubkey --help'");
    ncv_key *key = load_key(args, given(args, OPT_KEY) ? NCV_KEY_PRIVATE : NCV_KEY_PUBLIC, NULL);
    require_ok(ncv_key_public(key, key), NULL, NULL, NULL);
    ncv_key_options options = write_options(args);
    buffer file = encode_key(key, &options);
    write_output(args, file.data, file.len, false);
}
