/* The way in and out of every function: arguments, results and exceptions. */
#include "core.h"

enum { MAX_ARGUMENTS = 6 };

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

static bool convert_buffer(argument *a, PyObject *object, bool writable)
{
    if (!writable && PyBytes_CheckExact(object)) {
        a->at = (uint8_t *)PyBytes_AsString(object);
        a->len = (size_t)PyBytes_Size(object);
        return true;
    }
    if (PyObject_GetBuffer(object, &a->view, writable ? PyBUF_WRITABLE : PyBUF_FULL_RO) != 0)
        return false;
    a->viewed = true;
    a->at = a->view.buf;
    a->len = (size_t)a->view.len;
    return writable || PyBuffer_IsContiguous(&a->view, 'C') || copy_view(a);
}

static bool convert_number(argument *a, PyObject *object)
{
    Py_ssize_t value = PyNumber_AsSsize_t(object, PyExc_OverflowError);
    if (value < 0 && !PyErr_Occurred())
        fail(NCV_ERR_ARGUMENT, "a length or count cannot be negative");
    a->number = (size_t)value;
    return value >= 0;
}

static bool convert_text(argument *a, PyObject *object)
{
    Py_ssize_t len = 0;
    if (!PyUnicode_Check(object)) {
        PyErr_SetString(PyExc_TypeError, "a curve is named by a str, such as 'sect283k1'");
        return false;
    }
    a->text = PyUnicode_AsUTF8AndSize(object, &len);
    if (a->text && strlen(a->text) != (size_t)len) {
        fail(NCV_ERR_ARGUMENT, "a curve's name cannot hold a NUL character");
        return false;
    }
    return a->text != NULL;
}

static bool convert_state(argument *a, PyObject *object, char letter)
{
    a->state = (state *)object;
    if (Py_IS_TYPE(object, state_type) &&
        (letter == 'S' || a->state->kind == (letter == 'K' ? KEY : GCM_KEY)))
        return true;
    PyErr_SetString(PyExc_TypeError, "this object was not made by one of neoncurve's functions");
    return false;
}

static bool convert(argument *a, PyObject *object, char letter)
{
    a->at = NULL;
    a->text = NULL;
    a->len = 0;
    a->viewed = a->copied = false;
    if (object == Py_None && (letter == 'N' || letter == 's'))
        return true;
    switch (letter) {
    case 'B':
    case 'W':
        return convert_buffer(a, object, letter == 'W');
    case 'C':
    case 'N':
        return convert_buffer(a, object, false) && freeze(a);
    case 'i':
        return convert_number(a, object);
    case 's':
        return convert_text(a, object);
    default:
        return convert_state(a, object, letter);
    }
}

static void release(argument *a)
{
    if (a->copied) {
        ncv_wipe(a->at, a->len);
        PyMem_Free(a->at);
    }
    if (a->viewed)
        PyBuffer_Release(&a->view);
}

PyObject *call(PyObject *(*body)(argument *), const char *signature, PyObject *const *objects,
               Py_ssize_t count)
{
    if (count > MAX_ARGUMENTS || (size_t)count != strlen(signature))
        return PyErr_Format(PyExc_TypeError, "expected %zu arguments", strlen(signature));
    argument arguments[MAX_ARGUMENTS];
    Py_ssize_t done = 0;
    bool converted = true;
    for (; converted && done < count; done++)
        converted = convert(&arguments[done], objects[done], signature[done]);
    PyObject *result = converted ? body(arguments) : NULL;
    while (done > 0)
        release(&arguments[--done]);
    return result;
}

PyObject *fail(ncv_status status, const char *cause)
{
    PyObject *errors = PyImport_ImportModule("neoncurve._errors");
    PyObject *type = errors ? PyObject_CallMethod(errors, "for_status", "i", (int)status) : NULL;
    if (type)
        PyErr_SetString(type, cause ? cause : ncv_status_text(status));
    Py_XDECREF(type);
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
