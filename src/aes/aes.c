/* Portable bitsliced AES on four blocks at once.
 *
 * plane[i] holds bit i of all 64 bytes. The byte in row r and column c of block n is at position
 * 16 r + 4 c + n, so that rotating a plane by 16 moves every byte to the next row.
 */
#include "aes/aes.h"

#include "aes/schedule.h"
#include "generated/aes_sbox.inc"

/* Exchanges the bits of *b under `mask` with those `shift` places higher in *a. */
static inline void swap_bits(uint64_t *a, uint64_t *b, uint64_t mask, unsigned shift)
{
    const uint64_t difference = (*a >> shift ^ *b) & mask;
    *b ^= difference;
    *a ^= difference << shift;
}

/* Within each byte position, bit i of word j trades places with bit j of word i. */
static void transpose(uint64_t w[8])
{
    for (size_t i = 0; i < 4; i++)
        swap_bits(&w[2 * i], &w[2 * i + 1], 0x5555555555555555, 1);
    for (size_t i = 0; i < 4; i++)
        swap_bits(&w[i + (i & 2)], &w[i + (i & 2) + 2], 0x3333333333333333, 2);
    for (size_t i = 0; i < 4; i++)
        swap_bits(&w[i], &w[i + 4], 0x0f0f0f0f0f0f0f0f, 4);
}

/* Word n takes columns 0 and 2 of block n, their bytes alternating; word n + 4, columns 1 and 3. */
static void slice(uint64_t plane[8], const uint8_t *in, size_t blocks)
{
    for (size_t n = 0; n < AES_PORTABLE_LANES; n++) {
        uint64_t a = n < blocks ? ncv_load_le64(in + AES_BLOCK * n) : 0;
        uint64_t b = n < blocks ? ncv_load_le64(in + AES_BLOCK * n + 8) : 0;
        swap_bits(&a, &b, 0x00ff00ff00ff00ff, 8);
        swap_bits(&a, &b, 0x0000ffff0000ffff, 16);
        swap_bits(&a, &b, 0x00000000ffffffff, 32);
        plane[n] = a;
        plane[n + 4] = b;
    }
    transpose(plane);
}

static void unslice(uint8_t *out, uint64_t plane[8], size_t blocks)
{
    transpose(plane);
    for (size_t n = 0; n < blocks; n++) {
        uint64_t a = plane[n];
        uint64_t b = plane[n + 4];
        swap_bits(&a, &b, 0x00000000ffffffff, 32);
        swap_bits(&a, &b, 0x0000ffff0000ffff, 16);
        swap_bits(&a, &b, 0x00ff00ff00ff00ff, 8);
        ncv_store_le64(out + AES_BLOCK * n, a);
        ncv_store_le64(out + AES_BLOCK * n + 8, b);
    }
}

static void shift_rows(uint64_t plane[8])
{
    for (size_t i = 0; i < 8; i++) {
        uint64_t x = plane[i];
        swap_bits(&x, &x, 0x00ff00ff00000000, 8); /* rows 2 and 3, by two columns */
        plane[i] = (x & 0x0000ffff0000ffff) | (x >> 4 & 0x0fff00000fff0000) |
                   (x << 12 & 0xf0000000f0000000); /* rows 1 and 3, by one */
    }
}

/* With t[r] = x[r] + x[r + 1], row r becomes 2 t[r] + x[r + 1] + t[r + 2]. */
static void mix_columns(uint64_t plane[8])
{
    const uint64_t overflow = plane[7] ^ (plane[7] >> 16 | plane[7] << 48);
    uint64_t lower = 0;
    for (size_t i = 0; i < 8; i++) {
        const uint64_t next_row = plane[i] >> 16 | plane[i] << 48;
        const uint64_t t = plane[i] ^ next_row;
        plane[i] = lower ^ next_row ^ (t >> 32 | t << 32);
        lower = t;
    }
    plane[0] ^= overflow; /* z^8 = z^4 + z^3 + z + 1 */
    plane[1] ^= overflow;
    plane[3] ^= overflow;
    plane[4] ^= overflow;
}

static void add_round_key(uint64_t plane[8], const uint64_t key[8])
{
    for (size_t i = 0; i < 8; i++)
        plane[i] ^= key[i];
}

/* Undoes the linear map A of the S-box. */
static void unmap(uint64_t plane[8])
{
    uint64_t x[8];
    memcpy(x, plane, sizeof x);
    for (size_t i = 0; i < 8; i++)
        plane[i] = x[(i + 2) % 8] ^ x[(i + 5) % 8] ^ x[(i + 7) % 8];
}

static void encrypt_planes(uint64_t plane[8], const ncv_aes_key *key)
{
    add_round_key(plane, key->planes[0]);
    for (size_t round = 1; round <= key->rounds; round++) {
        sbox_planes(plane);
        shift_rows(plane);
        if (round < key->rounds)
            mix_columns(plane);
        add_round_key(plane, key->planes[round]);
    }
}

/* Only key files are decrypted, so this favours size. ShiftRows and MixColumns have order 4, and
 * the circuit is A(1/x), whose inverse is the circuit between two of A^-1. */
static void decrypt_planes(uint64_t plane[8], const ncv_aes_key *key)
{
    for (size_t round = key->rounds; round > 0; round--) {
        add_round_key(plane, key->planes[round]);
        for (int i = 0; i < 3 && round < key->rounds; i++)
            mix_columns(plane);
        for (int i = 0; i < 3; i++)
            shift_rows(plane);
        unmap(plane);
        sbox_planes(plane);
        unmap(plane);
    }
    add_round_key(plane, key->planes[0]);
}

static void each_block(uint8_t *out, const ncv_aes_key *key, const uint8_t *in, size_t blocks,
                       void (*cipher)(uint64_t *, const ncv_aes_key *))
{
    for (size_t done = 0; done < blocks; done += AES_PORTABLE_LANES) {
        const size_t n = blocks - done < AES_PORTABLE_LANES ? blocks - done : AES_PORTABLE_LANES;
        uint64_t plane[8];
        slice(plane, in + AES_BLOCK * done, n);
        cipher(plane, key);
        unslice(out + AES_BLOCK * done, plane, n);
    }
}

void ncv_aes_encrypt(uint8_t *out, const ncv_aes_key *key, const uint8_t *in, size_t blocks)
{
    each_block(out, key, in, blocks, encrypt_planes);
}

void ncv_aes_decrypt(uint8_t *out, const ncv_aes_key *key, const uint8_t *in, size_t blocks)
{
    each_block(out, key, in, blocks, decrypt_planes);
}

static uint32_t sub_word(uint32_t word)
{
    const uint32_t ones = 0x01010101;
    uint64_t plane[8];
    for (size_t i = 0; i < 8; i++)
        plane[i] = word >> i;
    sbox_planes(plane);
    uint32_t result = AES_SBOX_CONSTANT * ones;
    for (size_t i = 0; i < 8; i++)
        result ^= ((uint32_t)plane[i] & ones) << i;
    return result;
}

void ncv_aes_key_init(ncv_aes_key *key, const uint8_t *bytes, size_t len)
{
    aes_schedule schedule;
    aes_expand(&schedule, bytes, len, sub_word);
    key->rounds = schedule.rounds;
    for (size_t round = 0; round <= key->rounds; round++) {
        uint8_t copies[AES_PORTABLE_LANES * AES_BLOCK];
        for (size_t i = 0; i < sizeof copies; i++)
            copies[i] = schedule.key[round][i % AES_BLOCK] ^ (round ? AES_SBOX_CONSTANT : 0);
        slice(key->planes[round], copies, AES_PORTABLE_LANES);
    }
}
