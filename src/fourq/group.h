/* The boundary between FourQ's protocols, which are compiled once, and its field arithmetic, which
 * is compiled for each back end. Values cross it in one canonical form, so a point made by one
 * back end is good for every other. */
#ifndef NCV_FOURQ_GROUP_H
#define NCV_FOURQ_GROUP_H

#include "base/batch.h"
#include "base/choice.h"
#include "base/ct.h"
#include "fourq/recode.h"
#include "scalar/modn.h"

/* Whether this build can use two 64-bit words for an element of GF(p), and whether it can need five
 * limbs. On AArch64 the core decides. */
#ifdef __SIZEOF_INT128__
#define NCV_FOURQ_RADIX64 (UINTPTR_MAX > UINT32_MAX)
#else
#define NCV_FOURQ_RADIX64 0
#endif
#if defined(__aarch64__) || !NCV_FOURQ_RADIX64 || defined(NCV_TEST_RADIX26)
#define NCV_FOURQ_RADIX26 1
#else
#define NCV_FOURQ_RADIX26 0
#endif

/* One copy of each such function, and of the body of each such loop, keeps a batch's work on a
 * point within a first-level cache. */
#ifdef __clang__
#define OUT_OF_LINE NCV_NOINLINE
#else
#define OUT_OF_LINE NCV_NOINLINE __attribute__((noclone))
#endif

#define NOT_UNROLLED _Pragma("GCC unroll 1")

/* re + im i in GF(p^2), p = 2^127 - 1; both parts are below p. These two types also reach into the
 * public structs. */
typedef struct NCV_MAY_ALIAS {
    uint64_t re[2], im[2];
} ncv_fourq_element;

/* The point (x/z, y/z). It is called affine if z = 1. */
typedef struct NCV_MAY_ALIAS {
    ncv_fourq_element x, y, z;
} ncv_fourq_xyz;

/* A known key's comb is in a back end's own form, which its radix names. In any form it fits this
 * many bytes, aligned to 8. */
enum { NCV_FOURQ_KNOWN_BYTES = KEY_TABLES * KEY_ENTRIES * 120 };

/* The arithmetic of decoding, on groups of consecutive points whose number is the reader's width.
 * There is a mask for each point. `count` points make 1 to NCV_BATCH_LANES whole groups. */
typedef struct {
    /* Finds an x that goes with y, and tells whether any does. */
    void (*solve_x)(ncv_fourq_xyz *points, ncv_mask *solved, size_t count);
    void (*on_curve)(ncv_mask *r, const ncv_fourq_xyz *affine);
    void (*has_order_n)(ncv_mask *r, const ncv_fourq_xyz *affine_on_curve);
    /* Elligator 2, of the element that stands in x. The cofactor is not cleared. */
    void (*map)(ncv_fourq_xyz *points, size_t count);
} ncv_fourq_reader;

/* Work on NCV_BATCH_LANES consecutive points at once. */
typedef struct {
    uint16_t stack;
    /* `mul` in place. With `cleared`, any points of the curve, whose cofactor it clears first. */
    void (*mul)(ncv_fourq_xyz *points, const ncv_fourq_digits *k, bool cleared);
    ncv_fourq_reader reader; /* of width NCV_BATCH_LANES */
} ncv_fourq_lanes;

extern const ncv_fourq_lanes ncv_fourq_avx2_lanes;

/* An output may be exactly an input. */
typedef struct {
    uint16_t mul_stack, stack; /* The depth of a variable-base multiplication; of anything less. */
    uint16_t radix;
    const ncv_fourq_lanes *lanes; /* or NULL, where they would be slower */

    /* These are valid only on the group of order N. */
    void (*mul)(ncv_fourq_xyz *r, const ncv_fourq_digits *k, const ncv_fourq_xyz *p);
    void (*mul_base)(ncv_fourq_xyz *r, const ncv_fourq_comb *k);
    void (*mul_double_vartime)(ncv_fourq_xyz *r, const ncv_fourq_nafs *k, const ncv_fourq_nafs *l,
                               const ncv_fourq_xyz *p);
    void (*known_build_vartime)(void *tables, const ncv_fourq_xyz *p);
    void (*mul_known_vartime)(ncv_fourq_xyz *r, const ncv_fourq_known_digits *digits,
                              const void *of_key);

    /* These take any point of the curve. */
    void (*add)(ncv_fourq_xyz *r, const ncv_fourq_xyz *p, const ncv_fourq_xyz *q);
    void (*twice)(ncv_fourq_xyz *r, const ncv_fourq_xyz *p);
    void (*clear_cofactor)(ncv_fourq_xyz *r, const ncv_fourq_xyz *p);
    ncv_mask (*equal)(const ncv_fourq_xyz *p, const ncv_fourq_xyz *q);
    void (*make_affine)(ncv_fourq_xyz *points, size_t count); /* 1 to NCV_BATCH_CHUNK */

    ncv_fourq_reader reader; /* of width 1 */
} ncv_fourq_ops;

extern const ncv_fourq_ops ncv_fourq_portable26, ncv_fourq_portable64, ncv_fourq_neon,
    ncv_fourq_out_of_order, ncv_fourq_wide, ncv_fourq_avx2;

NCV_DECLARE_LIST(ncv_fourq_group, ncv_fourq_ops)

extern const ncv_modulus ncv_fourq_order, ncv_fourq_prime;
extern const ncv_fourq_xyz ncv_fourq_generator;

#define NCV_FOURQ_TOP_WORD (UINT64_MAX >> 1) /* of p */

/* The carry out of word + bit, with no comparison that a 32-bit compiler might branch on. */
static inline uint64_t ncv_fourq_carry(uint64_t word, uint64_t bit)
{
    return (word & ~(word + bit)) >> 63;
}

/* Brings any 128-bit integer below p. */
static inline void ncv_fourq_canonical(uint64_t w[2])
{
    uint64_t top = w[1] >> 63;
    uint64_t high = (w[1] & NCV_FOURQ_TOP_WORD) + ncv_fourq_carry(w[0], top);
    uint64_t low = w[0] + top; /* now at most p + 1 */
    uint64_t at_least_p = (high + ncv_fourq_carry(low, 1)) >> 63;
    w[0] = low + at_least_p;
    w[1] = (high + ncv_fourq_carry(low, at_least_p)) & NCV_FOURQ_TOP_WORD;
}

#endif
