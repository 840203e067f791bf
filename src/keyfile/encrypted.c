/* Keys under a passphrase: PKCS#8 with PBES2 (RFC 8018), and, for reading only, the traditional PEM
 * of OpenSSL (PEM_read_PrivateKey(3), "PEM encryption format"). */
#include "aes/aes.h"
#include "hash/hmac.h"
#include "keyfile/codec.h"
#include "keyfile/legacy.h"
#include "keyfile/reader.h"
#include "keyfile/text.h"

#define OID_PBES2 "\x2a\x86\x48\x86\xf7\x0d\x01\x05\x0d"
#define OID_PBKDF2 "\x2a\x86\x48\x86\xf7\x0d\x01\x05\x0c"
#define ARC_HMAC "\x2a\x86\x48\x86\xf7\x0d\x02"
#define ARC_AES "\x60\x86\x48\x01\x65\x03\x04\x01"

/* The iterations are OWASP's figure of 2023 for PBKDF2-HMAC-SHA256. */
enum { DEFAULT_ITERATIONS = 600000, SALT_SIZE = 16, KEY_MAX = 32 };

typedef struct {
    const char oid[sizeof ARC_HMAC + 1];
    const ncv_md *md;
    const char *name;
    unsigned cut_to; /* the digest's length, in SHA-512/t */
} prf;

typedef struct {
    const char *oid, *name;
    unsigned key_size, block_size;
} cipher;

static const prf PRFS[] = {
    {ARC_HMAC "\x07", &ncv_md_sha1, "SHA1", 0},
    {ARC_HMAC "\x08", &ncv_md_sha224, "SHA224", 0},
    {ARC_HMAC "\x09", &ncv_md_sha256, "SHA256", 0},
    {ARC_HMAC "\x0a", &ncv_md_sha384, "SHA384", 0},
    {ARC_HMAC "\x0b", &ncv_md_sha512, "SHA512", 0},
    {ARC_HMAC "\x0c", &ncv_md_sha512, "SHA-512/224", 28},
    {ARC_HMAC "\x0d", &ncv_md_sha512, "SHA-512/256", 32},
};
static const cipher CIPHERS[] = {
    {ARC_AES "\x02", "AES-128-CBC", 16, AES_BLOCK},
    {ARC_AES "\x16", "AES-192-CBC", 24, AES_BLOCK},
    {ARC_AES "\x2a", "AES-256-CBC", 32, AES_BLOCK},
    {"\x2a\x86\x48\x86\xf7\x0d\x03\x07", "DES-EDE3-CBC", 24, DES_BLOCK},
};

typedef struct {
    const prf *prf; /* NULL in traditional PEM */
    const cipher *cipher;
    ncv_span salt, iv;
    uint32_t iterations;
    uint32_t key_size; /* 0 if the file leaves it to the cipher */
} scheme;

/* FIPS 180-4, section 5.3.6: SHA-512/t starts from a digest of its name. */
static void cut_sha512(ncv_md *md, const prf *p)
{
    uint8_t start[NCV_HASH_MAX_SIZE];
    ncv_span name = span_of(p->name);
    for (size_t i = 0; i < 8; i++)
        md->initial.w64[i] ^= 0xa5a5a5a5a5a5a5a5;
    ncv_md_digest(start, md, name.at, name.len);
    for (size_t i = 0; i < 8; i++)
        md->initial.w64[i] = ncv_load_be64(start + 8 * i);
    md->digest_size = p->cut_to;
}

static void derive_key(uint8_t key[KEY_MAX], const scheme *s, ncv_span passphrase)
{
    if (s->prf == NULL) { /* EVP_BytesToKey, with one round */
        const ncv_span parts[] = {{key, MD5_SIZE}, passphrase, s->salt};
        ncv_md5(key, parts + 1, 2);
        ncv_md5(key + MD5_SIZE, parts, 3);
        return;
    }
    ncv_md md = *s->prf->md;
    if (s->prf->cut_to != 0)
        cut_sha512(&md, s->prf);
    ncv_pbkdf2(key, s->cipher->key_size, &md, passphrase.at, passphrase.len, s->salt.at,
               s->salt.len, s->iterations);
}

static void xor_bytes(uint8_t *block, const uint8_t *other, size_t len)
{
    for (size_t i = 0; i < len; i++)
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
        if (!span_equal(oid, span_of(s->cipher->oid)))
            continue;
        bool sound = ncv_der_take(&parameters, DER_OCTETS, &s->iv) &&
                     s->iv.len == s->cipher->block_size &&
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

/* Nothing is authenticated: a wrong passphrase shows as padding and DER that make no sense. The
 * two are not told apart, so that the answer is no padding oracle. */
static bool is_padded_key(ncv_span *plain, const scheme *s)
{
    size_t size = 0;
    if (ncv_der_check(&size, *plain) != DER_SOUND)
        return false;
    size_t padding = plain->len - size;
    if (padding == 0 || padding > s->cipher->block_size)
        return false;
    ncv_mask good = byte_is(0, 0);
    for (size_t i = size; i < plain->len; i++)
        good &= byte_is(plain->at[i], (uint32_t)padding);
    plain->len = size;
    if (!reveal(good))
        return false;
    ncv_item item = ncv_classify(*plain);
    return s->prf != NULL ? item.type == ITEM_PKCS8 : ncv_item_kind(&item) == NCV_KEY_PRIVATE;
}

/* Decrypts `data` in place, and drops the padding. */
static ncv_status unseal(ncv_sink *data, const scheme *s, ncv_reader *r)
{
    const size_t size = s->cipher->block_size;
    if (data->len == 0 || (data->len & (size - 1)) != 0)
        return damaged(r->report);
    if (r->passphrase.at == NULL)
        return ASK(r->report, NCV_NEED_PASSPHRASE, NCV_ERR_PASSPHRASE,
                   "the key is encrypted, and its passphrase is missing; give the passphrase");

    uint8_t key[KEY_MAX];
    ncv_aes_key aes;
    derive_key(key, s, r->passphrase);
    ncv_aes_key_init(&aes, key, s->cipher->key_size);
    for (size_t end = data->len; end > 0; end -= size) {
        uint8_t *block = data->at + end - size;
        if (size == DES_BLOCK)
            ncv_des3_decrypt(block, key);
        else
            ncv_aes_decrypt(block, &aes, block, 1);
        xor_bytes(block, end == size ? s->iv.at : block - size, size);
    }
    ncv_wipe(key, sizeof key);
    ncv_wipe(&aes, sizeof aes);

    ncv_span plain = sink_span(data);
    if (!is_padded_key(&plain, s))
        return FAIL(r->report, NCV_ERR_PASSPHRASE,
                    "wrong passphrase (or the encrypted key is damaged)");
    data->len = plain.len;
    return NCV_OK;
}

ncv_status ncv_dek_info_decrypt(ncv_sink *items, ncv_reader *r, ncv_span text)
{
    ncv_declassify(text.at, text.len); /* the IV and the ciphertext are public */
    size_t comma = ncv_text_find(text, SPAN(","));
    if (comma == text.len)
        return damaged(r->report);
    ncv_span name = ncv_text_trim(span_head(text, comma));
    text = span_tail(text, comma + 1);
    r->report->content = "encrypted private key";
    ncv_format_text(r->report->protection, PROTECTION_SIZE, "traditional PEM, MD5, %.*s",
                    QUOTED(name));
    scheme s = {.cipher = CIPHERS};
    while (!span_equal(name, span_of(s.cipher->name))) {
        if (++s.cipher == CIPHERS + NCV_COUNT(CIPHERS))
            return FAIL(
                r->report, NCV_ERR_UNSUPPORTED,
                "the key is encrypted with the cipher %.*s, which is not supported; " REENCRYPT,
                QUOTED(name));
    }

    uint8_t bytes[2 * AES_BLOCK];
    ncv_sink iv = {bytes, 0};
    ncv_sink data = {items->at + items->len, 0};
    size_t digits = 2 * (size_t)s.cipher->block_size;
    if (text.len < digits || ncv_hex_decode(&iv, span_head(text, digits)) != HEX_BYTES ||
        2 * iv.len != digits || ncv_base64_decode(&data, span_tail(text, digits)) != BASE64_WHOLE)
        return damaged(r->report);
    s.iv = sink_span(&iv);
    s.salt = span_head(s.iv, 8);
    ncv_status status = unseal(&data, &s, r);
    items->len += data.len;
    return status;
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
    if (!ncv_der_take(&body, DER_OCTETS, &sealed))
        return damaged(report);
    ncv_format_text(report->protection, PROTECTION_SIZE, "PBES2, PBKDF2-HMAC-%s, %u iterations, %s",
                    s.prf->name, (unsigned)s.iterations, s.cipher->name);

    if (s.iterations > r->iterations_left)
        return FAIL(
            report, NCV_ERR_LIMIT,
            "the file asks for more PBKDF2 iterations than the limit of 10 million; " REENCRYPT);
    r->iterations_left -= s.iterations;
    ncv_sink data = {r->decrypted, 0};
    sink_put(&data, sealed);
    status = unseal(&data, &s, r);
    *plain = sink_span(&data);
    return status;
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
    size_t encryption = open_identifier(out, span_of(s->cipher->oid));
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
        xor_bytes(block, iv, AES_BLOCK);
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
    uint8_t bytes[KEY_MAX];
    ncv_aes_key key;
    derive_key(bytes, &s, (ncv_span){options->passphrase, options->passphrase_len});
    ncv_aes_key_init(&key, bytes, s.cipher->key_size);
    ncv_wipe(bytes, sizeof bytes);

    size_t info = ncv_der_open(out, DER_SEQUENCE);
    put_scheme(out, &s);
    put_sealed(out, &key, s.iv.at, plain);
    ncv_der_close(out, info);
    ncv_wipe(&key, sizeof key);
    return NCV_OK;
}
