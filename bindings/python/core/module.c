/* The module object, and the type that holds the library's structs. */
#include "core.h"

static const size_t STATE_SIZES[] = {
    [KEY] = sizeof(ncv_key),
    [GCM_KEY] = sizeof(ncv_gcm_key),
    [EC_POINT] = sizeof(ncv_ec_point),
    [EC_SCALAR] = sizeof(ncv_ec_scalar),
    [FOURQ_POINT] = sizeof(ncv_fourq_point),
    [FOURQ_SCALAR] = NCV_FOURQ_SCALAR_SIZE,
    [ELEMENT] = sizeof(ncv_gf2m_elem),
};

state *new_long_state(PyObject *module, state_kind kind, const void *domain, size_t extra)
{
    state *s =
        (state *)PyType_GenericAlloc(state_type(module), (Py_ssize_t)(STATE_SIZES[kind] + extra));
    if (s) {
        s->kind = kind;
        s->domain = domain;
    }
    return s;
}

static void free_state(PyObject *object)
{
    state *s = (state *)object;
    PyTypeObject *type = Py_TYPE(object);
    ncv_wipe(contents(s), STATE_SIZES[s->kind]);
    PyObject_Free(object);
    Py_DECREF((PyObject *)type);
}

FUNCTION(version, "")
{
    (void)a;
    return PyUnicode_FromString(ncv_version());
}

FUNCTION(backends, "")
{
    (void)a;
    PyObject *names = PyDict_New();
    for (ncv_module part = NCV_MODULE_BINARY; names && ncv_module_name(part); part++) {
        PyObject *name = Py_BuildValue("z", ncv_backend_name(part));
        if (!name || PyDict_SetItemString(names, ncv_module_name(part), name) != 0)
            Py_CLEAR(names);
        Py_XDECREF(name);
    }
    return names;
}

FUNCTION(key_curves, "")
{
    (void)a;
    PyObject *names = PyList_New(0);
    for (size_t i = 0; names && ncv_key_curve_name_at(i); i++) {
        PyObject *name = PyUnicode_FromString(ncv_key_curve_name_at(i));
        if (!name || PyList_Append(names, name) != 0)
            Py_CLEAR(names);
        Py_XDECREF(name);
    }
    return names;
}

static PyMethodDef functions[] = {
    ENTRY(version),
    ENTRY(backends),
    ENTRY(key_curves),
    {0},
};

static int execute(PyObject *module)
{
    static PyType_Slot slots[] = {{Py_tp_dealloc, (void *)free_state}, {0}};
    static PyType_Spec spec = {
        .name = "neoncurve._core.State",
        .basicsize = offsetof(state, words),
        .itemsize = 1,
#if PY_VERSION_HEX >= 0x030a0000
        .flags = Py_TPFLAGS_DEFAULT | Py_TPFLAGS_DISALLOW_INSTANTIATION | Py_TPFLAGS_IMMUTABLETYPE,
#else
        .flags = Py_TPFLAGS_DEFAULT,
#endif
        .slots = slots,
    };
    PyTypeObject *type = (PyTypeObject *)PyType_FromSpec(&spec);
    *(PyTypeObject **)PyModule_GetState(module) = type;
    if (!type || PyModule_AddType(module, type) != 0)
        return -1;
#if PY_VERSION_HEX < 0x030a0000
    type->tp_new = NULL;
#endif
    PyMethodDef *const tables[] = {key_functions,   algebra_functions, encoding_functions,
                                   batch_functions, gcm_functions,     hash_functions};
    for (size_t i = 0; i < sizeof tables / sizeof *tables; i++) {
        if (PyModule_AddFunctions(module, tables[i]) != 0)
            return -1;
    }
    return 0;
}

static void free_module(void *module)
{
    Py_XDECREF((PyObject *)state_type(module));
}

/* The stable ABI has these values from 3.12 on. An older Python refuses the slot, and one wheel
 * serves both, so the choice is made when the module is loaded. */
#ifndef Py_mod_multiple_interpreters
#define Py_mod_multiple_interpreters 3
#define Py_MOD_PER_INTERPRETER_GIL_SUPPORTED ((void *)2)
#endif

static PyModuleDef_Slot module_slots[] = {
    {Py_mod_multiple_interpreters, Py_MOD_PER_INTERPRETER_GIL_SUPPORTED},
#ifdef Py_GIL_DISABLED
    {Py_mod_gil, Py_MOD_GIL_NOT_USED},
#endif
    {Py_mod_exec, (void *)execute},
    {0},
};

#define DEFINITION(slots)                                                                          \
    {PyModuleDef_HEAD_INIT,  .m_name = "neoncurve._core", .m_size = sizeof(PyTypeObject *),        \
     .m_methods = functions, .m_slots = (slots),          .m_free = free_module}

PyMODINIT_FUNC PyInit__core(void); /* NOLINT(bugprone-reserved-identifier) */

PyMODINIT_FUNC PyInit__core(void) /* NOLINT(bugprone-reserved-identifier) */
{
    static PyModuleDef definitions[] = {DEFINITION(module_slots), DEFINITION(module_slots + 1)};
#if PY_VERSION_HEX >= 0x030b0000
    return PyModuleDef_Init(&definitions[Py_Version < 0x030c0000]);
#else
    return PyModuleDef_Init(&definitions[1]);
#endif
}
