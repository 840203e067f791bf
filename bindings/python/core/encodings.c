/* Points, scalars and field elements to and from bytes, and Qubic's letters.
 * A group is a binary curve's name, or None for FourQ. */
#include "core.h"

/* Sets *curve to NULL for FourQ. False with an exception set. */
static bool find_group(const ncv_curve **curve, const char *name)
{
    *curve = name ? ncv_curve_by_name(name) : NULL;
    if (name && !*curve)
        fail(NCV_ERR_UNSUPPORTED,
             "no such group: name a binary curve, such as K-283 or sect283k1, or FourQ");
    return !name || *curve;
}

static state *new_point(PyObject *module, const char *group)
{
    const ncv_curve *curve;
    return find_group(&curve, group) ? new_state(module, curve ? EC_POINT : FOURQ_POINT, curve)
                                     : NULL;
}

FUNCTION(curve_facts, "s")
{
    const ncv_curve *curve;
    if (!find_group(&curve, a[0].text))
        return NULL;
    return Py_BuildValue("zIn", ncv_curve_name(curve), ncv_curve_cofactor(curve),
                         (Py_ssize_t)ncv_curve_field_size(curve));
}

FUNCTION(generator, "z")
{
    state *p = new_point(module, a[0].text);
    if (p && p->kind == EC_POINT)
        ncv_ec_point_generator(contents(p), p->domain);
    else if (p)
        ncv_fourq_point_generator(contents(p));
    return (PyObject *)p;
}

const char *fourq_fault(const uint8_t *in, size_t len)
{
    switch (ncv_fourq_point_classify(in, len)) {
    case NCV_FOURQ_BAD_LENGTH:
        return "a FourQ point has 32 or 64 bytes";
    case NCV_FOURQ_NONCANONICAL:
        return "the point's encoding is not canonical";
    case NCV_FOURQ_OFF_CURVE:
        return "the point is not on the curve";
    case NCV_FOURQ_MIXED_ORDER:
        return "the point is outside the subgroup of prime order";
    default:
        return "the point has small order";
    }
}

/* The key reader is the one call that says in words why a binary-curve point is refused. */
static const char *binary_fault(ncv_key_report *report, const char *curve, const argument *point)
{
    ncv_key key;
    if (ncv_key_import(&key, NCV_KEY_PUBLIC, curve, point->at, point->len, report) == NCV_OK)
        return "a point starts with the byte 02, 03 or 04";
    return ncv_key_report_text(report, NCV_REPORT_MESSAGE);
}

FUNCTION(point_decode, "zCi")
{
    state *p = new_point(module, a[0].text);
    if (!p)
        return NULL;
    ncv_key_report report;
    ncv_status status;
    const char *cause = NULL;
    PyThreadState *thread = drop_gil(true);
    if (p->kind == EC_POINT)
        status = ncv_ec_point_decode(contents(p), p->domain, a[1].at, a[1].len);
    else if (a[2].number)
        status = ncv_fourq_point_decode_cleared(contents(p), a[1].at, a[1].len);
    else
        status = ncv_fourq_point_decode(contents(p), a[1].at, a[1].len);
    if (status != NCV_OK)
        cause = p->kind == EC_POINT ? binary_fault(&report, a[0].text, &a[1])
                                    : fourq_fault(a[1].at, a[1].len);
    take_gil(thread);
    return result_or_fail(p, status == NCV_OK ? status : NCV_ERR_PUBLIC_KEY, cause);
}

FUNCTION(point_map, "C")
{
    if (a[0].len != 32)
        return fail(NCV_ERR_LENGTH, "the map takes exactly 32 bytes, normally a digest");
    state *p = new_point(module, NULL);
    if (!p)
        return NULL;
    PyThreadState *thread = drop_gil(true);
    ncv_fourq_point_map(contents(p), a[0].at);
    take_gil(thread);
    return (PyObject *)p;
}

/* Where any length is taken, the bytes of an array such as [5] would give another number. */
static bool is_one_number(const argument *a)
{
    if (!has_wide_numbers(a))
        return true;
    PyErr_SetString(PyExc_TypeError, "an integer or bytes are required, not an array of numbers");
    return false;
}

FUNCTION(scalar_reduce, "zC")
{
    const ncv_curve *curve;
    if (!is_one_number(&a[1]) || !find_group(&curve, a[0].text))
        return NULL;
    state *k = new_state(module, curve ? EC_SCALAR : FOURQ_SCALAR, curve);
    if (k && curve)
        return result_or_fail(k, ncv_ec_scalar_reduce(contents(k), curve, a[1].at, a[1].len), NULL);
    if (k)
        ncv_fourq_scalar_reduce(contents(k), a[1].at, a[1].len);
    return (PyObject *)k;
}

FUNCTION(element_decode, "iCi")
{
    const ncv_gf2m *field = a[0].number < 1024 ? ncv_gf2m_by_degree((unsigned)a[0].number) : NULL;
    if (!field)
        return fail(NCV_ERR_UNSUPPORTED,
                    "no field has this degree: the degrees are 128 and those of the binary curves");
    if (a[2].number && !is_one_number(&a[1]))
        return NULL;
    state *x = new_state(module, ELEMENT, field);
    if (!x)
        return NULL;
    ncv_status status =
        (a[2].number ? ncv_gf2m_reduce : ncv_gf2m_decode)(field, contents(x), a[1].at, a[1].len);
    return result_or_fail(
        x, status,
        status == NCV_ERR_FORMAT ? "the element is not reduced: it has too many bits" : NULL);
}

FUNCTION(encode, "Si")
{
    state *x = a[0].state;
    bool compressed = a[1].number != 0;
    uint8_t bytes[NCV_EC_MAX_POINT_SIZE];
    size_t len = sizeof bytes;
    ncv_status status = NCV_OK;
    switch (x->kind) {
    case EC_POINT:
        status = ncv_ec_point_encode(bytes, &len, contents(x),
                                     compressed ? NCV_COMPRESSED : NCV_UNCOMPRESSED);
        return bytes_or_fail(bytes, len, status, "a binary curve's identity has no coordinates");
    case EC_SCALAR:
        status = ncv_ec_scalar_encode(bytes, &len, contents(x));
        break;
    case FOURQ_POINT:
        len = compressed ? NCV_FOURQ_COMPRESSED_SIZE : NCV_FOURQ_UNCOMPRESSED_SIZE;
        status = ncv_fourq_point_encode(bytes, len, contents(x));
        break;
    case FOURQ_SCALAR:
        len = NCV_FOURQ_SCALAR_SIZE;
        memcpy(bytes, contents(x), len);
        break;
    case ELEMENT:
        status = ncv_gf2m_encode(x->domain, bytes, &len, contents(x));
        break;
    default:
        status = NCV_ERR_ARGUMENT;
    }
    return bytes_or_fail(bytes, len, status, NULL);
}

FUNCTION(qubic_seed, "")
{
    (void)a;
    char seed[NCV_QUBIC_SEED_LENGTH + 1];
    ncv_status status = ncv_qubic_seed_generate(seed, NULL);
    PyObject *result = status == NCV_OK ? PyUnicode_FromString(seed) : fail(status, NULL);
    ncv_wipe(seed, sizeof seed);
    return result;
}

FUNCTION(qubic_spell, "Ci")
{
    if (a[0].len != NCV_SCHNORRQ_PUBLIC_SIZE)
        return fail(NCV_ERR_LENGTH, "an identity stands for exactly 32 bytes");
    char text[NCV_QUBIC_IDENTITY_LENGTH + 1];
    (a[1].number ? ncv_qubic_identity_from_digest : ncv_qubic_identity_from_public)(text, a[0].at);
    return PyUnicode_FromString(text);
}

FUNCTION(qubic_read, "C")
{
    uint8_t bytes[NCV_SCHNORRQ_PUBLIC_SIZE];
    ncv_status status = ncv_qubic_public_from_identity(bytes, (const char *)a[0].at, a[0].len);
    return bytes_or_fail(bytes, sizeof bytes, status == NCV_OK ? status : NCV_ERR_FORMAT,
                         "the identity's checksum is wrong: a letter is mistyped");
}

PyMethodDef encoding_functions[] = {
    ENTRY(qubic_seed),
    ENTRY(qubic_spell),
    ENTRY(qubic_read),
    ENTRY(curve_facts),
    ENTRY(generator),
    ENTRY(point_decode),
    ENTRY(point_map),
    ENTRY(scalar_reduce),
    ENTRY(element_decode),
    ENTRY(encode),
    {0},
};
