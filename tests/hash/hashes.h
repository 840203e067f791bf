/* What the hash tests share. */
#ifndef TESTS_HASH_HASHES_H
#define TESTS_HASH_HASHES_H

#include <neoncurve/hash.h>

#include "harness/harness.h"

enum { UNTOUCHED = 0xa5 };

static inline ncv_hash hash_of(const test_record *record)
{
    static const char *const NAMES[] = {"SHA-1", "SHA-224", "SHA-256", "SHA-384", "SHA-512"};
    for (int i = 0; i < 5; i++)
        if (strcmp(record_section(record), NAMES[i]) == 0)
            return (ncv_hash)(NCV_SHA1 + i);
    test_fail(__FILE__, __LINE__, "unknown hash %s", record_section(record));
}

#endif
