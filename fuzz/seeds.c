/* Writes the seeds of one target, from the library's own output: seeds TARGET DIRECTORY */
#include <stdio.h>

#include "keyfile/codec.h"
#include "target.h"

enum { NO_CURVE = 15, FILE_MAX = 8192 };

static const char *target, *directory;

static int fill(void *user, uint8_t *out, size_t len)
{
    static uint32_t state = 1;
    (void)user;
    for (size_t i = 0; i < len; i++) {
        state = state * 1664525 + 1013904223;
        out[i] = (uint8_t)(state >> 24);
    }
    return 0;
}

static const ncv_rng RNG = {fill, NULL};

static void save(const char *for_target, size_t curve, unsigned kind, ncv_span file)
{
    static unsigned count;
    char path[4096];
    if (strcmp(for_target, target) != 0)
        return;
    REQUIRE(snprintf(path, sizeof path, "%s/seed-%u", directory, count++) < (int)sizeof path);
    FILE *out = fopen(path, "wb");
    uint8_t choices[CHOICE_BYTES] = {(uint8_t)(kind << 4 | curve), NCV_FORMAT_AUTO};
    REQUIRE(out != NULL && fwrite(choices, sizeof choices, 1, out) == 1 &&
            fwrite(file.at, file.len, 1, out) == 1 && fclose(out) == 0);
}

static void save_text(size_t curve, unsigned kind, ncv_span text)
{
    uint8_t wide[2 * NCV_KEY_OUTPUT_MAX_SIZE] = {0};
    for (size_t i = 0; i < text.len; i++)
        wide[2 * i] = text.at[i];
    save("key", curve, kind, text);
    save("key", curve, kind, (ncv_span){wide, 2 * text.len});
}

/* The library writes no certificates, so this is the skeleton of one, or of a request. */
static void put_certificate(ncv_sink *pem, ncv_span spki, bool request, uint8_t subject)
{
    uint8_t bytes[FILE_MAX];
    uint8_t names[] = {DER_OCTETS, 1, subject + 1, DER_OCTETS, 1, subject};
    ncv_sink der = {bytes, 0};
    size_t whole = ncv_der_open(&der, DER_SEQUENCE);
    size_t signed_part = ncv_der_open(&der, DER_SEQUENCE);
    ncv_der_put_small(&der, 1);
    for (size_t i = request ? 3 : 0; i < 4; i++)
        ncv_der_put(&der, DER_SEQUENCE, (ncv_span){names + 3 * (i / 2), 3});
    sink_put(&der, spki);
    ncv_der_close(&der, signed_part);
    ncv_der_put(&der, DER_SEQUENCE, SPAN(""));
    ncv_der_put_bits(&der, SPAN(""));
    ncv_der_close(&der, whole);
    save("der", NO_CURVE, NCV_KEY_PUBLIC, sink_span(&der));
    ncv_sink twice = der;
    sink_put(&twice, sink_span(&der));
    save("der", NO_CURVE, NCV_KEY_PUBLIC, sink_span(&twice));
    sink_put(pem, SPAN("-----BEGIN CERTIFICATE-----\nComment: seed\n\n"));
    ncv_base64_encode(pem, sink_span(&der), false);
    sink_put(pem, SPAN("\n-----END CERTIFICATE-----\n"));
    save("pem", NO_CURVE, NCV_KEY_PUBLIC, sink_span(pem));
}

static void save_forms(size_t curve, const ncv_key *key)
{
    static const uint32_t FLAGS[] = {0, NCV_KEY_COMPRESSED | NCV_KEY_EXPLICIT, NCV_KEY_SEC1, 0};
    unsigned kind = ncv_key_get_kind(key);
    uint8_t all[FILE_MAX];
    ncv_sink blocks = {all, 0};
    for (size_t i = 0; i < NCV_COUNT(FLAGS) * NCV_FORMAT_QUBIC; i++) {
        ncv_key_options options = {.format = (ncv_format)(1 + i / 4), .flags = FLAGS[i % 4]};
        if (i % 4 == 3)
            options = (ncv_key_options){.format = options.format,
                                        .passphrase = (const uint8_t *)"fuzz",
                                        .passphrase_len = 4,
                                        .rng = &RNG,
                                        .iterations = 2};
        uint8_t bytes[NCV_KEY_OUTPUT_MAX_SIZE];
        ncv_span file = {bytes, sizeof bytes};
        if (ncv_key_write(bytes, &file.len, key, &options, NULL) != NCV_OK)
            continue;
        save_text(curve, kind, file);
        if (options.format == NCV_FORMAT_PEM) {
            sink_put(&blocks, file);
            save("pem", NO_CURVE, kind, sink_span(&blocks));
        } else if (options.format == NCV_FORMAT_DER) {
            save("der", NO_CURVE, kind, file);
        }
        if (options.format == NCV_FORMAT_DER && options.flags == 0 && kind == NCV_KEY_PUBLIC) {
            ncv_sink chain = {all, 0};
            for (uint8_t link = 0; link < 3; link++)
                put_certificate(&chain, file, link == 2, link);
        }
    }
}

static void save_signatures(size_t curve, const ncv_key *key, ncv_scheme scheme)
{
    ncv_sign_options options = {.scheme = scheme};
    uint8_t sig[SIGNATURE_MAX];
    size_t len = sizeof sig;
    if (ncv_key_sign(sig, &len, key, &options, NULL, 0, NULL) != NCV_OK)
        return;
    for (ncv_format format = NCV_FORMAT_DER; format <= NCV_FORMAT_RAW; format++) {
        uint8_t bytes[NCV_KEY_OUTPUT_MAX_SIZE];
        ncv_span file = {bytes, sizeof bytes};
        if (ncv_signature_write(bytes, &file.len, key, &options, format, sig, len, NULL) == NCV_OK)
            save("signature", curve, scheme, file);
    }
}

/* Forms that the library reads but does not write. */
static void save_foreign_forms(void)
{
    save("pem", NO_CURVE, NCV_KEY_PRIVATE,
         SPAN("-----BEGIN EC PRIVATE KEY-----\n"
              "Proc-Type: 4,ENCRYPTED\n"
              "DEK-Info: DES-EDE3-CBC,4946300D266B8848\n"
              "\n"
              "bOJ3yA+b0ZR7ymiunza+Hgkmifbb1cf9Yr1/VbH++wthbOiJmgZRQw==\n"
              "-----END EC PRIVATE KEY-----\n"));
    save_text(NO_CURVE, NCV_KEY_PUBLIC,
              SPAN("{\"keys\":[{\"kty\":\"RSA\",\"a\":{\"d\":\"\\\"\"}},{\"kty\":\"OKP\",\"crv\":"
                   "\"X25519\","
                   "\"x\":\"\\u0041AAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAA\"}]}"));
    uint8_t letters[2 * (NCV_SCHNORRQ_SIGNATURE_SIZE + 1)];
    save("signature", 3, 0, (ncv_span){memset(letters, 'P', sizeof letters), sizeof letters});
    save("signature", 4, 0, SPAN("EC-SHA2-256(message)= 3006020101020101\n"));
}

int main(int argc, char **argv)
{
    /* K-163, K-233 for its two widths, B-251 for its lack of a name, and the other families. */
    static const size_t CURVES[] = {4, 6, 8, 0, 1, 2, 3};
    REQUIRE(argc == 3);
    target = argv[1];
    directory = argv[2];
    for (size_t i = 0; i < NCV_COUNT(CURVES); i++) {
        ncv_key key;
        REQUIRE(ncv_key_generate(&key, ncv_key_curves[CURVES[i]].name, &RNG, NULL) == NCV_OK);
        save_signatures(CURVES[i], &key, NCV_SCHEME_DEFAULT);
        save_signatures(CURVES[i], &key, NCV_SCHEME_SCHNORR);
        save_forms(CURVES[i], &key);
        REQUIRE(ncv_key_public(&key, &key) == NCV_OK);
        save_forms(CURVES[i], &key);
    }
    save_text(3, NCV_KEY_PRIVATE, SPAN("abcdefghijklmnopqrstuvwxyzabcdefghijklmnopqrstuvwxyzabc"));
    save_text(4, NCV_KEY_PRIVATE, SPAN("0x1234"));
    save_foreign_forms();
    return 0;
}
