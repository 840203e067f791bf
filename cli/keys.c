/* The subcommands keygen, pubkey and derive. */
#include <stdlib.h>
#include <string.h>

#include "cli.h"

enum { X963_LIMIT = 1 << 20 };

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

static buffer ask_new_passphrase(const ncv_key *key, ncv_key_options options)
{
    /* A cheap trial, so that nobody types a passphrase for a format that cannot take one. */
    options.passphrase = (const uint8_t *)"?";
    options.passphrase_len = options.iterations = 1;
    buffer trial = encode_key(key, &options);
    ncv_wipe(trial.data, trial.len);

    buffer first = passphrase_from_terminal("Enter a passphrase for the new key: ");
    if (first.data == NULL)
        die("--encrypt needs a terminal to ask for the passphrase; use --passphrase-file");
    buffer second = passphrase_from_terminal("Enter the same passphrase again: ");
    if (second.data == NULL || first.len != second.len ||
        memcmp(first.data, second.data, first.len) != 0)
        die("the two passphrases differ; no key was written");
    return first;
}

void run_keygen(const arguments *args)
{
    ncv_key_report report;
    ncv_key *key = secret_memory(sizeof *key);
    require_ok(ncv_key_generate(key, args->text[OPT_CURVE], NULL, &report), &report, NULL, NULL);

    ncv_key_options options = write_options(args);
    buffer passphrase = {0};
    if (given(args, OPT_PASSPHRASE_FILE))
        passphrase = passphrase_from_file(args->text[OPT_PASSPHRASE_FILE]);
    else if (given(args, OPT_ENCRYPT))
        passphrase = ask_new_passphrase(key, options);
    options.passphrase = passphrase.data;
    options.passphrase_len = passphrase.len;
    buffer file = encode_key(key, &options);
    write_output(args, file.data, file.len, true);

    const ncv_curve *curve = ncv_curve_by_name(ncv_key_curve_name(key));
    if (curve != NULL && ncv_curve_order_bits(curve) <= 163)
        warn("%s is weak, with only about 80 bits of security; use it only where an existing "
             "system demands it",
             ncv_curve_name(curve));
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

static ncv_hash kdf_hash(const arguments *args)
{
    return given(args, OPT_HASH) ? (ncv_hash)args->choice[OPT_HASH] : NCV_SHA256;
}

/* The bytes to derive, or 0 for the bare secret. */
static size_t kdf_length(const arguments *args)
{
    const char *text = args->text[OPT_LENGTH];
    if (!given(args, OPT_KDF)) {
        if (text != NULL || given(args, OPT_INFO) || given(args, OPT_HASH))
            die("--length, --info and --hash need --kdf x963 or --kdf hkdf");
        return 0;
    }
    if (text == NULL)
        die("--kdf needs --length, the number of bytes to derive");
    unsigned long limit = X963_LIMIT;
    if (args->choice[OPT_KDF] == KDF_HKDF)
        limit = 255UL * (unsigned long)ncv_hash_size(kdf_hash(args));
    unsigned long length = strtoul(text, NULL, 10);
    if (text[strspn(text, "0123456789")] != '\0' || length == 0 || length > limit)
        die("--length must be a number of bytes from 1 to %lu, not '%s'", limit, text);
    return length;
}

static buffer apply_kdf(const arguments *args, size_t length, buffer shared)
{
    const char *text = given(args, OPT_INFO) ? args->text[OPT_INFO] : "";
    const uint8_t *info = (const uint8_t *)text;
    ncv_hash hash = kdf_hash(args);
    uint8_t *out = secret_memory(length);
    ncv_status status =
        args->choice[OPT_KDF] == KDF_HKDF
            ? ncv_hkdf(out, length, hash, shared.data, shared.len, NULL, 0, info, strlen(text))
            : ncv_x963_kdf(out, length, hash, shared.data, shared.len, info, strlen(text));
    require_ok(status, NULL, NULL, NULL);
    return (buffer){out, length};
}

/* A bare peer key is taken to be on the private key's curve. */
static const ncv_key *load_peer(const arguments *args, const ncv_key *key)
{
    arguments with_curve = *args;
    with_curve.text[OPT_CURVE] = ncv_key_curve_name(key);
    const char *path = args->text[OPT_PUB];
    ncv_key_report report;
    ncv_key *peer = secret_memory(sizeof *peer);
    ncv_status status = read_key(peer, NCV_KEY_PUBLIC, path, &with_curve, &report);
    if (status == NCV_ERR_CURVE_MISMATCH)
        die("%s: the keys are on different curves: this one on %s, the private key on %s",
            display_name(path), ncv_key_report_text(&report, NCV_REPORT_CURVE),
            ncv_key_curve_name(key));
    require_ok(status, &report, path, "--pub-format");
    return peer;
}

void run_derive(const arguments *args)
{
    size_t length = kdf_length(args);
    const ncv_key *key = load_key(args, NCV_KEY_PRIVATE, NULL);
    const ncv_key *peer = load_peer(args, key);

    ncv_key_report report;
    buffer secret = {secret_memory(NCV_EC_MAX_FIELD_SIZE), NCV_EC_MAX_FIELD_SIZE};
    ncv_status status = ncv_key_agree(secret.data, &secret.len, key, peer,
                                      flag_if(args, OPT_COFACTOR, NCV_AGREE_COFACTOR), &report);
    require_ok(status, &report, args->text[status == NCV_ERR_PUBLIC_KEY ? OPT_PUB : OPT_KEY], NULL);
    if (length > 0)
        secret = apply_kdf(args, length, secret);

    ncv_format format =
        given(args, OPT_FORMAT) ? (ncv_format)args->choice[OPT_FORMAT] : NCV_FORMAT_HEX;
    buffer text = {secret_memory(2 * secret.len + 5), 2 * secret.len + 5};
    require_ok(ncv_bytes_write(text.data, &text.len, format, secret.data, secret.len), NULL, NULL,
               NULL);
    write_output(args, text.data, text.len, true);
}
