/* X25519 on x86-64 with MULX and ADX, and AVX2 for the table scan. */
#include <immintrin.h>

#include "x25519/fe64.h"

#include "x25519/divide.inc"
#include "x25519/edwards.h"
#include "x25519/multiply.inc"

static inline void point_add(point *p, const addend *q, const fe *z)
{
    ncv_x25519_point_add_adx(p, q, z);
}

/* Reads every entry. */
static inline void scan(uint64_t entries[1][COMB_WORDS], const uint64_t comb[][COMB_WORDS],
                        const uint8_t digits[1])
{
    const __m256i zero = _mm256_setzero_si256();
    __m256i found[3] = {zero, zero, zero};
    __m256i distance = _mm256_set1_epi32(digits[0] % COMB_ENTRIES);
    for (unsigned e = 0; e < COMB_ENTRIES; e++) {
        const __m256i wanted = _mm256_cmpeq_epi32(distance, zero);
        distance = _mm256_sub_epi32(distance, _mm256_set1_epi32(1));
        for (size_t i = 0; i < 3; i++)
            found[i] |= _mm256_load_si256((const __m256i *)&comb[e][4 * i]) & wanted;
    }
    for (size_t i = 0; i < 3; i++)
        _mm256_storeu_si256((__m256i *)&entries[0][4 * i], found[i]);
}

#include "x25519/base.inc"

void ncv_x25519_multiply_adx(uint64_t u[4], const uint64_t k[4])
{
    multiply(u, k, ncv_x25519_steps_adx);
}

void ncv_x25519_base_adx(uint64_t u[4], const comb_digits *digits)
{
    multiply_base(u, digits);
}
