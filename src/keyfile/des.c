/* Triple DES, with the tables of FIPS 46-3, which numbers bits from 1 at the top. */
#include "keyfile/legacy.h"

enum { ROUNDS = 16 };

static const uint8_t IP[64] = {58, 50, 42, 34, 26, 18, 10, 2, 60, 52, 44, 36, 28, 20, 12, 4,
                               62, 54, 46, 38, 30, 22, 14, 6, 64, 56, 48, 40, 32, 24, 16, 8,
                               57, 49, 41, 33, 25, 17, 9,  1, 59, 51, 43, 35, 27, 19, 11, 3,
                               61, 53, 45, 37, 29, 21, 13, 5, 63, 55, 47, 39, 31, 23, 15, 7};
static const uint8_t P[32] = {16, 7, 20, 21, 29, 12, 28, 17, 1,  15, 23, 26, 5,  18, 31, 10,
                              2,  8, 24, 14, 32, 27, 3,  9,  19, 13, 30, 6,  22, 11, 4,  25};
static const uint8_t PC1[56] = {57, 49, 41, 33, 25, 17, 9,  1,  58, 50, 42, 34, 26, 18,
                                10, 2,  59, 51, 43, 35, 27, 19, 11, 3,  60, 52, 44, 36,
                                63, 55, 47, 39, 31, 23, 15, 7,  62, 54, 46, 38, 30, 22,
                                14, 6,  61, 53, 45, 37, 29, 21, 13, 5,  28, 20, 12, 4};
static const uint8_t PC2[48] = {14, 17, 11, 24, 1,  5,  3,  28, 15, 6,  21, 10, 23, 19, 12, 4,
                                26, 8,  16, 7,  27, 20, 13, 2,  41, 52, 31, 37, 47, 55, 30, 40,
                                51, 45, 33, 48, 44, 49, 39, 56, 34, 53, 46, 42, 50, 36, 29, 32};
/* A word for each row, and a hex digit for each column. */
static const uint64_t S[8][4] = {
    {0xe4d12fb83a6c5907, 0x0f74e2d1a6cb9538, 0x41e8d62bfc973a50, 0xfc8249175b3ea06d},
    {0xf18e6b34972dc05a, 0x3d47f28ec01a69b5, 0x0e7ba4d158c6932f, 0xd8a13f42b67c05e9},
    {0xa09e63f51dc7b428, 0xd709346a285ecbf1, 0xd6498f30b12c5ae7, 0x1ad069874fe3b52c},
    {0x7de3069a1285bc4f, 0xd8b56f03472c1ae9, 0xa690cb7df13e5284, 0x3f06a1d8945bc72e},
    {0x2c417ab6853fd0e9, 0xeb2c47d150fa3986, 0x421bad78f9c5630e, 0xb8c71e2d6f09a453},
    {0xc1af92680d34e75b, 0xaf427c9561de0b38, 0x9ef528c3704a1db6, 0x432c95fabe17608d},
    {0x4b2ef08d3c975a61, 0xd0b7491ae35c2f86, 0x14bdc37eaf680592, 0x6bd814a7950fe23c},
    {0xd2846fb1a93e50c7, 0x1fd8a374c56b0e92, 0x7b419ce206adf358, 0x21e74a8dfc90356b},
};

static uint64_t permute(uint64_t in, unsigned bits, const uint8_t *table, size_t count)
{
    uint64_t out = 0;
    for (size_t i = 0; i < count; i++)
        out = out << 1 | (in >> (bits - table[i]) & 1);
    return out;
}

/* The outer two of six bits pick the row, and the inner four the column. */
static uint64_t substitute(const uint64_t rows[4], uint64_t bits)
{
    ncv_mask odd = ncv_mask_bit(bits);
    uint64_t row = ncv_select(ncv_mask_bit(bits >> 5), ncv_select(odd, rows[3], rows[2]),
                              ncv_select(odd, rows[1], rows[0]));
    for (unsigned i = 1; i <= 4; i++)
        row = ncv_select(ncv_mask_bit(bits >> i), row << (2U << i), row);
    return row >> 60;
}

static uint64_t feistel(uint64_t half, uint64_t round_key)
{
    uint64_t ring = (half & 1) << 33 | half << 1 | half >> 31; /* E reads it in windows of six */
    uint64_t out = 0;
    for (unsigned i = 0; i < 8; i++)
        out = out << 4 | substitute(S[i], ring >> (28 - 4 * i) ^ round_key >> (42 - 6 * i));
    return permute(out, 32, P, sizeof P);
}

/* One DES without IP and its inverse, which cancel between the three. */
static uint64_t des(uint64_t block, const uint8_t key[DES_BLOCK], bool decrypt)
{
    const uint64_t lowest = UINT64_C(1) << 28 | 1; /* of C and of D */
    uint64_t round_keys[ROUNDS];
    uint64_t cd = permute(ncv_load_be64(key), 64, PC1, sizeof PC1);
    for (unsigned i = 0; i < ROUNDS; i++) {
        for (unsigned turns = i < 2 || i == 8 || i == 15 ? 1 : 2; turns > 0; turns--)
            cd = (cd << 1 & ~lowest) | (cd >> 27 & lowest);
        round_keys[decrypt ? ROUNDS - 1 - i : i] = permute(cd, 56, PC2, sizeof PC2);
    }
    for (unsigned i = 0; i < ROUNDS; i++)
        block = block << 32 | (block >> 32 ^ feistel(block & UINT32_MAX, round_keys[i]));
    return block << 32 | block >> 32;
}

void ncv_des3_decrypt(uint8_t block[DES_BLOCK], const uint8_t key[3 * DES_BLOCK])
{
    uint64_t state = permute(ncv_load_be64(block), 64, IP, sizeof IP);
    for (size_t i = 3; i-- > 0;)
        state = des(state, key + DES_BLOCK * i, i != 1);
    uint64_t out = 0;
    for (unsigned i = 0; i < 64; i++)
        out |= (state >> (63 - i) & 1) << (64 - IP[i]);
    ncv_store_be64(block, out);
}
