/* Curves, keys and points out of vector records. */
#ifndef TESTS_EC2M_SUPPORT_H
#define TESTS_EC2M_SUPPORT_H

#include <neoncurve/ec_point.h>

#include "harness/harness.h"

enum { MAX_TABLE_SIZE = 29 * 1024 }; /* as ec.h promises */

/* The section is "curve" or "curve,hash". */
static inline const ncv_curve *curve_of(const test_record *record)
{
    char name[6] = {0};
    memcpy(name, record_section(record), 5);
    const ncv_curve *curve = ncv_curve_by_name(name);
    CHECK(curve);
    return curve;
}

static inline ncv_hash hash_of(const test_record *record)
{
    static const char *const names[] = {"SHA-1", "SHA-224", "SHA-256", "SHA-384", "SHA-512"};
    for (int i = 0; i < 5; i++)
        if (strcmp(record_section(record) + 6, names[i]) == 0)
            return (ncv_hash)(NCV_SHA1 + i);
    test_fail(__FILE__, __LINE__, "unknown hash");
}

/* Writes the values of two keys one after the other, and returns their length. */
static inline size_t join(uint8_t *out, const test_record *record, const char *a, const char *b)
{
    test_bytes first = record_get(record, a), second = record_get(record, b);
    memcpy(out, first.data, first.len);
    memcpy(out + first.len, second.data, second.len);
    return first.len + second.len;
}

static inline ncv_status import_public(ncv_ec_public *pub, const test_record *record, const char *x,
                                       const char *y)
{
    uint8_t point[NCV_EC_MAX_POINT_SIZE] = {4};
    return ncv_ec_public_import(pub, curve_of(record), point, 1 + join(point + 1, record, x, y));
}

static inline ncv_status import_secret(ncv_ec_secret *secret, const test_record *record)
{
    test_bytes d = record_get(record, "d");
    return ncv_ec_secret_import(secret, curve_of(record), d.data, d.len);
}

static inline void expect_public(const test_record *record, const ncv_ec_public *pub, const char *x,
                                 const char *y)
{
    uint8_t got[NCV_EC_MAX_POINT_SIZE], want[NCV_EC_MAX_POINT_SIZE] = {4};
    size_t len = sizeof got;
    CHECK_OK(ncv_ec_public_export(got, &len, pub, NCV_UNCOMPRESSED));
    CHECK(len == 1 + join(want + 1, record, x, y));
    CHECK_BYTES(got, want, len);
}

static inline ncv_ec_scalar scalar_of(const test_record *record, const char *key)
{
    ncv_ec_scalar k;
    test_bytes bytes = record_get(record, key);
    CHECK_OK(ncv_ec_scalar_reduce(&k, curve_of(record), bytes.data, bytes.len));
    return k;
}

#define EACH_CURVE(curve)                                                                          \
    for (size_t index_ = 0; ((curve) = ncv_curve_at(index_)); index_++)                            \
        for (int once_ = (test_note("%s", ncv_curve_name(curve)), 1); once_; once_ = 0)

#endif
