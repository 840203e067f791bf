/* The subcommands sign and verify. */
#include <string.h>

#include "cli.h"

static ncv_sign_options sign_options(const arguments *args)
{
    return (ncv_sign_options){
        .scheme = (ncv_scheme)args->choice[OPT_SCHEME],
        .hash = (ncv_hash)args->choice[OPT_HASH],
        .flags = flag_if(args, OPT_PREHASHED, NCV_SIGN_PREHASHED) |
                 flag_if(args, OPT_HEDGED, NCV_SIGN_HEDGED),
    };
}

/* The hash through which the message can be streamed, or 0 if the scheme needs all of it. */
static ncv_hash digest_hash(const ncv_key *key, const ncv_sign_options *options)
{
    if (ncv_key_ec_public(key) == NULL)
        return strcmp(ncv_key_curve_name(key), "SchnorrQ-K12") == 0 ? NCV_KT128 : 0;
    if (options->scheme == NCV_SCHEME_SCHNORR)
        return 0;
    return options->hash != 0 ? options->hash : NCV_SHA256;
}

/* Reads the message or its digest, and makes `options` say which. */
static buffer take_message(const arguments *args, const ncv_key *key, ncv_sign_options *options)
{
    const char *path = args->operand != NULL ? args->operand : "-";
    ncv_hash hash = digest_hash(key, options);
    if (hash == 0 || given(args, OPT_PREHASHED)) {
        buffer message = read_message(path);
        if (message.len == 0 && hash != 0 && hash != NCV_KT128)
            die("%s: the digest is empty", display_name(path));
        return message;
    }
    static uint8_t bytes[NCV_HASH_MAX_SIZE];
    buffer digest = {bytes, sizeof bytes};
    hash_message(digest.data, &digest.len, hash, path);
    options->flags |= NCV_SIGN_PREHASHED;
    return digest;
}

/* ECDSA takes a digest of any length but uses only its start, so a message or a digest in hex that
 * is passed for one would be signed in part. */
static void doubt_digest(const arguments *args, const ncv_key *key, size_t len)
{
    if (!given(args, OPT_PREHASHED) || ncv_key_ec_public(key) == NULL)
        return;
    if (given(args, OPT_HASH) ? len != ncv_hash_size((ncv_hash)args->choice[OPT_HASH])
                              : len > NCV_HASH_MAX_SIZE)
        warn("%lu bytes is not the length of such a digest, and ECDSA covers only the first %u "
             "bits; --prehashed takes the digest as raw bytes",
             (unsigned long)len, ncv_curve_order_bits(ncv_ec_public_curve(ncv_key_ec_public(key))));
}

void run_sign(const arguments *args)
{
    const char *key_path = args->text[OPT_KEY];
    const ncv_key *key = load_key(args, NCV_KEY_PRIVATE, NULL);
    ncv_sign_options options = sign_options(args);
    ncv_format format = (ncv_format)args->choice[OPT_FORMAT];
    ncv_key_report report;
    uint8_t sig[NCV_EC_MAX_SIGNATURE_SIZE] = {0};
    uint8_t file[NCV_KEY_OUTPUT_MAX_SIZE];

    /* Asking for the sizes checks the options before a long message is read. */
    size_t len = 0;
    size_t file_len = 0;
    ncv_status status = ncv_key_sign(sig, &len, key, &options, NULL, 0, &report);
    if (status == NCV_ERR_BUFFER)
        status = ncv_signature_write(file, &file_len, key, &options, format, sig, len, &report);
    require_ok(status == NCV_ERR_BUFFER ? NCV_OK : status, &report, key_path, NULL);

    buffer message = take_message(args, key, &options);
    status = ncv_key_sign(sig, &len, key, &options, message.data, message.len, &report);
    file_len = sizeof file;
    if (status == NCV_OK)
        status = ncv_signature_write(file, &file_len, key, &options, format, sig, len, &report);
    require_ok(status, &report, NULL, NULL);
    write_output(args, file, file_len, false);
    doubt_digest(args, key, message.len);
}

void run_verify(const arguments *args)
{
    ncv_key_report about_key;
    const ncv_key *key = load_key(args, NCV_KEY_PUBLIC, &about_key);
    ncv_sign_options options = sign_options(args);
    const char *sig_path = args->text[OPT_SIG];
    buffer file = read_small_file(sig_path);

    ncv_key_report report;
    uint8_t sig[NCV_EC_MAX_SIGNATURE_SIZE];
    size_t len = sizeof sig;
    size_t scratch_len = ncv_key_scratch_size(file.len);
    ncv_status status =
        ncv_signature_read(sig, &len, key, &options, (ncv_format)args->choice[OPT_SIG_FORMAT],
                           file.data, file.len, secret_memory(scratch_len), scratch_len, &report);
    bool key_at_fault = status == NCV_ERR_ARGUMENT || status == NCV_ERR_UNSUPPORTED;
    require_ok(status, &report, key_at_fault ? args->text[OPT_PUB] : sig_path, "--sig-format");

    buffer message = take_message(args, key, &options);
    status = ncv_key_verify(key, &options, message.data, message.len, sig, len, &report);
    require_ok(status, &report, sig_path, NULL);
    const char *note = ncv_key_report_text(&about_key, NCV_REPORT_NOTE);
    printf(note[0] != '\0' ? "signature OK (%s)\n" : "signature OK%s\n", note);
    doubt_digest(args, key, message.len);
}
