/* Scalar decomposition and recoding. */
#include "fourq/recode.h"

#include "base/product32.h"
#include "fourq/group.h"

/* a b modulo 2^64, without the 64-bit product, whose time may depend on its operands. */
NCV_INLINE uint64_t low_product(uint64_t a, uint64_t b)
{
    const uint64_t middle = ncv_mul32((uint32_t)a, (uint32_t)(b >> 32));
    return ncv_umul32_add(ncv_umul32_add(middle, (uint32_t)(a >> 32), (uint32_t)b) << 32,
                          (uint32_t)a, (uint32_t)b);
}

/* Babai rounding (Costello and Longa, Proposition 5). The results fit 64 bits, so all but the
 * rounding itself is computed modulo 2^64. */
void ncv_fourq_decompose(uint64_t a[4], const uint8_t k[32])
{
    const ncv_fourq_lattice *basis = &ncv_fourq_basis;
    uint64_t words[4];
    ncv_words_load_le(words, 4, k, 32);
    for (int i = 0; i < 4; i++)
        a[i] = basis->offset[i];
    a[0] += words[0];

    for (int j = 0; j < 4; j++) {
        uint64_t product[5];
        ncv_words_mul(product, 5, words, 4, basis->ell[j], 4);
        for (int i = 0; i < 4; i++)
            a[i] -= low_product(product[4], basis->row[j][i]);
    }

    ncv_mask even = ncv_mask_bit(~a[0] & 1);
    for (int i = 0; i < 4; i++)
        a[i] += basis->row[3][i] & even;
}

/* The odd a[0] is written with digits +1 and -1, and the others with 0 and the same signs. If m has
 * a bit wherever the sign is negative, the digits b of a value v satisfy v + m = b xor m, so all 65
 * come from one addition. */
void ncv_fourq_recode(ncv_fourq_digits *r, const uint8_t k[32])
{
    uint64_t a[4];
    ncv_fourq_decompose(a, k);

    uint64_t negative = ~(a[0] >> 1), plane[4] = {negative};
    unsigned top = 0;
    for (int i = 1; i < 4; i++) {
        top |= (unsigned)ncv_words_add(&plane[i], &a[i], &negative, 1) << i;
        plane[i] ^= negative;
    }

    /* Gathers four digits at a time, one in each byte. */
    for (int half = 0; half < 2; half++) {
        for (int bit = 0; bit < 8; bit++) {
            uint32_t four = 0;
            for (int i = 0; i < 4; i++)
                four |= ((uint32_t)(plane[i] >> (32 * half)) >> bit & 0x01010101) << i;
            for (int byte = 0; byte < 4; byte++)
                r->digit[32 * half + 8 * byte + bit] = (uint8_t)(four >> (8 * byte));
        }
    }
    r->digit[64] = (uint8_t)top;
}

/* Hamburg's signed comb. An odd k below 2^D is the sum of (2 b_i - 1) 2^i over i < D, where the b_i
 * are the bits of (k + 2^D - 1)/2: those of k from the second on, and a top bit. */
NCV_INLINE void recode_signed_comb(uint8_t *digits, const uint64_t reduced[4], unsigned tables,
                                   unsigned teeth, unsigned spacing)
{
    const unsigned span = tables * teeth * spacing;
    const uint32_t ones = 0x01010101, indices = ((1U << (teeth - 1)) - 1) * ones;
    uint64_t odd[4], plus_n[4];
    ncv_words_add(plus_n, reduced, ncv_fourq_order.n, 4);
    ncv_words_select(odd, ncv_mask_bit(reduced[0] & 1), reduced, plus_n, 4);
    odd[span / 64] |= UINT64_C(1) << (span % 64);

    for (unsigned t = 0; t < tables; t++) {
        uint32_t bits[8];
        for (unsigned l = 0; l < teeth; l++) {
            unsigned at = 1 + spacing * (teeth * t + l);
            uint64_t next = at < 192 ? odd[at / 64 + 1] : 0;
            bits[l] = (uint32_t)(odd[at / 64] >> (at % 64) | next << 1 << (63 - at % 64));
        }
        /* Four digits at a time, one in each byte. */
        for (unsigned j = 0; j < spacing; j += 4) {
            uint32_t four = 0;
            for (unsigned l = 0; l < teeth; l++) {
                uint32_t spread = bits[l] >> j & 15;
                spread |= spread << 7;
                four |= ((spread | spread << 14) & ones) << l;
            }
            const uint32_t negative = ~four >> (teeth - 1) & ones;
            four = ((four ^ ((negative << 8) - negative)) & indices) << 1 | negative;
            for (unsigned i = 0; i < 4 && j + i < spacing; i++)
                digits[(j + i) * tables + t] = (uint8_t)(four >> 8 * i);
        }
    }
}

void ncv_fourq_recode_comb(ncv_fourq_comb *r, const uint8_t k[32])
{
    uint64_t reduced[4];
    ncv_modn_reduce_le(reduced, k, 32, &ncv_fourq_order);
    recode_signed_comb((uint8_t *)r->digit, reduced, COMB_TABLES, COMB_TEETH, COMB_SPACING);
}

void ncv_fourq_recode_known(ncv_fourq_known_digits *r, const uint64_t k[4], const uint8_t l[32])
{
    uint64_t reduced[4];
    ncv_modn_reduce_le(reduced, l, 32, &ncv_fourq_order);
    recode_signed_comb((uint8_t *)r->of_base, k, BASE_TABLES, BASE_TEETH, BASE_SPACING);
    recode_signed_comb((uint8_t *)r->of_key, reduced, KEY_TABLES, KEY_TEETH, KEY_SPACING);
}

void ncv_fourq_recode_vartime(ncv_fourq_nafs *r, const uint8_t k[32], unsigned width)
{
    uint64_t a[4];
    ncv_fourq_decompose(a, k);
    r->length = 0;
    for (int i = 0; i < 4; i++) {
        size_t length = ncv_words_naf_vartime(r->digit[i], NCV_FOURQ_DIGITS, &a[i], 1, width);
        if (length > r->length)
            r->length = length;
    }
}
