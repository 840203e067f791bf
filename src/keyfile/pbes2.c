/* Passphrase-protected PKCS#8: PBES2 with PBKDF2 and AES-CBC (RFC 8018). */
#include "aes/aes.h"
#include "hash/hmac.h"
#include "keyfile/reader.h"

#define OID_PBES2 "\x2a\x86\x48\x86\xf7\x0d\x01\x05\x0d"
#define OID_PBKDF2 "\x2a\x86\x48\x86\xf7\x0d\x01\x05\x0c"
#define ARC_HMAC "\x2a\x86\x48\x86\xf7\x0d\x02"
#define ARC_AES "\x60\x86\x48\x01\x65\x03\x04\x01"

/* The iterations are OWASP's figure of 2023 for PBKDF2-HMAC-SHA256. */
enum { DEFAULT_ITERATIONS = 600000, SALT_SIZE = 16, AES_KEY_MAX = 32 };

typedef struct {
    const char oid[sizeof ARC_HMAC + 1];
    const ncv_md *md;
    const char *name;
} prf;

typedef struct {
    const char oid[sizeof ARC_AES + 1];
    unsigned key_size;
} cipher;

static const prf PRFS[] = {
    {ARC_HMAC "\x07", &ncv_md_sha1, "SHA1"},     {ARC_HMAC "\x08", &ncv_md_sha224, "SHA224"},
    {ARC_HMAC "\x09", &ncv_md_sha256, "SHA256"}, {ARC_HMAC "\x0a", &ncv_md_sha384, "SHA384"},
    {ARC_HMAC "\x0b", &ncv_md_sha512, "SHA512"},
};
static const cipher CIPHERS[] = {{ARC_AES "\x02", 16}, {ARC_AES "\x16", 24}, {ARC_AES "\x2a", 32}};

typedef struct {
    const prf *prf;
    const cipher *cipher;
    ncv_span salt, iv;
    uint32_t iterations;
    uint32_t key_size; /* 0 if the file leaves it to the cipher */
} scheme;

static void derive_key(ncv_aes_key *key, const scheme *s, ncv_span passphrase)
{
    uint8_t bytes[AES_KEY_MAX];
    ncv_pbkdf2(bytes, s->cipher->key_size, s->prf->md, passphrase.at, passphrase.len, s->salt.at,
               s->salt.len, s->iterations);
    ncv_aes_key_init(key, bytes, s->cipher->key_size);
    ncv_wipe(bytes, sizeof bytes);
}

static void xor_block(uint8_t *block, const uint8_t *other)
{
    for (size_t i = 0; i < AES_BLOCK; i++)
        block[i] ^= other[i];
}

static ncv_status damaged(ncv_report *report)
{
    return FAIL(report, NCV_ERR_FORMAT, "the encrypted key is damaged; copy the file again");
}

/* Takes an AlgorithmIdentifier apart. */
static bool take_identifier(ncv_span *in, ncv_span *oid, ncv_span *parameters)
{
    return ncv_der_take(in, DER_SEQUENCE, parameters) && ncv_der_take(parameters, DER_OID, oid);
}

static ncv_status take_derivation(scheme *s, ncv_span *in, ncv_report *report)
{
    ncv_span oid;
    ncv_span outer;
    ncv_span fields;
    if (!take_identifier(in, &oid, &outer))
        return damaged(report);
    if (!span_equal(oid, SPAN(OID_PBKDF2)))
        return ncv_refuse_protection(oid, "key derivation (KDF)", report);
    if (!ncv_der_take(&outer, DER_SEQUENCE, &fields) ||
        !ncv_der_take(&fields, DER_OCTETS, &s->salt) ||
        !ncv_der_take_small(&fields, &s->iterations) || s->iterations == 0)
        return damaged(report);
    (void)ncv_der_take_small(&fields, &s->key_size);

    oid = SPAN(PRFS[0].oid); /* the default */
    if (fields.len > 0 && !take_identifier(&fields, &oid, &outer))
        return damaged(report);
    for (s->prf = PRFS; s->prf < PRFS + NCV_COUNT(PRFS); s->prf++) {
        if (span_equal(oid, SPAN(s->prf->oid)))
            return NCV_OK;
    }
    return ncv_refuse_protection(oid, "PBKDF2 hash", report);
}

static ncv_status take_cipher(scheme *s, ncv_span *in, ncv_report *report)
{
    ncv_span oid;
    ncv_span parameters;
    if (!take_identifier(in, &oid, &parameters))
        return damaged(report);
    for (s->cipher = CIPHERS; s->cipher < CIPHERS + NCV_COUNT(CIPHERS); s->cipher++) {
        if (!span_equal(oid, SPAN(s->cipher->oid)))
            continue;
        bool sound = ncv_der_take(&parameters, DER_OCTETS, &s->iv) && s->iv.len == AES_BLOCK &&
                     (s->key_size == 0 || s->key_size == s->cipher->key_size);
        return sound ? NCV_OK : damaged(report);
    }
    return ncv_refuse_protection(oid, "cipher", report);
}

static ncv_status take_scheme(scheme *s, ncv_span *in, ncv_report *report)
{
    ncv_span oid;
    ncv_span outer;
    ncv_span fields;
    if (!take_identifier(in, &oid, &outer))
        return damaged(report);
    if (!span_equal(oid, SPAN(OID_PBES2)))
        return ncv_refuse_protection(oid, "legacy cipher", report);
    if (!ncv_der_take(&outer, DER_SEQUENCE, &fields))
        return damaged(report);
    ncv_status status = take_derivation(s, &fields, report);
    return status != NCV_OK ? status : take_cipher(s, &fields, report);
}

/* PBES2 has no authentication: a wrong passphrase shows as padding and DER that make no sense. The
 * two are not told apart, so that the answer is no padding oracle. */
static bool is_padded_key(ncv_span *plain)
{
    size_t size = 0;
    if (ncv_der_check(&size, *plain) != DER_SOUND)
        return false;
    size_t padding = plain->len - size;
    if (padding == 0 || padding > AES_BLOCK)
        return false;
    ncv_mask good = byte_is(0, 0);
    for (size_t i = size; i < plain->len; i++)
        good &= byte_is(plain->at[i], (uint32_t)padding);
    plain->len = size;
    return reveal(good) && ncv_classify(*plain).type == ITEM_PKCS8;
}

ncv_status ncv_pbes2_decrypt(ncv_span *plain, ncv_reader *r, ncv_span body)
{
    ncv_report *report = r->report;
    scheme s = {.prf = PRFS, .cipher = CIPHERS};
    ncv_span sealed;
    ncv_declassify(body.at, body.len); /* the salt and the ciphertext are public */
    ncv_status status = take_scheme(&s, &body, report);
    if (status != NCV_OK)
        return status;
    if (!ncv_der_take(&body, DER_OCTETS, &sealed) || sealed.len == 0 || sealed.len % AES_BLOCK != 0)
        return damaged(report);
    ncv_format_text(report->protection, PROTECTION_SIZE,
                    "PBES2, PBKDF2-HMAC-%s, %u iterations, AES-%u-CBC", s.prf->name,
                    (unsigned)s.iterations, 8 * s.cipher->key_size);

    if (s.iterations > r->iterations_left)
        return FAIL(
            report, NCV_ERR_LIMIT,
            "the file asks for more PBKDF2 iterations than the limit of 10 million; " REENCRYPT);
    if (r->passphrase.at == NULL)
        return ASK(report, NCV_NEED_PASSPHRASE, NCV_ERR_PASSPHRASE,
                   "the key is encrypted, and its passphrase is missing; give the passphrase");
    r->iterations_left -= s.iterations;

    ncv_aes_key key;
    derive_key(&key, &s, r->passphrase);
    ncv_aes_decrypt(r->decrypted, &key, sealed.at, sealed.len / AES_BLOCK);
    ncv_wipe(&key, sizeof key);
    for (size_t at = 0; at < sealed.len; at += AES_BLOCK)
        xor_block(r->decrypted + at, at == 0 ? s.iv.at : sealed.at + at - AES_BLOCK);

    *plain = (ncv_span){r->decrypted, sealed.len};
    if (!is_padded_key(plain))
        return FAIL(report, NCV_ERR_PASSPHRASE,
                    "wrong passphrase (or the encrypted key is damaged)");
    return NCV_OK;
}

static size_t open_identifier(ncv_sink *out, ncv_span oid)
{
    size_t identifier = ncv_der_open(out, DER_SEQUENCE);
    ncv_der_put(out, DER_OID, oid);
    return identifier;
}

static void put_derivation(ncv_sink *out, const scheme *s)
{
    size_t identifier = open_identifier(out, SPAN(OID_PBKDF2));
    size_t fields = ncv_der_open(out, DER_SEQUENCE);
    ncv_der_put(out, DER_OCTETS, s->salt);
    ncv_der_put_small(out, s->iterations);
    size_t hash = open_identifier(out, SPAN(s->prf->oid));
    ncv_der_put(out, DER_NULL, SPAN(""));
    ncv_der_close(out, hash);
    ncv_der_close(out, fields);
    ncv_der_close(out, identifier);
}

static void put_scheme(ncv_sink *out, const scheme *s)
{
    size_t identifier = open_identifier(out, SPAN(OID_PBES2));
    size_t fields = ncv_der_open(out, DER_SEQUENCE);
    put_derivation(out, s);
    size_t encryption = open_identifier(out, SPAN(s->cipher->oid));
    ncv_der_put(out, DER_OCTETS, s->iv);
    ncv_der_close(out, encryption);
    ncv_der_close(out, fields);
    ncv_der_close(out, identifier);
}

static void put_sealed(ncv_sink *out, const ncv_aes_key *key, const uint8_t *iv, ncv_span plain)
{
    size_t start = ncv_der_open(out, DER_OCTETS);
    size_t padding = AES_BLOCK - plain.len % AES_BLOCK;
    sink_put(out, plain);
    for (size_t i = 0; i < padding; i++)
        sink_byte(out, (uint32_t)padding);
    for (uint8_t *block = out->at + start; block < out->at + out->len; block += AES_BLOCK) {
        xor_block(block, iv);
        ncv_aes_encrypt(block, key, block, 1);
        iv = block;
    }
    ncv_der_close(out, start);
}

ncv_status ncv_pbes2_encrypt(ncv_sink *out, ncv_span plain, const ncv_key_options *options)
{
    uint8_t random[SALT_SIZE + AES_BLOCK];
    ncv_status status = ncv_random(random, sizeof random, options->rng);
    if (status != NCV_OK)
        return status;
    scheme s = {
        .prf = &PRFS[2],
        .cipher = &CIPHERS[2],
        .salt = {random, SALT_SIZE},
        .iv = {random + SALT_SIZE, AES_BLOCK},
        .iterations = options->iterations != 0 ? options->iterations : DEFAULT_ITERATIONS,
    };
    ncv_aes_key key;
    derive_key(&key, &s, (ncv_span){options->passphrase, options->passphrase_len});

    size_t info = ncv_der_open(out, DER_SEQUENCE);
    put_scheme(out, &s);
    put_sealed(out, &key, s.iv.at, plain);
    ncv_der_close(out, info);
    ncv_wipe(&key, sizeof key);
    return NCV_OK;
}
