/* MD5 (RFC 1321), a byte at a time: it hashes only a passphrase and a salt. */
#include "generated/md5_constants.h"
#include "keyfile/legacy.h"

typedef struct {
    uint32_t state[4], len;
    uint8_t block[64];
} md5;

static void absorb(md5 *m, uint32_t byte)
{
    static const uint8_t SHIFTS[4][4] = {
        {7, 12, 17, 22}, {5, 9, 14, 20}, {4, 11, 16, 23}, {6, 10, 15, 21}};
    m->block[m->len++ % 64] = (uint8_t)byte;
    if (m->len % 64 != 0)
        return;
    uint32_t a = m->state[0], b = m->state[1], c = m->state[2], d = m->state[3];
    for (size_t i = 0; i < 64; i++) {
        const uint32_t mixed[] = {d ^ (b & (c ^ d)), c ^ (d & (b ^ c)), b ^ c ^ d, c ^ (b | ~d)};
        const size_t word[] = {i, 5 * i + 1, 3 * i + 5, 7 * i};
        uint32_t sum =
            a + mixed[i / 16] + MD5_SINES[i] + ncv_load_le32(m->block + word[i / 16] % 16 * 4);
        unsigned shift = SHIFTS[i / 16][i % 4];
        a = d;
        d = c;
        c = b;
        b += sum << shift | sum >> (32 - shift);
    }
    m->state[0] += a;
    m->state[1] += b;
    m->state[2] += c;
    m->state[3] += d;
}

void ncv_md5(uint8_t digest[MD5_SIZE], const ncv_span *parts, size_t count)
{
    md5 m = {.state = {0x67452301, 0xefcdab89, 0x98badcfe, 0x10325476}};
    for (; count > 0; count--, parts++) {
        for (size_t i = 0; i < parts->len; i++)
            absorb(&m, parts->at[i]);
    }
    uint64_t bits = (uint64_t)m.len << 3;
    absorb(&m, 0x80);
    while (m.len % 64 != 56)
        absorb(&m, 0);
    for (; m.len % 64 != 0; bits >>= 8)
        absorb(&m, (uint8_t)bits);
    for (size_t i = 0; i < 4; i++)
        ncv_store_le32(digest + 4 * i, m.state[i]);
}
