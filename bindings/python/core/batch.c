/* Bulk work: one secret with many encoded points, and long carry-less products. */
#include "core.h"

/* Points between two looks for Ctrl-C: some tens of milliseconds, so that waiting for the GIL
 * costs little beside them. */
enum { STEP = 1024, SECRET_SIZE = 32, SHARED_SIZE = 32, POINT_MAX = 64 };

/* The values below these are ncv_fourq_input's, for products. */
enum { FOURQ_EXCHANGE = 4, X25519_EXCHANGE = 5 };

typedef struct {
    uint8_t secret[SECRET_SIZE];
    size_t job, size, out_size, count;
    PyObject *items;   /* a tuple of buffers, or NULL */
    const uint8_t *in; /* the points end to end, if there are no items */
    size_t bad, first_bad;
    const char *cause; /* of the first */
    /* One step's points, copied so that they cannot change, and their outcomes. */
    uint8_t points[STEP * POINT_MAX];
    bool misfit[STEP];
    ncv_status each[STEP];
} batch;

/* A key or a scalar goes in as its state, so that no bytes object is left with the secret. */
static bool take_secret(PyObject *module, batch *b, PyObject *object)
{
    if (Py_IS_TYPE(object, state_type(module))) {
        state *s = (state *)object;
        size_t len = SECRET_SIZE;
        const ncv_key_options raw = {.format = NCV_FORMAT_RAW};
        ncv_status status = s->kind == FOURQ_SCALAR ? NCV_OK : NCV_ERR_ARGUMENT;
        if (s->kind == FOURQ_SCALAR)
            memcpy(b->secret, contents(s), len);
        else if (s->kind == KEY)
            status = ncv_key_write(b->secret, &len, contents(s), &raw, NULL);
        if (status != NCV_OK)
            fail(status, NULL);
        return status == NCV_OK;
    }
    argument bytes;
    if (convert(module, &bytes, object, 'B')) {
        if (bytes.len == SECRET_SIZE)
            memcpy(b->secret, bytes.at, SECRET_SIZE);
        else
            fail(NCV_ERR_LENGTH, "the scalar or private key must have 32 bytes");
    }
    release(&bytes);
    return !PyErr_Occurred();
}

static bool gather(PyObject *module, batch *b, size_t start, size_t count)
{
    memset(b->misfit, 0, count * sizeof *b->misfit);
    if (!b->items) {
        memcpy(b->points, b->in + start * b->size, count * b->size);
        return true;
    }
    bool converted = true;
    for (size_t i = 0; converted && i < count; i++) {
        argument item;
        converted = convert(module, &item, PyTuple_GetItem(b->items, (Py_ssize_t)(start + i)), 'B');
        b->misfit[i] = !converted || item.len != b->size;
        if (b->misfit[i])
            memset(b->points + i * b->size, 0, b->size);
        else
            memcpy(b->points + i * b->size, item.at, b->size);
        release(&item);
    }
    return converted;
}

static ncv_status compute(batch *b, uint8_t *out, size_t count)
{
    if (b->job == X25519_EXCHANGE)
        return ncv_x25519_batch(out, b->each, b->secret, b->points, count);
    if (b->job == FOURQ_EXCHANGE)
        return ncv_fourq_dh_batch(out, b->each, b->secret, b->points, b->size, count);
    return ncv_fourq_mul_batch(out, b->each, b->secret, (ncv_fourq_input)b->job, b->points, b->size,
                               count);
}

static const char *fault(const batch *b, size_t i)
{
    if (b->misfit[i])
        return b->size == 32 ? "it does not have 32 bytes" : "it does not have 64 bytes";
    if (b->job == X25519_EXCHANGE)
        return "the point has small order";
    return fourq_fault(b->points + i * b->size, b->size);
}

static bool step(PyObject *module, batch *b, uint8_t *out, size_t start, size_t count)
{
    if (PyErr_CheckSignals() != 0 || !gather(module, b, start, count))
        return false;
    PyThreadState *thread = drop_gil(true);
    ncv_status status = compute(b, out, count);
    take_gil(thread);
    if (status != NCV_OK && status != NCV_ERR_PUBLIC_KEY) {
        fail(status, NULL);
        return false;
    }
    for (size_t i = 0; i < count; i++) {
        if (b->each[i] == NCV_OK && !b->misfit[i])
            continue;
        memset(out + i * b->out_size, 0, b->out_size);
        if (b->bad++ == 0) {
            b->first_bad = start + i;
            b->cause = fault(b, i);
        }
    }
    return true;
}

/* Returns the outputs, the counts of points and of bad ones, and the first's index and fault. */
static PyObject *run(PyObject *module, batch *b, bool strict)
{
    uint8_t *out;
    PyObject *result = new_bytes(&out, b->count * b->out_size);
    if (!result)
        return NULL;
    size_t done = 0;
    while (done < b->count) {
        size_t count = b->count - done < STEP ? b->count - done : STEP;
        if (!step(module, b, out + done * b->out_size, done, count))
            break;
        done += count;
    }
    if (done < b->count || (strict && b->bad > 0))
        ncv_wipe(out, done * b->out_size);
    if (done < b->count) {
        Py_DECREF(result);
        return NULL;
    }
    return Py_BuildValue("Nnnnz", result, (Py_ssize_t)b->count, (Py_ssize_t)b->bad,
                         (Py_ssize_t)b->first_bad, b->cause);
}

/* An array of strings or of rows says where its points end. Cut elsewhere, it would give results
 * that belong to none of them. */
static bool cuts_into(const argument *buffer, size_t size)
{
    const Py_buffer *view = &buffer->view;
    if (!buffer->viewed || buffer->len == 0 || view->ndim == 0)
        return true;
    if (view->ndim == 1 && (view->itemsize == 1 || has_wide_numbers(buffer)))
        return true;
    size_t width = (size_t)view->itemsize;
    for (int axis = view->ndim; width != size && axis-- > 1;)
        width *= (size_t)view->shape[axis];
    return width == size;
}

static PyObject *run_on(PyObject *module, batch *b, PyObject *points, bool strict)
{
    if (PyTuple_Check(points)) {
        b->items = points;
        b->count = (size_t)PyTuple_Size(points);
        return run(module, b, strict);
    }
    argument buffer;
    PyObject *result = NULL;
    if (convert(module, &buffer, points, 'B')) {
        b->items = NULL;
        b->in = buffer.at;
        b->count = buffer.len / b->size;
        if (!cuts_into(&buffer, b->size))
            fail(NCV_ERR_LENGTH, "the array's items or rows do not have the size of a point");
        else if (buffer.len % b->size != 0)
            fail(NCV_ERR_LENGTH, "the buffer's length is not a multiple of the size of a point");
        else
            result = run(module, b, strict);
    }
    release(&buffer);
    return result;
}

FUNCTION(run_batch, "iOOii")
{
    size_t job = a[0].number, size = a[3].number;
    if (size != 32 && (size != 64 || job == NCV_FOURQ_MAP || job == X25519_EXCHANGE))
        return fail(NCV_ERR_LENGTH, "the size is 32, or 64 for FourQ's uncompressed points");
    batch *b = PyMem_Malloc(sizeof *b);
    if (!b)
        return PyErr_NoMemory();
    b->job = job;
    b->size = size;
    b->out_size = job < FOURQ_EXCHANGE ? size : SHARED_SIZE;
    b->count = b->bad = b->first_bad = 0;
    b->cause = NULL;
    PyObject *result =
        take_secret(module, b, a[1].object) ? run_on(module, b, a[2].object, a[4].number) : NULL;
    ncv_wipe(b->secret, sizeof b->secret);
    ncv_wipe(b->points, (b->count < STEP ? b->count : STEP) * size);
    PyMem_Free(b);
    return result;
}

static void load_words(uint64_t *words, const argument *bytes)
{
    for (size_t i = 0; i < bytes->len; i++)
        words[i / 8] |= (uint64_t)bytes->at[i] << (i % 8 * 8);
}

/* The operands and the product are little-endian. */
FUNCTION(poly_mul, "BB")
{
    size_t m = (a[0].len + 7) / 8, n = (a[1].len + 7) / 8, len = a[0].len + a[1].len;
    size_t room = ncv_poly_mul_scratch_size(m, n);
    if (room == SIZE_MAX)
        return fail(NCV_ERR_LENGTH, "the operands are too long");
    uint8_t *out = NULL;
    uint64_t *words = PyMem_Calloc(2 * (m + n) + room / 8 + 1, 8);
    if (!words)
        return PyErr_NoMemory();
    PyObject *result = new_bytes(&out, len);
    if (result) {
        uint64_t *x = words, *y = x + m, *product = y + n;
        PyThreadState *thread = drop_gil(len >= LONG_INPUT);
        load_words(x, &a[0]);
        load_words(y, &a[1]);
        ncv_status status = ncv_poly_mul(product, x, m, y, n, product + m + n, room);
        for (size_t i = 0; i < len; i++)
            out[i] = (uint8_t)(product[i / 8] >> (i % 8 * 8));
        ncv_wipe(words, 2 * (m + n) * sizeof *words);
        take_gil(thread);
        result = result_or_fail(result, status, NULL);
    }
    PyMem_Free(words);
    return result;
}

PyMethodDef batch_functions[] = {ENTRY(run_batch), ENTRY(poly_mul), {0}};
