/* The subcommands sign and verify. */
#include "cli.h"

static bool is_ecdsa(const ncv_key *key, const ncv_sign_options *options)
{
    return key_can(key, NCV_CAN_ECDSA) && options->scheme != NCV_SCHEME_SCHNORR;
}

static ncv_sign_options sign_options(const arguments *args)
{
    bool any_length = args->choice[OPT_HASH] == HASH_NONE;
    return (ncv_sign_options){
        .scheme = (ncv_scheme)args->choice[OPT_SCHEME],
        .hash = (ncv_hash)(any_length ? 0 : args->choice[OPT_HASH]),
        .flags = flag_if(args, OPT_PREHASHED, NCV_SIGN_PREHASHED) |
                 (any_length ? NCV_SIGN_ANY_LENGTH : 0),
    };
}

/* The hash through which the message can be streamed, or 0 if the scheme needs all of it. */
static ncv_hash digest_hash(const ncv_key *key, const ncv_sign_options *options)
{
    if (is_ecdsa(key, options))
        return options->hash != 0 ? options->hash : NCV_SHA256;
    return key_can(key, NCV_CAN_QUBIC) ? NCV_KT128 : 0;
}

/* Reads the message or its digest, and makes `options` say which. */
static buffer take_message(const arguments *args, const ncv_key *key, ncv_sign_options *options)
{
    const char *path = args->message;
    ncv_hash hash = digest_hash(key, options);
    if (hash == 0 || given(args, OPT_PREHASHED))
        return read_message(path);
    static uint8_t bytes[NCV_HASH_MAX_SIZE];
    buffer digest = {bytes, sizeof bytes};
    hash_message(digest.data, &digest.len, hash, path);
    options->flags |= NCV_SIGN_PREHASHED;
    return digest;
}

void run_sign(const arguments *args)
{
    if (given(args, OPT_HEDGED) && given(args, OPT_DETERMINISTIC))
        die("a signature is either --hedged or --deterministic");
    const char *key_path = args->text[OPT_KEY];
    ncv_key_report report;
    const ncv_key *key = load_key(args, NCV_KEY_PRIVATE, &report);
    if (ncv_key_report_text(&report, NCV_REPORT_PROTECTION)[0] != '\0')
        require_file(args->message, "the message");
    ncv_sign_options options = sign_options(args);
    /* RFC 6979 gives related nonces on two curves, so a slip in --curve would reveal a bare key. */
    if (given(args, OPT_HEDGED) || (is_ecdsa(key, &options) && !given(args, OPT_DETERMINISTIC)))
        options.flags |= NCV_SIGN_HEDGED;
    ncv_format format = (ncv_format)args->choice[OPT_FORMAT];
    if (format == NCV_FORMAT_AUTO && writes_to_terminal(args))
        format = NCV_FORMAT_HEX;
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
    require_ok(status, &report, status == NCV_ERR_LENGTH ? args->message : NULL, NULL);
    write_output(args, file, file_len, false);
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
    require_ok(status, &report, status == NCV_ERR_LENGTH ? args->message : sig_path, NULL);
    const char *note = ncv_key_report_text(&about_key, NCV_REPORT_NOTE);
    print(note[0] != '\0' ? "signature OK (%s)\n" : "signature OK%s\n", note);
}
