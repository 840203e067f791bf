/* AES-GCM on ARMv8's AES and PMULL instructions, in 64-bit and in 32-bit programs. */
#include <arm_neon.h>

#include "base/ct.h"

typedef uint8x16_t vector;

enum { WIDTH = 1, FIRST_ROUND_KEY = 0 /* A round begins with its key. */ };
enum { SHORT_STACK = 256, HASH_STACK = 256, SETUP_STACK = 512 };

#include "gcm/vector.h"

NCV_INLINE vector load(const uint8_t in[VECTOR])
{
    return vld1q_u8(in);
}

NCV_INLINE vector load_everywhere(const uint8_t in[16])
{
    return load(in);
}

NCV_INLINE vector load_block(const uint8_t in[16])
{
    return load(in);
}

NCV_INLINE void store_block(uint8_t out[16], vector x)
{
    vst1q_u8(out, x);
}

NCV_INLINE vector from_words(uint64_t first, uint64_t second)
{
    return vcombine_u8(vcreate_u8(first), vcreate_u8(second));
}

NCV_INLINE vector sum_of_blocks(vector x)
{
    return x;
}

NCV_INLINE vector repeat(uint64_t word)
{
    return (vector)vdupq_n_u64(word);
}

NCV_INLINE vector swap(vector x)
{
    return vextq_u8(x, x, 8);
}

NCV_INLINE vector settle(vector x)
{
#ifndef NCV_NO_BARRIER
    __asm__ volatile("" : "+w"(x));
#endif
    return x;
}

NCV_INLINE vector by_now(vector x)
{
#ifndef NCV_NO_BARRIER
    __asm__ volatile("" : : "w"(x));
#endif
    return x;
}

#if NCV_ARCH_AARCH64

NCV_INLINE vector firsts(vector a, vector b)
{
    return (vector)vzip1q_u64((uint64x2_t)a, (uint64x2_t)b);
}

NCV_INLINE vector seconds(vector a, vector b)
{
    return (vector)vzip2q_u64((uint64x2_t)a, (uint64x2_t)b);
}

NCV_INLINE vector multiply_first(vector a, vector b)
{
    const poly64_t x = vgetq_lane_p64((poly64x2_t)a, 0), y = vgetq_lane_p64((poly64x2_t)b, 0);
    return vreinterpretq_u8_p128(vmull_p64(x, y));
}

NCV_INLINE vector multiply_second(vector a, vector b)
{
    return vreinterpretq_u8_p128(vmull_high_p64((poly64x2_t)a, (poly64x2_t)b));
}

#else

NCV_INLINE vector firsts(vector a, vector b)
{
    return vcombine_u8(vget_low_u8(a), vget_low_u8(b));
}

NCV_INLINE vector seconds(vector a, vector b)
{
    return vcombine_u8(vget_high_u8(a), vget_high_u8(b));
}

/* The intrinsics send these operands through general registers. */
NCV_INLINE vector multiply_first(vector a, vector b)
{
    vector product;
    __asm__("vmull.p64 %q0, %e1, %e2" : "=w"(product) : "w"(a), "w"(b));
    return product;
}

NCV_INLINE vector multiply_second(vector a, vector b)
{
    vector product;
    __asm__("vmull.p64 %q0, %f1, %f2" : "=w"(product) : "w"(a), "w"(b));
    return product;
}

#endif

/* The first word of an element is the high one, unlike a product's. */
NCV_INLINE vector mirror(vector x)
{
    return vrev64q_u8(x);
}

NCV_INLINE vector from_product(vector x)
{
    return swap(x);
}

NCV_INLINE vector multiply_low(vector a, vector b)
{
    return multiply_second(a, b);
}

NCV_INLINE vector multiply_high(vector a, vector b)
{
    return multiply_first(a, b);
}

NCV_INLINE vector aes_begin(vector x, const aes_schedule *key)
{
    (void)key;
    return x;
}

NCV_INLINE vector aes_round(vector x, vector key)
{
    return vaesmcq_u8(vaeseq_u8(x, key));
}

NCV_INLINE vector aes_end(vector x, const aes_schedule *key, vector text)
{
    return vaeseq_u8(x, load(key->key[key->rounds - 1])) ^ (load(key->key[key->rounds]) ^ text);
}

/* A last round, on four equal columns. */
static uint32_t sub_word(uint32_t word)
{
    return vgetq_lane_u32((uint32x4_t)vaeseq_u8((vector)vdupq_n_u32(word), zero()), 0);
}

#include "gcm/hardware.inc"

_Static_assert(offsetof(gcm_key, material) == 16 && offsetof(key_material, cipher.rounds) == 240 &&
                   offsetof(key_material, hash.folded) == 400 && FOLDED == 144 &&
                   offsetof(gcm_state, partial) == 48 && offsetof(gcm_state, has_mask) == 84,
               "gen/kernels/gcm_steps.py knows these offsets");

/* These leave no secret on the stack. */
text_function ncv_gcm_pmull_short;
batch_loop ncv_gcm_pmull_open, ncv_gcm_pmull_seal;

static size_t crypt_in_vectors(uint8_t *out, gcm_state *state, const gcm_key *key,
                               const uint8_t *in, size_t len, gcm_task task)
{
    static const batch_loops LOOPS = {ncv_gcm_pmull_open, ncv_gcm_pmull_seal, 0};
    return crypt_with(out, state, key, in, len, task, &LOOPS, ncv_gcm_pmull_short);
}

#if NCV_ARCH_AARCH64
batch_loop ncv_gcm_pmull_open128, ncv_gcm_pmull_open192, ncv_gcm_pmull_open256;
batch_loop ncv_gcm_pmull_seal128, ncv_gcm_pmull_seal192, ncv_gcm_pmull_seal256;

static size_t crypt_in_words(uint8_t *out, gcm_state *state, const gcm_key *key, const uint8_t *in,
                             size_t len, gcm_task task)
{
    static const batch_loops LOOPS[3] = {
        {ncv_gcm_pmull_open128, ncv_gcm_pmull_seal128, 0},
        {ncv_gcm_pmull_open192, ncv_gcm_pmull_seal192, 0},
        {ncv_gcm_pmull_open256, ncv_gcm_pmull_seal256, 0},
    };
    const size_t size = (material(key)->cipher.rounds - COMMON_ROUNDS) / 2;
    return crypt_with(out, state, key, in, len, task, &LOOPS[size], ncv_gcm_pmull_short);
}

const gcm_ops ncv_gcm_pmull = GCM_OPS(crypt_in_words);
const gcm_ops ncv_gcm_pmull_out_of_order = GCM_OPS(crypt_in_vectors);
#else
const gcm_ops ncv_gcm_pmull = GCM_OPS(crypt_in_vectors);
#endif
