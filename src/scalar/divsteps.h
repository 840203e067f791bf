/* Thirty half-delta divsteps (Bernstein and Yang, "Fast constant-time gcd computation and modular
 * inversion"; the start at 1/2 is Wuille's), from the low 30 bits of f and g. With k = delta - 1/2:
 *
 *     g odd and k >= 0:  (k, f, g) <- (-k,    g, (g - f) / 2)
 *     otherwise:         (k, f, g) <- (k + 1, f, (g + (g mod 2) f) / 2)
 *
 * A step doubles f where it should halve g. After i steps the scaled f = u f0 + v g0 then ends in i
 * zero bits, while |u| + |v| <= 2^i, so the matrix row grows into the room that f leaves:
 *
 *     row = u + 2^32 v + 2^34 (u f0 + v g0)  mod 2^64
 *
 * One addition updates all three. The parity is bit 34 + i, once a bias of 2^(33+i) has cancelled
 * the borrow of a negative v. After 30 steps f has left the word, and the matrix remains.
 */
#ifndef NCV_SCALAR_DIVSTEPS_H
#define NCV_SCALAR_DIVSTEPS_H

#include "base/config.h"
#include "base/ct.h"

enum { DIVSTEPS = 30 };

/* Repeats assembly for each step, with i the shift that takes the parity to the top bit. */
#define EACH_SHIFT                                                                                 \
    ".irp i,29,28,27,26,25,24,23,22,21,20,19,18,17,16,15,14,13,12,11,10,9,8,7,6,5,4,3,2,1,0\n"

/* 2^30 (f', g') = (u f + v g, q f + r g), with |u| + |v| and |q| + |r| at most 2^30. */
typedef struct {
    int32_t u, v, q, r;
} transition;

static inline uint32_t sign_mask32(uint32_t x)
{
    return ncv_barrier32((uint32_t)((int32_t)x >> 31));
}

/* Returns the new k. The halves of a row are separate words here, with no carry between them. */
static inline int32_t divsteps32(transition *t, int32_t k, uint32_t f, uint32_t g)
{
    uint32_t u = 1;
    uint32_t v = f << 2;
    uint32_t q = 0;
    uint32_t r = (g << 2) + 1;
    uint32_t not_k = ~(uint32_t)k;
#if defined(__arm__) && __ARM_ARCH == 7 && !NCV_SMALL_TABLES
    /* Conditional additions take one cycle, whether they happen or not. C: g is odd; N: swap. */
    uint32_t parity;
    __asm__(EACH_SHIFT "add   %[parity], %[bias], %[r], lsl #\\i\n"
                       "tst   %[not_k], %[parity], asr #32\n"
                       "ittt  mi\n"
                       "rsbmi %[v], %[v], #0\n"
                       "rsbmi %[u], %[u], #0\n"
                       "mvnmi %[not_k], %[not_k]\n"
                       "itt   cs\n"
                       "addcs %[r], %[r], %[v]\n"
                       "addcs %[q], %[q], %[u]\n"
                       "itt   mi\n"
                       "submi %[v], %[r], %[v]\n"
                       "submi %[u], %[q], %[u]\n"
                       "sub   %[not_k], %[not_k], #1\n"
                       "add   %[v], %[v], %[v]\n"
                       "add   %[u], %[u], %[u]\n"
                       ".endr\n"
            : [u] "+&l"(u), [v] "+&l"(v), [q] "+&l"(q), [r] "+&l"(r), [not_k] "+&l"(not_k),
              [parity] "=&r"(parity)
            : [bias] "r"(1U << 30)
            : "cc");
#else
    for (int i = DIVSTEPS - 1; i >= 0; i--) {
        const uint32_t odd = sign_mask32((r << i) + (1U << 30));
        const uint32_t minus = sign_mask32(not_k);
        const uint32_t swap = odd & minus;
        q += ((u ^ minus) - minus) & odd;
        r += ((v ^ minus) - minus) & odd;
        u = (u + (q & swap)) << 1; /* f + (g - f) */
        v = (v + (r & swap)) << 1;
        not_k = (not_k ^ swap) - 1;
    }
#endif
    *t = (transition){(int32_t)u, (int32_t)v, (int32_t)q, (int32_t)r};
    return (int32_t)~not_k;
}

#if NCV_ARCH_AARCH64 || (NCV_ARCH_X86_64 && !defined(NCV_NO_BARRIER))

#if NCV_ARCH_AARCH64

/* Five cycles on Cortex-A53. On entry the N flag is the parity of g. */
#define DIVSTEP                                                                                    \
    "add   %w[next], %w[k], #1\n"                                                                  \
    "csel  %[term], %[f], xzr, mi\n"                                                               \
    "ccmp  %w[k], #0, #8, mi\n" /* ge: swap */                                                     \
    "cneg  %[term], %[term], ge\n"                                                                 \
    "csel  %[f], %[g], %[f], ge\n"                                                                 \
    "add   %[g], %[g], %[term]\n"                                                                  \
    "csneg %w[k], %w[next], %w[k], lt\n"                                                           \
    "add   %[f], %[f], %[f]\n"

static inline int32_t step_rows(uint64_t row[2], int32_t k)
{
    uint64_t term;
    uint64_t next;
    uint64_t shift = DIVSTEPS - 1;
    __asm__(
#if NCV_SMALL_TABLES
        "1:\n"
        "lsl %[term], %[g], %[shift]\n"
        "sub %[shift], %[shift], #1\n"
        "cmn %[bias], %[term]\n" DIVSTEP "tbz %[shift], #63, 1b\n"
#else
        EACH_SHIFT "cmn %[bias], %[g], lsl #\\i\n" DIVSTEP ".endr\n"
#endif
        : [f] "+&r"(row[0]), [g] "+&r"(row[1]), [k] "+&r"(k), [shift] "+&r"(shift),
          [term] "=&r"(term), [next] "=&r"(next)
        : [bias] "r"(UINT64_C(1) << 62)
        : "cc");
    return k;
}

#else

/* Four cycles a step: both outcomes are ready when the parity is, and conditional moves choose. */
static inline int32_t step_rows(uint64_t row[2], int32_t k)
{
    uint64_t f = row[0];
    uint64_t g = row[1];
    uint64_t not_k = ~(uint64_t)k;
    uint64_t bias = UINT64_C(1) << 33;
#pragma GCC unroll 6
    for (int i = 0; i < DIVSTEPS; i++) {
        const uint64_t minus = (uint64_t)((int64_t)not_k >> 63);
        const uint64_t sum = (g - minus) + (f ^ minus);
        const uint64_t swapped = (uint64_t)-2 - not_k;
        const uint64_t parity = g + bias;
        bias += bias;
        not_k--;
        __asm__("test   %[swap_bit], %[parity]\n"
                "cmovnz %[swapped], %[not_k]\n"
                "cmovnz %[g], %[f]\n"
                "test   %[odd_bit], %[parity]\n"
                "cmovnz %[sum], %[g]\n"
                : [f] "+&r"(f), [g] "+&r"(g), [not_k] "+&r"(not_k)
                : [parity] "r"(parity), [odd_bit] "r"(bias), [swap_bit] "r"(bias & minus),
                  [sum] "r"(sum), [swapped] "r"(swapped)
                : "cc");
        f += f;
    }
    row[0] = f;
    row[1] = g;
    return (int32_t)~not_k;
}

#endif

static inline int32_t divsteps(transition *t, int32_t k, uint32_t f, uint32_t g)
{
    uint64_t row[2] = {((uint64_t)f << 34) + 1, ((uint64_t)g << 34) + (UINT64_C(1) << 32)};
    k = step_rows(row, k);
    t->u = (int32_t)row[0];
    t->v = (int32_t)((row[0] + (1U << 31)) >> 32);
    t->q = (int32_t)row[1];
    t->r = (int32_t)((row[1] + (1U << 31)) >> 32);
    return k;
}

#else

static inline int32_t divsteps(transition *t, int32_t k, uint32_t f, uint32_t g)
{
    return divsteps32(t, k, f, g);
}

#endif
#endif
