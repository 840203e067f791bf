/* X25519 on one tier of the kernels in full words.
 *
 * Needs: TIER, as fe64.h does.
 * Gives: the operations TIER(ladder), TIER(many) and TIER(base).
 */
#include "x25519/fe64.h"

#include "x25519/edwards.h"

#if NCV_ARCH_X86_64
#include <immintrin.h>

/* Reads every entry. Counting down from the index, the last entry before zero is passed is kept. */
static inline void scan_avx2(uint64_t entry[COMB_WORDS], const uint64_t comb[][COMB_WORDS],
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
#define scan scan_avx2
#define LADDER_LANES ncv_x25519_ladder_lanes
#endif

/* With 32-bit words, the calls of an addition in C cost little beside its products. */
#if !NCV_ARCH_ARMV6
#define point_add TIER(point_add)
#if !NCV_SMALL_TABLES
#define ADD_AND_SCAN(p, q, entry, comb, digits)                                                    \
    TIER(add_and_scan)(p, q, &(p)->z, entry, comb, (digits)[0] % COMB_ENTRIES)
#endif
#endif

#define LANES 1
#include "x25519/comb.inc"

static void multiply_words(uint64_t u[4], const uint64_t k[4])
{
    multiply(u, k, TIER(steps));
}

static void many_words(uint64_t (*u)[4], size_t count, const uint64_t k[4])
{
    multiply_many(u, count, k, TIER(steps));
}

const ncv_x25519_many TIER(many) = {NCV_ARCH_X86_64 ? 6656 : 4096, many_words};
const ncv_x25519_ladder TIER(ladder) = {2048, multiply_words};
const ncv_x25519_base TIER(base) = {3072, multiply_base};
