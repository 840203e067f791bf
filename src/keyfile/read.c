/* ncv_key_read: checks the arguments, and finds out which reader a file is for. */
#include "keyfile/reader.h"
#include "keyfile/text.h"

size_t ncv_key_scratch_size(size_t len)
{
    /* A longer file is refused before the scratch is looked at. */
    return 2 * (len < NCV_KEY_FILE_MAX_SIZE ? len : NCV_KEY_FILE_MAX_SIZE);
}

ncv_status ncv_check_file(size_t len, const void *scratch, size_t scratch_len, ncv_report *report)
{
    if (len == 0)
        return FAIL(report, NCV_ERR_FORMAT,
                    "the file is empty; the command that wrote it may have failed");
    if (len > NCV_KEY_FILE_MAX_SIZE)
        return FAIL(report, NCV_ERR_LIMIT,
                    "the file is too large: the limit for a key or a signature is 1 MiB");
    if (scratch == NULL || scratch_len < ncv_key_scratch_size(len))
        return FAIL(report, NCV_ERR_BUFFER, "the scratch is smaller than ncv_key_scratch_size");
    return NCV_OK;
}

static ncv_status wrong_format(const ncv_reader *r, const char *found)
{
    return FAIL(r->report, NCV_ERR_FORMAT, "this is %s, not the format that was named", found);
}

static bool allows(const ncv_reader *r, ncv_format format)
{
    return r->format == NCV_FORMAT_AUTO || r->format == format;
}

static ncv_status read_text(ncv_reader *r, ncv_sink *text)
{
    ncv_text_unescape(text);
    ncv_span all = sink_span(text);
    if (text_has(all, SPAN(PEM_BEGIN)))
        return allows(r, NCV_FORMAT_PEM) ? ncv_read_pem(r, all) : wrong_format(r, "PEM");
    if (text_has(all, SPAN(JWK_MARKER)))
        return allows(r, NCV_FORMAT_JWK) ? ncv_read_jwk(r, all) : wrong_format(r, "a JWK");
    ncv_status status = ncv_refuse_foreign(ncv_text_trim(all), r->report);
    if (status != NCV_OK)
        return status;
    if (r->format == NCV_FORMAT_PEM || r->format == NCV_FORMAT_JWK)
        return wrong_format(r, "other text");
    return ncv_read_bare_text(r, all);
}

/* Printable bytes of a raw key's length are far more often text than a key, so they are never taken
 * as raw unless the caller says so. */
static ncv_status read_text_of_raw_length(ncv_reader *r, ncv_sink *text, ncv_span file)
{
    ncv_report unused = {0};
    if (ncv_key_set(r->key, r->curve, r->kind, file, &unused) != NCV_OK)
        return read_text(r, text);
    if (read_text(r, text) == NCV_OK)
        return ASK(r->report, NCV_NEED_FORMAT, NCV_ERR_AMBIGUOUS,
                   "this is one key as %s and another as raw bytes; name the format",
                   r->report->encoding);
    return ASK(r->report, NCV_NEED_FORMAT, NCV_ERR_AMBIGUOUS,
               "this text is cut short or is no key, though its %u bytes are as long as a raw key; "
               "if it is one, name the format raw",
               (unsigned)file.len);
}

static bool is_whole_der(ncv_span file)
{
    size_t size = 0;
    return text_starts(file, SPAN("\x30\x82")) && ncv_der_check(&size, file) == DER_SOUND;
}

static ncv_status read_file(ncv_reader *r, ncv_span file)
{
    if (r->format == NCV_FORMAT_RAW)
        return ncv_read_bare_bytes(r, file, NCV_FORMAT_RAW);

    ncv_sink text = {r->decrypted, 0};
    ncv_text_kind kind = ncv_text_decode(&text, file);
    bool raw_length = r->format == NCV_FORMAT_AUTO && r->curve != NULL && r->kind != NCV_KEY_ANY &&
                      ncv_key_curve_fits(r->curve, r->kind, file.len);
    if (kind == TEXT_PLAIN && raw_length)
        return read_text_of_raw_length(r, &text, file);
    /* A certificate can quote PEM in one of its fields. */
    bool binary = kind == TEXT_NONE || raw_length || (kind == TEXT_MARKED && is_whole_der(file));
    if (!binary)
        return read_text(r, &text);
    if (!allows(r, NCV_FORMAT_DER))
        return wrong_format(r, "binary data");
    return ncv_read_bare_bytes(r, file, NCV_FORMAT_RAW);
}

static ncv_status apply_options(ncv_reader *r, const ncv_key_options *options)
{
    if ((unsigned)r->kind > NCV_KEY_PUBLIC)
        return FAIL(r->report, NCV_ERR_ARGUMENT, "unknown kind of key");
    if (options == NULL)
        return NCV_OK;
    if ((unsigned)options->format > NCV_FORMAT_QUBIC)
        return FAIL(r->report, NCV_ERR_ARGUMENT, "unknown format");
    r->format = options->format;
    r->passphrase = (ncv_span){options->passphrase, options->passphrase_len};
    ncv_status status = ncv_options_check(options->flags, 0, options->reserved, r->report);
    if (status == NCV_OK && options->curve != NULL)
        status = ncv_key_curve_find(&r->curve, options->curve, r->report);
    return status;
}

ncv_status ncv_key_read(ncv_key *key, ncv_key_kind kind, const uint8_t *file, size_t len,
                        const ncv_key_options *options, void *scratch, size_t scratch_len,
                        ncv_key_report *report)
{
    NCV_FIXED_TIMING;
    ncv_report spare;
    ncv_key_state made = {0};
    ncv_reader r = {
        .key = &made,
        .report = ncv_report_begin(report, &spare),
        .kind = kind,
        .iterations_left = NCV_KEY_MAX_ITERATIONS,
    };
    ncv_status status = apply_options(&r, options);
    if (status == NCV_OK)
        status = ncv_check_file(len, scratch, scratch_len, r.report);
    if (status == NCV_OK) {
        r.decoded = scratch;
        r.decrypted = r.decoded + len;
        status = read_file(&r, (ncv_span){file, len});
        ncv_wipe(scratch, ncv_key_scratch_size(len));
    }
    return ncv_key_finish(key, &made, status, r.report);
}
