/* X25519 public keys, by the fixed-base combs of comb.inc. */
#include <neoncurve/x25519.h>

#include "base/wipe.h"
#include "x25519/backend.h"

static const ncv_entry BASES[] = {
#if NCV_HAVE_AVX2
    {"avx2", NCV_AVX2_NEEDS | NCV_CPU_ADX, &ncv_x25519_base_adx},
    {"avx2-mulx", NCV_AVX2_NEEDS, &ncv_x25519_base_mulx},
#endif
#if NCV_HAVE_NEON && NCV_ARCH_AARCH64
    {"wide", NCV_NEON_NEEDS | NCV_CPU_WIDE, &ncv_x25519_base_wide},
#endif
#if NCV_HAVE_NEON
    {"neon", NCV_NEON_NEEDS, &ncv_x25519_base_neon},
#endif
#if NCV_ARCH_ARMV6
    {"portable-umaal", 0, &ncv_x25519_base_umaal},
#elif NCV_X25519_RADIX51
    {"portable", 0, &ncv_x25519_base_radix51},
#else
    {"portable", 0, &ncv_x25519_base_radix25},
#endif
};
NCV_LIST(ncv_x25519_best_base, ncv_x25519_base, BASES)

/* Bit i of d = k/8 + bias stands for plus or minus 2^i times the combs' base 4B, so every digit is
 * odd and no entry is the identity. The bias makes the sum [k]B (gen/tables/x25519_comb.py). */
void ncv_x25519_recode(comb_digits *digits, const uint64_t k[4])
{
    uint32_t d[(COMB_COUNT * COMB_TEETH * COMB_ROWS + 31) / 32] = {0};
    uint64_t sum = 0;
    NCV_UNROLL
    for (unsigned i = 0; i < 8; i++) {
        const uint64_t eighth = k[i / 2] >> 3 | (i < 6 ? k[i / 2 + 1] << 61 : 0);
        sum += (uint32_t)(eighth >> i % 2 * 32);
        sum += (uint32_t)(ncv_x25519_comb_bias[i / 2] >> i % 2 * 32);
        d[i] = (uint32_t)sum;
        sum >>= 32;
    }

    /* Four rows at a time, one in each byte. */
    const uint32_t ones = 0x01010101;
    for (unsigned comb = 0; comb < COMB_COUNT; comb++) {
        for (unsigned row = 0; row < COMB_ROWS; row += 4) {
            uint32_t teeth = 0;
            NCV_UNROLL
            for (unsigned tooth = 0; tooth < COMB_TEETH; tooth++) {
                const unsigned bit = row + COMB_ROWS * (tooth + COMB_TEETH * comb);
                uint32_t bits = d[bit / 32] >> bit % 32 & 15;
                bits |= bits << 7;
                teeth |= ((bits | bits << 14) & ones) << tooth;
            }
            /* The table holds only the patterns whose top tooth is positive. */
            const uint32_t negative = ~teeth >> (COMB_TEETH - 1) & ones;
            const uint32_t index =
                (teeth ^ ((negative << 8) - negative)) & (COMB_ENTRIES - 1) * ones;
            ncv_store_le32(&digits->at[comb][row], index | negative << COMB_SIGN_BIT);
        }
    }
}

static NCV_NOINLINE void derive_public(uint8_t pub[32], const uint8_t secret[32],
                                       const ncv_x25519_base *base)
{
    uint64_t words[4];
    comb_digits digits;
    load_clamped(words, secret);
    ncv_x25519_recode(&digits, words);
    base->multiply(words, &digits);
    store_words(pub, words);
}

ncv_status ncv_x25519_public(uint8_t pub[32], const uint8_t secret[32])
{
    NCV_FIXED_TIMING;
    const ncv_x25519_base *base = ncv_x25519_best_base();
    derive_public(pub, secret, base);
    ncv_wipe_traces(base->stack);
    return NCV_OK;
}

/* Keys are stored clamped, as OpenSSL and WireGuard store theirs. */
static NCV_NOINLINE void clamp_and_derive(uint8_t pub[32], uint8_t secret[32],
                                          const ncv_x25519_base *base)
{
    secret[0] &= 0xf8;
    secret[31] = (secret[31] & 0x7f) | 0x40;
    derive_public(pub, secret, base);
}

ncv_status ncv_x25519_keygen(uint8_t pub[32], uint8_t secret[32], const ncv_rng *rng)
{
    NCV_FIXED_TIMING;
    const ncv_x25519_base *base = ncv_x25519_best_base();
    const ncv_status status = ncv_random(secret, NCV_X25519_SIZE, rng);
    if (status != NCV_OK) {
        ncv_wipe(pub, NCV_X25519_SIZE);
        return status;
    }
    clamp_and_derive(pub, secret, base);
    ncv_wipe_traces(base->stack);
    return NCV_OK;
}
