/* Private keys through the readers and writers. The whole file is marked secret, so that the
 * readers must declassify whatever layout they follow. */
#include <neoncurve/keyfile.h>
#include <neoncurve/schnorrq.h>
#include <string.h>

#include "ct/ct.h"

static ncv_key key, peer;
static ncv_key_options options;
static ncv_rng rng;
static uint8_t text[NCV_KEY_OUTPUT_MAX_SIZE], scratch[2 * sizeof text], secret[32];
static size_t text_len, secret_len;

static int fill_public(void *user, uint8_t *out, size_t len)
{
    (void)user;
    memset(out, 0x5a, len);
    return 0;
}

/* A subject is a curve, a hyphen, and a form. */
static bool has(const char *subject, const char *form)
{
    return strstr(subject, form) != NULL;
}

static void prepare_key(const char *subject, unsigned variant)
{
    static const uint8_t PASSPHRASE[] = "passphrase";
    static const char *const FORMATS[] = {"pem", "der", "hex", "base64", "raw", "jwk"};
    options = (ncv_key_options){.curve = has(subject, "K163")    ? "K-163"
                                         : has(subject, "FourQ") ? "FourQ"
                                         : has(subject, "K12")   ? "SchnorrQ-K12"
                                                                 : "X25519"};
    for (size_t i = 0; i < sizeof FORMATS / sizeof FORMATS[0]; i++) {
        if (has(subject, FORMATS[i]))
            options.format = (ncv_format)(NCV_FORMAT_PEM + i);
    }
    if (has(subject, "encrypted")) {
        rng.fill = fill_public;
        options.rng = &rng;
        options.passphrase = PASSPHRASE;
        options.passphrase_len = sizeof PASSPHRASE - 1;
        options.iterations = 2;
    }
    secret_len = has(subject, "K163") ? 21 : 32;
    ct_fill(secret, secret_len, variant);
    secret[0] &= 3;    /* in range */
    secret[1] |= 0xf8; /* neither text nor, in base64, hex digits alone */
    ct_secret(secret, secret_len);
    ct_require(ncv_key_import(&key, NCV_KEY_PRIVATE, options.curve, secret, secret_len, NULL));
}

static ncv_status write_key(void)
{
    text_len = sizeof text;
    return ncv_key_write(text, &text_len, &key, &options, NULL);
}

static void prepare_file(const char *subject, unsigned variant)
{
    prepare_key(subject, variant);
    ct_require(write_key());
    if (has(subject, "utf16")) {
        for (size_t i = text_len; i-- > 0;) {
            text[2 * i] = text[i];
            text[2 * i + 1] = 0;
        }
        text_len *= 2;
    }
    if (has(subject, "short"))
        memmove(text, text + 1, --text_len);
    if (has(subject, "seed")) {
        text_len = 55;
        ct_fill(text, text_len, variant);
        for (size_t i = 0; i < text_len; i++)
            text[i] = (uint8_t)('a' + text[i] % 26);
    }
    ct_secret(text, text_len);
    options.format = NCV_FORMAT_AUTO;
}

/* From openssl ec -des3, for MD5 and DES. */
static const char TRADITIONAL[] = "-----BEGIN EC PRIVATE KEY-----\n"
                                  "Proc-Type: 4,ENCRYPTED\n"
                                  "DEK-Info: DES-EDE3-CBC,38DFAA2340E84F4E\n"
                                  "\n"
                                  "t4itq5OpQEggaTpTK8LwivAN1w7eQQ2LCYCCsNQFu6dbpql7FEitCw==\n"
                                  "-----END EC PRIVATE KEY-----\n";

static void prepare_traditional(const char *subject, unsigned variant)
{
    static uint8_t passphrase[10];
    (void)subject;
    ct_secret(memcpy(passphrase, "passphrase", sizeof passphrase), sizeof passphrase);
    options = (ncv_key_options){.passphrase = passphrase, .passphrase_len = sizeof passphrase};
    memcpy(text, TRADITIONAL, text_len = sizeof TRADITIONAL - 1);
    /* These digits lie in the second block, and in CBC mode change only the scalar. */
    uint8_t *digits = text + (strstr(TRADITIONAL, "\n\n") - TRADITIONAL) + 2 + 11;
    ct_fill(digits, 10, variant);
    for (size_t i = 0; i < 10; i++)
        digits[i] = (uint8_t)('a' + digits[i] % 26);
    ct_secret(digits, 10);
}

static ncv_status read_key(void)
{
    return ncv_key_read(&key, NCV_KEY_PRIVATE, text, text_len, &options, scratch, sizeof scratch,
                        NULL);
}

static ncv_status write_bytes(void)
{
    text_len = sizeof text;
    return ncv_bytes_write(text, &text_len, options.format, secret, secret_len);
}

static ncv_status import(void)
{
    ncv_status status =
        ncv_key_import(&key, NCV_KEY_PRIVATE, options.curve, secret, secret_len, NULL);
    return status == NCV_OK ? ncv_key_public(&peer, &key) : status;
}

static int fill_secret(void *user, uint8_t *out, size_t len)
{
    (void)user;
    memcpy(out, secret, len);
    return 0;
}

static ncv_status generate(void)
{
    static const ncv_rng SECRET_RNG = {fill_secret, NULL};
    return ncv_key_generate(&key, options.curve, &SECRET_RNG, NULL);
}

static void prepare_seed(const char *subject, unsigned variant)
{
    (void)subject;
    ct_fill_secret(scratch, sizeof scratch, variant);
}

static int fill_seed(void *user, uint8_t *out, size_t len)
{
    (void)user;
    memcpy(out, scratch, len);
    return 0;
}

static ncv_status draw_seed(void)
{
    static const ncv_rng SEED_RNG = {fill_seed, NULL};
    return ncv_qubic_seed_generate((char *)text, &SEED_RNG);
}

static void prepare_peer(const char *subject, unsigned variant)
{
    static const uint8_t BASE_POINT[32] = {9};
    prepare_key(subject, variant);
    ct_require(ncv_key_import(&peer, NCV_KEY_PUBLIC, "X25519", BASE_POINT, 32, NULL));
}

static ncv_status agree(void)
{
    text_len = sizeof text;
    return ncv_key_agree(text, &text_len, &key, &peer, 0, NULL);
}

static ncv_status sign(void)
{
    text_len = sizeof text;
    return ncv_key_sign(text, &text_len, &key, NULL, (const uint8_t *)"message", 7, NULL);
}

CT_CASE(key_read, .covers = "ncv_key_read", .prepare = prepare_file, .call = read_key,
        .subjects = "K163-pem X25519-hex X25519-base64 X25519-encrypted-der",
        .full_subjects =
            "K163-der K163-hex K163-raw K163-short-raw X25519-pem X25519-raw X25519-jwk "
            "X25519-utf16-hex FourQ-hex K12-pem K12-seed")
CT_CASE(key_read_traditional, .covers = "ncv_key_read", .prepare = prepare_traditional,
        .call = read_key)
CT_CASE(key_write, .covers = "ncv_key_write", .prepare = prepare_key, .call = write_key,
        .subjects = "K163-pem X25519-encrypted-der", .full_subjects = "X25519-jwk FourQ-hex")
CT_CASE(bytes_write, .covers = "ncv_bytes_write", .prepare = prepare_key, .call = write_bytes,
        .subjects = "X25519-hex X25519-base64")
CT_CASE(key_import, .covers = "ncv_key_import ncv_key_public", .prepare = prepare_key,
        .call = import, .subjects = "FourQ", .full_subjects = "K163 X25519 K12")
CT_CASE(key_generate, .covers = "ncv_key_generate", .prepare = prepare_key, .call = generate,
        .subjects = "K12", .full_subjects = "X25519")
CT_CASE(qubic_seed, .covers = "ncv_qubic_seed_generate", .prepare = prepare_seed, .call = draw_seed)
CT_CASE(key_agree, .covers = "ncv_key_agree", .prepare = prepare_peer, .call = agree,
        .subjects = "X25519")
CT_CASE(key_sign, .covers = "ncv_key_sign", .prepare = prepare_key, .call = sign, .subjects = "K12")
