/* AES-GCM, the key derivation functions and KangarooTwelve. */
#include "core.h"

enum { TAG = NCV_GCM_TAG_SIZE, LONG_INPUT = 2048 /* from here the GIL is released */ };

FUNCTION(gcm_key, "C")
{
    state *key = new_state(GCM_KEY, NULL);
    if (!key)
        return NULL;
    return result_or_fail(key, ncv_gcm_key_init(contents(key), a[0].at, a[0].len),
                          "an AES key has 16, 24 or 32 bytes");
}

/* The GCM functions take a key, whether to encrypt, a nonce, the data and the associated data. */

static bool gcm_output_size(size_t *size, const argument *a)
{
    if (a[2].len == 0)
        fail(NCV_ERR_LENGTH, "the nonce is empty; 12 bytes are usual");
    else if (!a[1].number && a[3].len < TAG)
        fail(NCV_ERR_VERIFY, "the data is shorter than its 16-byte tag");
    else
        *size = a[1].number ? a[3].len + TAG : a[3].len - TAG;
    return !PyErr_Occurred();
}

static PyObject *gcm_run(PyObject *result, uint8_t *out, const argument *a)
{
    const ncv_gcm_key *key = contents(a[0].state);
    const argument *iv = &a[2], *data = &a[3], *aad = &a[4];
    ncv_status status;
    PyThreadState *thread = drop_gil(data->len + aad->len >= LONG_INPUT);
    if (a[1].number)
        status = ncv_gcm_seal(out, out + data->len, TAG, key, iv->at, iv->len, aad->at, aad->len,
                              data->at, data->len);
    else
        status = ncv_gcm_open(out, key, iv->at, iv->len, aad->at, aad->len, data->at,
                              data->len - TAG, data->at + data->len - TAG, TAG);
    take_gil(thread);
    return result_or_fail(
        result, status,
        status == NCV_ERR_VERIFY ? "the tag does not match this key, nonce and data" : NULL);
}

FUNCTION(gcm, "GiCBB")
{
    size_t size = 0;
    uint8_t *out = NULL;
    PyObject *result = gcm_output_size(&size, a) ? new_bytes(&out, size) : NULL;
    return result ? gcm_run(result, out, a) : NULL;
}

static bool overlap(const argument *x, const argument *y)
{
    uintptr_t p = (uintptr_t)x->at, q = (uintptr_t)y->at;
    return p < q + y->len && q < p + x->len;
}

FUNCTION(gcm_into, "GiCBBW")
{
    size_t size = 0;
    argument *out = &a[5];
    if (!gcm_output_size(&size, a))
        return NULL;
    if (out->len != size) {
        char cause[80];
        PyOS_snprintf(cause, sizeof cause, "the buffer must have %zu bytes, not %zu", size,
                      out->len);
        return fail(NCV_ERR_BUFFER, cause);
    }
    /* The library works exactly in place, but takes no other overlap. */
    if ((overlap(out, &a[3]) && out->at != a[3].at && !freeze(&a[3])) ||
        (overlap(out, &a[4]) && !freeze(&a[4])))
        return NULL;
    PyObject *result = PyLong_FromSize_t(size);
    return result ? gcm_run(result, out->at, a) : NULL;
}

/* The derivations take a hash, the length wanted, a secret and what else they need. */

static PyObject *new_key_material(uint8_t **out, const argument *a, uint64_t max_digests)
{
    uint64_t max = max_digests * ncv_hash_size((ncv_hash)a[0].number);
    if (a[1].number <= max)
        return new_bytes(out, a[1].number);
    char cause[80];
    PyOS_snprintf(cause, sizeof cause, "this hash derives at most %llu bytes",
                  (unsigned long long)max);
    return fail(NCV_ERR_LENGTH, cause);
}

static PyThreadState *drop_gil_to_derive(const argument *a)
{
    return drop_gil(4 * (uint64_t)a[1].number + a[2].len + a[3].len >= LONG_INPUT);
}

FUNCTION(hkdf, "iiBCB")
{
    uint8_t *out = NULL;
    PyObject *result = new_key_material(&out, a, 255);
    if (!result)
        return NULL;
    PyThreadState *thread = drop_gil_to_derive(a);
    ncv_status status = ncv_hkdf(out, a[1].number, (ncv_hash)a[0].number, a[2].at, a[2].len,
                                 a[4].at, a[4].len, a[3].at, a[3].len);
    take_gil(thread);
    return result_or_fail(result, status, NULL);
}

FUNCTION(hkdf_extract, "iBB")
{
    uint8_t prk[NCV_HASH_MAX_SIZE];
    size_t len = sizeof prk;
    PyThreadState *thread = drop_gil(a[1].len + a[2].len >= LONG_INPUT);
    ncv_status status =
        ncv_hkdf_extract(prk, &len, (ncv_hash)a[0].number, a[1].at, a[1].len, a[2].at, a[2].len);
    take_gil(thread);
    return bytes_or_fail(prk, len, status, NULL);
}

typedef ncv_status expansion(uint8_t *, size_t, ncv_hash, const uint8_t *, size_t, const uint8_t *,
                             size_t);

static PyObject *expand(const argument *a, expansion *function, uint64_t max_digests)
{
    uint8_t *out = NULL;
    PyObject *result = new_key_material(&out, a, max_digests);
    if (!result)
        return NULL;
    PyThreadState *thread = drop_gil_to_derive(a);
    ncv_status status =
        function(out, a[1].number, (ncv_hash)a[0].number, a[2].at, a[2].len, a[3].at, a[3].len);
    take_gil(thread);
    return result_or_fail(result, status, NULL);
}

FUNCTION(hkdf_expand, "iiBC")
{
    if (a[2].len < ncv_hash_size((ncv_hash)a[0].number))
        return fail(NCV_ERR_LENGTH, "the pseudorandom key is shorter than the hash's digest");
    return expand(a, ncv_hkdf_expand, 255);
}

FUNCTION(x963_kdf, "iiCC")
{
    return expand(a, ncv_x963_kdf, UINT32_MAX - 1);
}

FUNCTION(kt128, "Bi")
{
    uint8_t *out;
    PyObject *result = new_bytes(&out, a[1].number);
    if (!result)
        return NULL;
    ncv_hash_ctx hash;
    PyThreadState *thread = drop_gil(a[0].len + a[1].number >= LONG_INPUT);
    ncv_status status = ncv_hash_init(&hash, NCV_KT128);
    if (status == NCV_OK) {
        ncv_hash_update(&hash, a[0].at, a[0].len);
        status = ncv_hash_final_xof(out, a[1].number, &hash);
    }
    take_gil(thread);
    return result_or_fail(result, status, NULL);
}

PyMethodDef symmetric_functions[] = {
    ENTRY(gcm_key),     ENTRY(gcm),      ENTRY(gcm_into), ENTRY(hkdf), ENTRY(hkdf_extract),
    ENTRY(hkdf_expand), ENTRY(x963_kdf), ENTRY(kt128),    {0},
};
