/* The subcommand derive. */
#include <stdlib.h>
#include <string.h>

#include "cli.h"

enum { X963_LIMIT = 1 << 20 };

static ncv_hash kdf_hash(const arguments *args)
{
    return given(args, OPT_HASH) ? (ncv_hash)args->choice[OPT_HASH] : NCV_SHA256;
}

/* The bytes to derive, or 0 for the bare secret. */
static size_t kdf_length(const arguments *args)
{
    const char *text = args->text[OPT_LENGTH];
    if (given(args, OPT_SALT) && args->choice[OPT_KDF] != KDF_HKDF)
        die("--salt needs --kdf hkdf; x963 has no salt");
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
        die("--length must be a number of bytes from 1 to %lu", limit);
    return length;
}

static buffer apply_kdf(const arguments *args, size_t length, buffer shared)
{
    const char *text = given(args, OPT_INFO) ? args->text[OPT_INFO] : "";
    const uint8_t *info = (const uint8_t *)text;
    const char *salt = given(args, OPT_SALT) ? args->text[OPT_SALT] : "";
    ncv_hash hash = kdf_hash(args);
    uint8_t *out = secret_memory(length);
    ncv_status status =
        args->choice[OPT_KDF] == KDF_HKDF
            ? ncv_hkdf(out, length, hash, shared.data, shared.len, (const uint8_t *)salt,
                       strlen(salt), info, strlen(text))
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
