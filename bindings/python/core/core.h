/* neoncurve._core: the library's calls as plain functions, which the Python classes wrap.
 *
 * It uses only the limited API of Python 3.11 and the library's public headers. _core.pyi gives
 * each function's arguments by name.
 */
#ifndef NCV_PYTHON_CORE_H
#define NCV_PYTHON_CORE_H

#ifndef Py_LIMITED_API
#define Py_LIMITED_API 0x030b0000
#endif
#include <Python.h>

#include <neoncurve/neoncurve.h>
#include <stdbool.h>
#include <string.h>

typedef enum { KEY, GCM_KEY, EC_POINT, EC_SCALAR, FOURQ_POINT, FOURQ_SCALAR, ELEMENT } state_kind;

/* One of the library's structs as a Python object. It never changes once Python can see it, so
 * calls may read it without the GIL. It is wiped when freed. */
typedef struct {
    PyVarObject head;
    state_kind kind;
    const void *domain; /* the ncv_curve or ncv_gf2m, if the kind has one */
    uint64_t words[];
} state;

extern PyTypeObject *state_type;

/* A zeroed state, or NULL with an exception set. */
state *new_state(state_kind kind, const void *domain);

static inline void *contents(state *s)
{
    return s->words;
}

/* One argument, converted as its letter in the function's signature says:
 *
 *   B  any buffer                       i  an integer from 0 up
 *   C  the same, which cannot change    s  a str, or None for NULL
 *   N  as C, or None for NULL           S  a state
 *   W  a writable buffer                K, G  a state that holds a key, or a GCM key
 */
typedef struct {
    uint8_t *at;
    size_t len;
    size_t number;
    const char *text;
    state *state;
    Py_buffer view;
    bool viewed, copied;
} argument;

/* Makes a buffer argument safe to read twice: other threads and processes may write to anything but
 * a bytes object, even through a read-only view. False with an exception set. */
bool freeze(argument *a);

PyObject *call(PyObject *(*body)(argument *), const char *signature, PyObject *const *objects,
               Py_ssize_t count);

/* Heads the body of a function, which finds its arguments in a[0], a[1], ... */
#define FUNCTION(name, signature)                                                                  \
    static PyObject *name(argument *a);                                                            \
    static PyObject *call_##name(PyObject *module, PyObject *const *objects, Py_ssize_t count)     \
    {                                                                                              \
        (void)module;                                                                              \
        return call(name, signature, objects, count);                                              \
    }                                                                                              \
    static PyObject *name(argument *a)

#define ENTRY(name) {#name, (PyCFunction)(void (*)(void))call_##name, METH_FASTCALL, NULL}

extern PyMethodDef key_functions[], algebra_functions[], encoding_functions[],
    symmetric_functions[];

/* Lets other threads run until take_gil. Work of about a microsecond is not worth the handover. */
static inline PyThreadState *drop_gil(bool worthwhile)
{
    return worthwhile ? PyEval_SaveThread() : NULL;
}

static inline void take_gil(PyThreadState *thread)
{
    if (thread)
        PyEval_RestoreThread(thread);
}

/* Raises the exception of a status, with the status's own text if `cause` is NULL. */
PyObject *fail(ncv_status status, const char *cause);

/* Returns `result` after a success. Otherwise drops it and raises. */
PyObject *result_or_fail(void *result, ncv_status status, const char *cause);

/* The same for a bytes object made from a buffer, which is then wiped. */
PyObject *bytes_or_fail(uint8_t *bytes, size_t len, ncv_status status, const char *cause);

/* A bytes object for the caller to fill through *at. */
PyObject *new_bytes(uint8_t **at, size_t len);

#endif
