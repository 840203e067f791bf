/* Draws inputs, places buffers, and compares back ends. */
#define _DEFAULT_SOURCE /* NOLINT(bugprone-reserved-identifier) */

#include "session.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

#include "harness/tiers.h"

enum { SLOT = 1 << 16 }; /* A multiple of every page size. */

void give_up(const session *s, const char *file, int line, const char *what)
{
    fprintf(stderr, "%s:%d: %s\n  subject %u, seed %llu, placement %u, features %#x\n", file, line,
            what, s->subject, (unsigned long long)s->seed, s->placement,
            (unsigned)ncv_cpu_features());
    for (const field *f = s->fields; f < s->fields + s->count; f++) {
        fprintf(stderr, "  %s (%zu) ", f->name, f->len);
        for (size_t i = 0; i < f->len && i < 160; i++)
            fprintf(stderr, "%02x", f->data[i]);
        fputc('\n', stderr);
    }
    abort();
}

static uint8_t draw(session *s)
{
    if (s->drawn < s->input_len)
        return s->input[s->drawn++];
    s->stream = (s->stream ^ s->stream >> 29) * 6364136223846793005U + 1442695040888963407U;
    return (uint8_t)(s->stream >> 56); /* The constants are Knuth's. */
}

size_t pick(session *s, size_t bound)
{
    uint32_t high = draw(s);
    return (high << 8 | draw(s)) * (uint32_t)bound >> 16;
}

size_t pick_length(session *s, int bits)
{
    return pick(s, (size_t)2 << pick(s, (size_t)bits));
}

uint8_t *room(session *s, const char *name, size_t len)
{
    EXPECT(s->count < MAX_FIELDS && len <= MAX_FIELD_SIZE);
    uint8_t **slot = &s->slots[s->count];
    if (!*slot) {
        uint8_t *pages = mmap(NULL, 3 * SLOT, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
        EXPECT(pages != MAP_FAILED && mprotect(pages + SLOT, SLOT, PROT_READ | PROT_WRITE) == 0);
        *slot = pages + SLOT;
    }
    size_t offset = s->placement & (name[0] == '_' ? 8 : 15);
    uint8_t *data = *slot + (s->placement == AT_END ? SLOT - len : offset);
    memset(data, (int)s->placement + 1, len); /* So a byte that is not written shows. */
    s->fields[s->count++] = (field){name, data, len};
    return data;
}

uint8_t *given(session *s, const char *name, size_t len)
{
    static const uint8_t EDGES[] = {0x00, 0xff, 0x01, 0x80, 0x7f, 0xfe, 0xed, 0xec};
    uint8_t *data = room(s, name, len);
    const size_t style = pick(s, 8);
    uint8_t run = 0;
    for (size_t i = 0; i < len; i++) {
        const uint8_t byte = draw(s);
        const bool ends_word = ((i + 1) & 7) < 2, ends_field = i == 0 || i + 1 == len;
        if (style == 0 ? i == 0 : style == 1 ? (i & 7) == 0 : byte < 16)
            run = EDGES[byte & 1];
        const bool is_edge = byte & 0x80 && (style == 0 ? ends_field : style == 1 && ends_word);
        data[i] = style > 2 ? byte : is_edge ? EDGES[byte >> 1 & 7] : run;
    }
    return data;
}

int keep(session *s, const char *name, int number)
{
    *room(s, name, 1) = (uint8_t)number;
    return number;
}

uint8_t *unkept(session *s, size_t len)
{
    uint8_t *data = room(s, "unkept", len);
    s->fields[s->count - 1].len = 0;
    return data;
}

const field *field_named(const session *s, const char *name)
{
    for (size_t i = 0; i < s->count; i++)
        if (strcmp(s->fields[i].name, name) == 0)
            return &s->fields[i];
    return NULL;
}

int kept(const session *s, const char *name)
{
    const field *number = field_named(s, name);
    EXPECT(number);
    return number->data[0];
}

static int fill_drawn(void *user, uint8_t *out, size_t len)
{
    for (size_t i = 0; i < len; i++)
        out[i] = draw(user);
    return 0;
}

uint64_t run_once(session *s, const operation *op)
{
    s->drawn = s->count = 0;
    s->stream = s->seed << 32 | s->subject << 8 | (unsigned)(op - OPERATIONS);
    s->rng = (ncv_rng){fill_drawn, s};
    op->run(s);
    uint64_t digest = s->count;
    for (const field *f = s->fields; f < s->fields + s->count; f++)
        for (size_t i = 0; i < f->len; i++)
            digest = (digest ^ digest >> 32 ^ f->data[i]) * 0x100000001b3;
    return digest;
}

uint64_t run_on_every_backend(session *s, const operation *op)
{
    static test_tiers tiers;
    if (!tiers.count)
        tiers = test_tiers_of(NULL, ncv_cpu_detect());
    uint64_t first = 0;
    for (size_t i = 0; i < tiers.count; i++) {
        ncv_cpu_force(tiers.at[i].features);
        const uint64_t digest = run_once(s, op);
        if (i == 0)
            first = digest;
        else if (digest != first)
            give_up(s, op->name, 0, "this back end disagrees with the portable one");
    }
    return first;
}
