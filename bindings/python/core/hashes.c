/* The hashes that hashlib lacks, and the key derivation functions. */
#include "core.h"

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

FUNCTION(hkdf, "iiBcc")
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

FUNCTION(hkdf_extract, "iBc")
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

FUNCTION(hkdf_expand, "iiCc")
{
    if (a[2].len < ncv_hash_size((ncv_hash)a[0].number))
        return fail(NCV_ERR_LENGTH, "the pseudorandom key is shorter than the hash's digest");
    return expand(a, ncv_hkdf_expand, 255);
}

FUNCTION(x963_kdf, "iiCc")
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

static PyObject *mmo(const argument *key, const argument *data)
{
    uint8_t out[NCV_HASH_MAX_SIZE];
    size_t len = sizeof out;
    PyThreadState *thread = drop_gil(data->len + (key ? key->len : 0) >= LONG_INPUT);
    ncv_status status =
        key ? ncv_hmac(out, &len, NCV_AES_MMO, key->at, key->len, data->at, data->len)
            : ncv_hash_digest(out, &len, NCV_AES_MMO, data->at, data->len);
    take_gil(thread);
    return bytes_or_fail(out, len, status,
                         "AES-MMO takes less than 2^29 bytes, and 16 fewer in HMAC");
}

FUNCTION(aes_mmo, "B")
{
    return mmo(NULL, &a[0]);
}

FUNCTION(hmac_aes_mmo, "CB")
{
    return mmo(&a[0], &a[1]);
}

PyMethodDef hash_functions[] = {
    ENTRY(aes_mmo),     ENTRY(hmac_aes_mmo), ENTRY(hkdf),  ENTRY(hkdf_extract),
    ENTRY(hkdf_expand), ENTRY(x963_kdf),     ENTRY(kt128), {0},
};
