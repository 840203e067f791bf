/* Proofs by exhaustion for the carry-less kernels.
 *
 * A kernel that only XORs, shifts and masks the carry-less products of one operand's bits with the
 * other's is bilinear, so it is right for all inputs if it is right for all pairs of monomials. The
 * portable multiplier is bilinear only if no carry of its integer products reaches a bit that is
 * kept, which is checked for every integer product that it can form.
 */
#include <neoncurve/neoncurve.h>

#include "arch/portable/vec.h"
#include "base/cpu.h"
#include "ec2m/curve.h"
#include "gcm/ghash_neon.h"
#include "gf2m/field.h"
#include "harness/harness.h"
#include "poly/backend.h"

enum { MAX_BITS = 64 * NCV_FE_WORDS };

/* Under an emulator, only the full tests take operands of more than this many words. */
static bool affordable(unsigned words)
{
    const bool slow = !NCV_ARCH_X86_64 || strcmp(test_backend(), "portable") == 0;
    return words <= (slow ? 4 : NCV_FE_WORDS) || test_full();
}

static void set_monomial(void *words, size_t size, unsigned exponent)
{
    const uint64_t bit = (uint64_t)1 << exponent % 64;
    memset(words, 0, size);
    memcpy((uint8_t *)words + 8 * (exponent / 64), &bit, sizeof bit);
}

/* Fields */

typedef struct {
    const ncv_gf2m *field;
    void (*mul)(vec *r, const vec *a, const vec *b);
    void (*mul_sum)(vec *r, const vec *a, const vec *b, const vec *c, const vec *d);
    void (*sqr)(vec *r, const vec *a);
    void (*sqr_n)(vec *r, const vec *a, unsigned times);
    void (*mul_b)(vec *r, const vec *a);
} kernels;

/* Those of every field on every back end; NULL where the library has none. */
#define DECLARE(b, B, f)                                                                           \
    __attribute__((weak)) void ncv_##f##_mul_##b(vec *, const vec *, const vec *),                 \
        ncv_##f##_mul_sum_##b(vec *, const vec *, const vec *, const vec *, const vec *),          \
        ncv_##f##_sqr_##b(vec *, const vec *), ncv_##f##_sqr_n_##b(vec *, const vec *, unsigned),  \
        ncv_##f##_mul_b_##b(vec *, const vec *);
#define ROW(b, B, f)                                                                               \
    {&ncv_##f,          ncv_##f##_mul_##b,   ncv_##f##_mul_sum_##b,                                \
     ncv_##f##_sqr_##b, ncv_##f##_sqr_n_##b, ncv_##f##_mul_b_##b},
#define DECLARE_FIELD(f) NCV_EACH_BACKEND(DECLARE, f)
#define ROWS_OF_FIELD(f) NCV_EACH_BACKEND(ROW, f)
#define ADDRESS(f) &ncv_##f,

NCV_EACH_FIELD(DECLARE_FIELD)
static const kernels KERNELS[] = {NCV_EACH_FIELD(ROWS_OF_FIELD)};

/* z^i mod f, by shifting. */
static uint64_t powers[4 * MAX_BITS][NCV_FE_WORDS];

static void list_powers(const ncv_gf2m *field)
{
    set_monomial(powers[0], sizeof powers[0], 0);
    for (size_t i = 1; i < NCV_COUNT(powers); i++) {
        uint64_t *p = powers[i];
        for (size_t w = 0; w < NCV_FE_WORDS; w++)
            p[w] = powers[i - 1][w] << 1 | (w ? powers[i - 1][w - 1] >> 63 : 0);
        const uint64_t top = p[field->degree / 64] >> field->degree % 64;
        p[field->degree / 64] ^= top << field->degree % 64;
        for (size_t t = 0; t < field->tap_count; t++)
            p[field->taps[t] / 64] ^= top << field->taps[t] % 64;
    }
}

/* An odd number of words leaves a last lane, which must be zero. */
static bool is_residue(const ncv_gf2m *field, const vec *a, const uint64_t *want)
{
    uint64_t words[NCV_FE_WORDS];
    ncv_fe_to_words(field, words, a);
    return memcmp(words, want, sizeof words) == 0 && !(field->words % 2 && a[field->vecs - 1][1]);
}

static bool squares(const kernels *k, const vec *a, unsigned i)
{
    ncv_fe once, looped, twice;
    k->sqr(once, a);
    k->sqr_n(looped, a, 1);
    k->sqr_n(twice, a, 2);
    return is_residue(k->field, once, powers[2 * i]) &&
           is_residue(k->field, looped, powers[2 * i]) &&
           is_residue(k->field, twice, powers[4 * i]);
}

static bool multiplies_by_b(const kernels *k, const vec *a)
{
    const ncv_fe b = {{0x2387, 0}}; /* That of B-251. */
    ncv_fe got, want;
    k->mul_b(got, a);
    k->mul(want, a, b);
    return ncv_fe_equal(k->field, got, want);
}

/* Reducing is slow, so it is skipped for a result that has passed for this exponent before. */
static bool is_power(const ncv_gf2m *field, const vec *a, unsigned exponent, ncv_fe *passed)
{
    vec difference = VEC_ZERO, any = VEC_ZERO;
    for (unsigned v = 0; v < field->vecs; v++) {
        difference |= a[v] ^ passed[exponent][v];
        any |= a[v];
        passed[exponent][v] = a[v];
    }
    return (any[0] | any[1]) &&
           (!(difference[0] | difference[1]) || is_residue(field, a, powers[exponent]));
}

/* The operands are any words, so the monomials run past the degree. */
static bool right_on_monomials(const kernels *k)
{
    static ncv_fe z[MAX_BITS], passed[2 * MAX_BITS];
    const ncv_fe zero = {{0}};
    const unsigned bits = 64 * k->field->words;
    list_powers(k->field);
    memset(passed, 0, sizeof passed);
    for (unsigned i = 0; i < bits; i++)
        set_monomial(z[i], sizeof z[i], i);
    for (unsigned i = 0; i < bits; i++) {
        test_note("GF(2^%u), z^%u", k->field->degree, i);
        if (!squares(k, z[i], i) || (k->mul_b && !multiplies_by_b(k, z[i])))
            return false;
        for (unsigned j = 0; j < bits; j++) {
            ncv_fe r[3];
            k->mul(r[0], z[i], z[j]);
            k->mul_sum(r[1], z[i], z[j], zero, zero);
            k->mul_sum(r[2], zero, zero, z[i], z[j]);
            for (size_t n = 0; n < NCV_COUNT(r); n++)
                if (!is_power(k->field, r[n], i + j, passed))
                    return false;
        }
    }
    return true;
}

TEST(field_kernels_are_right_on_all_monomials)
{
    static const ncv_gf2m *const FIELDS[] = {NCV_EACH_FIELD(ADDRESS)};
    for (size_t i = 0; i < NCV_COUNT(FIELDS); i++) {
        const kernels *k = KERNELS;
        while (k->mul != FIELDS[i]->ops()->mul)
            CHECK(++k < KERNELS + NCV_COUNT(KERNELS));
        if (affordable(k->field->words))
            CHECK(right_on_monomials(k));
    }
}

/* The Frobenius map is linear, and may square its three coordinates in one vector. */
TEST(frobenius_is_right_on_all_monomials)
{
    const ncv_curve *curve;
    for (size_t c = 0; (curve = ncv_curve_at(c)); c++) {
        if (!curve->koblitz)
            continue;
        const ncv_gf2m *field = curve->field;
        const uint64_t zero[NCV_FE_WORDS] = {0};
        list_powers(field);
        for (unsigned n = 0; n < 3 * 64U * field->words; n++) {
            const unsigned coordinate = n % 3, i = n / 3;
            test_note("%s, z^%u in coordinate %u", curve->name, i, coordinate);
            for (unsigned times = 1; times <= 2; times++) {
                ncv_xzs p = {0};
                vec *parts[] = {p.x, p.z, p.s};
                set_monomial(parts[coordinate], sizeof p.x, i);
                curve->ops()->shift(&p, times, curve);
                for (unsigned j = 0; j < 3; j++)
                    CHECK(is_residue(field, parts[j], j == coordinate ? powers[i << times] : zero));
            }
        }
    }
}

static void mul_with_one_wrong_term(vec *r, const vec *a, const vec *b)
{
    ncv_f128_mul_portable(r, a, b);
    r[0][0] ^= a[0][1] >> 63 & b[0][0] >> 17 & 1;
}

TEST_ONCE(one_wrong_term_is_found)
{
    kernels planted = KERNELS[0];
    planted.mul = mul_with_one_wrong_term;
    CHECK(!right_on_monomials(&planted));
}

/* Polynomials */

static void check_poly_kernel(ncv_poly_kernel *kernel, unsigned words)
{
    uint64_t a[NCV_POLY_MOST_KERNELS], b[NCV_POLY_MOST_KERNELS], r[2 * NCV_POLY_MOST_KERNELS];
    for (unsigned i = 0; i < 64 * words; i++) {
        test_note("%u words, z^%u", words, i);
        set_monomial(a, sizeof a, i);
        for (unsigned j = 0; j < 64 * words; j++) {
            set_monomial(b, sizeof b, j);
            kernel(r, a, b);
            r[(i + j) / 64] ^= (uint64_t)1 << (i + j) % 64;
            for (unsigned w = 0; w < 2 * words; w++)
                CHECK(r[w] == 0);
        }
    }
}

TEST(polynomial_kernels_are_right_on_all_monomials)
{
    for (unsigned words = 1; words <= ncv_poly_ops()->kernel_words && affordable(words); words++)
        check_poly_kernel(ncv_poly_ops()->kernel[words - 1], words);
}

/* GHASH, whose first bit is the constant term. */

static void set_block(uint8_t block[16], const uint64_t *words)
{
    memset(block, 0, 16);
    for (unsigned i = 0; i < 128; i++)
        block[i / 8] |= (uint8_t)((words[i / 64] >> i % 64 & 1) << (7 - i % 8));
}

static uint8_t (*ghash_powers(void))[16]
{
    static uint8_t blocks[4 * MAX_BITS][16];
    list_powers(&ncv_f128);
    for (size_t i = 0; i < NCV_COUNT(blocks); i++)
        set_block(blocks[i], powers[i]);
    return blocks;
}

/* With H = z^j, a block z^i that is `place` blocks from the end must give z^(i + place j). */
static void check_place(uint8_t (*z)[16], unsigned count, unsigned place)
{
    uint8_t message[32][16] = {{0}}, out[16];
    for (unsigned j = 0; j < 128; j++) {
        test_note("block %u from the end of %u, H = z^%u", place, count, j);
        for (unsigned i = 0; i < 128; i++) {
            memcpy(message[count - place], z[i], 16);
            CHECK_OK(ncv_ghash(out, z[j], (const uint8_t *)message, 16 * count));
            CHECK_BYTES(out, z[i + place * j], 16);
        }
    }
}

/* One block is the proof for the product. Ten reach every lane of a batch of eight, where the keys
 * are powers of H and so are not every monomial. */
TEST(ghash_is_right_on_all_monomials)
{
    uint8_t(*z)[16] = ghash_powers();
    check_place(z, 1, 1);
    const bool batches = ncv_cpu_has(NCV_CPU_AES);
    for (unsigned place = 1; place <= 10 && batches && (NCV_ARCH_X86_64 || test_full()); place++)
        check_place(z, 10, place);
}

#if NCV_HAVE_NEON
/* The first turn of the summing kernel's loop and a later one, against the product proved above.
 * The hash so far must count as part of the first block, and of no other. */
TEST_ONCE(summed_ghash_is_right_on_all_monomials)
{
    if (!ncv_cpu_has(NCV_CPU_NEON))
        test_skip("this processor has no NEON");
    uint8_t(*z)[16] = ghash_powers();
    for (unsigned j = 0; j < 128; j++) {
        test_note("key bit %u", j);
        for (unsigned i = 0; i < 128; i++) {
            uint8_t want[16] = {0};
            ncv_ghash_neon_blocks(want, z[j], z[i], 1);
            for (unsigned input = 0; input < 3; input++) { /* the hash so far, then two blocks */
                NCV_ALIGNED(8) uint8_t keys[2][16];
                uint8_t inputs[3][16] = {{0}};
                memset(keys, 0xff, sizeof keys);
                memcpy(keys[input / 2], z[j], 16);
                memcpy(inputs[input], z[i], 16);
                ncv_ghash_neon_sum(inputs[0], (const uint8_t *)keys, (const uint8_t *)&inputs[1],
                                   2);
                CHECK_BYTES(inputs[0], want, 16);
            }
        }
    }
}

/* Each lane of the byte-sliced kernel, against the single product proved above. */
TEST_ONCE(sliced_ghash_is_right_on_all_monomials)
{
    enum { LANES = NCV_ARCH_AARCH64 ? 16 : 8 };
    static NCV_ALIGNED(8) uint8_t table[81 * LANES], scratch[36 * 32];
    if (!ncv_cpu_has(NCV_CPU_NEON))
        test_skip("this processor has no NEON");
    uint8_t(*z)[16] = ghash_powers();
    for (unsigned lane = 0; lane < LANES; lane += test_full() ? 1 : LANES - 1) {
        for (unsigned j = 0; j < 128; j++) {
            uint8_t keys[LANES][16] = {{0}}, blocks[LANES][16] = {{0}};
            test_note("lane %u, key bit %u", lane, j);
            memcpy(keys[lane], z[j], 16);
            ncv_ghash_neon_table(table, (const uint8_t *)keys);
            for (unsigned i = 0; i < 128; i++) {
                uint8_t got[64] = {0}, want[16] = {0};
                memcpy(blocks[lane], z[i], 16);
                ncv_ghash_neon_groups(got, table, (const uint8_t *)blocks, 1, scratch);
                ncv_ghash_neon_blocks(want, z[j], z[i], 1);
                CHECK_BYTES(got, want, 16);
            }
        }
    }
}
#endif

/* The portable multiplier */

/* Whether `multiply` is right whenever each operand has bits of one class only: those `spacing`
 * places apart. Its integer products have exactly such factors. */
static bool carries_stay_clear(uint64_t (*multiply)(uint32_t, uint32_t), unsigned spacing)
{
    uint32_t class_bits = 0;
    for (unsigned i = 0; i < 32; i += spacing)
        class_bits |= (uint32_t)1 << i;
    for (unsigned pair = 0; pair < spacing * spacing; pair++) {
        const uint32_t a_bits = class_bits << pair / spacing, b_bits = class_bits << pair % spacing;
        for (uint32_t a = a_bits; a; a = (a - 1) & a_bits) {
            for (uint32_t b = b_bits; b; b = (b - 1) & b_bits) {
                uint64_t want = 0;
                for (uint32_t rest = b; rest; rest &= rest - 1)
                    want ^= (uint64_t)a << __builtin_ctz(rest);
                if (multiply(a, b) != want)
                    return false;
            }
        }
    }
    return true;
}

static uint64_t portable_product(uint32_t a, uint32_t b)
{
    return clmul32(a, b);
}

/* Classes three places apart: right on monomials, but a column can sum to 11. */
static uint64_t crowded_product(uint32_t a, uint32_t b)
{
    const uint64_t class_bits = 0x9249249249249249;
    uint64_t product = 0;
    for (unsigned i = 0; i < 3; i++)
        for (unsigned j = 0; j < 3; j++)
            product ^= (a & class_bits << i) * (b & class_bits << j) & class_bits << (i + j) % 3;
    return product;
}

TEST_ONCE(portable_products_never_carry_into_a_kept_bit)
{
    CHECK(carries_stay_clear(portable_product, 4));
    CHECK(crowded_product(1U << 31, 1U << 8) == (uint64_t)1 << 39);
    CHECK(!carries_stay_clear(crowded_product, 3));
}
