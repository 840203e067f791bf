/* The reader of vector files. */
#define _DEFAULT_SOURCE /* NOLINT(bugprone-reserved-identifier) */

#include <stdio.h>
#include <unistd.h>

#include "harness/harness.h"

enum { MAX_KEYS = 16, MAX_NAME = 64, MAX_VALUE = 16384 };

struct test_record {
    char section[MAX_NAME];
    size_t count;
    struct {
        char key[MAX_NAME];
        size_t len;
        uint8_t value[MAX_VALUE];
    } entry[MAX_KEYS];
};

static size_t find(const test_record *record, const char *key)
{
    size_t i = 0;
    while (i < record->count && strcmp(record->entry[i].key, key) != 0)
        i++;
    return i;
}

const char *record_section(const test_record *record)
{
    return record->section;
}

bool record_has(const test_record *record, const char *key)
{
    return find(record, key) < record->count;
}

test_bytes record_get(const test_record *record, const char *key)
{
    size_t i = find(record, key);
    if (i == record->count)
        test_fail(__FILE__, __LINE__, "the record has no '%s'", key);
    return (test_bytes){record->entry[i].value, record->entry[i].len};
}

bool record_flag(const test_record *record, const char *key)
{
    test_bytes flag = record_get(record, key);
    CHECK(flag.len == 1);
    return flag.data[0];
}

static void add_entry(test_record *record, const char *line)
{
    const char *equals = strchr(line, '=');
    CHECK(equals && record->count < MAX_KEYS);
    CHECK(sscanf(line, "%63s", record->entry[record->count].key) == 1);
    const char *hex = equals + 1 + (equals[1] == ' ');
    CHECK(strlen(hex) / 2 <= MAX_VALUE);
    record->entry[record->count].len = from_hex(record->entry[record->count].value, hex);
    record->count++;
}

static void each_record(const char *directory, const char *name, void (*check)(const test_record *))
{
    static char line[2 * MAX_VALUE + 2 * MAX_NAME];
    static test_record record;
    static FILE *file; /* A failed check leaves it open until the next call. */
    if (file)
        fclose(file);
    snprintf(line, sizeof line, "%s/%s", directory, name);
    file = fopen(line, "r");
    if (!file)
        test_fail(__FILE__, __LINE__, "cannot open %s", line);

    unsigned checked = 0;
    record.count = 0;
    for (unsigned number = 1; fgets(line, sizeof line, file); number++) {
        line[strcspn(line, "\n")] = '\0';
        if (line[0] == '[') {
            CHECK(sscanf(line, "[%63[^]]", record.section) == 1);
        } else if (line[0] && line[0] != '#') {
            add_entry(&record, line);
        } else if (!line[0] && record.count) {
            test_note("%s [%s], the record before line %u", name, record.section, number);
            check(&record);
            record.count = 0;
            checked++;
        }
    }
    CHECK(checked > 0 && record.count == 0);
}

void each_shared_record(const char *file, void (*check)(const test_record *))
{
    if (access(SHARED_VECTORS, F_OK) != 0)
        test_skip("the public vectors are not in " SHARED_VECTORS);
    each_record(SHARED_VECTORS, file, check);
}

void each_model_record(const char *file, void (*check)(const test_record *))
{
    each_record(MODEL_VECTORS, file, check);
}
