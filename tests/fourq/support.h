/* What the FourQ tests share. */
#ifndef TESTS_FOURQ_SUPPORT_H
#define TESTS_FOURQ_SUPPORT_H

#include <neoncurve/fourq.h>
#include <neoncurve/schnorrq.h>

#include "harness/harness.h"

/* Two cases, for the public file and for the model's file of the same name. */
#define TEST_FILES(kind, name, file, check)                                                        \
    kind(name##_public_vectors)                                                                    \
    {                                                                                              \
        each_shared_record(file, check);                                                           \
    }                                                                                              \
    kind(name##_model_vectors)                                                                     \
    {                                                                                              \
        each_model_record(file, check);                                                            \
    }

static inline const uint8_t *value(const test_record *record, const char *key)
{
    return record_get(record, key).data;
}

static inline ncv_fourq_point random_point(void)
{
    uint8_t k[32];
    ncv_fourq_point p;
    test_random_bytes(k, sizeof k);
    ncv_fourq_mul_base(&p, k);
    return p;
}

#endif
