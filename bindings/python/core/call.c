/* The way in and out of every function: arguments, results and exceptions. */
#include "core.h"

enum { MAX_ARGUMENTS = 7 };

static bool copy_view(argument *a)
{
    uint8_t *copy = PyMem_Malloc(a->len);
    if (!copy) {
        PyErr_NoMemory();
        return false;
    }
    a->at = copy;
    a->copied = true;
    return PyBuffer_ToContiguous(copy, &a->view, a->view.len, 'C') == 0;
}

bool freeze(argument *a)
{
    return !a->viewed || a->copied || copy_view(a);
}

static bool wrong_type(const char *cause)
{
    PyErr_SetString(PyExc_TypeError, cause);
    return false;
}

/* Whether a format of PEP 3118 has objects, pointers or text, whose memory is not their value. */
static bool is_indirect(const char *format)
{
    bool in_name = false;
    for (const char *c = format; *c; c++) {
        in_name ^= *c == ':';
        bool is_complex = *c == 'Z' && c[1] && strchr("fdg", c[1]);
        if (!in_name && !is_complex && strchr("OPXZz&uw", *c))
            return true;
    }
    return false;
}

/* As NumPy's scalars are. ctypes describes a whole union or packed struct as one "B". */
static bool is_lone_number(const Py_buffer *view)
{
    if (view->ndim != 0 || view->format[0] == '\0')
        return false;
    char code = view->format[strlen(view->format) - 1];
    return code == 'B' ? view->itemsize == 1 : !strchr("csx}", code);
}

bool has_wide_numbers(const argument *a)
{
    const char *format = a->viewed ? a->view.format : NULL;
    return format && format[0] && a->view.itemsize > 1 &&
           !strchr("Bsx}", format[strlen(format) - 1]);
}

static bool convert_buffer(argument *a, PyObject *object, bool writable)
{
    if (!writable && PyBytes_CheckExact(object)) {
        a->at = (uint8_t *)PyBytes_AsString(object);
        a->len = (size_t)PyBytes_Size(object);
        return true;
    }
    if (PyObject_GetBuffer(object, &a->view, PyBUF_FULL_RO) != 0) {
        /* NumPy's answer for dates and for strings of any length. */
        if (!PyErr_ExceptionMatches(PyExc_ValueError))
            return false;
        return wrong_type("a bytes-like object is required, and this one has no bytes to give");
    }
    a->viewed = true;
    a->at = a->view.buf;
    a->len = (size_t)a->view.len;
    if (a->view.format && is_indirect(a->view.format))
        return wrong_type("a bytes-like object is required, not one of objects, pointers or text");
    if (a->view.format && is_lone_number(&a->view))
        return wrong_type("a bytes-like object is required, not a number");
    bool contiguous = PyBuffer_IsContiguous(&a->view, 'C');
    if (writable && (a->view.readonly || !contiguous))
        return wrong_type("the output must be writable and contiguous, as a bytearray is");
    return contiguous || copy_view(a);
}

/* One that does not fit becomes the largest that does, which every limit refuses. */
static bool convert_number(argument *a, PyObject *object)
{
    Py_ssize_t value = PyNumber_AsSsize_t(object, NULL);
    if (value < 0 && !PyErr_Occurred())
        fail(NCV_ERR_ARGUMENT, "a length or count cannot be negative");
    a->number = (size_t)value;
    return value >= 0;
}

static bool convert_text(argument *a, PyObject *object)
{
    Py_ssize_t len = 0;
    if (!PyUnicode_Check(object))
        return wrong_type("a curve is named by a str, such as 'sect283k1'");
    a->text = PyUnicode_AsUTF8AndSize(object, &len);
    if (a->text && strlen(a->text) == (size_t)len)
        return true;
    PyErr_Clear(); /* It would repeat the text, which may be a misplaced passphrase. */
    fail(NCV_ERR_ARGUMENT, "a curve's name cannot hold a NUL character or a surrogate");
    return false;
}

static bool convert_state(PyObject *module, argument *a, PyObject *object, char letter)
{
    a->state = (state *)object;
    return (Py_IS_TYPE(object, state_type(module)) &&
            (letter == 'S' || a->state->kind == (letter == 'K' ? KEY : GCM_KEY))) ||
           wrong_type("this object was not made by one of neoncurve's functions");
}

bool convert(PyObject *module, argument *a, PyObject *object, char letter)
{
    a->object = object;
    a->at = NULL;
    a->text = NULL;
    a->len = 0;
    a->viewed = a->copied = false;
    if (letter == 'O' || (object == Py_None && strchr("bcz", letter)))
        return true;
    switch (letter) {
    case 'B':
    case 'b':
    case 'W':
        return convert_buffer(a, object, letter == 'W');
    case 'C':
    case 'c':
        return convert_buffer(a, object, false) && freeze(a);
    case 'i':
        return convert_number(a, object);
    case 's':
    case 'z':
        return convert_text(a, object);
    default:
        return convert_state(module, a, object, letter);
    }
}

void release(argument *a)
{
    if (a->copied) {
        ncv_wipe(a->at, a->len);
        PyMem_Free(a->at);
    }
    if (a->viewed)
        PyBuffer_Release(&a->view);
}

PyObject *call(PyObject *module, PyObject *(*body)(PyObject *, argument *), const char *signature,
               PyObject *const *objects, Py_ssize_t count)
{
    if (count > MAX_ARGUMENTS || (size_t)count != strlen(signature))
        return PyErr_Format(PyExc_TypeError, "expected %zu arguments", strlen(signature));
    argument arguments[MAX_ARGUMENTS];
    Py_ssize_t done = 0;
    bool converted = true;
    for (; converted && done < count; done++)
        converted = convert(module, &arguments[done], objects[done], signature[done]);
    PyObject *result = converted ? body(module, arguments) : NULL;
    while (done > 0)
        release(&arguments[--done]);
    return result;
}

PyObject *fail(ncv_status status, const char *cause)
{
    PyObject *errors = PyImport_ImportModule("neoncurve._errors");
    /* Python's cache of attributes would keep a copy of a name that is not interned. */
    PyObject *name = errors ? PyUnicode_InternFromString("for_status") : NULL;
    PyObject *lookup = name ? PyObject_GetAttr(errors, name) : NULL;
    PyObject *type = lookup ? PyObject_CallFunction(lookup, "i", (int)status) : NULL;
    if (type)
        PyErr_SetString(type, cause ? cause : ncv_status_text(status));
    Py_XDECREF(type);
    Py_XDECREF(lookup);
    Py_XDECREF(name);
    Py_XDECREF(errors);
    return NULL;
}

PyObject *result_or_fail(void *result, ncv_status status, const char *cause)
{
    if (status == NCV_OK)
        return result;
    Py_XDECREF((PyObject *)result);
    return fail(status, cause);
}

PyObject *bytes_or_fail(uint8_t *bytes, size_t len, ncv_status status, const char *cause)
{
    if (status != NCV_OK)
        return fail(status, cause);
    PyObject *result = PyBytes_FromStringAndSize((const char *)bytes, (Py_ssize_t)len);
    ncv_wipe(bytes, len);
    return result;
}

PyObject *new_bytes(uint8_t **at, size_t len)
{
    PyObject *result = PyBytes_FromStringAndSize(NULL, (Py_ssize_t)len);
    *at = result ? (uint8_t *)PyBytes_AsString(result) : NULL;
    return result;
}
