/* Loads the keys that the options name. */
#include "cli.h"

/* Spaces belong to a passphrase, but cmd.exe's "echo word > file" adds one unasked. */
static void explain_slip(buffer wrong, const char *path)
{
    if (wrong.len == 0 || wrong.data[wrong.len - 1] == ' ')
        die("%s: wrong passphrase: the line that was given %s", display_name(path),
            wrong.len == 0 ? "is empty" : "ends in a space, which counts as part of it");
}

ncv_status read_key(ncv_key *key, ncv_key_kind kind, const char *path, const arguments *args,
                    ncv_key_report *report)
{
    bool is_public = kind == NCV_KEY_PUBLIC;
    ncv_key_options options = {.curve = args->text[OPT_CURVE]};
    if (kind != NCV_KEY_PRIVATE)
        options.format = (ncv_format)args->choice[OPT_PUB_FORMAT];
    if (!is_public && given(args, OPT_KEY_FORMAT))
        options.format = (ncv_format)args->choice[OPT_KEY_FORMAT];

    buffer file = read_small_file(path);
    buffer passphrase = {0};
    if (!is_public && given(args, OPT_PASSPHRASE_FILE))
        passphrase = passphrase_from_file(args->text[OPT_PASSPHRASE_FILE], false);
    size_t scratch_len = ncv_key_scratch_size(file.len);
    void *scratch = secret_memory(scratch_len);

    ncv_status status = NCV_OK;
    for (bool again = true; again;) {
        options.passphrase = passphrase.data;
        options.passphrase_len = passphrase.len;
        status =
            ncv_key_read(key, kind, file.data, file.len, &options, scratch, scratch_len, report);
        again =
            kind == NCV_KEY_PRIVATE && ncv_key_report_need(report) == NCV_NEED_PASSPHRASE &&
            (passphrase = passphrase_from_terminal("Enter the key's passphrase: ")).data != NULL;
    }
    if (status == NCV_ERR_PASSPHRASE && passphrase.data != NULL)
        explain_slip(passphrase, path);
    ncv_wipe(file.data, file.len);
    ncv_wipe(passphrase.data, passphrase.len);
    return status;
}

ncv_key *load_key(const arguments *args, ncv_key_kind kind, ncv_key_report *report)
{
    ncv_key_report spare;
    if (report == NULL)
        report = &spare;
    bool is_public = kind == NCV_KEY_PUBLIC;
    const char *path = args->text[is_public ? OPT_PUB : OPT_KEY];
    ncv_key *key = secret_memory(sizeof *key);
    require_ok(read_key(key, kind, path, args, report), report, path,
               is_public ? "--pub-format" : "--key-format");
    return key;
}
