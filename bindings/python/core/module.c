/* The module object, and the type that holds the library's structs. */
#include "core.h"

PyTypeObject *state_type;

static const size_t STATE_SIZES[] = {
    [KEY] = sizeof(ncv_key),
    [GCM_KEY] = sizeof(ncv_gcm_key),
    [EC_POINT] = sizeof(ncv_ec_point),
    [EC_SCALAR] = sizeof(ncv_ec_scalar),
    [FOURQ_POINT] = sizeof(ncv_fourq_point),
    [FOURQ_SCALAR] = NCV_FOURQ_SCALAR_SIZE,
    [ELEMENT] = sizeof(ncv_gf2m_elem),
};

state *new_state(state_kind kind, const void *domain)
{
    state *s = (state *)PyType_GenericAlloc(state_type, (Py_ssize_t)STATE_SIZES[kind]);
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

FUNCTION(backend_name, "i")
{
    return Py_BuildValue("z", ncv_backend_name((ncv_module)a[0].number));
}

FUNCTION(binary_curves, "")
{
    (void)a;
    PyObject *names = PyList_New(0);
    for (size_t i = 0; names && ncv_curve_at(i); i++) {
        PyObject *name = PyUnicode_FromString(ncv_curve_name(ncv_curve_at(i)));
        if (!name || PyList_Append(names, name) != 0)
            Py_CLEAR(names);
        Py_XDECREF(name);
    }
    return names;
}

static PyMethodDef functions[] = {
    ENTRY(version),
    ENTRY(backend_name),
    ENTRY(binary_curves),
    {0},
};

PyMODINIT_FUNC PyInit__core(void); /* NOLINT(bugprone-reserved-identifier) */

PyMODINIT_FUNC PyInit__core(void) /* NOLINT(bugprone-reserved-identifier) */
{
    static PyType_Slot slots[] = {{Py_tp_dealloc, (void *)free_state}, {0}};
    static PyType_Spec spec = {
        .name = "neoncurve._core.State",
        .basicsize = offsetof(state, words),
        .itemsize = 1,
        .flags = Py_TPFLAGS_DEFAULT | Py_TPFLAGS_DISALLOW_INSTANTIATION | Py_TPFLAGS_IMMUTABLETYPE,
        .slots = slots,
    };
    static PyModuleDef definition = {PyModuleDef_HEAD_INIT, .m_name = "neoncurve._core",
                                     .m_size = -1, .m_methods = functions};

    if (!state_type)
        state_type = (PyTypeObject *)PyType_FromSpec(&spec);
    PyObject *module = state_type ? PyModule_Create(&definition) : NULL;
    if (module && (PyModule_AddType(module, state_type) != 0 ||
                   PyModule_AddFunctions(module, key_functions) != 0 ||
                   PyModule_AddFunctions(module, algebra_functions) != 0 ||
                   PyModule_AddFunctions(module, encoding_functions) != 0 ||
                   PyModule_AddFunctions(module, symmetric_functions) != 0))
        Py_CLEAR(module);
    return module;
}
