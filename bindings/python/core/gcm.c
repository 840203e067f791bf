/* AES-GCM, with the tag after the ciphertext. */
#include "core.h"

FUNCTION(gcm_key, "C")
{
    state *key = new_state(module, GCM_KEY, NULL);
    if (!key)
        return NULL;
    return result_or_fail(key, ncv_gcm_key_init(contents(key), a[0].at, a[0].len),
                          "an AES key has 16, 24 or 32 bytes");
}

/* The first six arguments of the other functions. */
typedef struct {
    const ncv_gcm_key *key;
    size_t tag_len;
    bool sealing;
    argument *iv, *data, *aad;
    size_t size; /* of the output */
} message;

static bool describe(message *m, argument *a)
{
    *m = (message){contents(a[0].state), a[1].number, a[2].number != 0, &a[3], &a[4], &a[5], 0};
    if (m->iv->len == 0)
        fail(NCV_ERR_LENGTH, "the nonce is empty; 12 bytes are usual");
    else if (!m->sealing && m->data->len < m->tag_len)
        fail(NCV_ERR_VERIFY, "the data is shorter than its tag");
    else
        m->size = m->sealing ? m->data->len + m->tag_len : m->data->len - m->tag_len;
    return !PyErr_Occurred();
}

static ncv_status in_one_call(uint8_t *out, const message *m)
{
    const argument *iv = m->iv, *data = m->data, *aad = m->aad;
    if (m->sealing)
        return ncv_gcm_seal(out, out + data->len, m->tag_len, m->key, iv->at, iv->len, aad->at,
                            aad->len, data->at, data->len);
    return ncv_gcm_open(out, m->key, iv->at, iv->len, aad->at, aad->len, data->at, m->size,
                        data->at + m->size, m->tag_len);
}

/* ncv_gcm_open would answer a wrong tag by zeroing the only ciphertext. Here the same key stream,
 * applied once more, puts it back. */
static ncv_status open_in_place(uint8_t *text, const message *m)
{
    ncv_gcm_stream stream;
    ncv_status status = ncv_gcm_start(&stream, m->key, m->iv->at, m->iv->len);
    ncv_gcm_stream undo = stream;
    if (status == NCV_OK)
        status = ncv_gcm_aad(&stream, m->key, m->aad->at, m->aad->len);
    if (status == NCV_OK)
        status = ncv_gcm_decrypt_unverified(text, &stream, m->key, text, m->size);
    if (status == NCV_OK)
        status = ncv_gcm_verify(&stream, m->key, text + m->size, m->tag_len);
    if (status == NCV_ERR_VERIFY && ncv_gcm_encrypt(text, &undo, m->key, text, m->size) != NCV_OK)
        ncv_wipe(text, m->size);
    ncv_wipe(&stream, sizeof stream);
    ncv_wipe(&undo, sizeof undo);
    return status;
}

/* Leaves `out` alone unless the call succeeds. */
static ncv_status through_spare(uint8_t *out, uint8_t *spare, const message *m)
{
    ncv_status status = in_one_call(spare, m);
    if (status == NCV_OK)
        memcpy(out, spare, m->size);
    ncv_wipe(spare, m->size);
    return status;
}

static PyObject *run(PyObject *result, uint8_t *out, uint8_t *spare, const message *m)
{
    ncv_status status;
    PyThreadState *thread = drop_gil(m->data->len + m->aad->len >= LONG_INPUT);
    if (spare)
        status = through_spare(out, spare, m);
    else if (!m->sealing && out == m->data->at)
        status = open_in_place(out, m);
    else
        status = in_one_call(out, m);
    take_gil(thread);
    return result_or_fail(
        result, status,
        status == NCV_ERR_VERIFY ? "the tag does not match this key, nonce and data" : NULL);
}

FUNCTION(gcm, "GiiCBb")
{
    message m;
    uint8_t *out = NULL;
    PyObject *result = describe(&m, a) ? new_bytes(&out, m.size) : NULL;
    return result ? run(result, out, NULL, &m) : NULL;
}

/* An input with strides may reach anywhere. */
static bool may_overlap(const argument *out, const argument *in)
{
    uintptr_t p = (uintptr_t)out->at, q = (uintptr_t)in->view.buf;
    return in->viewed &&
           (!PyBuffer_IsContiguous(&in->view, 'C') || (p < q + in->len && q < p + out->len));
}

FUNCTION(gcm_into, "GiiCBbW")
{
    message m;
    const argument *out = &a[6];
    if (!describe(&m, a))
        return NULL;
    if (out->len != m.size) {
        char cause[80];
        PyOS_snprintf(cause, sizeof cause, "the buffer must have %zu bytes, not %zu", m.size,
                      out->len);
        return fail(NCV_ERR_BUFFER, cause);
    }
    /* The library works exactly in place, but takes no other overlap. */
    uint8_t *spare = NULL;
    if ((out->at != m.data->at && may_overlap(out, m.data)) || may_overlap(out, m.aad) ||
        may_overlap(out, m.iv)) {
        spare = PyMem_Malloc(m.size);
        if (!spare)
            return PyErr_NoMemory();
    }
    PyObject *result = PyLong_FromSize_t(m.size);
    if (result)
        result = run(result, out->at, spare, &m);
    PyMem_Free(spare);
    return result;
}

PyMethodDef gcm_functions[] = {ENTRY(gcm_key), ENTRY(gcm), ENTRY(gcm_into), {0}};
