/* X25519 on x86-64 with MULX and ADX, and AVX2 for the table scan. */
#include <immintrin.h>

#include "x25519/fe64.h"

static inline void point_add(point *p, const addend *q, const fe *z)
{
    ncv_x25519_point_add_adx(p, q, z);
}

/* Reads every entry. Counting down from the index, the last entry before zero is passed is kept. */
static inline void scan(uint64_t entry[COMB_WORDS], const uint64_t comb[][COMB_WORDS],
                        const uint8_t digits[1])
{
    __m256d found[3];
    __m256i remaining = _mm256_set1_epi32(~(digits[0] % COMB_ENTRIES));
    for (size_t i = 0; i < 3; i++)
        found[i] = _mm256_load_pd((const double *)&comb[0][4 * i]);
    NCV_UNROLL
    for (size_t e = 1; e < COMB_ENTRIES; e++) {
        remaining = _mm256_sub_epi32(remaining, _mm256_set1_epi32(-1));
        __asm__("" : "+x"(remaining)); /* or gcc keeps a constant for each entry */
        /* From the intrinsic, gcc adds a comparison for each entry. */
        for (size_t i = 0; i < 3; i++)
            __asm__("vblendvpd %2, %1, %0, %0"
                    : "+x"(found[i])
                    : "m"(*(const __m256d *)&comb[e][4 * i]), "x"(remaining));
    }
    for (size_t i = 0; i < 3; i++)
        _mm256_storeu_pd((double *)&entry[4 * i], found[i]);
}

#if !NCV_SMALL_TABLES
#define ADD_AND_SCAN(p, q, entry, comb, digits)                                                    \
    ncv_x25519_add_and_scan_adx(p, q, &(p)->z, entry, comb, (digits)[0] % COMB_ENTRIES)
#endif

#define LANES 1
#include "x25519/comb.inc"

static void multiply_adx(uint64_t u[4], const uint64_t k[4])
{
    multiply(u, k, ncv_x25519_steps_adx);
}

const ncv_x25519_ladder ncv_x25519_ladder_adx = {2048, multiply_adx};
const ncv_x25519_base ncv_x25519_base_adx = {3072, multiply_base};
