/* Arithmetic on points, scalars and field elements. Each function serves every kind that has the
 * operation. */
#include "core.h"

static PyObject *wrong_kind(state *unused)
{
    Py_XDECREF((PyObject *)unused);
    PyErr_SetString(PyExc_TypeError, "the operands do not have this operation");
    return NULL;
}

/* Whether `b` has this kind and lies in the same group or field as `a`; if not, raises. */
static bool goes_with(const state *a, const state *b, state_kind kind)
{
    if (a->domain != b->domain)
        fail(NCV_ERR_CURVE_MISMATCH, "the operands belong to different curves or fields");
    else if (b->kind != kind)
        wrong_kind(NULL);
    return a->domain == b->domain && b->kind == kind;
}

static state *another(PyObject *module, const state *like)
{
    return new_state(module, like->kind, like->domain);
}

static state *point_for(PyObject *module, const state *scalar)
{
    if (scalar->kind != EC_SCALAR && scalar->kind != FOURQ_SCALAR)
        return (state *)wrong_kind(NULL);
    return new_state(module, scalar->kind == EC_SCALAR ? EC_POINT : FOURQ_POINT, scalar->domain);
}

FUNCTION(add, "SS")
{
    state *x = a[0].state, *y = a[1].state,
          *r = goes_with(x, y, x->kind) ? another(module, x) : NULL;
    if (!r)
        return NULL;
    switch (r->kind) {
    case EC_POINT:
        ncv_ec_point_add(contents(r), contents(x), contents(y));
        break;
    case EC_SCALAR:
        ncv_ec_scalar_add(contents(r), contents(x), contents(y));
        break;
    case FOURQ_POINT:
        ncv_fourq_point_add(contents(r), contents(x), contents(y));
        break;
    case FOURQ_SCALAR:
        ncv_fourq_scalar_add(contents(r), contents(x), contents(y));
        break;
    case ELEMENT:
        ncv_gf2m_add(r->domain, contents(r), contents(x), contents(y));
        break;
    default:
        return wrong_kind(r);
    }
    return (PyObject *)r;
}

FUNCTION(negate, "S")
{
    static const uint8_t ZERO[NCV_FOURQ_SCALAR_SIZE];
    state *x = a[0].state, *r = another(module, x);
    if (!r)
        return NULL;
    switch (r->kind) {
    case EC_POINT:
        ncv_ec_point_negate(contents(r), contents(x));
        break;
    case EC_SCALAR:
        ncv_ec_scalar_negate(contents(r), contents(x));
        break;
    case FOURQ_POINT:
        ncv_fourq_point_negate(contents(r), contents(x));
        break;
    case FOURQ_SCALAR:
        ncv_fourq_scalar_sub(contents(r), ZERO, contents(x));
        break;
    default:
        return wrong_kind(r);
    }
    return (PyObject *)r;
}

FUNCTION(multiply, "SS")
{
    state *x = a[0].state, *y = a[1].state,
          *r = goes_with(x, y, x->kind) ? another(module, x) : NULL;
    if (!r)
        return NULL;
    switch (r->kind) {
    case EC_SCALAR:
        ncv_ec_scalar_mul(contents(r), contents(x), contents(y));
        break;
    case FOURQ_SCALAR:
        ncv_fourq_scalar_mul(contents(r), contents(x), contents(y));
        break;
    case ELEMENT:
        ncv_gf2m_mul(r->domain, contents(r), contents(x), contents(y));
        break;
    default:
        return wrong_kind(r);
    }
    return (PyObject *)r;
}

static bool is_zero(state *x)
{
    uint8_t bytes[NCV_EC_MAX_FIELD_SIZE] = {0}, any = 0;
    size_t len = sizeof bytes;
    ncv_status status = x->kind == ELEMENT ? ncv_gf2m_encode(x->domain, bytes, &len, contents(x))
                                           : ncv_ec_scalar_encode(bytes, &len, contents(x));
    for (size_t i = 0; i < sizeof bytes; i++)
        any |= bytes[i];
    ncv_wipe(bytes, sizeof bytes);
    return status != NCV_OK || any == 0;
}

FUNCTION(invert, "S")
{
    state *x = a[0].state, *r = another(module, x);
    if (!r)
        return NULL;
    switch (r->kind) {
    case EC_SCALAR:
        ncv_ec_scalar_invert(contents(r), contents(x));
        break;
    case ELEMENT:
        ncv_gf2m_invert(r->domain, contents(r), contents(x));
        break;
    case FOURQ_SCALAR:
        if (ncv_fourq_scalar_invert(contents(r), contents(x)) == NCV_OK)
            return (PyObject *)r;
        break;
    default:
        return wrong_kind(r);
    }
    if (r->kind != FOURQ_SCALAR && !is_zero(r))
        return (PyObject *)r;
    Py_DECREF((PyObject *)r);
    PyErr_SetString(PyExc_ZeroDivisionError, "zero has no inverse");
    return NULL;
}

FUNCTION(points_equal, "SS")
{
    state *p = a[0].state, *q = a[1].state;
    if (p->kind != q->kind || p->domain != q->domain)
        return PyBool_FromLong(0);
    if (p->kind == EC_POINT)
        return PyBool_FromLong(ncv_ec_point_equal(contents(p), contents(q)));
    if (p->kind == FOURQ_POINT)
        return PyBool_FromLong(ncv_fourq_point_equal(contents(p), contents(q)));
    return wrong_kind(NULL);
}

FUNCTION(mul_base, "S")
{
    state *k = a[0].state, *r = point_for(module, k);
    if (!r)
        return NULL;
    PyThreadState *thread = drop_gil(true);
    if (r->kind == EC_POINT)
        ncv_ec_mul_base(contents(r), contents(k));
    else
        ncv_fourq_mul_base(contents(r), contents(k));
    take_gil(thread);
    return (PyObject *)r;
}

FUNCTION(mul_point, "SS")
{
    state *k = a[0].state, *p = a[1].state, *r = point_for(module, k);
    if (!r || !goes_with(r, p, r->kind)) {
        Py_XDECREF((PyObject *)r);
        return NULL;
    }
    PyThreadState *thread = drop_gil(true);
    if (r->kind == EC_POINT)
        ncv_ec_mul(contents(r), contents(k), contents(p));
    else
        ncv_fourq_mul(contents(r), contents(k), contents(p));
    take_gil(thread);
    return (PyObject *)r;
}

FUNCTION(mul_double_vartime, "SSS")
{
    state *k = a[0].state, *l = a[1].state, *p = a[2].state, *r = point_for(module, k);
    if (!r || !goes_with(k, l, k->kind) || !goes_with(r, p, r->kind)) {
        Py_XDECREF((PyObject *)r);
        return NULL;
    }
    PyThreadState *thread = drop_gil(true);
    if (r->kind == EC_POINT)
        ncv_ec_mul_double_vartime(contents(r), contents(k), contents(l), contents(p));
    else
        ncv_fourq_mul_double_vartime(contents(r), contents(k), contents(l), contents(p));
    take_gil(thread);
    return (PyObject *)r;
}

static PyObject *map_element(PyObject *module, state *x,
                             void (*map)(const ncv_gf2m *, ncv_gf2m_elem *, const ncv_gf2m_elem *))
{
    if (x->kind != ELEMENT)
        return wrong_kind(NULL);
    state *r = another(module, x);
    if (r)
        map(r->domain, contents(r), contents(x));
    return (PyObject *)r;
}

FUNCTION(square_root, "S")
{
    return map_element(module, a[0].state, ncv_gf2m_sqrt);
}

FUNCTION(half_trace, "S")
{
    if (a[0].state->kind == ELEMENT && ncv_gf2m_degree(a[0].state->domain) % 2 == 0)
        return fail(NCV_ERR_UNSUPPORTED, "only fields of odd degree have a half-trace");
    return map_element(module, a[0].state, ncv_gf2m_half_trace);
}

FUNCTION(trace, "S")
{
    state *x = a[0].state;
    if (x->kind != ELEMENT)
        return wrong_kind(NULL);
    return PyLong_FromLong(ncv_gf2m_trace(x->domain, contents(x)));
}

PyMethodDef algebra_functions[] = {
    ENTRY(add),          ENTRY(negate),     ENTRY(multiply),  ENTRY(invert),
    ENTRY(points_equal), ENTRY(mul_base),   ENTRY(mul_point), ENTRY(mul_double_vartime),
    ENTRY(square_root),  ENTRY(half_trace), ENTRY(trace),     {0},
};
