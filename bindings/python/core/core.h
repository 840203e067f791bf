/* neoncurve._core: the library's calls as plain functions, which the Python classes wrap.
 *
 * It uses only the library's public headers, and what Python 3.9 has of the limited API of 3.11. It
 * keeps no global state, so it needs no GIL and serves isolated interpreters. _core.pyi gives each
 * function's arguments by name.
 */
#ifndef NCV_PYTHON_CORE_H
#define NCV_PYTHON_CORE_H

#define PY_SSIZE_T_CLEAN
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

/* Each interpreter has its own module, and so its own type of states. */
static inline PyTypeObject *state_type(PyObject *module)
{
    return *(PyTypeObject **)PyModule_GetState(module);
}

/* A zeroed state with `extra` bytes after its struct, or NULL with an exception set. */
state *new_long_state(PyObject *module, state_kind kind, const void *domain, size_t extra);

static inline state *new_state(PyObject *module, state_kind kind, const void *domain)
{
    return new_long_state(module, kind, domain, 0);
}

static inline void *contents(state *s)
{
    return s->words;
}

/* One argument, converted as its letter in the function's signature says:
 *
 *   B  a buffer of plain data           i  an integer from 0 up
 *   C  the same, which cannot change    s  a curve's name
 *   W  the same, writable               S  a state
 *   O  any object                       K, G  a state that holds a key, or a GCM key
 *
 * b, c and z are B, C and s that also take None, for NULL.
 */
typedef struct {
    uint8_t *at;
    size_t len;
    size_t number;
    const char *text;
    state *state;
    PyObject *object;
    Py_buffer view;
    bool viewed, copied;
} argument;

/* False with an exception set. Either way, `a` must be released. */
bool convert(PyObject *module, argument *a, PyObject *object, char letter);
void release(argument *a);

/* Makes a buffer argument safe to read twice: other threads and processes may write to anything but
 * a bytes object, even through a read-only view. False with an exception set. */
bool freeze(argument *a);

/* Whether a buffer argument's items are numbers of several bytes, in some machine's order. */
bool has_wide_numbers(const argument *a);

PyObject *call(PyObject *module, PyObject *(*body)(PyObject *, argument *), const char *signature,
               PyObject *const *objects, Py_ssize_t count);

/* Heads the body of a function, which finds its arguments in a[0], a[1], ... */
#define FUNCTION(name, signature)                                                                  \
    static PyObject *name(PyObject *module, argument *a);                                          \
    static PyObject *call_##name(PyObject *module, PyObject *const *objects, Py_ssize_t count)     \
    {                                                                                              \
        return call(module, name, signature, objects, count);                                      \
    }                                                                                              \
    static PyObject *name(__attribute__((unused)) PyObject *module, argument *a)

#define ENTRY(name) {#name, (PyCFunction)(void (*)(void))call_##name, METH_FASTCALL, NULL}

extern PyMethodDef key_functions[], algebra_functions[], encoding_functions[], batch_functions[],
    gcm_functions[], hash_functions[];

enum { LONG_INPUT = 2048 /* bytes from which hashing or encrypting releases the GIL */ };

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

/* Says why a FourQ point was refused. */
const char *fourq_fault(const uint8_t *in, size_t len);

/* Returns `result` after a success. Otherwise drops it and raises. */
PyObject *result_or_fail(void *result, ncv_status status, const char *cause);

/* The same for a bytes object made from a buffer, which is then wiped. */
PyObject *bytes_or_fail(uint8_t *bytes, size_t len, ncv_status status, const char *cause);

/* A bytes object for the caller to fill through *at. */
PyObject *new_bytes(uint8_t **at, size_t len);

#endif
