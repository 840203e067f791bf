/* Keys of every family, their files, agreement and signatures (keyfile.h). */
#include "core.h"

enum { DER_SIGNATURE_MAX = NCV_EC_MAX_SIGNATURE_SIZE + 9 };

static const char *cause(ncv_status status, const ncv_key_report *report)
{
    return status == NCV_OK ? NULL : ncv_key_report_text(report, NCV_REPORT_MESSAGE);
}

FUNCTION(key_generate, "s")
{
    ncv_key_report report;
    state *key = new_state(module, KEY, NULL);
    if (!key)
        return NULL;
    PyThreadState *thread = drop_gil(true);
    ncv_status status = ncv_key_generate(contents(key), a[0].text, NULL, &report);
    take_gil(thread);
    return result_or_fail(key, status, cause(status, &report));
}

FUNCTION(key_import, "isC")
{
    ncv_key_report report;
    state *key = new_state(module, KEY, NULL);
    if (!key)
        return NULL;
    PyThreadState *thread = drop_gil(true);
    ncv_status status = ncv_key_import(contents(key), (ncv_key_kind)a[0].number, a[1].text, a[2].at,
                                       a[2].len, &report);
    take_gil(thread);
    return result_or_fail(key, status, cause(status, &report));
}

FUNCTION(key_read, "izCci")
{
    ncv_key_report report;
    ncv_key_options options = {.curve = a[1].text,
                               .passphrase = a[3].at,
                               .passphrase_len = a[3].len,
                               .format = (ncv_format)a[4].number};
    size_t room = ncv_key_scratch_size(a[2].len);
    void *scratch = PyMem_Malloc(room);
    if (!scratch)
        return PyErr_NoMemory();
    PyObject *result = NULL;
    state *key = new_state(module, KEY, NULL);
    if (key) {
        PyThreadState *thread = drop_gil(true);
        ncv_status status = ncv_key_read(contents(key), (ncv_key_kind)a[0].number, a[2].at,
                                         a[2].len, &options, scratch, room, &report);
        take_gil(thread);
        result = result_or_fail(key, status, cause(status, &report));
    }
    PyMem_Free(scratch);
    return result;
}

FUNCTION(key_write, "Kiici")
{
    if (a[4].number > NCV_KEY_MAX_ITERATIONS)
        return fail(NCV_ERR_ARGUMENT, "the limit is 10 million PBKDF2 iterations");
    ncv_key_report report;
    ncv_key_options options = {.format = (ncv_format)a[1].number,
                               .flags = (uint32_t)a[2].number,
                               .passphrase = a[3].at,
                               .passphrase_len = a[3].len,
                               .iterations = (uint32_t)a[4].number};
    uint8_t file[NCV_KEY_OUTPUT_MAX_SIZE];
    size_t len = sizeof file;
    PyThreadState *thread = drop_gil(options.passphrase != NULL);
    ncv_status status = ncv_key_write(file, &len, contents(a[0].state), &options, &report);
    take_gil(thread);
    return bytes_or_fail(file, len, status, cause(status, &report));
}

FUNCTION(key_public, "K")
{
    state *pub = new_state(module, KEY, NULL);
    if (!pub)
        return NULL;
    return result_or_fail(pub, ncv_key_public(contents(pub), contents(a[0].state)), NULL);
}

/* The table follows the key in one object, which never moves. */
FUNCTION(key_precompute, "K")
{
    const ncv_key *key = contents(a[0].state);
    size_t size = ncv_key_table_size(key);
    if (size == 0)
        return fail(NCV_ERR_UNSUPPORTED, "only keys that verify signatures have a table");
    state *pub = new_long_state(module, KEY, NULL, size);
    if (!pub)
        return NULL;
    ncv_key *copy = contents(pub);
    PyThreadState *thread = drop_gil(true);
    ncv_status status = ncv_key_public(copy, key);
    if (status == NCV_OK)
        status = ncv_key_precompute(copy, copy + 1, size);
    take_gil(thread);
    return result_or_fail(pub, status, NULL);
}

FUNCTION(key_curve, "K")
{
    return PyUnicode_FromString(ncv_key_curve_name(contents(a[0].state)));
}

FUNCTION(key_agree, "KKi")
{
    ncv_key_report report;
    uint8_t shared[NCV_EC_MAX_FIELD_SIZE];
    size_t len = sizeof shared;
    PyThreadState *thread = drop_gil(true);
    ncv_status status = ncv_key_agree(shared, &len, contents(a[0].state), contents(a[1].state),
                                      a[2].number ? NCV_AGREE_COFACTOR : 0, &report);
    take_gil(thread);
    return bytes_or_fail(shared, len, status, cause(status, &report));
}

/* Whether the first `count` arguments are keys on one binary curve; if not, raises. */
static bool on_one_binary_curve(const argument *a, size_t count)
{
    const char *curve = ncv_key_curve_name(contents(a[0].state));
    for (size_t i = 1; i < count; i++) {
        if (strcmp(curve, ncv_key_curve_name(contents(a[i].state))) != 0) {
            fail(NCV_ERR_CURVE_MISMATCH, NULL);
            return false;
        }
    }
    bool binary = ncv_key_curve_abilities(curve) & NCV_CAN_ECDSA;
    if (!binary)
        fail(NCV_ERR_UNSUPPORTED, "ECMQV and ECQV are for the binary curves");
    return binary;
}

FUNCTION(key_agree_mqv, "KKKK")
{
    if (!on_one_binary_curve(a, 4))
        return NULL;
    const ncv_ec_secret *secret = ncv_key_ec_secret(contents(a[0].state));
    const ncv_ec_secret *ephemeral = ncv_key_ec_secret(contents(a[1].state));
    if (!secret || !ephemeral)
        return fail(NCV_ERR_SECRET_KEY, NULL);
    uint8_t shared[NCV_EC_MAX_FIELD_SIZE];
    size_t len = sizeof shared;
    PyThreadState *thread = drop_gil(true);
    ncv_status status =
        ncv_ecmqv(shared, &len, secret, ephemeral, ncv_key_ec_public(contents(a[2].state)),
                  ncv_key_ec_public(contents(a[3].state)));
    take_gil(thread);
    return bytes_or_fail(shared, len, status,
                         status == NCV_ERR_PUBLIC_KEY ? "the shared point is the identity" : NULL);
}

/* Returns the key's wire bytes. */
FUNCTION(ecqv_public, "KKC")
{
    if (!on_one_binary_curve(a, 2))
        return NULL;
    ncv_ec_public pub;
    uint8_t point[NCV_EC_MAX_POINT_SIZE];
    size_t len = sizeof point;
    PyThreadState *thread = drop_gil(true);
    ncv_status status = ncv_ecqv_public(&pub, ncv_key_ec_public(contents(a[0].state)),
                                        ncv_key_ec_public(contents(a[1].state)), a[2].at, a[2].len);
    if (status == NCV_OK)
        status = ncv_ec_public_export(point, &len, &pub, NCV_UNCOMPRESSED);
    take_gil(thread);
    return bytes_or_fail(point, len, status,
                         status == NCV_ERR_LENGTH ? "the digest is empty"
                                                  : "the certificate's key is the identity");
}

/* Every signature function starts with a key, a scheme, a hash and flags. */
typedef struct {
    const ncv_key *key;
    ncv_sign_options options;
    const ncv_curve *ecdsa; /* the curve if the scheme is ECDSA, whose signatures are DER here */
} signing;

static signing signing_of(argument *a)
{
    signing s = {.key = contents(a[0].state),
                 .options = {.scheme = (ncv_scheme)a[1].number,
                             .hash = (ncv_hash)a[2].number,
                             .flags = (uint32_t)a[3].number}};
    const ncv_ec_public *binary = ncv_key_ec_public(s.key);
    if (binary && s.options.scheme != NCV_SCHEME_SCHNORR)
        s.ecdsa = ncv_ec_public_curve(binary);
    return s;
}

static PyObject *der_of(const ncv_curve *curve, const uint8_t *wire, size_t wire_len)
{
    uint8_t der[DER_SIGNATURE_MAX];
    size_t len = sizeof der;
    ncv_status status = ncv_ecdsa_to_der(der, &len, curve, wire, wire_len);
    return bytes_or_fail(der, len, status, NULL);
}

static const char *der_fault(ncv_status status)
{
    return status == NCV_ERR_FORMAT
               ? "malformed signature: it is not the strict DER of two integers; "
                 "PublicKey.decode_signature reads the other forms"
               : "the signature is invalid: r or s is out of range for the curve";
}

static PyObject *signature_or_fail(const signing *s, uint8_t *wire, size_t len, ncv_status status,
                                   const ncv_key_report *report)
{
    if (status == NCV_OK && s->ecdsa)
        return der_of(s->ecdsa, wire, len);
    return bytes_or_fail(wire, len, status, cause(status, report));
}

/* Points `sig` at its wire bytes, which for ECDSA are decoded into `room`. */
static ncv_status to_wire(const uint8_t **sig, size_t *len, const ncv_curve *ecdsa,
                          uint8_t room[NCV_EC_MAX_SIGNATURE_SIZE])
{
    if (!ecdsa)
        return NCV_OK;
    const uint8_t *der = *sig;
    size_t der_len = *len;
    *sig = room;
    *len = NCV_EC_MAX_SIGNATURE_SIZE;
    return ncv_ecdsa_from_der(room, len, ecdsa, der, der_len);
}

/* a[5] asks to hedge if the scheme is ECDSA. */
FUNCTION(key_sign, "KiiiBi")
{
    signing s = signing_of(a);
    if (s.ecdsa && a[5].number)
        s.options.flags |= NCV_SIGN_HEDGED;
    /* Only ECDSA's hashing reads the message just once. */
    if ((!s.ecdsa || (s.options.flags & NCV_SIGN_PREHASHED)) && !freeze(&a[4]))
        return NULL;
    ncv_key_report report;
    uint8_t wire[NCV_EC_MAX_SIGNATURE_SIZE];
    size_t len = sizeof wire;
    PyThreadState *thread = drop_gil(true);
    ncv_status status = ncv_key_sign(wire, &len, s.key, &s.options, a[4].at, a[4].len, &report);
    take_gil(thread);
    return signature_or_fail(&s, wire, len, status, &report);
}

FUNCTION(key_verify, "KiiiBC")
{
    signing s = signing_of(a);
    ncv_key_report report;
    uint8_t room[NCV_EC_MAX_SIGNATURE_SIZE];
    const uint8_t *sig = a[5].at;
    size_t len = a[5].len;
    ncv_status status = to_wire(&sig, &len, s.ecdsa, room);
    if (status != NCV_OK)
        return fail(NCV_ERR_VERIFY, der_fault(status));
    PyThreadState *thread = drop_gil(true);
    status = ncv_key_verify(s.key, &s.options, a[4].at, a[4].len, sig, len, &report);
    take_gil(thread);
    /* The sender chooses the signature's length, so one `except InvalidSignature` must cover it.
     * A digest's length is the caller's own mistake. */
    bool of_digest =
        (s.options.flags & NCV_SIGN_PREHASHED) && (s.ecdsa || len == NCV_SCHNORRQ_SIGNATURE_SIZE);
    if (status == NCV_ERR_LENGTH && !of_digest)
        status = NCV_ERR_VERIFY;
    return result_or_fail(Py_BuildValue(""), status, cause(status, &report));
}

FUNCTION(signature_read, "KiiiCi")
{
    signing s = signing_of(a);
    ncv_key_report report;
    uint8_t wire[NCV_EC_MAX_SIGNATURE_SIZE];
    size_t len = sizeof wire, room = ncv_key_scratch_size(a[4].len);
    void *scratch = PyMem_Malloc(room);
    if (!scratch)
        return PyErr_NoMemory();
    ncv_status status = ncv_signature_read(wire, &len, s.key, &s.options, (ncv_format)a[5].number,
                                           a[4].at, a[4].len, scratch, room, &report);
    PyMem_Free(scratch);
    return signature_or_fail(&s, wire, len, status, &report);
}

FUNCTION(signature_write, "KiiiCi")
{
    signing s = signing_of(a);
    ncv_key_report report;
    uint8_t room[NCV_EC_MAX_SIGNATURE_SIZE], file[NCV_KEY_OUTPUT_MAX_SIZE];
    const uint8_t *sig = a[4].at;
    size_t sig_len = a[4].len, len = sizeof file;
    ncv_status status = to_wire(&sig, &sig_len, s.ecdsa, room);
    if (status != NCV_OK)
        return fail(status, der_fault(status));
    status = ncv_signature_write(file, &len, s.key, &s.options, (ncv_format)a[5].number, sig,
                                 sig_len, &report);
    return bytes_or_fail(file, len, status, cause(status, &report));
}

/* DER does not depend on the curve, so these two work at the widest. */

FUNCTION(der_encode, "C")
{
    return der_of(ncv_curve_b571(), a[0].at, a[0].len);
}

FUNCTION(der_decode, "C")
{
    uint8_t wire[NCV_EC_MAX_SIGNATURE_SIZE];
    size_t len = sizeof wire;
    ncv_status status = ncv_ecdsa_from_der(wire, &len, ncv_curve_b571(), a[0].at, a[0].len);
    return bytes_or_fail(wire, len, status, der_fault(status));
}

PyMethodDef key_functions[] = {
    ENTRY(key_generate),
    ENTRY(key_import),
    ENTRY(key_read),
    ENTRY(key_write),
    ENTRY(key_public),
    ENTRY(key_precompute),
    ENTRY(key_curve),
    ENTRY(key_agree),
    ENTRY(key_agree_mqv),
    ENTRY(ecqv_public),
    ENTRY(key_sign),
    ENTRY(key_verify),
    ENTRY(der_encode),
    ENTRY(der_decode),
    ENTRY(signature_read),
    ENTRY(signature_write),
    {0},
};
