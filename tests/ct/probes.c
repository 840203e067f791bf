/* See probes.h. The encodings are those of the Arm Architecture Reference Manual, section C4.1. */
#define _DEFAULT_SOURCE /* NOLINT(bugprone-reserved-identifier) */

#include "ct/probes.h"

#ifdef __aarch64__
#include <stdint.h>
#include <sys/mman.h>
#include <unistd.h>

enum { PROBE_WORDS = 4, MAX_PROBES = 1 << 14 };

extern uint32_t _start[], etext[]; /* NOLINT(bugprone-reserved-identifier) */

/* The 64-bit madd and msub (also spelt mul and mneg), smulh and umulh; any udiv and sdiv. */
static bool takes_variable_time(uint32_t instruction)
{
    uint32_t opcode = instruction >> 21;
    return opcode == 0x4d8 || opcode == 0x4da || opcode == 0x4de ||
           (instruction & 0x7fe0f800) == 0x1ac00800;
}

/* eor x18, source, x18, ror #7 */
static uint32_t mix(uint32_t source)
{
    return 0xcac00000 | 18 << 16 | 7 << 10 | (source & 31) << 5 | 18;
}

static uint32_t branch(const uint32_t *from, const uint32_t *to)
{
    return 0x14000000 | (((uintptr_t)to - (uintptr_t)from) / 4 & 0x3ffffff);
}

static bool unlock(uint32_t *start, const uint32_t *end)
{
    char *page = (char *)start - (uintptr_t)start % (uintptr_t)sysconf(_SC_PAGESIZE);
    size_t len = (uintptr_t)end - (uintptr_t)page;
    return mprotect(page, len, PROT_READ | PROT_WRITE | PROT_EXEC) == 0;
}

bool ct_insert_probes(void)
{
    /* On pages of its own: an emulator is slow to write beside code. */
    static _Alignas(4096) uint32_t probes[PROBE_WORDS * MAX_PROBES];
    uint32_t *probe = probes, *const end = probes + PROBE_WORDS * MAX_PROBES;
    if (!unlock(probes, end) || !unlock(_start, etext))
        return false;
    for (uint32_t *site = _start; (uintptr_t)site < (uintptr_t)etext; site++) {
        if (!takes_variable_time(*site))
            continue;
        if (probe == end)
            return false;
        probe[0] = mix(*site >> 5);
        probe[1] = mix(*site >> 16);
        probe[2] = *site;
        probe[3] = branch(probe + 3, site + 1);
        __builtin___clear_cache((char *)probe, (char *)(probe + PROBE_WORDS));
        *site = branch(site, probe);
        __builtin___clear_cache((char *)site, (char *)(site + 1));
        probe += PROBE_WORDS;
    }
    return true;
}
#else
bool ct_insert_probes(void)
{
    return true;
}
#endif
