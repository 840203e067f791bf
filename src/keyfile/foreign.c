/* Names the algorithms, curves and formats that are not supported, so that a refusal can say what
 * the file is. */
#include "keyfile/reader.h"
#include "keyfile/text.h"

#define UNSUPPORTED(report, ...)                                                                   \
    ncv_key_offer_curves(FAIL(report, NCV_ERR_UNSUPPORTED, __VA_ARGS__), 0, report)
#define OFFER "; the supported curves are:"

typedef struct {
    const char *oid; /* dotted; a final dot stands for everything below it */
    const char *name;
} known_oid;

static const known_oid ALGORITHMS[] = {
    {"1.2.840.113549.1.1.", "an RSA"},
    {"1.2.840.113549.1.3.1", "a Diffie-Hellman"},
    {"1.2.840.10046.2.1", "a Diffie-Hellman"},
    {"1.2.840.10040.4.1", "a DSA"},
    {"1.3.101.111", "an X448"},
    {"1.3.101.112", "an Ed25519"},
    {"1.3.101.113", "an Ed448"},
    {"1.2.804.2.1.1.1.1.3.", "a DSTU 4145"},
    {"1.2.643.", "a GOST"},
    {"1.2.156.10197.1.301", "an SM2"},
    {"2.16.840.1.101.3.4.3.17", "an ML-DSA"},
    {"2.16.840.1.101.3.4.3.18", "an ML-DSA"},
    {"2.16.840.1.101.3.4.3.19", "an ML-DSA"},
    {"2.16.840.1.101.3.4.4.", "an ML-KEM"},
    {NULL, NULL},
};

static const known_oid CURVES[] = {
    {"1.2.840.10045.3.1.1", "P-192 (prime192v1)"},
    {"1.3.132.0.33", "P-224 (secp224r1)"},
    {"1.2.840.10045.3.1.7", "P-256 (prime256v1)"},
    {"1.3.132.0.34", "P-384 (secp384r1)"},
    {"1.3.132.0.35", "P-521 (secp521r1)"},
    {"1.3.132.0.8", "secp160r1"},
    {"1.3.132.0.9", "secp160k1"},
    {"1.3.132.0.10", "secp256k1"},
    {"1.3.132.0.31", "secp192k1"},
    {"1.3.132.0.32", "secp224k1"},
    {"1.3.132.0.2", "sect163r1 (not B-163, which is sect163r2)"},
    {"1.3.132.0.3", "sect239k1"},
    {"1.3.132.0.4", "sect113r1"},
    {"1.3.132.0.5", "sect113r2"},
    {"1.3.132.0.22", "sect131r1"},
    {"1.3.132.0.23", "sect131r2"},
    {"1.3.132.0.24", "sect193r1"},
    {"1.3.132.0.25", "sect193r2"},
    {"1.2.840.10045.3.0.1", "c2pnb163v1"},
    {"1.2.840.10045.3.0.", "c2pnb or c2tnb of X9.62"},
    {"1.3.36.3.3.2.8.1.1.7", "brainpoolP256r1"},
    {"1.3.36.3.3.2.8.1.1.11", "brainpoolP384r1"},
    {"1.3.36.3.3.2.8.1.1.13", "brainpoolP512r1"},
    {"1.2.156.10197.1.301", "SM2"},
    {NULL, NULL},
};

static const known_oid PROTECTIONS[] = {
    {"1.3.6.1.4.1.11591.4.11", "scrypt"},
    {"1.2.840.113549.3.2", "RC2"},
    {"1.3.14.3.2.7", "DES"},
    {"1.2.392.200011.61.1.1.1.", "Camellia"},
    {"2.16.840.1.101.3.4.1.", "AES in a mode other than CBC"},
    {"1.2.840.113549.1.12.1.", "PBE of PKCS#12 (3DES, RC2 or RC4)"},
    {"1.2.840.113549.1.5.", "PBES1 (DES or RC2)"},
    {NULL, NULL},
};

enum { DOTTED_SIZE = 64 };

static void write_dotted(char dotted[DOTTED_SIZE], ncv_span oid)
{
    size_t len = 0;
    uint32_t arc = 0;
    dotted[0] = '\0';
    for (size_t i = 0; i < oid.len && len + 1 < DOTTED_SIZE; i++) {
        arc = arc > UINT32_MAX >> 7 ? UINT32_MAX : arc << 7 | (oid.at[i] & 0x7fU);
        if (oid.at[i] >= 0x80)
            continue;
        unsigned top = arc < 80 ? arc / 40 : 2;
        if (len == 0)
            ncv_format_text(dotted, DOTTED_SIZE, "%u.%u", top, (unsigned)arc - 40 * top);
        else
            ncv_format_text(dotted + len, DOTTED_SIZE - len, ".%u", (unsigned)arc);
        len = span_of(dotted).len;
        arc = 0;
    }
}

/* Returns the name of `oid`, or NULL; writes its dotted form in either case. */
static const char *look_up(char dotted[DOTTED_SIZE], const known_oid *table, ncv_span oid)
{
    write_dotted(dotted, oid);
    for (; table->oid != NULL; table++) {
        ncv_span known = span_of(table->oid);
        if (known.at[known.len - 1] == '.' ? text_starts(span_of(dotted), known)
                                           : span_equal(span_of(dotted), known))
            return table->name;
    }
    return NULL;
}

ncv_status ncv_refuse_named_algorithm(const char *name, ncv_report *report)
{
    return UNSUPPORTED(report, "this is %s key, and that algorithm is not supported" OFFER, name);
}

ncv_status ncv_refuse_algorithm(ncv_span oid, ncv_report *report)
{
    char dotted[DOTTED_SIZE];
    const char *name = look_up(dotted, ALGORITHMS, oid);
    if (name != NULL)
        return ncv_refuse_named_algorithm(name, report);
    return UNSUPPORTED(report, "the key's algorithm %s is not supported" OFFER, dotted);
}

ncv_status ncv_refuse_curve(ncv_span oid, ncv_report *report)
{
    char dotted[DOTTED_SIZE];
    const char *name = look_up(dotted, CURVES, oid);
    return UNSUPPORTED(report, "the curve %s is not supported" OFFER, name != NULL ? name : dotted);
}

/* Whether `name` is a word with a digit in one of the table's names. */
static bool is_mentioned(const known_oid *table, const char *name)
{
    for (; table->oid != NULL; table++) {
        char word[DOTTED_SIZE];
        size_t len = 0;
        bool digit = false;
        for (const char *c = table->name; c == table->name || c[-1] != '\0'; c++) {
            bool ends = *c == ' ' || *c == '(' || *c == ')' || *c == '\0';
            word[len++] = (char)(ends ? '\0' : *c);
            if (ends && digit && ncv_same_name(word, name))
                return true;
            digit = !ends && (digit || (*c >= '0' && *c <= '9'));
            len = ends ? 0 : len;
        }
    }
    return false;
}

void ncv_refuse_curve_name(const char *name, ncv_report *report)
{
    if (is_mentioned(CURVES, name) || is_mentioned(ALGORITHMS, name))
        (void)UNSUPPORTED(report, "unknown curve: \"%s\" is not supported" OFFER, name);
    else
        (void)UNSUPPORTED(report, "unknown curve: the name that was given is not supported" OFFER);
}

ncv_status ncv_refuse_protection(ncv_span oid, const char *part, ncv_report *report)
{
    char dotted[DOTTED_SIZE];
    const char *name = look_up(dotted, PROTECTIONS, oid);
    return FAIL(report, NCV_ERR_UNSUPPORTED,
                "the key is encrypted with the %s %s, which is not supported; " REENCRYPT, part,
                name != NULL ? name : dotted);
}

#define SSH "an OpenSSH key, which is not supported; "
#define OTHER_SSH SSH "RSA, Ed25519 and the prime curves need another tool"
#define JAVA "a Java keystore; export the key with keytool -importkeystore and then openssl pkcs12"
#define WIREGUARD "a WireGuard configuration; save the base64 of one key in a file by itself"
#define DUMP "a text dump without its PEM block; leave out openssl's -noout"
#define AGE "an X25519 key of age, in Bech32; save the 32 bytes that a Bech32 decoder gives"
#define WRAPPED "a PEM file that was encoded in base64 once more; decode it with: base64 -d"

/* A mark after ^ opens the file. The others are too long to occur in a key by chance. */
static const struct {
    const char *mark, *what;
} FORMS[] = {
    {"ecdsa-sha2-1.3.132.", SSH "decode its base64, and save the point at the end, from its 04 on"},
    {"ecdsa-sha2-", OTHER_SSH},
    {"^OPENSSH ", OTHER_SSH},
    {"ssh-ed25519", OTHER_SSH},
    {"ssh-rsa ", OTHER_SSH},
    {"ssh-dss ", OTHER_SSH},
    {"BEGIN SSH2", OTHER_SSH},
    {"PuTTY-User-Key", "a PuTTY key, which is not supported"},
    {"^PGP ", "OpenPGP data, which is not supported"},
    {"AGE-SECRET-KEY-", AGE},
    {"descriptor:x25519:",
     "Tor's form of an X25519 key; add ==== to the last field, and decode it with: base32 -d"},
    {"Interface]", WIREGUARD},
    {"Peer]", WIREGUARD},
    {"Private-Key:", DUMP},
    {"Public-Key:", DUMP},
    {"LS0tLS1CRUdJT", WRAPPED}, /* -----BEGIN at each of base64's three offsets */
    {"0tLS0tQkVHSU4", WRAPPED},
    {"tLS0tLUJFR0lO", WRAPPED},
    {"^\xfe\xed\xfe\xed", JAVA},
    {"^\xce\xce\xce\xce", JAVA},
};

ncv_status ncv_refuse_foreign(ncv_span file, ncv_report *report)
{
    enum { SEARCHED = 4096, AGE_RECIPIENT_LENGTH = 62 };
    if (file.len == AGE_RECIPIENT_LENGTH && text_starts(file, SPAN("age1")))
        return FAIL(report, NCV_ERR_UNSUPPORTED, "this is " AGE);
    file.len = file.len < SEARCHED ? file.len : SEARCHED;
    for (size_t i = 0; i < NCV_COUNT(FORMS); i++) {
        ncv_span mark = span_of(FORMS[i].mark);
        if (mark.at[0] == '^' ? text_starts(file, span_tail(mark, 1)) : text_has(file, mark))
            return FAIL(report, NCV_ERR_UNSUPPORTED, "this is %s", FORMS[i].what);
    }
    return NCV_OK;
}
